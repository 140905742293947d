//! Joins the compiler's tokens into words and whole operators.

use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};
use quote::ToTokens;

/// Longest first, so that a prefix does not win.
const OPERATORS: [&str; 23] = [
    "..=", "<<=", ">>=", "::", "..", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "=>", "->",
    "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=",
];

/// A word, a literal, a lifetime, an operator or a group.
#[derive(Clone)]
pub(crate) struct Token {
    /// For a group, this is its opening bracket, or `$` for a `macro_rules!` fragment.
    pub(crate) text: String,
    trees: Vec<TokenTree>,
}

pub(crate) fn lex(input: TokenStream) -> Vec<Token> {
    let trees: Vec<TokenTree> = input.into_iter().collect();
    let (mut tokens, mut rest) = (Vec::new(), &trees[..]);
    while let [first, after @ ..] = rest {
        let (text, count) = match first {
            TokenTree::Group(group) => match group.delimiter() {
                Delimiter::Parenthesis => ("(".into(), 1),
                Delimiter::Bracket => ("[".into(), 1),
                Delimiter::Brace => ("{".into(), 1),
                Delimiter::None => {
                    // A fragment of one token, such as a block, needs no group.
                    if let Ok([only]) = <[Token; 1]>::try_from(lex(group.stream())) {
                        tokens.push(only);
                        rest = after;
                        continue;
                    }
                    ("$".into(), 1)
                }
            },
            TokenTree::Punct(quote) if quote.as_char() == '\'' => (format!("'{}", after[0]), 2),
            TokenTree::Punct(_) => match OPERATORS.iter().find(|it| spells(rest, it)) {
                Some(&operator) => (operator.into(), operator.len()),
                None => (first.to_string(), 1),
            },
            word => (word.to_string(), 1),
        };
        let trees = rest[..count].to_vec();
        tokens.push(Token { text, trees });
        rest = &rest[count..];
    }
    tokens
}

/// Whether the first trees spell this operator.
fn spells(trees: &[TokenTree], operator: &str) -> bool {
    operator.char_indices().all(|(index, character)| {
        matches!(trees.get(index), Some(TokenTree::Punct(punct))
            if punct.as_char() == character
                && (punct.spacing() == Spacing::Joint || index + 1 == operator.len()))
    })
}

impl Token {
    pub(crate) fn span(&self) -> Span {
        self.trees[0].span()
    }

    pub(crate) fn is_word(&self) -> bool {
        matches!(self.trees[0], TokenTree::Ident(_))
    }

    pub(crate) fn is_literal(&self) -> bool {
        matches!(self.trees[0], TokenTree::Literal(_)) || matches!(&*self.text, "true" | "false")
    }

    pub(crate) fn is_lifetime(&self) -> bool {
        self.text.starts_with('\'') && !self.is_literal()
    }

    /// What is in the brackets, if this is a group.
    pub(crate) fn inside(&self) -> Option<Vec<Token>> {
        match &self.trees[0] {
            TokenTree::Group(group) => Some(lex(group.stream())),
            _ => None,
        }
    }

    /// This group's brackets, around other tokens.
    pub(crate) fn around(&self, tokens: TokenStream) -> TokenStream {
        let TokenTree::Group(group) = &self.trees[0] else {
            return tokens;
        };
        let mut rebuilt = Group::new(group.delimiter(), tokens);
        rebuilt.set_span(group.span());
        rebuilt.into_token_stream()
    }

    /// Whether this word stands in the token, at any depth.
    pub(crate) fn mentions(&self, word: &str) -> bool {
        self.text == word || self.inside().iter().flatten().any(|it| it.mentions(word))
    }
}

impl ToTokens for Token {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.trees.iter().cloned());
    }
}
