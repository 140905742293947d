//! What `#[derive(LayoutName)]` and `#[layout_names]` share: options, rules and tables.
//!
//! Each reads a type into [`Names`], which is checked and then written out as data for one of the
//! runtime's templates. `enum Order { Row, Column }` becomes, in short:
//!
//! ```text
//! const _: () = {
//!     static __ENTRIES: [u8; 64] = *b"..";
//!     enum_names! {
//!         [] Order []
//!         description: (&Description { vocabulary: .., lookup: .., numbers: &[0, 1], .. }),
//!         index: |self| { match *self { Order::Row => 0, Order::Column => 1 } },
//!         ..
//!     }
//!     implement!(Display [] Order []);
//! };
//! ```

#[cfg(feature = "bindings")]
pub(crate) mod attribute;
mod check;
pub(crate) mod derive;
mod description;
mod enums;
mod fingerprint;
mod model;
mod numbers;
mod options;
mod perfect_hash;
mod respell;
pub(crate) mod settings;
mod table;

pub(crate) use enums::{Enum, Fallback};
pub(crate) use model::{Listing, Names, Unnamed, Variant, is_deprecated};
pub(crate) use numbers::{Repr, range_of};
pub(crate) use options::{Options, Place, VariantOptions};
#[cfg(feature = "bindings")]
pub(crate) use {
    description::Description,
    numbers::{integer_literal, number},
};
