//! The inkwell route, which links the text route's IR into a module.
//!
//! No step frees a value of the module, since the user may hold a handle to it.

mod addresses;
mod apply;
mod audit;
mod bypass;
mod caller;
mod checks;
#[cfg(feature = "simd")]
#[allow(unsafe_code)]
mod declared;
#[allow(unsafe_code)]
mod edits;
#[allow(unsafe_code)]
mod ffi;
mod graph;
mod invariance;
mod link;
mod loops;
#[allow(unsafe_code)]
mod mappings;
mod mistyped;
mod obstacles;
mod reasons;
mod report;
mod retire;
mod selects;
mod sites;
mod sorting;
mod spills;
mod subjects;
mod survey;
#[allow(unsafe_code)]
mod values;
mod vector_calls;

pub use mappings::{Mappings, Source};
pub use report::{Audit, AuditEntry, Reason};
