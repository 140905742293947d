//! Writes a type's tables, as the runtime's `Description`, and the traits that rest on them.

use std::ffi::CString;

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::Error;

use super::model::{Listing, Names, Unnamed};
use super::{respell, table};

pub(crate) struct Description {
    /// What the expressions refer to.
    items: TokenStream,
    /// The start of a template's arguments: `description: .., sizes: ..,`.
    pub(crate) arguments: TokenStream,
    /// The value of `NAMES`.
    pub(crate) names: TokenStream,
    /// After a mistake, an expression of any type that is never evaluated.
    pub(crate) broken: Option<TokenStream>,
}

impl Description {
    /// The slots of the runtime's table of numbers. At most two in five are taken, which is as
    /// sparse as a `match` may be and still become a table. A few numbers get more, so that some seed
    /// gives them no collision.
    pub(crate) fn slots(model: &Names) -> usize {
        let count = model.variants.len();
        let roomy = (count.min(64).pow(2) / 3).clamp(4, 512);
        (count * 5 / 2).max(roomy).next_power_of_two()
    }

    /// `distinct_names` is the vocabulary's field.
    pub(crate) fn new(model: &Names, distinct_names: Option<TokenStream>) -> Self {
        let runtime = &model.options.runtime;
        let private = quote!(#runtime::__private);
        let (type_name, prefix) = (&model.type_name, &model.prefix);
        let names: Vec<_> = model.by_index().flat_map(|variant| &variant.name).collect();
        let c_names = names.iter().map(|name| {
            Literal::c_string(&CString::new(&*name.text).expect("names with NUL are refused"))
        });
        let listed = model.with(Listing::Listed).count();
        let without_fields = model.without_fields().count();
        let aliases = model
            .without_fields()
            .enumerate()
            .flat_map(|(index, variant)| {
                let aliases = variant.aliases.iter();
                aliases.map(move |alias| quote!((#alias, #index)))
            });
        let unnamed = match &model.unnamed {
            Unnamed::Refused => quote!(Refused),
            Unnamed::Number(width) => quote!(Number(#width)),
            #[cfg(feature = "bindings")]
            Unnamed::Flags(width) => quote!(Flags(#width)),
        };
        let numbers = model.without_fields().flat_map(|variant| &variant.number);

        let exact = table::exact(model);
        let (lookup, words, slots) = (exact.lookup, exact.words, Self::slots(model));
        let mut items = exact.entries;
        let lenient = option(model.options.lenient.then(|| {
            let lenient = table::lenient(model);
            items.extend(lenient.entries);
            let lookup = lenient.lookup;
            // Before Rust 1.89, a borrow inside `Some(..)` is only a temporary.
            quote!(const { #lookup })
        }));
        let distinct_names = option(distinct_names);
        Self {
            items,
            arguments: quote! {
                description: (&#private::Description {
                    vocabulary: &#private::Vocabulary {
                        type_name: #type_name,
                        prefix: #prefix,
                        names: &[#(#names),*],
                        listed: #listed,
                        distinct_names: #distinct_names,
                        without_fields: #without_fields,
                        aliases: &[#(#aliases),*],
                        unnamed: #private::Unnamed::#unnamed,
                    },
                    c_names: &[#(#c_names),*],
                    lookup: #lookup,
                    lenient: #lenient,
                    numbers: &[#(#numbers),*],
                }),
                sizes: #words #slots,
            },
            names: quote!(#private::listed_names::<Self>()),
            broken: None,
        }
    }

    /// The errors in place of the tables, so that the type has its items and their uses add no
    /// further errors.
    pub(crate) fn placeholder(errors: Error) -> Self {
        let mut others = errors.into_iter().map(Error::into_compile_error);
        let first = others.next();
        // The compiler does not evaluate code with an error in a type, so a constant cannot go on
        // to panic over a made-up value.
        let broken = quote!({
            let _: [(); __MISTAKE] = [];
            ::core::option::Option::None.unwrap()
        });
        Self {
            items: quote!(const __MISTAKE: ::core::primitive::usize = #first; #(#others)*),
            arguments: quote!(description: #broken, sizes: 1 4,),
            names: broken.clone(),
            broken: Some(broken),
        }
    }

    /// The whole expansion: the tables, the type's `own` items, and the traits that any type may ask
    /// for. `header` is the type as the templates take it.
    pub(crate) fn with_items(
        &self,
        model: &Names,
        header: &TokenStream,
        own: TokenStream,
    ) -> TokenStream {
        let (options, items) = (model.options, &self.items);
        let Some(runtime) = &options.runtime else {
            return quote!(const _: () = { #items };);
        };
        let aliases = options.impls.has("clap").then(|| respell::aliases(model));
        let impls = [
            (!options.skip.has("Display")).then(|| quote!(Display #header)),
            (!options.skip.has("FromStr")).then(|| quote!(FromStr #header)),
            options
                .impls
                .has("TryFrom")
                .then(|| quote!(TryFrom #header)),
            options.impls.has("serde").then(|| quote!(serde #header)),
            aliases.map(|aliases| quote!(clap #header #aliases)),
        ];
        let impls = impls.iter().flatten();
        // Only where it could fire, since `allow` is an error under the user's `forbid`.
        let allow = model
            .mentions_deprecated
            .then(|| quote!(#[allow(deprecated)]));
        quote!(#allow const _: () = { #items #own #(#runtime::__private::implement!(#impls);)* };)
    }
}

fn option(value: Option<TokenStream>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}
