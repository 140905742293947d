//! `require!`: reads conditions into a small model, then writes the checks.

mod ast;
mod expand;
mod leaf;
mod membership;
mod parse;
mod properties;
mod source;

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;

use crate::shared::bracket_fragments;

/// `quote!` whose variables and labels cannot meet the user's.
macro_rules! hygienic {
    ($($tokens:tt)*) => {
        quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($tokens)*)
    };
}
use hygienic;

/// Expands `$crate, OPERATION, CONDITION, ..`.
pub(crate) fn expand(input: TokenStream) -> TokenStream {
    let checks = membership::mark(input)
        .and_then(syn::parse2)
        .and_then(|require| expand::require(&require));
    match checks {
        Ok(checks) => bracket_fragments(checks),
        Err(error) => {
            let error = error.into_compile_error();
            quote_spanned!(Span::call_site()=> { #error })
        }
    }
}
