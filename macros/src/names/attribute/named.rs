//! Writes the child module `named`, which has a newtype for each integer alias and each family.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;

use super::items::{Item, ours};
use super::variants::Namer;
use crate::names::ast::OWN_ITEMS;
use crate::names::expand;
use crate::names::options::Part;
use crate::tokens::is_word;

pub(super) struct Named {
    ident: Ident,
    names: HashSet<String>,
    definitions: TokenStream,
    /// These stay in the parent, where the user's option `crate` is resolved.
    pub(super) impls: TokenStream,
}

/// The integer type in a newtype.
pub(super) struct Raw {
    pub(super) path: TokenStream,
    from_named: TokenStream,
    /// The numbers that it is sure to hold.
    pub(super) range: RangeInclusive<i128>,
}

impl Raw {
    pub(super) fn absolute(path: TokenStream, range: RangeInclusive<i128>) -> Self {
        Self {
            from_named: path.clone(),
            path,
            range,
        }
    }

    /// `path` starts with `::`, and leads on from the parent.
    pub(super) fn local(path: &TokenStream, range: RangeInclusive<i128>) -> Self {
        Self {
            path: quote!(self #path),
            from_named: quote!(super #path),
            range,
        }
    }
}

impl Named {
    /// The module is called `named_` if one of its `siblings` is a type or a module called `named`.
    pub(super) fn new(siblings: &[Item]) -> Self {
        let is_in_the_way = |item: &Item| match (&*item.keyword, item.rest()) {
            ("struct" | "enum" | "union" | "type" | "trait" | "mod", [name, ..])
            | ("use", [.., name, _]) => is_word(name, "named"),
            _ => false,
        };
        let name = if siblings.iter().any(is_in_the_way) {
            "named_"
        } else {
            "named"
        };
        Self {
            ident: Ident::new(name, Span::call_site()),
            names: HashSet::new(),
            definitions: TokenStream::new(),
            impls: TokenStream::new(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Adds the newtype whose constants the `namer` has been given.
    pub(super) fn add(&mut self, mut namer: Namer, raw: Raw) {
        let ident = Ident::new_raw(&namer.names.type_name, Span::call_site());
        let (module, field) = (&self.ident, &raw.from_named);
        let path = quote!(self::#module::#ident);
        let constants = constants(&namer, &raw.range);
        namer.names.options.parts.set(Part::Debug, true);
        let (model, errors) = namer.finish_newtype(path.clone(), &raw.path, raw.range);

        let names = &model.names;
        let doc = format!(
            "A `{}` that prints and parses as its name.",
            names.type_name
        );
        let allow = names
            .mentions_deprecated
            .then(|| quote!(#[allow(deprecated)]));
        self.definitions.extend(quote! {
            #[doc = #doc]
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::hash::Hash)]
            #[derive(::core::cmp::PartialEq, ::core::cmp::Eq)]
            #[repr(transparent)]
            #allow
            pub struct #ident(pub #field);
        });
        let runtime = names
            .options
            .runtime
            .as_ref()
            .filter(|_| names.options.is_flags);
        let operators =
            runtime.map(|runtime| quote!(#runtime::__private::implement!(operators #path);));
        let items = expand::for_newtype(&model, errors.finish());
        self.impls
            .extend(quote!(#allow impl #path { #constants } #operators #items));
        self.names.insert(model.names.type_name);
    }

    /// Makes each C typedef of an enum a name of its newtype, however many typedefs lie between.
    pub(super) fn add_typedefs(&mut self, typedefs: &[(String, Ident)]) {
        let tags: HashMap<_, _> = typedefs
            .iter()
            .map(|(tag, typedef)| (typedef.to_string(), tag.clone()))
            .collect();
        for (tag, typedef) in typedefs {
            // The bound ends a circle of typedefs.
            let chain = std::iter::successors(Some(tag), |tag| tags.get(*tag)).take(typedefs.len());
            let Some(tag) = chain
                .map(|tag| tag.trim_start_matches("r#"))
                .find(|tag| self.has(tag))
            else {
                continue;
            };
            if self.names.insert(typedef.unraw().to_string()) {
                let (tag, typedef) = (Ident::new_raw(tag, Span::call_site()), ours(typedef));
                self.definitions
                    .extend(quote!(pub use self::#tag as #typedef;));
            }
        }
    }

    pub(super) fn into_module(self) -> TokenStream {
        let Self {
            ident,
            definitions,
            impls,
            ..
        } = self;
        quote! {
            /// A newtype with names for each set of integer constants in the parent module.
            pub mod #ident { #definitions }
            #impls
        }
    }
}

/// A newtype's associated constants, less any that would clash with one of our own items.
fn constants(namer: &Namer, range: &RangeInclusive<i128>) -> TokenStream {
    let mut taken: HashSet<_> = OWN_ITEMS.map(str::to_owned).into();
    let mut constants = TokenStream::new();
    for (c_name, variant) in namer.c_names.iter().zip(&namer.names.variants) {
        let name = match &**c_name {
            // Not even a raw identifier can be one of these.
            "self" | "Self" | "super" | "crate" | "_" => format!("{c_name}_"),
            _ => c_name.clone(),
        };
        let (ident, number) = (Ident::new_raw(&name, Span::call_site()), &variant.number);
        let value = match variant.literal.filter(|literal| range.contains(literal)) {
            Some(literal) => Literal::i128_unsuffixed(literal).into_token_stream(),
            None => quote!(#number as _),
        };
        if taken.insert(name) {
            constants.extend(quote!(#[doc = "As in C."] pub const #ident: Self = Self(#value);));
        }
    }
    constants
}
