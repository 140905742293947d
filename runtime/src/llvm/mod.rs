//! From a name to a loop that LLVM vectorizes, and that gives the right numbers.
//!
//! A valid name is not enough: the natural program passes LLVM's verifier and gets half of its
//! results wrong. This module does the whole recipe, by either of two routes.
//!
//! | You have | Use | Feature |
//! |---|---|---|
//! | An inkwell module | `Mappings` | `inkwell` |
//! | llvm-sys, or a generator of `.ll` files | [`Catalog`] and [`Recipe`], which give IR text | `alloc` |
//!
//! Either takes libm's functions from a library, and your own as a [`VectorFunction`].
//!
//! **Mapped calls give up `errno`** and the floating-point exception flags, and assume the default
//! rounding mode. A library's result is within 4 ulp of the true one, so one input can give two
//! results, in a loop's body and in its remainder, unless you ask for
//! [consistency](Catalog::set_consistent).
//!
//! The targets are x86-64 and AArch64, outside Windows, with LLVM 19 or later.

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
