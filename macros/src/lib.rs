//! The procedural macros of `kernel-names`, which re-exports and documents them.

mod tokens;
