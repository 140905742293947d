//! A call, with the tokens that errors point at.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::LitInt;

pub(super) struct Call {
    /// The runtime's `$crate`.
    pub(super) runtime: TokenTree,
    pub(super) masked: bool,
    pub(super) lanes: Lanes,
    pub(super) params: Vec<Param>,
    pub(super) params_span: Span,
    /// The ISA's token in the name.
    pub(super) isa: &'static str,
    pub(super) name: Option<Text>,
    pub(super) redirect: Option<Text>,
}

pub(super) const LLVM: &str = "_LLVM_";

pub(super) enum Lanes {
    Literal(LitInt),
    Scalable(Span),
    Constant(TokenStream),
}

pub(super) struct Param {
    pub(super) kind: Ident,
    pub(super) step: Option<Step>,
    pub(super) align: Option<LitInt>,
}

pub(super) enum Step {
    Constant(LitInt),
    Arg(LitInt),
}

/// An evaluated string argument.
pub(super) struct Text {
    pub(super) value: String,
    pub(super) tokens: TokenStream,
}
