//! Stands in for a type's tables after an error, so that the type still has its items, and their
//! uses add no errors that would bury the real one.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Error;

/// Items that report the errors.
pub(super) fn report(errors: Error) -> TokenStream {
    let mut others = errors.into_iter().map(Error::into_compile_error);
    let first = others.next();
    quote!(const __LAYOUT_NAME_ERROR: ::core::primitive::usize = #first; #(#others)*)
}

/// An expression of any type, for use beside those items.
///
/// The compiler does not evaluate code that has an error in a type, so a user's constant cannot go
/// on to panic over a made-up value.
pub(super) fn stub() -> TokenStream {
    quote!({
        let _: [(); __LAYOUT_NAME_ERROR] = [];
        ::core::option::Option::None.unwrap()
    })
}
