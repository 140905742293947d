//! Fills in the runtime's template for an enum.
//!
//! Two functions turn a variant into its index and back. Everything else is a table, which compiles
//! much faster than a `match`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::scattered;
use super::tables::Tables;
use crate::names::ast::{Enum, Fallback, Listing};
use crate::names::options::Part;

/// The inherent items and our own traits. `raw` is the type that `from_raw` takes, if there is one.
pub(super) fn items(model: &Enum, tables: &Tables, raw: Option<&TokenStream>) -> TokenStream {
    let (header, options) = (&model.header, &model.names.options);
    let (runtime, arguments, names) = (&options.runtime, &tables.arguments, &tables.names);
    let has_errors = tables.stub.is_some();
    let or_stub = |write: fn(&Enum) -> _| tables.stub.clone().unwrap_or_else(|| write(model));
    let variants = or_stub(|model| paths(model, Listing::Listed));
    let (index, at) = (or_stub(index_of_self), or_stub(variant_at_index));
    let keeps = keeper(model).filter(|_| !has_errors);
    let keeps = keeps.map(|keeper| quote!(keeps: #keeper,));
    let numbers = match raw {
        Some(raw) => {
            let (index, fallback) = (or_stub(index_of_raw), fallback(model, has_errors));
            Some(quote!(raw #header |__raw: #raw| { #index } #fallback))
        }
        None => options
            .parts
            .has(Part::FromRaw)
            .then(|| quote!(no_raw #header)),
    };
    let numbers = numbers.map(|numbers| quote!(#runtime::__private::enum_names!(#numbers);));
    quote! {
        #runtime::__private::enum_names! {
            #header
            #arguments
            names: { #names },
            variants: [#variants],
            index: |self| { #index },
            at: |__index| { #at },
            #keeps
        }
        #numbers
    }
}

/// The paths name the enum because resolving `Self::Variant` searches all the variants.
fn paths(model: &Enum, listing: Listing) -> TokenStream {
    let (ident, variants) = (&model.ident, model.names.with(listing));
    let variants = variants.iter().map(|variant| &variant.ident);
    quote!(#(#ident::#variants),*)
}

/// The variant that keeps unknown numbers, and its field.
fn keeper(model: &Enum) -> Option<TokenStream> {
    let Fallback { ident, field } = model.fallback.as_ref()?;
    field.as_ref().map(|field| quote!(#ident #field))
}

fn fallback(model: &Enum, has_errors: bool) -> Option<TokenStream> {
    if has_errors {
        let to_raw = keeper(model).map(|_| quote!(to_raw));
        return Some(quote!(fallback [stub #to_raw]));
    }
    if let Some(keeper) = keeper(model) {
        return Some(quote!(fallback [keeps #keeper]));
    }
    let ident = &model.fallback.as_ref()?.ident;
    let variants = model.names.without_fields();
    let index = variants.iter().position(|variant| variant.ident == *ident);
    Some(quote!(fallback [at #index]))
}

fn index_of_self(model: &Enum) -> TokenStream {
    let (ident, runtime) = (&model.ident, &model.names.options.runtime);
    if model.is_copy {
        return quote!(#runtime::__private::index_of_number::<Self>(*self as _));
    }
    scattered::index_of_self(model).unwrap_or_else(|| {
        let mut arms = TokenStream::new();
        for (index, variant) in model.names.by_index().iter().enumerate() {
            let (index, name) = (Literal::usize_unsuffixed(index), &variant.ident);
            let fields = (variant.listing == Listing::WithFields).then(|| quote!({ .. }));
            arms.extend(quote!(#ident::#name #fields => #index,));
        }
        quote!(match *self { #arms })
    })
}

fn variant_at_index(model: &Enum) -> TokenStream {
    let (ident, runtime) = (&model.ident, &model.names.options.runtime);
    if model.is_copy {
        let (listed, unlisted) = (
            model.names.own_item("VARIANTS"),
            paths(model, Listing::Unlisted),
        );
        return quote!(#runtime::__private::variant_at(Self::#listed, [#unlisted], __index));
    }
    let mut arms = TokenStream::new();
    for (index, variant) in model.names.without_fields().iter().enumerate() {
        let (index, name) = (Literal::usize_unsuffixed(index), &variant.ident);
        arms.extend(quote!(#index => #ident::#name,));
    }
    if arms.is_empty() {
        return quote!(::core::option::Option::None);
    }
    quote!(::core::option::Option::Some(match __index { #arms _ => return ::core::option::Option::None }))
}

fn index_of_raw(model: &Enum) -> TokenStream {
    let runtime = &model.names.options.runtime;
    let private = quote!(#runtime::__private);
    if !model.repr.is_c {
        return quote!(#private::index_of_number::<Self>(__raw as _));
    }
    // `from_raw` could never find a discriminant that is wider than a C `int`, so one is refused.
    quote! {
        const {
            ::core::assert!(
                #private::fit_c_int(<Self as #private::Described>::__DESCRIPTION.numbers),
                "a discriminant does not fit a C `int`; write `#[repr(i64)]` or `skip(from_raw)`",
            );
        };
        #private::index_of_c_int::<Self>(__raw)
    }
}
