//! Collects mistakes, so that one compilation reports them all.

use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::Error;

#[derive(Default)]
pub(crate) struct Mistakes(Vec<Error>);

impl Mistakes {
    pub(crate) fn report(&mut self, at: impl ToTokens, message: impl Display) {
        self.0.push(Error::new_spanned(at, message));
    }

    pub(crate) fn into_compile_errors(self) -> Vec<TokenStream> {
        self.0.into_iter().map(Error::into_compile_error).collect()
    }
}
