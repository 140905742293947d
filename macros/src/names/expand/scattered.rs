//! Finds a variant's index without a jump, where the discriminants are far apart.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::names::ast::{Enum, Listing};

/// The most bytes to spend on a table with an entry for each number between the discriminants.
const MAX_SPAN: i128 = 8192;

/// A function body that gives the index of `self`, if the discriminants are literals so far apart
/// that a plain `match` would become a jump, which is often mispredicted.
///
/// A `match` that gives each variant its own discriminant costs nothing, and unlike a cast it needs
/// no `Copy`. The discriminant then indexes a table.
pub(super) fn index_of_self(model: &Enum) -> Option<TokenStream> {
    let (ident, names, repr) = (&model.ident, &model.names, &model.repr);
    // Without a `repr` the stored tag is narrower than the raw type, and the `match` stays.
    if (repr.integer.is_none() && !repr.is_c) || !names.with(Listing::WithFields).is_empty() {
        return None;
    }
    // A literal that overflows is not the discriminant.
    let range = if repr.is_c {
        i32::MIN.into()..=i32::MAX.into()
    } else {
        repr.range()
    };
    let (variants, mut values) = (names.without_fields(), Vec::new());
    for variant in &variants {
        values.push(variant.literal.filter(|value| range.contains(value))?);
    }
    let least = *values.iter().min()?;
    let span = values.iter().max()?.checked_sub(least)?;
    if span < 2 * values.len() as i128 || span >= MAX_SPAN || values.len() > 256 {
        return None;
    }
    let variants = variants.iter().map(|variant| &variant.ident);
    let mut indices = vec![0; span as usize + 1];
    for (index, value) in values.iter().enumerate() {
        indices[(value - least) as usize] = index as u8;
    }

    let raw = repr.raw();
    let values = values.iter().copied().map(Literal::i128_unsuffixed);
    let indices = Literal::byte_string(&indices);
    Some(quote! {
        let __raw: #raw = match *self { #(#ident::#variants => #values,)* };
        #indices[(__raw as ::core::primitive::i128 - #least) as ::core::primitive::usize] as ::core::primitive::usize
    })
}
