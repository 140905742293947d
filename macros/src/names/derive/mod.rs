//! `#[derive(LayoutName)]`: reads the enum into the model in `names`, which expands it.

mod case;
mod fallback;
mod scattered;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Fields};

use crate::errors::Errors;
use crate::names::{
    Enum, Listing, Names, Options, Place, Repr, Unnamed, Variant, VariantOptions, is_deprecated,
    settings,
};

const ENUM_OPTIONS: &[&str] = &[
    "prefix",
    "rename_all",
    "ignore_case",
    "lenient",
    "impls",
    "skip",
    "crate",
];
const VARIANT_OPTIONS: &[&str] = &["rename", "full_name", "alias", "fallback", "unlisted"];

const ENUM: Place = Place {
    name: "the enum",
    options: ENUM_OPTIONS,
    misplaced: (VARIANT_OPTIONS, "one variant"),
};
const VARIANT: Place = Place {
    name: "a variant",
    options: VARIANT_OPTIONS,
    misplaced: (ENUM_OPTIONS, "the whole enum"),
};

pub(crate) fn derive(input: TokenStream) -> TokenStream {
    let input: DeriveInput = match syn::parse2(input) {
        Ok(input) => input,
        Err(error) => return error.into_compile_error(),
    };
    let mut errors = Errors::default();
    let mut case = Some(case::DEFAULT);
    let settings = settings::in_attributes(&input.attrs, &mut errors);
    let options = Options::read(settings, &ENUM, &mut errors, |rename_all, errors| {
        case = case::read(rename_all, errors);
    });

    let declared = declared_variants(&input, &mut errors);
    let (mut variants, mut fallbacks) = (Vec::new(), Vec::new());
    for &each in &declared {
        let own = VariantOptions::read(&each.attrs, &VARIANT, &mut errors);
        let stem = case.map(|case| case(&each.ident.unraw().to_string()));
        let mut variant = Variant::new(&each.ident, stem.as_deref(), &own, &options.prefix);
        if !matches!(each.fields, Fields::Unit) {
            variant.listing = Listing::WithFields;
            check_fields(each, &own, &mut errors);
        }
        variants.push(variant);
        fallbacks.extend(own.fallback.map(|key| (key, each)));
    }

    let repr = Repr::of(&input.attrs);
    let keeps = fallbacks
        .first()
        .is_some_and(|(_, variant)| !matches!(variant.fields, Fields::Unit));
    let with_fields = variants
        .iter()
        .filter(|variant| variant.listing == Listing::WithFields);
    let has_raw = with_fields.count() == usize::from(keeps) && !options.skip.has("from_raw");
    let literals = repr.number_variants(&mut variants, &declared, keeps);
    if !has_raw {
        variants
            .iter_mut()
            .for_each(|variant| variant.number = None);
    }

    let (runtime, raw) = (&options.runtime, repr.raw());
    let names = Names {
        type_name: input.ident.unraw().to_string(),
        options: &options,
        prefix: options.prefix.clone(),
        variants,
        unnamed: match keeps {
            true => Unnamed::Number(quote!(<#raw as #runtime::__private::Integer>::WIDTH)),
            false => Unnamed::Refused,
        },
        mentions_deprecated: is_deprecated(&input.attrs)
            || declared.iter().any(|variant| is_deprecated(&variant.attrs)),
    };
    names.check(&mut errors);
    let fallback = fallback::choose(&fallbacks, &names, &repr, &mut errors);
    let model = Enum {
        ident: &input.ident,
        generics: &input.generics,
        quick_index: scattered::index_of_self(&input.ident, &names, &repr, &literals),
        names,
        repr,
        is_copy: false,
        has_raw,
        fallback,
    };
    model.expand(errors.finish())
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

fn check_fields(variant: &syn::Variant, own: &VariantOptions, errors: &mut Errors) {
    let on_fields = variant.fields.iter().flat_map(|field| &field.attrs);
    for attribute in on_fields.filter(|attribute| settings::is_ours(attribute)) {
        let message = "a field has no name to set; move this to the variant";
        errors.report(&attribute.meta, message);
    }
    if let Some(unlisted) = &own.unlisted {
        let message = "a variant with fields is never listed; remove `unlisted`";
        errors.report(unlisted, message);
    }
}
