//! The IR text route, which the inkwell route also links in.
//!
//! A *helper* is a small function that a recipe defines, between a loop and a variant.
//!
//! | Helper | Is called by | And | In |
//! |---|---|---|---|
//! | entry | The program, in place of its own call | Is inlined, and makes one pure call for each result | `entries`, `power`, `whole` |
//! | result | An entry, or the program | Gives one result on scalars. The vectorizer replaces its calls | `entries` |
//! | guard | A vector loop, under an `if` | Keeps inactive lanes from an unmasked variant | `adapters` |
//! | resize | A vector loop of another width | Pads or splits its vectors | `adapters` |
//! | finish | A vector loop, or the above | Picks one result, and repairs lanes on which a library is wrong | `adapters` |
//! | shim | A vector loop, or the above | Passes arguments and the mask as the variant takes them | `shim` |
//!
//! `offers` stacks these on a variant, and `plan` decides what a call needs.

mod adapters;
mod body;
mod entries;
pub(super) mod ir;
pub(super) mod items;
mod offers;
pub(super) mod plan;
#[cfg(feature = "inkwell")]
pub(super) mod power;
mod recipe;
mod shim;
pub(super) mod whole;

pub use recipe::{Call, Recipe};
