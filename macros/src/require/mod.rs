//! `require!`: `ast` reads the conditions, `valid` checks them, and `expand` writes their code.
//!
//! The runtime's table of properties arrives as the macro's input, so this folder lists none.

mod ast;
mod expand;
mod valid;

use proc_macro2::TokenStream;

use crate::errors::errors_as_expression;

/// Expands `$crate [PROPERTIES] (OPERATION, CONDITION, ..)`.
pub(crate) fn expand(input: TokenStream) -> TokenStream {
    let checked = ast::parse(input).and_then(|require| valid::check(&require).map(|()| require));
    checked.map_or_else(errors_as_expression, expand::require)
}
