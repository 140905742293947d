//! Writes the implementations.
//!
//! Two private functions turn a variant into its index and back. Everything else is a table, which
//! compiles much faster than a `match`. Generated names start with `__`, because the user's
//! variants and constants may be in scope.

use std::ffi::CString;

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::Error;
use syn::ext::IdentExt;

use super::model::Enum;
use super::raw::{self, Repr};
use super::table;

/// The parts that depend on the variants. [`interface`] puts the public items around them.
struct Bodies {
    /// Defines `__NAMES` and `__C_NAMES`, and whatever the bodies below refer to.
    items: TokenStream,
    without_fields: usize,
    aliases: TokenStream,
    variants: TokenStream,
    index_of_self: TokenStream,
    index_of_name: TokenStream,
    variant_at_index: TokenStream,
    index_of_raw: Option<TokenStream>,
    from_raw_or_fallback: Option<TokenStream>,
}

pub(super) fn implementation(model: &Enum) -> TokenStream {
    let runtime = &model.options.runtime;
    let ident = &model.input.ident;
    let units: Vec<_> = model.units().map(|variant| variant.ident).collect();
    let with_fields: Vec<_> = model.with_fields().map(|variant| variant.ident).collect();
    let indices: Vec<_> = (0..model.variants.len())
        .map(Literal::usize_unsuffixed)
        .collect();
    let (unit_indices, field_indices) = indices.split_at(units.len());

    let in_index_order = model.units().chain(model.with_fields());
    let names: Vec<_> = in_index_order.flat_map(|variant| &variant.name).collect();
    let c_names = names.iter().map(|name| {
        Literal::c_string(&CString::new(&*name.text).expect("names with NUL are refused"))
    });
    let aliases = model.units().enumerate().flat_map(|(index, variant)| {
        let aliases = variant.aliases.iter();
        aliases.map(move |alias| quote!((#alias, #index)))
    });
    let lookup = table::lookup(model, &quote!(#runtime::__private));

    let has_raw = with_fields.is_empty() && !model.options.skip.from_raw;
    let fallback = model.units().position(|unit| unit.fallback.is_some());
    // The paths name the enum because resolving `Self::Variant` searches all the variants.
    let bodies = Bodies {
        items: quote! {
            const __NAMES: &[&::core::primitive::str] = &[#(#names),*];
            const __C_NAMES: &[&::core::ffi::CStr] = &[#(#c_names),*];
            #lookup
        },
        without_fields: units.len(),
        aliases: quote!(#(#aliases),*),
        variants: quote!(#(#ident::#units),*),
        index_of_self: raw::index_of_scattered_self(model).unwrap_or_else(|| {
            quote! {
                match *self {
                    #(#ident::#units => #unit_indices,)*
                    #(#ident::#with_fields { .. } => #field_indices,)*
                }
            }
        }),
        index_of_name: quote!(__LOOKUP.index(&__ENTRIES, __name)),
        variant_at_index: if units.is_empty() {
            quote!(::core::option::Option::None)
        } else {
            quote! {
                ::core::option::Option::Some(match __index {
                    #(#unit_indices => #ident::#units,)*
                    _ => return ::core::option::Option::None,
                })
            }
        },
        index_of_raw: has_raw.then(|| raw::index_of_raw(model)),
        from_raw_or_fallback: fallback.map(|fallback| {
            // Unlike a `match`, `unwrap` moves out of an `Option` in a `const fn` even if the enum
            // has a destructor.
            let count = units.len();
            quote! {
                let __index = Self::__layout_name_index_of_raw(__raw);
                Self::__layout_name_at(if __index < #count { __index } else { #fallback }).unwrap()
            }
        }),
    };
    interface(model, bodies)
}

/// The errors, with every item that the user may have meant to get, so that uses add no others.
pub(super) fn placeholder(model: &Enum, errors: Error) -> TokenStream {
    let mut others = errors.into_iter().map(Error::into_compile_error);
    let first = others.next();
    // The compiler does not evaluate code with an error in a type, so a constant cannot go on
    // to panic over a made-up value.
    let broken = quote!({
        let _: [(); __MISTAKE] = [];
        ::core::option::Option::None.unwrap()
    });
    let raw = (!model.options.skip.from_raw).then(|| broken.clone());
    let bodies = Bodies {
        items: quote! {
            const __MISTAKE: ::core::primitive::usize = #first;
            #(#others)*
            const __NAMES: &[&::core::primitive::str] = #broken;
            const __C_NAMES: &[&::core::ffi::CStr] = #broken;
        },
        without_fields: 0,
        aliases: TokenStream::new(),
        variants: broken.clone(),
        index_of_self: broken.clone(),
        index_of_name: broken.clone(),
        variant_at_index: broken,
        index_of_raw: raw.clone(),
        from_raw_or_fallback: raw,
    };
    interface(model, bodies)
}

fn interface(model: &Enum, bodies: Bodies) -> TokenStream {
    let ident = &model.input.ident;
    let (parameters, arguments, bounds) = model.input.generics.split_for_impl();
    let predicates = bounds.iter().flat_map(|bounds| &bounds.predicates);
    let allow = allowed_lints(model);
    let inherent = inherent_items(model, &bodies);
    let traits = trait_impls(model, &bodies);
    let Bodies {
        items, variants, ..
    } = bodies;
    quote! {
        #allow
        const _: () = {
            #items

            impl #parameters #ident #arguments #bounds { #inherent }

            impl #parameters #ident #arguments where Self: 'static, #(#predicates),* {
                /// The variants without fields, in the order of `NAMES`.
                pub const VARIANTS: &'static [Self] = &[#variants];
            }

            #traits
        };
    }
}

/// Only those that could fire, since `allow` is an error under the user's `forbid`.
fn allowed_lints(model: &Enum) -> TokenStream {
    let mut allow = TokenStream::new();
    if model.mentions_deprecated() {
        allow.extend(quote!(#[allow(deprecated)]));
    }
    if model.input.generics.lifetimes().next().is_some() {
        allow.extend(quote!(#[allow(single_use_lifetimes)]));
    }
    allow
}

fn inherent_items(model: &Enum, bodies: &Bodies) -> TokenStream {
    let Bodies {
        without_fields,
        index_of_self,
        index_of_name,
        variant_at_index,
        ..
    } = bodies;
    let raw = Repr::of(model).path();
    let index_of_raw = bodies.index_of_raw.iter();
    let from_raw_or_fallback = bodies.from_raw_or_fallback.iter();
    quote! {
        /// The names of the variants without fields, in the order of declaration.
        pub const NAMES: &'static [&'static ::core::primitive::str] = __NAMES.split_at(#without_fields).0;

        /// The name of this variant.
        #[inline]
        #[must_use]
        pub const fn layout_name(&self) -> &'static ::core::primitive::str {
            __NAMES[self.__layout_name_index()]
        }

        /// The name of this variant as a C string.
        #[inline]
        #[must_use]
        pub const fn layout_name_cstr(&self) -> &'static ::core::ffi::CStr {
            __C_NAMES[self.__layout_name_index()]
        }

        /// The variant with this name or alias.
        #[inline]
        #[must_use]
        pub const fn from_layout_name(__name: &::core::primitive::str) -> ::core::option::Option<Self> {
            Self::__layout_name_at(#index_of_name)
        }

        #(
            /// The variant with this discriminant.
            #[inline]
            #[must_use]
            pub const fn from_raw(__raw: #raw) -> ::core::option::Option<Self> {
                Self::__layout_name_at(Self::__layout_name_index_of_raw(__raw))
            }

            #[inline]
            const fn __layout_name_index_of_raw(__raw: #raw) -> ::core::primitive::usize {
                #index_of_raw
            }
        )*

        #(
            /// The variant with this discriminant, or the fallback if there is none.
            #[inline]
            #[must_use]
            pub const fn from_raw_or_fallback(__raw: #raw) -> Self {
                #from_raw_or_fallback
            }
        )*

        #[inline]
        const fn __layout_name_index(&self) -> ::core::primitive::usize {
            #index_of_self
        }

        #[inline]
        const fn __layout_name_at(__index: ::core::primitive::usize) -> ::core::option::Option<Self> {
            #variant_at_index
        }
    }
}

fn trait_impls(model: &Enum, bodies: &Bodies) -> TokenStream {
    let options = &model.options;
    let ident = &model.input.ident;
    let (parameters, arguments, bounds) = model.input.generics.split_for_impl();
    let implement = |path: TokenStream, items: TokenStream| {
        quote! {
            #[automatically_derived]
            impl #parameters #path for #ident #arguments #bounds { #items }
        }
    };

    let mut impls = TokenStream::new();
    if !options.skip.display {
        let items = quote! {
            fn fmt(&self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                __formatter.pad(__NAMES[self.__layout_name_index()])
            }
        };
        impls.extend(implement(quote!(::core::fmt::Display), items));
    }
    let Some(runtime) = &options.runtime else {
        return impls;
    };

    let Bodies {
        without_fields,
        aliases,
        ..
    } = bodies;
    let (enum_name, prefix) = (ident.unraw().to_string(), &options.prefix);
    let items = quote! {
        const NAMES: &'static [&'static ::core::primitive::str] = __NAMES.split_at(#without_fields).0;

        const __VOCABULARY: &'static #runtime::__private::Vocabulary = &#runtime::__private::Vocabulary {
            enum_name: #enum_name,
            prefix: #prefix,
            names: __NAMES,
            without_fields: #without_fields,
            aliases: &[#aliases],
        };

        #[inline]
        fn layout_name(&self) -> &'static ::core::primitive::str {
            self.layout_name()
        }

        #[inline]
        fn layout_name_cstr(&self) -> &'static ::core::ffi::CStr {
            self.layout_name_cstr()
        }

        #[inline]
        fn from_layout_name(__name: &::core::primitive::str) -> ::core::option::Option<Self> {
            Self::from_layout_name(__name)
        }
    };
    impls.extend(implement(quote!(#runtime::LayoutName), items));

    if !options.skip.from_str {
        let error = quote!(#runtime::ParseLayoutNameError);
        let items = quote! {
            type Err = #error;

            #[inline]
            fn from_str(__name: &::core::primitive::str) -> ::core::result::Result<Self, #error> {
                #runtime::__private::parse_layout_name(__name)
            }
        };
        impls.extend(implement(quote!(::core::str::FromStr), items));
    }
    impls
}
