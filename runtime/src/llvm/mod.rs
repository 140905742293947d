//! Makes LLVM's loops call vector variants, and checks that each call gives the right numbers.
//!
//! A valid name is not enough for that. A module that calls `_ZGVdN4v_sin` from a function with no
//! target features passes LLVM's verifier, and gets half of its results wrong.
//!
//! | You want to | Start at | Features |
//! |---|---|---|
//! | Compile an inkwell or llvm-sys module and run it | `Jit` | `inkwell` and `simd` |
//! | Keep your own engine, or write object files | `Mappings` | `inkwell` |
//! | Write IR as text | [`Catalog`] and [`Recipe`] | `alloc` |
//!
//! Each takes libm's functions from a library, and your own as a [`VectorFunction`].
//!
//! **Mapped calls give up `errno`** and the floating-point exception flags, and assume the default
//! rounding mode. A variant's result may differ from the scalar function's in the last bits. So one
//! input can give two results, in a loop's body and in its remainder, unless you ask for
//! [consistency](Catalog::set_consistent).
//!
//! The targets are x86-64 and AArch64, outside Windows, with LLVM 18 or later.

mod callable;
mod catalog;
mod emit;
mod error;
mod function;
#[cfg_attr(not(feature = "inkwell"), allow(dead_code))]
mod helper;
#[cfg(feature = "inkwell")]
mod inkwell;
#[cfg(all(feature = "inkwell", feature = "simd"))]
#[allow(unsafe_code)]
mod jit;
mod libm;
#[cfg(all(feature = "inkwell", feature = "simd"))]
#[allow(unsafe_code)]
mod orc;
mod plan;
mod recipe;
mod scalar;
mod target;

#[cfg(feature = "inkwell")]
pub use self::inkwell::{Audit, AuditEntry, Mappings, Reason, Source, vectorize_ordered_sums};
pub use catalog::Catalog;
pub use error::{Error, ErrorKind};
pub use function::VectorFunction;
#[cfg(all(feature = "inkwell", feature = "simd"))]
pub use jit::{Compiled, CompiledFn, Jit};
pub use recipe::{Call, Recipe};
pub use scalar::PointerUse;
pub use target::Target;
