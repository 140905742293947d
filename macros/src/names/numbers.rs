//! Reads numbers and their types off the source, where that can be done.

use std::ops::RangeInclusive;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};

use super::source::Attribute;
use crate::tokens::split_at_commas;

/// The numbers that the integer type of this name holds on every target.
pub(super) fn range_of(name: &str) -> Option<RangeInclusive<i128>> {
    let (is_signed, bits) = match name {
        "isize" => (true, 16),
        "usize" => (false, 16),
        _ => (
            name.starts_with('i'),
            name.strip_prefix(['i', 'u'])?.parse().ok()?,
        ),
    };
    let greatest = match bits {
        8 | 16 | 32 | 64 => (1 << (bits - u32::from(is_signed))) - 1,
        128 => i128::MAX,
        _ => return None,
    };
    Some(if is_signed { !greatest } else { 0 }..=greatest)
}

/// An `i128` expression for what rustc makes of the literal `value` where the type is `raw`. That
/// is another number if it overflows, which a user may allow.
pub(super) fn number(value: i128, raw: &dyn ToTokens, range: &RangeInclusive<i128>) -> TokenStream {
    match i32::try_from(value) {
        _ if !range.contains(&value) => quote!(#value as #raw as ::core::primitive::i128),
        Ok(small) => Literal::i32_unsuffixed(small).into_token_stream(),
        // In a cast, a literal with no suffix would be an `i32`.
        Err(_) => value.into_token_stream(),
    }
}

/// What an enum's `repr` says.
pub(super) struct Repr {
    pub(super) integer: Option<String>,
    /// Whether it is `repr(C)`, with no integer type.
    pub(super) is_c: bool,
}

impl Repr {
    pub(super) fn of(attributes: &[Attribute]) -> Self {
        let (mut integer, mut has_c) = (None, false);
        for attribute in attributes {
            for hint in split_at_commas(attribute.list("repr").unwrap_or_default()) {
                let word = hint[0].to_string();
                has_c |= word == "C";
                integer = integer.or(range_of(&word).map(|_| word));
            }
        }
        let is_c = has_c && integer.is_none();
        Self { integer, is_c }
    }

    /// The type of the discriminants.
    pub(super) fn discriminant(&self) -> TokenStream {
        let name = Ident::new(
            self.integer.as_deref().unwrap_or("isize"),
            Span::call_site(),
        );
        quote!(::core::primitive::#name)
    }

    /// The type that `from_raw` takes.
    pub(super) fn raw(&self) -> TokenStream {
        if self.is_c {
            quote!(::core::ffi::c_int)
        } else {
            self.discriminant()
        }
    }

    /// The numbers that the discriminants' type holds on every target.
    pub(super) fn range(&self) -> RangeInclusive<i128> {
        range_of(self.integer.as_deref().unwrap_or("isize")).expect("only an integer is kept")
    }
}
