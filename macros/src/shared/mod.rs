//! What the macros share.

mod mistakes;
mod tokens;

pub(crate) use mistakes::Mistakes;
pub(crate) use tokens::bracket_fragments;
