//! A call, with the tokens that errors point at.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::LitInt;

use crate::isa::Spelling;

pub(super) struct Call {
    /// The runtime's `$crate`.
    pub(super) runtime: TokenTree,
    pub(super) masked: Value<bool>,
    pub(super) lanes: Lanes,
    pub(super) params: Vec<Param>,
    pub(super) params_span: Span,
    pub(super) isa: Value<Spelling>,
    pub(super) name: Option<Value<Text>>,
    pub(super) redirect: Option<Value<Text>>,
}

/// An argument that the macro can read, or an expression that only the compiler can evaluate.
pub(super) enum Value<T> {
    Known(T),
    Constant(TokenStream),
}

pub(super) enum Lanes {
    Fixed(Value<LitInt>),
    Scalable(Span),
}

pub(super) struct Param {
    pub(super) kind: Ident,
    pub(super) step: Option<Step>,
    pub(super) align: Option<Value<LitInt>>,
}

pub(super) enum Step {
    Fixed(Value<LitInt>),
    Arg(Value<LitInt>),
}

/// An evaluated string argument.
pub(super) struct Text {
    pub(super) value: String,
    pub(super) tokens: TokenStream,
}

impl<T: ToTokens> ToTokens for Value<T> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Known(known) => known.to_tokens(tokens),
            Self::Constant(constant) => constant.to_tokens(tokens),
        }
    }
}

impl ToTokens for Text {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}
