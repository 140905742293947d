//! What the tests and benchmarks share.

pub mod consumer;
pub mod data;
pub mod enums;
pub mod names;
pub mod process;
pub mod timing;
pub mod tools;
