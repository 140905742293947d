//! The two naming macros, `#[derive(LayoutName)]` and `#[layout_names]`.
//!
//! Start at `derive`, which runs these phases for one enum. `attribute` runs them for each type
//! that it finds.
//!
//! | Phase | Does |
//! |---|---|
//! | `source` | Reads attributes, variants and generics from tokens |
//! | `options` | Reads the options, from one table |
//! | `ast`, `numbers` | Describe a type, its names and its numbers |
//! | `valid`, `strum` | Check that every text means one value, and that no name is left to strum |
//! | `hash` | Builds the perfect hash table of the names |
//! | `expand` | Writes the tables as arguments of the runtime's templates |
//! | `fallback` | Writes stubs in place of the tables, after an error |
//!
//! `enum Order { Row, Column }` becomes, in short:
//!
//! ```text
//! const _: () = {
//!     static __ENTRIES_OF_LAYOUT_NAMES: [u8; 64] = *b"..";
//!     enum_names! {
//!         [] Order []
//!         description: (&Description { vocabulary: .., lookup: .., numbers: &[0, 1], .. }),
//!         index: |self| { match *self { Order::Row => 0, Order::Column => 1 } },
//!         ..
//!     }
//!     implement!(Display [] Order []);
//! };
//! ```

// Only the attribute names newtypes and reads a module's options.
#![cfg_attr(not(feature = "bindings"), allow(dead_code))]

mod ast;
#[cfg(feature = "bindings")]
pub(crate) mod attribute;
pub(crate) mod derive;
mod expand;
mod fallback;
mod hash;
mod numbers;
mod options;
mod source;
mod strum;
mod valid;
