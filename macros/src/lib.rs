//! The procedural macros of `kernel-names`, which re-exports and documents them.

#[cfg(feature = "simd")]
mod declare_simd;
mod errors;
mod isa;
mod names;
#[cfg(feature = "require")]
mod require;
mod tokens;
mod vec_variant;

use proc_macro::TokenStream;

// rustdoc would append a doc comment here to the manual on the re-export.
#[allow(missing_docs)]
#[proc_macro_derive(LayoutName, attributes(layout_name))]
pub fn derive_layout_name(input: TokenStream) -> TokenStream {
    names::derive::derive(input.into()).into()
}

#[cfg(feature = "bindings")]
#[allow(missing_docs)]
#[proc_macro_attribute]
pub fn layout_names(options: TokenStream, item: TokenStream) -> TokenStream {
    names::attribute::expand(options.into(), item.into()).into()
}

/// Behind `kernel_names::vec_variant!`, which passes `$crate` first.
#[doc(hidden)]
#[proc_macro]
pub fn vec_variant(input: TokenStream) -> TokenStream {
    vec_variant::expand(input.into(), vec_variant::Output::Str).into()
}

/// Behind `kernel_names::vec_variant_cstr!`, which passes `$crate` first.
#[doc(hidden)]
#[proc_macro]
pub fn vec_variant_cstr(input: TokenStream) -> TokenStream {
    vec_variant::expand(input.into(), vec_variant::Output::CStr).into()
}

/// Behind `kernel_names::require!`, which passes `$crate` first.
#[cfg(feature = "require")]
#[doc(hidden)]
#[proc_macro]
pub fn require(input: TokenStream) -> TokenStream {
    require::expand(input.into()).into()
}

/// Gives the runtime the table of ISAs as literals, which `#[target_feature]` needs.
#[cfg(feature = "simd")]
#[doc(hidden)]
#[proc_macro]
pub fn for_each_isa(callback: TokenStream) -> TokenStream {
    declare_simd::for_each_isa(&callback.into()).into()
}

// As for the derive, the manual is on the re-export.
#[cfg(feature = "simd")]
#[allow(missing_docs)]
#[proc_macro_attribute]
pub fn declare_simd(clauses: TokenStream, item: TokenStream) -> TokenStream {
    declare_simd::expand(clauses.into(), item.into()).into()
}
