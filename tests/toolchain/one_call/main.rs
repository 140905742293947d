//! `Jit`, which compiles a module in one call.

#![allow(unsafe_code, reason = "calls compiled code")]

mod lifetimes;
mod ordered_sums;
mod other_bindings;
mod refusals;
mod support;
mod symbols;
mod values;
