//! The errors of `math`, its bits on each ISA, and the code that rustc makes of it.

#![allow(unsafe_code, reason = "calls C and compiled code")]

mod accuracy;
#[cfg(feature = "jit")]
mod builtin;
#[path = "../../tests/math/checksum.rs"]
#[allow(dead_code, reason = "the built programs compute the checksum")]
mod checksum;
#[path = "../../tests/math/list.rs"]
#[allow(dead_code, reason = "the built programs use the rest")]
mod list;
mod program;
mod vectorized;
