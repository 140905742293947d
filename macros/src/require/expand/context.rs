//! What all parts of one expansion share.

use std::cell::Cell;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{ExprMethodCall, Lifetime};

use crate::require::ast::Property;

/// `quote!`, but the variables and labels that it names cannot meet the user's.
macro_rules! hygienic {
    ($($tokens:tt)*) => {
        quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($tokens)*)
    };
}
pub(super) use hygienic;

/// As tokens, a `Context` is the path of the runtime's `requirements::support`.
pub(super) struct Context {
    runtime: TokenTree,
    properties: Vec<Property>,
    names_made: Cell<usize>,
}

impl Context {
    pub(super) fn new(runtime: TokenTree, properties: Vec<Property>) -> Self {
        Self {
            runtime,
            properties,
            names_made: Cell::new(0),
        }
    }

    /// A new variable.
    pub(super) fn variable(&self, stem: &str) -> Ident {
        let number = self.names_made.replace(self.names_made.get() + 1);
        Ident::new(&format!("__{stem}{number}"), Span::mixed_site())
    }

    /// A new label. Blocks nest, and rustc warns when one label shadows another.
    pub(super) fn label(&self, stem: &str) -> Lifetime {
        Lifetime::new(&format!("'{}", self.variable(stem)), Span::mixed_site())
    }

    /// The property that the call reads, if its receiver turns out to be an operand.
    pub(super) fn property(&self, call: &ExprMethodCall) -> Option<&Property> {
        self.properties.iter().find(|row| {
            call.method == row.method
                && call.args.len() == row.arguments
                && call.turbofish.is_none()
        })
    }

    /// The user's `&str` or `String` as a `&str`.
    pub(super) fn borrowed_text(&self, text: &impl ToTokens) -> TokenStream {
        let span = Span::mixed_site().located_at(text.span());
        let borrowed = quote_spanned!(span=> &(#text));
        hygienic!(#self::text(#borrowed))
    }
}

impl ToTokens for Context {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let runtime = &self.runtime;
        tokens.extend(quote!(#runtime::__private::require));
    }
}
