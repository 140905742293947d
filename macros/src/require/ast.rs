//! The model of a `require!`. Negation has been pushed down to the leaves.

use std::cell::Cell;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{BinOp, Lifetime, LitStr, Token};

pub(super) struct Require {
    pub(super) support: Support,
    pub(super) operation: TokenStream,
    pub(super) items: Vec<Item>,
}

/// What all parts of one expansion share. As tokens, it is the path of the runtime's support.
pub(super) struct Support {
    runtime: TokenTree,
    names: Cell<usize>,
}

impl Support {
    pub(super) fn new(runtime: TokenTree) -> Self {
        let names = Cell::new(0);
        Self { runtime, names }
    }

    /// A new variable.
    pub(super) fn variable(&self, stem: &str) -> Ident {
        let number = self.names.replace(self.names.get() + 1);
        Ident::new(&format!("__{stem}{number}"), Span::mixed_site())
    }

    /// A new label. Blocks nest, and rustc warns when one label shadows another.
    pub(super) fn label(&self, stem: &str) -> Lifetime {
        Lifetime::new(&format!("'{}", self.variable(stem)), Span::mixed_site())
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
    /// `ITEM => "reason"`.
    Explained(Box<Item>, LitStr),
}

/// `if HEAD { ITEMS } else { ITEMS }`.
pub(super) struct Group {
    pub(super) if_token: Token![if],
    pub(super) head: TokenStream,
    pub(super) reads: Reads,
    pub(super) then: Vec<Item>,
    pub(super) otherwise: Vec<Item>,
}

pub(super) enum Condition {
    Leaf(Box<Leaf>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub(super) fn leaves(&self) -> Vec<&Leaf> {
        match self {
            Self::Leaf(leaf) => vec![leaf],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::leaves).collect(),
        }
    }
}

/// One comparison, membership or boolean.
pub(super) struct Leaf {
    /// What is tested, then what it is tested against.
    pub(super) sides: Vec<Side>,
    pub(super) test: Test,
    pub(super) negated: bool,
    pub(super) reads: Reads,
    /// The first token, which a refusal gives as its location.
    pub(super) span: Span,
}

impl Leaf {
    pub(super) fn has_temporaries(&self) -> bool {
        self.sides.iter().any(|side| side.has_temporaries)
    }
}

pub(super) enum Test {
    IsTrue,
    Compare(BinOp),
    /// `in [..]`, whose members may differ in type.
    InList,
    /// `in` a range, or a list that is not written out.
    InSet,
}

/// A value that a refusal shows.
pub(super) struct Side {
    pub(super) variable: Ident,
    pub(super) value: TokenStream,
    pub(super) holding: Holding,
    /// Whether the value may borrow from something that ends with its comparison.
    pub(super) has_temporaries: bool,
    pub(super) origin: Origin,
    /// A literal, a constant or a variant: its value says all that its source does.
    pub(super) is_constant: bool,
    pub(super) source: String,
    pub(super) label: Option<TokenStream>,
    pub(super) span: Span,
}

/// How a value is related to its temporaries. The runtime has a type of each name.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// A part of what a plain call returns, as `*m.lock().unwrap()` and `state().mode` are.
    Part,
    /// Worked out while a lock is held, as `m.lock().unwrap().mode()` is.
    Locked,
    Unknown,
}

/// What the variable of a [`Side`] holds.
pub(super) enum Holding {
    /// The runtime's `Side`, for a call that reads a property if its receiver is an operand.
    Property,
    Value,
    Reference,
    /// A reference to a constant or a static, taken before the whole condition so that it lasts.
    Hoisted(Ident),
}

/// What an expression needs for the properties that it reads.
#[derive(Default)]
pub(super) struct Reads {
    /// The block that it leaves if a property, or the result of arithmetic on one, does not exist.
    pub(super) exit: Option<Lifetime>,
    /// Whether that can happen in a closure, which must note it in `__gap` instead.
    pub(super) lacks_in_closure: bool,
    /// The variables that hold its operands for the long form, with their first values.
    pub(super) operands: Vec<(Ident, TokenStream)>,
}
