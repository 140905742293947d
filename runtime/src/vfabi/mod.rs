//! Vector Function ABI names at run time, with no allocator.
//!
//! ```text
//! _ZGV <isa> <M|N> <lanes|x> <param>* _ <scalar name> [ ( <vector symbol> ) ]
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read or explain a name | [`Variant`], or [`Prefix`] for one without the function |
//! | Write one | [`Builder`], or XLA's [`mangled_name_prefix`] |
//! | Get its LLVM type | [`Variant::llvm_type`] |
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
//! The rule is to read whatever real tools write, and to write only what LLVM 22 reads correctly,
//! plus bare prefixes and hardware names with no parameters. Where both accept a name, every field
//! agrees except for huge steps.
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
//! As in LLVM, POWER's `b` reads as SSE, and clang 14's `s2` for `ls2` is refused.

// Large functions here are `#[inline]` so that a crate which only derives does not compile them.
#[cfg(feature = "alloc")]
mod abi;
mod builder;
mod choose;
mod cursor;
mod declare_simd;
mod error;
mod features;
mod isa;
mod lanes;
mod name;
mod param;
#[cfg(feature = "alloc")]
pub(crate) mod passing;
mod prefix;
mod signature;
mod sink;
mod variant;
pub(crate) mod vec_variant;
mod xla;

pub use builder::Builder;
pub use choose::choose;
pub use declare_simd::{Compiler, DeclareSimd};
pub use error::{Error, ErrorKind};
pub use features::CpuFeatures;
pub use isa::Isa;
pub use lanes::{Lanes, Lmul};
pub use name::Name;
pub use param::{Param, ParamKind, Step};
pub use prefix::{Params, Prefix};
pub use signature::{Signature, Type, ValueType, VectorSignature};
pub use variant::Variant;
pub use xla::{ParamCardinality, mangled_name_prefix};

#[cfg(feature = "alloc")]
#[allow(unused_imports)]
pub(crate) use {
    abi::Abi,
    choose::preference,
    declare_simd::data_sizes,
    isa::{Arch, ISAS},
    signature::Width,
};

pub(crate) mod support {
    pub use super::vec_variant::{ConstName, exact_integer};
}
