//! The code that the derive and `#[layout_names]` expand to, less the tables that they fill in.
//!
//! It is written as `macro_rules!`, which reads as Rust and which rustc expands several times faster
//! than an unoptimised procedural macro could write it. A type is passed as its `$header`:
//! `[generic parameters] Type [where predicates]`. Names start with `__` and paths with `::`,
//! because the user's variants and constants may be in scope.

mod enums;
mod impls;
mod newtype;
mod serde;
