//! Traits for generic code that serves any type with names, whichever macro named it.
//!
//! To give a type its names, start at [the derive](derive@crate::LayoutName) or at
//! `#[layout_names]`. Both implement the traits here for you.
//!
//! | Trait | Gives | For |
//! |---|---|---|
//! | [`Named`] | Names and variants | Every type that either macro names |
//! | [`Numbered`] | Raw numbers | Newtypes, and enums that have `from_raw` |
//! | [`LayoutName`](trait@crate::LayoutName) | A name that is never absent | Enums |
//!
//! ```
//! use std::fmt::Display;
//!
//! use kernel_names::LayoutName;
//! use kernel_names::layout_name::Numbered;
//!
//! /// Serves every library in which zero means success.
//! fn check(status: impl Numbered + Display) -> Result<(), String> {
//!     match status.to_number() {
//!         0 => Ok(()),
//!         number => Err(format!("{status} ({number})")),
//!     }
//! }
//!
//! #[derive(LayoutName)]
//! enum Status { Success, BadParam = 3 }
//!
//! assert_eq!(check(Status::Success), Ok(()));
//! assert_eq!(check(Status::BadParam).unwrap_err(), "BAD_PARAM (3)");
//! ```
//!
//! # How the lookups work
//!
//! The macros build a perfect hash table of the names and aliases. A lookup checks the text's
//! length, loads a fixed number of 8-byte words from it, hashes them, and compares them with the one
//! entry that they can match. It does not branch on which name it was given, so its speed does not
//! depend on the order of the input. Only the end of an unusually long name is compared in a loop:
//! one that is much longer than the rest, or over 256 bytes past the shared prefix. Under `lenient`,
//! text that this lookup refuses is folded and looked up in a second table.
//!
//! Hash seeds are tried in a fixed order, so a type expands the same way in every build.
//!
//! A number may be any constant expression, so the compiler builds the table of numbers, and only
//! for a type whose numbers a program uses. Numbers that count up need no table. Dense numbers and
//! single bits index the table directly, and other numbers are hashed.

// Functions here are `#[inline]` or generic, so that a crate compiles only those that it calls.
mod by_number;
mod described;
pub(crate) mod error;
pub(crate) mod integer;
mod lenient;
mod lookup;
pub(crate) mod pad;
mod suggest;
mod templates;
mod text;
pub(crate) mod traits;
mod typos;
mod vocabulary;

pub use traits::{Named, Numbered};

/// What the generated code uses.
pub(crate) mod support {
    pub use super::by_number::fit_c_int;
    pub use super::described::*;
    pub use super::integer::{Integer, Width};
    pub use super::lookup::Lookup;
    pub use super::templates::{PutAllConstantsInOneLayoutNamesImpl, locals};
    pub use super::text::*;
    pub use super::vocabulary::{Unnamed, Vocabulary};
    pub use crate::{
        __layout_name_enum as enum_names, __layout_name_impl as implement,
        __layout_name_newtype as newtype_names,
    };

    // rustc's error for conflicting impls names the macro that wrote one, so these names are cures.
    pub use crate::{
        __layout_name_impl as to_write_your_own_Display_add_skip_Display,
        __layout_name_impl as to_write_your_own_FromStr_add_skip_FromStr,
        __layout_name_impl as with_impls_Debug_remove_your_own_Debug,
    };
}
