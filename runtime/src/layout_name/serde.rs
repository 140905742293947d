//! Serializes a type with names as its text, for `#[serde(with = "kernel_names::serde")]`.
//!
//! The value is a string in every format: its name, or else the number or flags that `Display`
//! writes. Deserializing takes what `FromStr` takes, and fails with the message of a
//! [`ParseLayoutNameError`](crate::ParseLayoutNameError).
//!
//! The attribute applies to a field of the type itself. To put the type in an `Option`, a `Vec` or
//! a map, give it the option `impls(serde)`, which writes the same text and does not need this
//! module's feature. Or implement serde's traits with these functions:
//!
//! ```
//! use serde::de::{Deserialize, Deserializer, IntoDeserializer, value::Error};
//!
//! #[derive(kernel_names::LayoutName, Debug, PartialEq)]
//! enum Storage { Tiled, Packed }
//!
//! impl<'de> Deserialize<'de> for Storage {
//!     fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
//!         kernel_names::serde::deserialize(deserializer)
//!     }
//! }
//!
//! let storage: Result<_, Error> = Storage::deserialize("PACKED".into_deserializer());
//! assert_eq!(storage, Ok(Storage::Packed));
//! ```

use ::serde::{Deserializer, Serializer};

use crate::layout_name::Named;

crate::__layout_name_serde_functions!(serde);

/// Writes the value's text.
///
/// # Errors
///
/// Fails for a variant with fields, which could not be read back, and when the serializer fails.
pub fn serialize<T: Named, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    __layout_name_serialize(value, serializer)
}

/// Reads a value from its text or an alias.
///
/// # Errors
///
/// Fails if the value is not a string that the type parses, and when the deserializer fails.
pub fn deserialize<'de, T: Named, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    __layout_name_deserialize(deserializer)
}
