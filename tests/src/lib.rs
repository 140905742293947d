//! What the tests and benchmarks share.

#![allow(
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    reason = "only tests call this, and a panic is how they fail"
)]

pub mod allocations;
pub mod chart;
pub mod consumer;
pub mod data;
#[cfg(doctest)]
mod docs;
#[cfg(feature = "jit")]
pub mod doubles;
pub mod enums;
#[cfg(feature = "jit")]
pub mod fused;
#[cfg(feature = "toolchain")]
pub mod headers;
#[cfg(feature = "jit")]
pub mod jit;
pub mod kernel;
pub mod names;
pub mod process;
pub mod timing;
pub mod tools;
