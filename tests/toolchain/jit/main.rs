//! `Mappings`, by running the code that LLVM makes and comparing its values with a scalar loop's.

#![allow(unsafe_code, reason = "loads libraries and registers functions")]

mod advice;
mod applying;
mod choosing;
mod conditions;
mod consistency;
mod crashes;
mod engines;
mod libraries;
mod optimizing;
mod own_functions;
mod shadowing;
mod silently_scalar;
mod spellings;
mod support;
mod verdicts;
mod wrong_values;
