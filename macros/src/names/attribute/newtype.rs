//! Fills in the runtime's template for a newtype.

use proc_macro2::TokenStream;
use quote::quote;

use crate::errors::Errors;
use crate::names::{Description, Listing, Names, Options, Unnamed, Variant};

pub(super) struct Newtype {
    pub(super) path: TokenStream,
    pub(super) type_name: String,
    pub(super) prefix: String,
    /// Either all have numbers, which then differ, or none has, and they are `path`'s constants.
    pub(super) variants: Vec<Variant>,
    pub(super) is_flags: bool,
    pub(super) mentions_deprecated: bool,
}

/// Refuses the traits that a newtype cannot have.
pub(super) fn check_impls(options: &Options, errors: &mut Errors) {
    for name in ["AsRef", "Into"] {
        if let Some(written) = options.impls.find(name) {
            let cause = "a newtype may hold a number that has no name";
            let cure = "call `layout_name()` or read its field";
            errors.report(
                written,
                format!("cannot implement `{name}`, since {cause}; {cure}"),
            );
        }
    }
}

impl Newtype {
    pub(super) fn expand(mut self, options: &Options, mut errors: Errors) -> TokenStream {
        let (path, runtime) = (&self.path, &options.runtime);
        let private = quote!(#runtime::__private);
        let may_repeat = self.variants.iter().any(|variant| variant.number.is_none());
        for variant in self.variants.iter_mut().filter(|_| may_repeat) {
            let ident = &variant.ident;
            variant.number = Some(quote!(Self::#ident.0 as _));
        }
        let width = quote!(#private::Width::of(Self));
        let model = Names {
            type_name: self.type_name,
            options,
            prefix: self.prefix,
            variants: self.variants,
            unnamed: if self.is_flags {
                Unnamed::Flags(width)
            } else {
                Unnamed::Number(width)
            },
            mentions_deprecated: self.mentions_deprecated,
        };
        model.check(&mut errors);
        let description = match errors.finish() {
            Ok(()) => Description::new(&model, may_repeat.then(|| quote!(Self::NAMES))),
            Err(errors) => Description::placeholder(errors),
        };

        let listed: Vec<_> = model.with(Listing::Listed).collect();
        let numbers = listed.iter().map(|variant| &variant.number);
        let (names, variants) = if let Some(broken) = &description.broken {
            (broken.clone(), broken.clone())
        } else if may_repeat {
            let (slots, numbers) = (Description::slots(&model), quote!(&[#(#numbers),*]));
            let distinct = |items| quote!(const { &#private::Distinct::new::<#slots>(#items, #numbers) }.as_slice());
            let names = listed.iter().map(|variant| &variant.name);
            let idents = listed.iter().map(|variant| &variant.ident);
            (
                distinct(quote!([#(#names),*])),
                distinct(quote!([#(Self::#idents),*])),
            )
        } else {
            // From the numbers, since the constants of an anonymous enum are not the type's own.
            (
                description.names.clone(),
                quote!(&[#(Self(#numbers as _)),*]),
            )
        };
        let arguments = &description.arguments;
        let own = quote! {
            #private::newtype_names! { #path, #arguments names: (#names), variants: (#variants), }
        };
        description.with_items(&model, &quote!([] #path []), own)
    }
}
