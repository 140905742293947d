//! An expression as a tree that keeps every token, and what its syntax tells without its type.

use std::iter::successors;

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;

use super::lex::Token;

#[derive(Clone)]
pub(crate) struct Expr {
    pub(crate) kind: Kind,
    /// In the order of the source.
    pub(crate) parts: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Literal,
    Path,
    /// One expression in parentheses, or in a `macro_rules!` fragment.
    Brackets,
    Array,
    Tuple,
    Struct,
    Call,
    Method,
    Field,
    Index,
    /// `?` or `.await`.
    Try,
    /// `-` or `!`.
    Unary,
    Deref,
    /// A shared one.
    Reference,
    /// Includes `in` and assignments. Only `&&` and `||` may have more than two operands.
    Binary,
    Range,
    Cast,
    /// Includes `async` blocks.
    Closure,
    If,
    For,
    Let,
    Other,
}

#[derive(Clone)]
pub(crate) enum Part {
    Operand(Expr),
    /// A group's brackets, and what is inside them.
    Group(Token, Vec<Part>),
    /// A token of a pattern, which may bind variables.
    Pattern(Token),
    /// A token of `<..>`.
    Generic(Token),
    Token(Token),
}

impl Part {
    pub(crate) fn inside(&self) -> &[Part] {
        match self {
            Self::Group(_, parts) => parts,
            _ => &[],
        }
    }

    pub(crate) fn is(&self, text: &str) -> bool {
        matches!(self, Self::Token(token) if token.text == text)
    }

    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Operand(expr) => expr.span(),
            Self::Group(brackets, parts) if brackets.text == "$" && !parts.is_empty() => {
                parts[0].span()
            }
            Self::Group(it, _) | Self::Pattern(it) | Self::Generic(it) | Self::Token(it) => {
                it.span()
            }
        }
    }
}

/// The parts' tokens, with each operand as `operand` writes it.
pub(crate) fn write(parts: &[Part], operand: &mut dyn FnMut(&Expr) -> TokenStream) -> TokenStream {
    let tokens = parts.iter().map(|part| match part {
        Part::Operand(expr) => operand(expr),
        Part::Group(brackets, parts) => brackets.around(write(parts, operand)),
        Part::Pattern(it) | Part::Generic(it) | Part::Token(it) => it.to_token_stream(),
    });
    tokens.collect()
}

impl ToTokens for Part {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(write(std::slice::from_ref(self), &mut |it| {
            it.to_token_stream()
        }));
    }
}

impl ToTokens for Expr {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.parts.iter().for_each(|part| part.to_tokens(tokens));
    }
}

impl Expr {
    /// The first token's.
    pub(crate) fn span(&self) -> Span {
        self.parts.first().map_or_else(Span::call_site, Part::span)
    }

    /// The parts, and those inside their groups.
    pub(crate) fn all_parts(&self) -> impl Iterator<Item = &Part> {
        (self.parts.iter()).flat_map(|part| [part].into_iter().chain(part.inside()))
    }

    /// The expressions directly inside this one. A callee or a receiver is the first.
    pub(crate) fn operands(&self) -> Vec<&Expr> {
        let operands = self.all_parts().filter_map(|part| match part {
            Part::Operand(expr) => Some(expr),
            _ => None,
        });
        operands.collect()
    }

    /// The expression's own operator or keyword, a method's name, or the last word of a path.
    pub(crate) fn key(&self) -> Option<&Token> {
        let mut tokens = self.parts.iter().filter_map(|part| match part {
            Part::Token(token) if token.text != "::" => Some(token),
            _ => None,
        });
        match self.kind {
            Kind::Method | Kind::Path => tokens.next_back(),
            _ => tokens.next(),
        }
    }

    /// The text of the [`key`](Self::key), if the expression is of this kind.
    pub(crate) fn key_of(&self, kind: Kind) -> &str {
        self.key()
            .filter(|_| self.kind == kind)
            .map_or("", |key| &key.text)
    }

    /// Whether this is a call of the method with this many arguments, and with no `::<..>`.
    pub(crate) fn calls(&self, method: &str, arguments: usize) -> bool {
        let is_plain = self.parts.len() == 4;
        self.key_of(Kind::Method) == method && is_plain && self.operands().len() == 1 + arguments
    }

    pub(crate) fn unbracketed(&self) -> &Expr {
        match self.kind {
            Kind::Brackets => self.operands()[0].unbracketed(),
            _ => self,
        }
    }

    /// The kind of the expression inside any brackets, and its operands.
    fn shape(&self) -> (Kind, Vec<&Expr>) {
        let bare = self.unbracketed();
        (bare.kind, bare.operands())
    }

    /// Whether the expression does not end where an operand is due.
    pub(crate) fn is_complete(&self) -> bool {
        match self.parts.last() {
            Some(Part::Operand(last)) => last.is_complete(),
            last => last.is_some(),
        }
    }

    /// The text of a literal, with its sign.
    pub(crate) fn literal(&self) -> Option<String> {
        let bare = self.unbracketed();
        match bare.key_of(Kind::Unary) {
            "-" => Some(format!("-{}", bare.operands()[0].literal()?))
                .filter(|it| !it.starts_with("--")),
            _ => (bare.kind == Kind::Literal).then(|| bare.key_of(Kind::Literal).to_owned()),
        }
    }

    /// Whether the expression is made of literals and of names that start with a capital letter.
    pub(crate) fn is_constant(&self) -> bool {
        use Kind::*;
        match self.shape() {
            (Path, _) => self
                .unbracketed()
                .key_of(Path)
                .starts_with(char::is_uppercase),
            (
                Literal | Array | Tuple | Struct | Call | Binary | Range | Cast | Reference | Unary
                | Deref,
                all,
            ) => all.into_iter().all(Self::is_constant),
            _ => false,
        }
    }

    /// Whether using the expression by value would move out of something.
    pub(crate) fn is_place(&self) -> bool {
        use Kind::*;
        matches!(self.unbracketed().kind, Path | Field | Index | Deref)
    }

    /// Whether the expression is a variable or a field of one, and so may be evaluated twice.
    pub(crate) fn is_variable(&self) -> bool {
        match self.shape() {
            (Kind::Path, _) => !self.is_constant(),
            (Kind::Field, base) => base[0].is_variable(),
            _ => false,
        }
    }

    /// Whether the value is surely worked out without borrowing a temporary.
    pub(crate) fn is_lasting(&self) -> bool {
        use Kind::*;
        let last = |all: &[&Self]| all.iter().all(|it| it.is_lasting());
        match self.shape() {
            (Literal | Path | Closure, _) => true,
            (Field | Index | Deref | Reference | Method, all) => {
                all[0].has_lasting_address() && last(&all[1..])
            }
            (Call, all) => all[0].kind == Path && last(&all),
            (Array | Tuple | Struct | Unary | Binary | Range | Cast | Try, all) => last(&all),
            _ => false,
        }
    }

    /// Whether the expression can be borrowed without making a temporary. Literals become statics.
    fn has_lasting_address(&self) -> bool {
        match self.shape() {
            (Kind::Path, _) => !self.is_constant(),
            (Kind::Array, all) => all.iter().all(|it| it.literal().is_some()),
            _ => self.literal().is_some() || (self.is_place() && self.is_lasting()),
        }
    }

    /// Whether an operand that is used as this receiver borrows no temporary.
    pub(crate) fn is_lasting_receiver(&self) -> bool {
        match self.is_place() {
            true => self.has_lasting_address(),
            false => {
                (self.unwrapped()).map_or_else(|| self.is_lasting(), Self::is_lasting_receiver)
            }
        }
    }

    /// Whether the expression is a place inside what a lasting expression gives, as `state().mode` and
    /// `*mutex.lock().unwrap()` are. The place's type was there before the temporary was, so a copy of
    /// its value cannot borrow from that temporary.
    pub(crate) fn is_part_of_temporary(&self) -> bool {
        let wholes = successors(self.container(), |it| it.container().or(it.unwrapped()));
        wholes.last().is_some_and(Self::is_lasting)
    }

    /// What a field, an element or a dereferenced value lies in.
    fn container(&self) -> Option<&Expr> {
        let (kind, all) = self.shape();
        matches!(kind, Kind::Field | Kind::Index | Kind::Deref).then(|| all[0])
    }

    /// What `?`, `.await`, `unwrap` or `expect` consumes.
    fn unwrapped(&self) -> Option<&Expr> {
        let bare = self.unbracketed();
        let consumes = bare.kind == Kind::Try || bare.calls("unwrap", 0) || bare.calls("expect", 1);
        consumes.then(|| bare.operands()[0])
    }
}
