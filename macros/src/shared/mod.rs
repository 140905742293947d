//! What the macros share.

mod mistakes;
mod tokens;

pub(crate) use mistakes::{Mistakes, errors_as_expression};
pub(crate) use tokens::bracket_fragments;
