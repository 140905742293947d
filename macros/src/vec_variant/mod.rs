//! `vec_variant!` and `vec_variant_cstr!`.
//!
//! The runtime's `vfabi::Builder` applies the same rules to run-time values.

mod check;
mod expand;
mod model;
mod syntax;
mod text;

use proc_macro2::TokenStream;

use crate::shared::errors_as_expression;

/// The type of the expansion.
#[derive(Clone, Copy)]
pub(crate) enum Output {
    Str,
    CStr,
}

pub(crate) fn expand(input: TokenStream, output: Output) -> TokenStream {
    let checked = syn::parse2(input).and_then(|call| check::check(&call).map(|()| call));
    match checked {
        Ok(call) => expand::expand(&call, output),
        Err(errors) => errors_as_expression(errors),
    }
}
