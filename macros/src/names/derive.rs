//! `#[derive(LayoutName)]`: reads an enum, checks it and expands it.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;

use super::ast::{Enum, Fallback, Listing, Names, Unnamed, number_variants};
use super::numbers::Repr;
use super::options::{Options, Part, Place, VariantOptions, syntax};
use super::{expand, source, strum, valid};
use crate::errors::Errors;
use crate::tokens::{generics_len, group, is_word, unwrap_fragments};

pub(crate) fn derive(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let model = read(&unwrap_fragments(input), &mut errors);
    expand::for_enum(&model, errors.finish())
}

fn read(tokens: &[TokenTree], errors: &mut Errors) -> Enum {
    let (attributes, item) = source::attributes(tokens);
    let [keyword, TokenTree::Ident(ident), rest @ .., body] = item else {
        unreachable!("rustc has parsed the item");
    };
    let settings = syntax::in_attributes(&attributes, errors);
    let options = Options::read(&settings, Place::Enum, errors);
    let mut names = Names::new(ident, &attributes, options);

    // The brackets of a tuple struct stand before its `where`.
    let mut rest = rest.to_vec();
    let members = match group(body, Delimiter::Brace) {
        Some(body) if is_word(keyword, "enum") => source::variants(body.stream()),
        braces => {
            let mut message =
                "`LayoutName` names the variants of an enum; derive it on an enum".to_owned();
            let generics = generics_len(&rest);
            if braces.is_none() && matches!(rest.get(generics), Some(TokenTree::Group(_))) {
                rest.remove(generics);
                message +=
                    ", or put `#[layout_names]` on the `impl` that has this type's constants";
            }
            errors.report(keyword, message);
            Vec::new()
        }
    };
    let (mut fallbacks, mut namings) = (Vec::new(), Vec::new());
    for member in &members {
        let own = VariantOptions::read(&member.attributes, Place::Variant, errors);
        let stem = names
            .options
            .case
            .map(|case| case(&member.ident.unraw().to_string()));
        let mut variant = names.variant(member, stem.as_deref(), &own);
        names.give_way_to(&member.ident);
        strum::variant(member, &own, stem.as_deref(), errors);
        if let Some(fields) = &member.fields {
            variant.listing = Listing::WithFields;
            valid::variant_with_fields(fields, &own, errors);
        }
        names.variants.push(variant);
        fallbacks.extend(own.fallback.map(|key| (key, member)));
        namings.push(own.naming);
    }
    strum::whole_enum(&attributes, &settings, &namings, errors);

    let repr = Repr::of(&attributes);
    let fallback = fallbacks.first().map(|&(_, member)| member);
    let keeps_numbers = fallback.is_some_and(|member| member.fields.is_some());
    let with_fields = names.with(Listing::WithFields).len();
    let has_raw =
        with_fields == usize::from(keeps_numbers) && names.options.parts.has(Part::FromRaw);
    number_variants(&mut names.variants, &members, &repr, keeps_numbers);
    if !has_raw {
        for variant in &mut names.variants {
            variant.number = None;
        }
    }
    if keeps_numbers {
        let (runtime, raw) = (&names.options.runtime, repr.raw());
        names.unnamed = Unnamed::Number(quote!(<#raw as #runtime::__private::Integer>::WIDTH));
    }
    valid::names(&names, errors);
    valid::fallbacks(&fallbacks, &names, &repr, errors);

    let fallback = fallback.map(|member| {
        let field = member
            .fields
            .as_ref()
            .and_then(|list| source::fields(list).pop());
        Fallback {
            ident: member.ident.clone(),
            field: field.map(|field| field.ident.map_or(quote!(0), ToTokens::into_token_stream)),
        }
    });
    let (header, has_lifetime) = source::header(ident, &rest);
    Enum {
        ident: ident.clone(),
        header,
        has_lifetime,
        names,
        repr,
        has_raw,
        fallback,
        is_copy: false,
    }
}
