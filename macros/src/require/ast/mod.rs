//! The arguments of a `require!` as a tree, and what can be told from their syntax.

pub(super) mod membership;
pub(super) mod parse;
pub(super) mod shapes;
pub(super) mod source;
pub(super) mod walk;

use proc_macro2::{Ident, Span, TokenTree};
use syn::{BinOp, Expr, Token};

pub(super) struct Require {
    /// The runtime's `$crate`.
    pub(super) runtime: TokenTree,
    pub(super) properties: Vec<Property>,
    pub(super) operation: Expr,
    pub(super) items: Vec<Item>,
}

/// A row of the runtime's table of properties.
pub(super) struct Property {
    pub(super) method: Ident,
    pub(super) arguments: usize,
    pub(super) may_be_missing: bool,
}

/// One entry of a list of conditions.
pub(super) enum Item {
    Condition(Condition),
    Group(Box<Group>),
    /// `ITEM => "reason"`.
    Explained(Box<Item>, Box<Expr>),
}

/// `if HEAD { ITEMS } else { ITEMS }`.
pub(super) struct Group {
    pub(super) if_token: Token![if],
    pub(super) head: Expr,
    pub(super) then: Vec<Item>,
    pub(super) otherwise: Vec<Item>,
}

/// A boolean formula, with each `!` pushed down to the comparisons.
pub(super) enum Condition {
    Comparison(Box<Comparison>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// A comparison, a membership test or a plain boolean.
pub(super) struct Comparison {
    pub(super) subject: Expr,
    pub(super) test: Test,
    pub(super) negated: bool,
    /// The first token, which a refusal gives as its location.
    pub(super) span: Span,
}

pub(super) enum Test {
    IsTrue,
    Compare(BinOp, Expr),
    In(Expr),
}
