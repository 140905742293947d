//! Reads, builds and chooses Vector Function ABI names at run time, with no allocator.
//!
//! A vector variant is a form of a scalar function that computes several results in one call. Its
//! name says how to call it. Start with [`Variant::parse`] to read a name, or with [`Builder`] to
//! write one. For a name that is known at compile time, use [`vec_variant!`](crate::vec_variant).
//!
//! ```text
//! _ZGV <isa> <M|N> <lanes|x> <param>* _ <scalar name> [ ( <vector symbol> ) ]
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read or explain a name | [`Variant`], or [`Prefix`] for a name without the function |
//! | Write a name | [`Builder`], or XLA's [`mangled_name_prefix`] |
//! | Get a variant's LLVM type | [`Variant::llvm_type`] |
//! | Know what GCC and clang call a `declare simd` function | [`DeclareSimd`] |
//! | Pick a library's best variant for a CPU | [`choose`] |
//!
//! ```
//! use kernel_names::vfabi::{Isa, Lanes, Signature, Type, Variant};
//!
//! let variant = Variant::parse("_ZGVdN4vl8l8_sincos")?;
//! assert_eq!((variant.isa(), variant.lanes()), (Isa::Avx2, Lanes::Fixed(4)));
//! assert_eq!(
//!     format!("{variant:#}"),
//!     "sincos for AVX2, 4 lanes, unmasked (vector, linear with step 8, linear with step 8)",
//! );
//!
//! let signature = Signature::new(Type::Void, &[Type::F64, Type::Ptr, Type::Ptr]);
//! assert_eq!(variant.llvm_type(&signature)?.to_string(), "void (<4 x double>, ptr, ptr)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Differences from LLVM
//!
//! The reader accepts what real compilers write. The writers produce only what LLVM 22 reads
//! correctly, and also bare prefixes and hardware names with no parameters. If both LLVM and this
//! module accept a name, they read the same fields from it, except for huge steps.
//!
//! | Name | LLVM 22's demangler | Here |
//! |---|---|---|
//! | A step of 2^31 or more, as in `l4294967296` | Silently reads 1 | Read as written; refused beyond `i64` |
//! | No parameters: `_ZGVbN4_f` | Rejects | Read: compilers write it |
//! | An alignment that is no power of two: `a24` | Rejects | Read: GCC writes it |
//! | RISC-V's LMUL: `_ZGVr2Nxv_f` | Rejects | Read |
//! | An unknown ISA letter, as in the C++ guard `_ZGVZN4v_ns1fEvE1x` | Accepts | Refused |
//! | A step position that is negative, above 1023 or not a `u` | Accepts | Refused |
//! | Two signs on a step: `ln-1` | Reads 1 | Refused |
//! | A comma, bracket, space or control character in a name | Accepts | Refused: commas separate the attribute's entries |
//! | A symbol version: `_ZGVbN2v_sin@@GLIBC_2.22` | Part of the name | Refused, except in MSVC's `?` names |
//!
//! Two things are the same as in LLVM. POWER's ISA letter `b` is read as SSE. The parameter `s2`,
//! which clang 14 writes for `ls2`, is refused.

// Large functions here are `#[inline]` so that a crate which only derives does not compile them.

// The parts of a name, and the rules for them.
#[cfg(any(feature = "llvm", feature = "library"))]
mod abi;
mod buffer;
mod error;
mod features;
mod isa;
mod lanes;
mod param;
mod rules;
mod scalar_type;

mod read;
mod write;

// What follows from a name: its types, its registers and its rank.
mod choose;
mod declare_simd;
#[cfg(any(feature = "llvm", feature = "simd"))]
#[cfg_attr(not(feature = "llvm"), allow(dead_code))]
pub(crate) mod passing;
mod signature;
mod vector_type;

pub use choose::choose;
pub use declare_simd::{Compiler, DeclareSimd};
pub use error::{Error, ErrorKind};
pub use features::CpuFeatures;
pub use isa::Isa;
pub use lanes::Lanes;
pub use param::{Param, ParamCardinality, ParamKind, Step};
pub use read::{Params, Prefix, Variant};
pub use scalar_type::Type;
pub use signature::Signature;
pub use vector_type::{ValueType, VectorSignature};
pub use write::{Builder, Name, mangled_name_prefix};

#[cfg(any(feature = "llvm", feature = "library"))]
#[allow(unused_imports)]
pub(crate) use {
    abi::Abi,
    choose::preference,
    declare_simd::data_sizes,
    isa::{Arch, ISAS},
    vector_type::Width,
};

/// What `vec_variant!` expands to.
pub(crate) mod support {
    pub use super::write::const_name::*;
}
