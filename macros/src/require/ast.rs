//! The model of a `require!`. Negation has been pushed down to the leaves.

use std::cell::Cell;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{BinOp, Lifetime, Token};

pub(super) struct Require {
    pub(super) support: Support,
    pub(super) operation: TokenStream,
    pub(super) items: Vec<Item>,
}

/// What all parts of one expansion share. As tokens, it is the path of the runtime's support.
pub(super) struct Support {
    runtime: TokenTree,
    labels: Cell<usize>,
}

impl Support {
    pub(super) fn new(runtime: TokenTree) -> Self {
        let labels = Cell::new(0);
        Self { runtime, labels }
    }

    /// A new label. Blocks nest, and rustc warns when one label shadows another.
    pub(super) fn label(&self) -> Lifetime {
        let number = self.labels.replace(self.labels.get() + 1);
        Lifetime::new(&format!("'__block{number}"), Span::mixed_site())
    }
}

impl ToTokens for Support {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let runtime = &self.runtime;
        tokens.extend(quote!(#runtime::__private::require));
    }
}

/// One entry of a list of conditions.
pub(super) enum Item {
    Condition(Condition),
    Group(Group),
}

/// `if HEAD { ITEMS } else { ITEMS }`.
pub(super) struct Group {
    pub(super) if_token: Token![if],
    pub(super) head: TokenStream,
    pub(super) gaps: Gaps,
    pub(super) then: Vec<Item>,
    pub(super) otherwise: Vec<Item>,
}

pub(super) enum Condition {
    Leaf(Box<Leaf>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

pub(super) struct Leaf {
    pub(super) subject: Side,
    pub(super) test: Test,
    pub(super) negated: bool,
    pub(super) gaps: Gaps,
    /// The first token, which a refusal gives as its location.
    pub(super) span: Span,
    /// A `?`, `.await` or jump, which would mean something else in a closure.
    pub(super) jump: Option<Span>,
}

pub(super) enum Test {
    IsTrue,
    Compare(BinOp, Side),
    /// `in [..]`, whose members may differ in type.
    InList(Vec<Side>),
    /// `in` a range, or a list that is not written out.
    InSet(Side),
}

/// A value that a refusal shows.
pub(super) struct Side {
    pub(super) value: TokenStream,
    pub(super) kind: Kind,
    pub(super) source: String,
    pub(super) label: Option<TokenStream>,
    pub(super) span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A call that reads a property, if its receiver turns out to be an operand.
    Property,
    /// A literal, a constant or a variant: its value says all that its source does.
    Constant,
    Plain,
}

/// Where an expression reads properties that may not exist.
#[derive(Default)]
pub(super) struct Gaps {
    /// The block that it leaves with the name of a missing one. `None` if it reads none.
    pub(super) exit: Option<Lifetime>,
    pub(super) in_closure: bool,
}
