//! `Jit`, which compiles a module in one call.

#![allow(unsafe_code, reason = "calls compiled code")]

mod lifetimes;
mod odd_modules;
mod ordered_sums;
mod other_bindings;
mod own_names;
mod queries;
mod refusals;
mod support;
mod symbols;
mod values;
