//! The inkwell route: [`Mappings`] edits a module in place.
//!
//! A module passes through the phases in this order.
//!
//! | Folder | Takes | Gives |
//! |---|---|---|
//! | `apply` | A module with scalar calls | The module with variants offered to the vectorizer |
//! | `optimize` | The same | The module after `apply` and LLVM's passes |
//! | `audit` | An optimized module | What became of each call, and why |
//! | `bind` | An optimized module | The address of each symbol, or a refusal |
//!
//! Every phase may use `ir`, which reads and edits IR, and `recognize`, which says what a name or a
//! call stands for. No phase frees a value of the module, since the user may hold a handle to it.
//! Only LLVM's own passes do that.

mod apply;
mod audit;
mod bind;
#[cfg(feature = "simd")]
#[allow(unsafe_code)]
mod declared;
mod ir;
#[allow(unsafe_code)]
mod mappings;
mod optimize;
#[allow(unsafe_code)]
mod ordered_sums;
#[allow(unsafe_code)]
mod raw;
mod reason;
mod recognize;

pub use audit::{Audit, AuditEntry};
pub use mappings::{Mappings, Source};
pub use ordered_sums::vectorize_ordered_sums;
pub use reason::Reason;
