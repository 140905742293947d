//! The public traits. Their items are all provided, from what a macro has [`Described`].

use core::ffi::CStr;

use super::described::{self, Described, Tables};

/// An enum whose variants have names, for generic code.
///
/// Implement it only through [the derive](derive@crate::LayoutName), which also gives the enum
/// inherent `const` items of the same names. Those need no import. To serve newtypes too, or to
/// reach variants and numbers, use the traits in [`layout_name`](crate::layout_name).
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
pub trait LayoutName: Described {
    /// The names of the listed variants without fields, in the order of declaration.
    const NAMES: &'static [&'static str] = described::listed_names::<Self>();

    /// The name of this variant.
    #[inline]
    fn layout_name(&self) -> &'static str {
        described::name_at::<Self>(self.__index())
    }

    /// The name of this variant as a C string.
    #[inline]
    fn layout_name_cstr(&self) -> &'static CStr {
        described::c_name_at::<Self>(self.__index())
    }

    /// The variant with this name or alias. A variant with fields is never returned.
    #[inline]
    fn from_layout_name(name: &str) -> Option<Self> {
        Self::from_name(name)
    }
}

/// An enum or a newtype with names. Both macros implement this trait.
///
/// ```
/// use kernel_names::MemoryLayout;
/// use kernel_names::layout_name::Named;
///
/// fn menu<T: Named>() -> Vec<(&'static str, T)> {
///     T::names().iter().copied().zip(T::variants()).collect()
/// }
///
/// assert_eq!(menu()[2], ("HIPTENSOR_MEMORY_LAYOUT_ROW_MAJOR", MemoryLayout::RowMajor));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a type with names",
    label = "this needs a type under `#[derive(LayoutName)]` or `#[layout_names]`",
    note = "to store one in an `Option`, a `Vec` or a map, give it `impls(serde)` and leave out `#[serde(with)]`"
)]
pub trait Named: Described {
    /// The type's `NAMES`.
    #[inline]
    fn names() -> &'static [&'static str] {
        const { described::listed_names::<Self>() }
    }

    /// The type's `VARIANTS`, by value.
    #[inline]
    fn variants() -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::names()
            .iter()
            .filter_map(|name| Self::from_name(name))
    }

    /// The name of this value, or `None` if it prints as a number or as several flags.
    #[inline]
    fn name(&self) -> Option<&'static str> {
        let vocabulary = const { Self::__DESCRIPTION.vocabulary };
        let index = self.__index();
        if vocabulary.width().is_some() && index >= vocabulary.without_fields {
            return None;
        }
        Some(described::name_at::<Self>(index))
    }

    /// The value with this name or alias, as `from_layout_name` gives it.
    #[inline(always)]
    fn from_name(name: &str) -> Option<Self> {
        Self::__at(Self::__Sizes::index_of_name(name))
    }
}

impl<T: Described> Named for T {}

/// A newtype with names, or an enum that has `from_raw`.
///
/// Numbers are `i128`, which holds every raw type. A `u128` above `i128::MAX` wraps, as with `as`.
///
/// ```
/// use kernel_names::MemoryLayout;
/// use kernel_names::layout_name::Numbered;
///
/// assert_eq!(MemoryLayout::RowMajor.to_number(), 2);
/// assert_eq!(MemoryLayout::from_number(2), Some(MemoryLayout::RowMajor));
/// assert_eq!(MemoryLayout::from_number(99), None);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no numbers",
    label = "this needs a newtype with names, or an enum that has `from_raw`",
    note = "an enum has no `from_raw` under `skip(from_raw)`, or if a variant other than its `fallback` has fields"
)]
pub trait Numbered: Named {
    /// The discriminant, or the number that the value holds.
    #[inline]
    fn to_number(&self) -> i128 {
        let discriminant = || described::number_at::<Self>(self.__index());
        self.__kept().or_else(discriminant).unwrap()
    }

    /// The value that has this number, if the type has one. A fallback variant is returned for an
    /// unknown number only if it keeps that number.
    #[inline]
    fn from_number(number: i128) -> Option<Self> {
        value_of(number)
    }
}

#[inline]
pub(super) fn value_of<T: Described>(number: i128) -> Option<T> {
    T::__at(described::index_of_number::<T>(number)).or_else(|| {
        let width = const { T::__DESCRIPTION.vocabulary.width() }?;
        T::__keeping(Some(number).filter(|&number| width.holds(number))?)
    })
}
