//! Vectorizes the math in LLVM's loops, and checks that each call gives the right numbers.
//!
//! | You want to | Start at | Feature |
//! |---|---|---|
//! | Compile an inkwell or llvm-sys module and run it | `Jit` | `inkwell` |
//! | Keep your own engine, or write object files | `Mappings` | `inkwell` |
//! | Write IR as text | [`Catalog`] and [`Recipe`] | `llvm` |
//!
//! Each takes libm's functions from this crate's own math or from a library, and your own functions
//! as a [`VectorFunction`].
//!
//! **One input gives one result.** A math call has the same bits in a loop's body, in its tail, outside
//! any loop and with constant arguments. Mapped calls do not set the floating-point exception flags,
//! and they assume the default rounding mode.
//!
//! The targets are x86-64, AArch64 and 64-bit RISC-V, with LLVM 18 or later.

// The folders are phases, and each imports only from those above it.
mod catalog;
mod error;

mod plan;

mod emit;

#[cfg(feature = "inkwell")]
mod inkwell;

#[cfg(feature = "inkwell")]
#[allow(unsafe_code)]
mod jit;

#[cfg(feature = "inkwell")]
pub use self::{
    inkwell::{Audit, AuditEntry, Mappings, Reason, Source},
    jit::{Compiled, CompiledFn, Jit},
};
pub use catalog::{Catalog, PointerUse, Target, VectorFunction};
pub use emit::{Call, Recipe};
pub use error::{Error, ErrorKind};
