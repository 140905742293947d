//! `require!`: `ast` reads the conditions, `valid` checks them, and `expand` writes their code.
//!
//! The runtime's table of properties arrives as the macro's input, so this folder lists none.

mod ast;
mod expand;
mod valid;

use proc_macro2::TokenStream;

use crate::errors::errors_as_expression;
use crate::tokens::bracket_fragments;

/// Expands `$crate [PROPERTIES] (OPERATION, CONDITION, ..)`.
pub(crate) fn expand(input: TokenStream) -> TokenStream {
    let checked = syn::parse2(input).and_then(|require| valid::check(&require).map(|()| require));
    match checked {
        Ok(require) => bracket_fragments(expand::require(require)),
        Err(errors) => errors_as_expression(errors),
    }
}
