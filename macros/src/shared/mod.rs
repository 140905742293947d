//! What the macros share.

pub(crate) mod isas;
mod mistakes;
pub(crate) mod names;
mod tokens;

pub(crate) use mistakes::{Mistakes, errors_as_expression};
pub(crate) use tokens::bracket_fragments;
