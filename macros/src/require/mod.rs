//! `require!`: reads conditions into a small model, then writes the checks.

mod alternatives;
mod arithmetic;
mod ast;
mod expand;
mod leaf;
mod membership;
mod parse;
mod properties;
mod shapes;
mod source;

use proc_macro2::TokenStream;

use crate::errors::errors_as_expression;
use crate::tokens::bracket_fragments;

/// `quote!` whose variables and labels cannot meet the user's.
macro_rules! hygienic {
    ($($tokens:tt)*) => {
        quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($tokens)*)
    };
}
use hygienic;

/// Expands `$crate, OPERATION, CONDITION, ..`.
pub(crate) fn expand(input: TokenStream) -> TokenStream {
    match membership::mark(input).and_then(syn::parse2) {
        Ok(require) => bracket_fragments(expand::require(&require)),
        Err(errors) => errors_as_expression(errors),
    }
}
