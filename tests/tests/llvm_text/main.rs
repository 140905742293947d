//! The IR text route, as far as it can be checked with no LLVM.

mod offers;
mod refusals;
