//! What `#[derive(LayoutName)]` implements and calls.

mod error;
mod lookup;
#[cfg(feature = "serde")]
pub mod serde;
mod suggest;

use core::ffi::CStr;

pub use error::ParseLayoutNameError;
pub use lookup::Lookup;

/// An enum whose variants have names, for generic code.
///
/// Implement it only through [the derive](derive@crate::LayoutName), which also gives the enum
/// inherent `const` items of the same names. Those need no import.
///
/// ```
/// use kernel_names::{LayoutName, MemoryLayout};
///
/// fn setting<T: LayoutName>(text: &str) -> Result<T, String> {
///     T::from_layout_name(text).ok_or_else(|| format!("choose from {}", T::NAMES.len()))
/// }
///
/// assert_eq!(setting("HIPTENSOR_MEMORY_LAYOUT_OTHER"), Ok(MemoryLayout::Other));
/// assert_eq!(setting::<MemoryLayout>("tiled").unwrap_err(), "choose from 4");
/// ```
pub trait LayoutName: Sized {
    /// The names of the variants without fields, in the order of declaration.
    const NAMES: &'static [&'static str];

    #[doc(hidden)]
    const __VOCABULARY: &'static Vocabulary;

    /// The name of this variant.
    fn layout_name(&self) -> &'static str;

    /// The name of this variant as a C string.
    fn layout_name_cstr(&self) -> &'static CStr;

    /// The variant with this name or alias. A variant with fields is never returned.
    fn from_layout_name(name: &str) -> Option<Self>;
}

/// What a parse error knows about its enum.
#[derive(PartialEq, Eq)]
pub struct Vocabulary {
    /// The enum's identifier.
    pub enum_name: &'static str,
    /// The `prefix` option.
    pub prefix: &'static str,
    /// The names of the variants without fields, then of those with fields.
    pub names: &'static [&'static str],
    /// How many variants have no fields.
    pub without_fields: usize,
    /// Each alias, prefix included, with the index of its variant.
    pub aliases: &'static [(&'static str, usize)],
}

/// The body of the derived `FromStr`.
#[inline]
pub fn parse_layout_name<T: LayoutName>(name: &str) -> Result<T, ParseLayoutNameError> {
    match T::from_layout_name(name) {
        Some(variant) => Ok(variant),
        None => Err(ParseLayoutNameError::new(T::__VOCABULARY, name)),
    }
}
