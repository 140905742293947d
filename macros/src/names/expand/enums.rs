//! Fills in the runtime's template for an enum.
//!
//! Two functions turn a variant into its index and back. Everything else is a table, which compiles
//! much faster than a `match`.

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::scattered;
use super::tables::Tables;
use crate::names::ast::{Enum, Fallback, Listing, Variant};
use crate::names::options::Part;

/// The enum as the templates take it: `[generic parameters] Type [where predicates]`.
pub(super) fn header(model: &Enum) -> TokenStream {
    let (parameters, arguments, bounds) = model.generics.split_for_impl();
    let mut parameters: Vec<TokenTree> =
        parameters.into_token_stream().into_iter().skip(1).collect();
    parameters.pop();
    let (ident, predicates) = (&model.ident, bounds.map(|bounds| &bounds.predicates));
    quote!([#(#parameters)*] #ident #arguments [#predicates])
}

/// The inherent items and our own traits. `raw` is the type that `from_raw` takes, if there is one.
pub(super) fn items(
    model: &Enum,
    header: &TokenStream,
    tables: &Tables,
    raw: Option<&TokenStream>,
) -> TokenStream {
    let (ident, options) = (&model.ident, &model.names.options);
    let (runtime, arguments, names) = (&options.runtime, &tables.arguments, &tables.names);
    let has_errors = tables.stub.is_some();
    let or_stub = |write: fn(&Enum) -> _| tables.stub.clone().unwrap_or_else(|| write(model));
    let variants = tables.stub.clone().unwrap_or_else(|| {
        // The paths name the enum because resolving `Self::Variant` searches all the variants.
        let listed = idents(model, Listing::Listed);
        quote!(#(#ident::#listed),*)
    });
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

fn idents(model: &Enum, listing: Listing) -> impl Iterator<Item = &Ident> {
    model.names.with(listing).map(|variant| &variant.ident)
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
    let mut variants = model.names.without_fields();
    let index = variants.position(|variant| variant.ident == *ident);
    Some(quote!(fallback [at #index]))
}

fn index_of_self(model: &Enum) -> TokenStream {
    let (ident, runtime) = (&model.ident, &model.names.options.runtime);
    if model.is_copy {
        return quote!(#runtime::__private::index_of_number::<Self>(*self as _));
    }
    scattered::index_of_self(model).unwrap_or_else(|| {
        let arm = |(index, variant): (usize, &Variant)| {
            let (index, name) = (Literal::usize_unsuffixed(index), &variant.ident);
            let fields = (variant.listing == Listing::WithFields).then(|| quote!({ .. }));
            quote!(#ident::#name #fields => #index,)
        };
        let arms = model.names.by_index().enumerate().map(arm);
        quote!(match *self { #(#arms)* })
    })
}

fn variant_at_index(model: &Enum) -> TokenStream {
    let (ident, runtime) = (&model.ident, &model.names.options.runtime);
    let unlisted = idents(model, Listing::Unlisted);
    if model.is_copy {
        let unlisted = quote!([#(#ident::#unlisted),*]);
        let listed = model.names.own_items.ident("VARIANTS");
        return quote!(#runtime::__private::variant_at(Self::#listed, #unlisted, __index));
    }
    let variants: Vec<_> = idents(model, Listing::Listed).chain(unlisted).collect();
    if variants.is_empty() {
        return quote!(::core::option::Option::None);
    }
    let indices = (0..variants.len()).map(Literal::usize_unsuffixed);
    quote! {
        ::core::option::Option::Some(match __index {
            #(#indices => #ident::#variants,)*
            _ => return ::core::option::Option::None,
        })
    }
}

fn index_of_raw(model: &Enum) -> TokenStream {
    let (options, runtime) = (&model.names.options, &model.names.options.runtime);
    let private = quote!(#runtime::__private);
    if !model.repr.is_c {
        return quote!(#private::index_of_number::<Self>(__raw as _));
    }
    // `from_raw` could never find a discriminant that is wider than a C `int`, so one is refused.
    // An enum with `align` is documented to accept one, unless `Into` would then cut it short.
    let must_fit = !model.repr.is_aligned || options.parts.has(Part::Into);
    let check = must_fit.then(|| {
        quote!(const {
            ::core::assert!(
                #private::fit_c_int(<Self as #private::Described>::__DESCRIPTION.numbers),
                "a discriminant does not fit a C `int`; write `#[repr(i64)]` or `skip(from_raw)`",
            );
        };)
    });
    quote!(#check #private::index_of_c_int::<Self>(__raw))
}
