//! Writes a name. Its parts go in, are checked against `rules`, and come out as text.
//!
//! `Builder` does so at run time, and `ConstName` does so for the constants in a `vec_variant!`.

mod builder;
mod const_name;
mod name;
mod vec_variant;
mod xla;

pub use builder::Builder;
pub use const_name::{ConstName, exact_integer};
pub use name::Name;
pub use xla::mangled_name_prefix;
