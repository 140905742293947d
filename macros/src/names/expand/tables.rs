//! Writes a type's tables, as the runtime's `Description`.

use std::ffi::CString;

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::Result;

use crate::names::ast::{Listing, Names, OWN_ITEMS, Unnamed};
use crate::names::{fallback, hash};

pub(super) struct Tables {
    /// The items that the expressions below refer to.
    pub(super) statics: TokenStream,
    /// The start of a template's arguments: `items: .., description: .., sizes: ..,`.
    pub(super) arguments: TokenStream,
    /// The value of `NAMES`.
    pub(super) names: TokenStream,
    /// After an error, the expression to write in place of every other.
    pub(super) stub: Option<TokenStream>,
}

impl Tables {
    /// `distinct_names` is the field of that name in the runtime's `Vocabulary`.
    pub(super) fn new(
        model: &Names,
        distinct_names: Option<TokenStream>,
        errors: Result<()>,
    ) -> Self {
        let items = OWN_ITEMS.map(|item| model.own_item(item));
        if let Err(errors) = errors {
            let stub = fallback::stub();
            return Self {
                statics: fallback::report(errors),
                arguments: quote!(items: #(#items)*, description: #stub, sizes: 1 4,),
                names: stub.clone(),
                stub: Some(stub),
            };
        }
        let runtime = &model.options.runtime;
        let vocabulary = vocabulary(model, distinct_names);
        let (mut c_names, mut numbers) = (Vec::new(), Vec::new());
        for variant in model.by_index() {
            let name = variant.name.as_ref().expect("an unknown name is an error");
            c_names.push(Literal::c_string(
                &CString::new(&*name.text).expect("names with NUL are refused"),
            ));
            numbers.extend(
                variant
                    .number
                    .as_ref()
                    .filter(|_| variant.listing != Listing::WithFields),
            );
        }

        let exact = hash::exact(model);
        let (lookup, words, slots) = (exact.lookup, exact.words, number_slots(model));
        let mut statics = exact.entries;
        let lenient = option(model.options.lenient.then(|| {
            let lenient = hash::lenient(model);
            statics.extend(lenient.entries);
            let lookup = lenient.lookup;
            // Before Rust 1.89, a borrow inside `Some(..)` is only a temporary.
            quote!(const { #lookup })
        }));
        Self {
            statics,
            arguments: quote! {
                items: #(#items)*,
                description: (&#runtime::__private::Description {
                    vocabulary: &#vocabulary,
                    c_names: &[#(#c_names),*],
                    lookup: #lookup,
                    lenient: #lenient,
                    numbers: &[#(#numbers),*],
                }),
                sizes: #words #slots,
            },
            names: quote!(#runtime::__private::listed_names::<Self>()),
            stub: None,
        }
    }
}

/// The size of the runtime's table of numbers.
///
/// At most two slots in five are taken, which is as sparse as a `match` may be and still become a
/// table. A type with few numbers gets more slots, so that some seed gives them no collision.
pub(super) fn number_slots(model: &Names) -> usize {
    let count = model.variants.len();
    let roomy = (count.min(64).pow(2) / 3).clamp(4, 512);
    (count * 5 / 2).max(roomy).next_power_of_two()
}

fn vocabulary(model: &Names, distinct_names: Option<TokenStream>) -> TokenStream {
    let (runtime, prefix) = (&model.options.runtime, &model.options.prefix);
    let type_name = &model.type_name;
    let (mut names, mut aliases) = (Vec::new(), TokenStream::new());
    for (index, variant) in model.by_index().iter().enumerate() {
        names.push(&variant.name);
        for alias in &variant.aliases {
            aliases.extend(quote!((#alias, #index),));
        }
    }
    let (listed, without_fields) = (
        model.with(Listing::Listed).len(),
        model.without_fields().len(),
    );
    let unnamed = match &model.unnamed {
        Unnamed::Refused => quote!(Refused),
        Unnamed::Number(width) => quote!(Number(#width)),
        Unnamed::Flags(width) => quote!(Flags(#width)),
    };
    let distinct_names = option(distinct_names);
    quote! {
        #runtime::__private::Vocabulary {
            type_name: #type_name,
            prefix: #prefix,
            names: &[#(#names),*],
            listed: #listed,
            distinct_names: #distinct_names,
            without_fields: #without_fields,
            aliases: &[#aliases],
            unnamed: #runtime::__private::Unnamed::#unnamed,
        }
    }
}

fn option(value: Option<TokenStream>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}
