//! Serializes an enum as its [`LayoutName`](trait@LayoutName), for
//! `#[serde(with = "kernel_names::serde")]`.
//!
//! The value is a string in every format. Deserializing takes what `FromStr` takes, aliases and
//! `ignore_case` included, and fails with the message of a
//! [`ParseLayoutNameError`](crate::ParseLayoutNameError).
//!
//! The attribute applies to a field of the enum's own type. To put an enum in an `Option`, a `Vec`
//! or a map, implement serde's traits with these functions:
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

use core::fmt::{self, Formatter};
use core::marker::PhantomData;

use ::serde::de::{self, Deserializer, Unexpected, Visitor};
use ::serde::ser::{self, Serializer};

use super::{LayoutName, parse_layout_name};

/// Writes the variant's name.
///
/// # Errors
///
/// Fails for a variant with fields, which could not be read back, and when the serializer fails.
pub fn serialize<T: LayoutName, S: Serializer>(
    value: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let name = value.layout_name();
    let vocabulary = T::__VOCABULARY;
    if vocabulary.names[vocabulary.without_fields..].contains(&name) {
        let enum_name = vocabulary.enum_name;
        return Err(ser::Error::custom(format_args!(
            "{enum_name} {name:?} has fields, which its name would lose; derive `Serialize` instead"
        )));
    }
    serializer.serialize_str(name)
}

/// Reads a variant from its name or an alias.
///
/// # Errors
///
/// Fails if the value is not a string that names a variant, and when the deserializer fails.
pub fn deserialize<'de, T: LayoutName, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    deserializer.deserialize_str(NameVisitor(PhantomData))
}

struct NameVisitor<T>(PhantomData<T>);

impl<T: LayoutName> Visitor<'_> for NameVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "the name of a variant of {}", T::__VOCABULARY.enum_name)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<T, E> {
        parse_layout_name(name).map_err(E::custom)
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<T, E> {
        match core::str::from_utf8(bytes) {
            Ok(name) => self.visit_str(name),
            Err(_) => Err(E::invalid_value(Unexpected::Bytes(bytes), &self)),
        }
    }
}
