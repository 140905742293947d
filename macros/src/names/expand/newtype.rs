//! Fills in the runtime's template for a newtype.

use proc_macro2::TokenStream;
use quote::quote;

use super::tables::{Tables, number_slots};
use crate::names::ast::{Listing, Newtype};

pub(super) fn items(model: &Newtype, tables: &Tables) -> TokenStream {
    let (path, runtime) = (&model.path, &model.names.options.runtime);
    let listed = model.names.with(Listing::Listed);
    let numbers: Vec<_> = listed.iter().map(|variant| &variant.number).collect();
    let values = quote!([#(Self(#numbers as _)),*]);
    let (names, variants) = if let Some(stub) = &tables.stub {
        (stub.clone(), stub.clone())
    } else if model.may_repeat {
        let slots = number_slots(&model.names);
        let distinct = |items| {
            let new = quote!(#runtime::__private::Distinct::new::<#slots>);
            quote!(const { &#new(#items, &[#(#numbers),*]) }.as_slice())
        };
        let names = listed.iter().map(|variant| &variant.name);
        (distinct(quote!([#(#names),*])), distinct(values))
    } else {
        (tables.names.clone(), quote!(&#values))
    };
    let arguments = &tables.arguments;
    quote! {
        #runtime::__private::newtype_names! {
            #path, #arguments names: (#names), variants: (#variants),
        }
    }
}
