//! `Mappings`, by running the code that LLVM makes and comparing its values with a scalar loop's.

#![allow(unsafe_code, reason = "loads libraries and registers functions")]

mod applying;
mod declared;
mod libraries;
mod own_functions;
mod silently_scalar;
mod support;
mod wrong_values;
