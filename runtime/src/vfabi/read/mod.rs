//! Reads a name. Text goes in, and a `Variant` or a `Prefix` that borrows the text comes out.
//!
//! `Variant::parse` reads the `Prefix` with a `Cursor`, and then the two symbols that follow it.

mod cursor;
mod lookalikes;
mod prefix;
mod variant;

pub use prefix::{Params, Prefix};
pub use variant::Variant;
