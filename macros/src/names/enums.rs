//! Fills in the runtime's template for an enum.
//!
//! Two functions turn a variant into its index and back. Everything else is a table, which compiles
//! much faster than a `match`.

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Generics, Member, Result};

use super::description::Description;
use super::model::{Listing, Names, Variant};
use super::numbers::Repr;

pub(crate) struct Enum<'a> {
    pub(crate) ident: &'a Ident,
    pub(crate) generics: &'a Generics,
    pub(crate) names: Names<'a>,
    pub(crate) repr: Repr,
    /// Whether it gets `from_raw`.
    pub(crate) has_raw: bool,
    pub(crate) fallback: Option<Fallback<'a>>,
    /// A body that gives the index of `self` faster than a `match` does.
    pub(crate) quick_index: Option<TokenStream>,
    /// Whether it is known to be `Copy`, so that a variant can be taken from a table.
    pub(crate) is_copy: bool,
}

/// The variant for unknown numbers.
pub(crate) struct Fallback<'a> {
    pub(crate) ident: &'a Ident,
    /// The field that keeps the number.
    pub(crate) field: Option<Member>,
}

impl Enum<'_> {
    /// With mistakes, their errors and every item that the user may have meant to get.
    pub(crate) fn expand(&self, errors: Result<()>) -> TokenStream {
        let description = match errors {
            Ok(()) => Description::new(&self.names, None),
            Err(errors) => Description::placeholder(errors),
        };
        let Description {
            arguments,
            names,
            broken,
            ..
        } = &description;
        let (ident, runtime) = (self.ident, &self.names.options.runtime);
        let (header, raw) = (self.header(), self.repr.raw());
        // The paths name the enum because resolving `Self::Variant` searches all the variants.
        let listed = self
            .names
            .with(Listing::Listed)
            .map(|variant| &variant.ident);
        let variants = broken
            .clone()
            .unwrap_or_else(|| quote!(#(#ident::#listed),*));
        let index = broken.clone().unwrap_or_else(|| self.index_of_self());
        let at = broken.clone().unwrap_or_else(|| self.variant_at_index());
        let keeps = self.keeper().filter(|_| broken.is_none());
        let keeps = keeps.map(|keeper| quote!(keeps: #keeper,));
        let mut own = quote! {
            #runtime::__private::enum_names! {
                #header
                #arguments
                names: { #names },
                variants: [#variants],
                index: |self| { #index },
                at: |__index| { #at },
                #keeps
            }
        };

        let has_raw = match broken {
            Some(_) => !self.names.options.skip.has("from_raw"),
            None => self.has_raw,
        };
        if has_raw {
            let index = broken.clone().unwrap_or_else(|| self.index_of_raw());
            let fallback = self.fallback(broken.is_some());
            own.extend(quote! {
                #runtime::__private::enum_names!(raw #header |__raw: #raw| { #index } #fallback);
            });
        }
        let wants = |name| self.names.options.impls.has(name);
        let impls = [
            wants("AsRef").then(|| quote!(AsRef #header)),
            wants("Into").then(|| quote!(Into #header)),
            (wants("Into") && has_raw).then(|| quote!(IntoRaw #header #raw)),
            (wants("TryFrom") && has_raw).then(|| quote!(TryFromRaw #header #raw)),
        ];
        let impls = impls.iter().flatten();
        own.extend(quote!(#(#runtime::__private::implement!(#impls);)*));
        let items = description.with_items(&self.names, &header, own);
        // Only where it could fire, since `allow` is an error under the user's `forbid`.
        let allow = self
            .generics
            .lifetimes()
            .next()
            .map(|_| quote!(#[allow(single_use_lifetimes)]));
        quote!(#allow #items)
    }

    fn header(&self) -> TokenStream {
        let (parameters, arguments, bounds) = self.generics.split_for_impl();
        let mut parameters: Vec<TokenTree> =
            parameters.into_token_stream().into_iter().skip(1).collect();
        parameters.pop();
        let (ident, predicates) = (self.ident, bounds.map(|bounds| &bounds.predicates));
        quote!([#(#parameters)*] #ident #arguments [#predicates])
    }

    /// The variant that keeps unknown numbers, and its field.
    fn keeper(&self) -> Option<TokenStream> {
        let Fallback { ident, field } = self.fallback.as_ref()?;
        field.as_ref().map(|field| quote!(#ident #field))
    }

    fn fallback(&self, is_broken: bool) -> Option<TokenStream> {
        if is_broken {
            let to_raw = self.keeper().map(|_| quote!(to_raw));
            return Some(quote!(fallback [broken #to_raw]));
        }
        if let Some(keeper) = self.keeper() {
            return Some(quote!(fallback [keeps #keeper]));
        }
        let ident = self.fallback.as_ref()?.ident;
        let index = self
            .names
            .without_fields()
            .position(|variant| variant.ident == *ident);
        Some(quote!(fallback [at #index]))
    }

    fn index_of_self(&self) -> TokenStream {
        self.quick_index.clone().unwrap_or_else(|| {
            let ident = self.ident;
            let arm = |(index, variant): (usize, &Variant)| {
                let (index, name) = (Literal::usize_unsuffixed(index), &variant.ident);
                let fields = (variant.listing == Listing::WithFields).then(|| quote!({ .. }));
                quote!(#ident::#name #fields => #index,)
            };
            let arms = self.names.by_index().enumerate().map(arm);
            quote!(match *self { #(#arms)* })
        })
    }

    fn variant_at_index(&self) -> TokenStream {
        let (ident, runtime) = (self.ident, &self.names.options.runtime);
        if self.is_copy {
            let unlisted = self
                .names
                .with(Listing::Unlisted)
                .map(|variant| &variant.ident);
            return quote!(#runtime::__private::variant_at(Self::VARIANTS, [#(#ident::#unlisted),*], __index));
        }
        let variants: Vec<_> = self
            .names
            .without_fields()
            .map(|variant| &variant.ident)
            .collect();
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

    fn index_of_raw(&self) -> TokenStream {
        let runtime = &self.names.options.runtime;
        if !self.repr.is_c {
            return quote!(#runtime::__private::index_of_number::<Self>(__raw as _));
        }
        // `from_raw` never finds a discriminant that is wider than a C `int`, so it is refused. An
        // aligned enum may have one unless `Into` would cut it, since earlier releases allowed that.
        let must_fit = !self.repr.is_aligned || self.names.options.impls.has("Into");
        let check = must_fit.then(|| {
            quote!(const {
                ::core::assert!(
                    #runtime::__private::fit_c_int(<Self as #runtime::__private::Described>::__DESCRIPTION.numbers),
                    "a discriminant does not fit a C `int`; write `#[repr(i64)]` or `skip(from_raw)`",
                );
            };)
        });
        quote!(#check #runtime::__private::index_of_c_int::<Self>(__raw))
    }
}
