//! The inkwell route: [`Mappings`] edits a module in place.
//!
//! A module goes through each phase once, in this order. No phase imports from a later one.
//!
//! | Folder | Takes | Gives |
//! |---|---|---|
//! | `check` | A module as its front end wrote it | What its names stand for and its targets, or a refusal |
//! | `apply` | A checked module | The module with its math calls replaced, and variants offered |
//! | `optimize` | An applied module | The module after LLVM's passes, with the math in its loops |
//! | `audit` | An optimized module | What became of each call, and why |
//! | `bind` | An optimized module | The address of each symbol, or a refusal |
//!
//! Every phase may use `ir`, which reads and edits IR. No phase frees a value of the user's, since
//! they may hold a handle to it. Only LLVM's own passes do that.

mod apply;
mod audit;
pub(super) mod bind;
mod check;
#[cfg(feature = "simd")]
#[allow(unsafe_code)]
mod declared;
pub(super) mod ir;
#[allow(unsafe_code)]
mod mappings;
mod optimize;
#[allow(unsafe_code)]
mod raw;

pub use audit::{Audit, AuditEntry};
pub use check::Reason;
pub use mappings::{Mappings, Source};
