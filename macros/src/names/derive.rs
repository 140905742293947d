//! `#[derive(LayoutName)]`: reads an enum, checks it and expands it.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Fields};

use super::ast::{
    Enum, Fallback, Listing, Names, OwnItems, Unnamed, Variant, is_deprecated, number_variants,
};
use super::numbers::{Discriminant, Repr};
use super::options::{Options, Part, Place, VariantOptions, syntax};
use super::{expand, strum, valid};
use crate::errors::Errors;

pub(crate) fn derive(input: TokenStream) -> TokenStream {
    let input: DeriveInput = match syn::parse2(input) {
        Ok(input) => input,
        Err(error) => return error.into_compile_error(),
    };
    let mut errors = Errors::default();
    let model = read(input, &mut errors);
    expand::for_enum(&model, errors.finish())
}

fn read(input: DeriveInput, errors: &mut Errors) -> Enum {
    let settings = syntax::in_attributes(&input.attrs, errors);
    let options = Options::read(&settings, Place::Enum, errors);

    let declared = declared_variants(&input, errors);
    let (mut variants, mut fallbacks, mut namings) = (Vec::new(), Vec::new(), Vec::new());
    let mut own_items = OwnItems::default();
    for &each in &declared {
        let own = VariantOptions::read(&each.attrs, Place::Variant, errors);
        let stem = options
            .case
            .map(|case| case(&each.ident.unraw().to_string()));
        let mut variant = Variant::new(&each.ident, &each.attrs, stem.as_deref(), &own, &options);
        own_items.give_way_to(&each.ident);
        strum::variant(each, &own, stem.as_deref(), errors);
        if has_fields(each) {
            variant.listing = Listing::WithFields;
            valid::variant_with_fields(each, &own, errors);
        }
        variants.push(variant);
        fallbacks.extend(own.fallback.map(|key| (key, each)));
        namings.push(own.naming);
    }
    strum::whole_enum(&input.attrs, &settings, &namings, errors);

    let repr = Repr::of(&input.attrs);
    let fallback = fallbacks.first().map(|&(_, variant)| variant);
    let keeps_numbers = fallback.is_some_and(has_fields);
    let with_fields = declared.iter().filter(|each| has_fields(each)).count();
    let has_raw = with_fields == usize::from(keeps_numbers) && options.parts.has(Part::FromRaw);
    let discriminants = declared.iter().map(|each| Discriminant::of(each));
    number_variants(&mut variants, discriminants, &repr, keeps_numbers);
    if !has_raw {
        for variant in &mut variants {
            variant.number = None;
        }
    }

    let (runtime, raw) = (&options.runtime, repr.raw());
    let names = Names {
        type_name: input.ident.unraw().to_string(),
        unnamed: match keeps_numbers {
            true => Unnamed::Number(quote!(<#raw as #runtime::__private::Integer>::WIDTH)),
            false => Unnamed::Refused,
        },
        mentions_deprecated: is_deprecated(&input.attrs)
            || declared.iter().any(|variant| is_deprecated(&variant.attrs)),
        options,
        variants,
        own_items,
    };
    valid::names(&names, errors);
    valid::fallbacks(&fallbacks, &names, &repr, errors);
    let fallback = fallback.map(|variant| Fallback {
        ident: variant.ident.clone(),
        field: variant.fields.members().next(),
    });
    Enum {
        ident: input.ident,
        generics: input.generics,
        names,
        repr,
        has_raw,
        fallback,
        is_copy: false,
    }
}

fn has_fields(variant: &syn::Variant) -> bool {
    !matches!(variant.fields, Fields::Unit)
}

fn declared_variants<'a>(input: &'a DeriveInput, errors: &mut Errors) -> Vec<&'a syn::Variant> {
    let mut message = "`LayoutName` names the variants of an enum; derive it on an enum".to_owned();
    let keyword = match &input.data {
        Data::Enum(data) => return data.variants.iter().collect(),
        Data::Union(data) => data.union_token.to_token_stream(),
        Data::Struct(data) => {
            if matches!(data.fields, Fields::Unnamed(_)) {
                message +=
                    ", or put `#[layout_names]` on the `impl` that has this type's constants";
            }
            data.struct_token.to_token_stream()
        }
    };
    errors.report(keyword, message);
    Vec::new()
}
