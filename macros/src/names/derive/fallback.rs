//! The rules for `fallback`.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::Fields;

use crate::errors::Errors;
use crate::names::{Fallback, Listing, Names, Repr, range_of};

/// The one fallback among the `marked` variants, each with the token that marks it.
pub(super) fn choose<'a>(
    marked: &[(Ident, &'a syn::Variant)],
    names: &Names,
    repr: &Repr,
    errors: &mut Errors,
) -> Option<Fallback<'a>> {
    let [(key, variant), others @ ..] = marked else {
        return None;
    };
    let ident = &variant.ident;
    let mut refuse =
        |key, cause: &str| errors.report(key, format!("{cause}; remove this `fallback`"));
    let mut with_fields = names.with(Listing::WithFields).map(|other| &other.ident);
    if let Some(other) = with_fields.find(|&other| other != ident) {
        let cause =
            format!("`fallback` is for `from_raw`, which is left out because `{other}` has fields");
        refuse(key, &cause);
    } else if names.options.skip.has("from_raw") {
        refuse(key, "`fallback` is for `from_raw`, which is skipped");
    }
    for (key, _) in others {
        refuse(key, &format!("`{ident}` is already the fallback"));
    }
    if !matches!(variant.fields, Fields::Unit) {
        can_keep_the_number(key, &variant.fields, repr, errors);
    }
    let field = variant.fields.members().next();
    Some(Fallback { ident, field })
}

fn can_keep_the_number(key: &Ident, fields: &Fields, repr: &Repr, errors: &mut Errors) {
    let Some(raw) = &repr.integer else {
        let cause = "a fallback that keeps the number needs an integer `repr`";
        return errors.report(
            key,
            format!("{cause}; put one such as `#[repr(i32)]` on the enum"),
        );
    };
    // An alias such as `c_int` is left to the compiler.
    let may_be_raw = |written: String| written == *raw || range_of(&written).is_none();
    let mut types = fields
        .iter()
        .map(|field| field.ty.to_token_stream().to_string());
    errors.ensure(
        fields.len() == 1 && types.all(may_be_raw),
        fields,
        format_args!(
            "a fallback keeps the number in one field of the `repr` type; write `({raw})`"
        ),
    );
}
