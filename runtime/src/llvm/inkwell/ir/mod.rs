//! Reads and edits LLVM IR. Takes inkwell's handles, and gives calls, loops and values.
//!
//! All use of LLVM's C API is here, since inkwell lacks some of it and panics on unusual IR.

#[allow(unsafe_code)]
pub(super) mod edits;
#[allow(unsafe_code)]
pub(super) mod ffi;
mod graph;
#[allow(unsafe_code)]
pub(super) mod hints;
pub(super) mod loops;
pub(super) mod passes;
pub(super) mod sites;
#[allow(unsafe_code)]
pub(super) mod values;
