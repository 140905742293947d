//! Writes a name. Its parts go in, are checked against `rules`, and come out as text.
//!
//! `Builder` does so at run time, and `ConstName` has it do so for a `vec_variant!` with constants.

mod builder;
pub(super) mod const_name;
mod name;
mod vec_variant;
mod xla;

pub use builder::Builder;
pub use name::Name;
pub use xla::mangled_name_prefix;
