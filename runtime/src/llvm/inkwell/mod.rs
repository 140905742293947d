//! The inkwell route, which links the text route's IR into a module.

mod apply;
mod audit;
mod bind;
#[allow(unsafe_code)]
mod ffi;
mod link;
mod loops;
#[allow(unsafe_code)]
mod mappings;
mod report;
mod sites;
#[allow(unsafe_code)]
mod symbols;

pub use mappings::Mappings;
pub use report::{Audit, AuditEntry, Reason};
