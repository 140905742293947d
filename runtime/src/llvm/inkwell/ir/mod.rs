//! Reads and edits LLVM IR. Takes inkwell's handles, and gives calls, loops and values.
//!
//! All use of LLVM's C API is here, since inkwell lacks some of it and panics on unusual IR.

#[allow(unsafe_code)]
pub(crate) mod edits;
#[allow(unsafe_code)]
pub(crate) mod ffi;
mod graph;
#[allow(unsafe_code)]
pub(crate) mod hints;
pub(crate) mod link;
pub(crate) mod loops;
#[allow(unsafe_code)]
pub(crate) mod passes;
pub(crate) mod sites;
#[allow(unsafe_code)]
pub(crate) mod values;
