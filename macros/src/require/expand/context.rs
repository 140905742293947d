//! What all parts of one expansion share.

use std::cell::Cell;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Lifetime;

use crate::require::ast::Property;
use crate::require::ast::expr::Expr;
use crate::require::ast::lex::Token;

/// `quote!`, but the variables and labels that it names cannot meet the user's.
macro_rules! hygienic {
    ($($tokens:tt)*) => {
        quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($tokens)*)
    };
}
pub(super) use hygienic;

/// As tokens, a `Context` is the path of the runtime's `requirements::support`.
pub(super) struct Context {
    runtime: Token,
    properties: Vec<Property>,
    names_made: Cell<usize>,
}

impl Context {
    pub(super) fn new(runtime: Token, properties: Vec<Property>) -> Self {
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
    pub(super) fn property(&self, call: &Expr) -> Option<&Property> {
        (self.properties.iter()).find(|row| call.calls(&row.method, row.arguments))
    }

    /// The user's `&str` or `String` as a `&str`.
    pub(super) fn borrowed_text(&self, text: &Expr) -> TokenStream {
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
