//! Reads one argument, as a word, a literal or a constant expression.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::{Lit, Result};

use crate::errors::error;
use crate::tokens::{self, Syntax, concat_piece, group, is_punct, literal, macro_call, stream};

/// An argument that has been read.
pub(super) struct Value<T> {
    /// `None` for an expression that only the compiler can evaluate.
    pub(super) known: Option<T>,
    pub(super) tokens: TokenStream,
}

impl<T> ToTokens for Value<T> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}

/// The tokens up to the next comma.
pub(super) struct Argument {
    pub(super) tokens: Vec<TokenTree>,
    /// Where an error points if there are none.
    around: Span,
}

impl Argument {
    pub(super) fn list(list: TokenStream, around: Span) -> Vec<Self> {
        let tokens = Vec::from_iter(list);
        let runs = tokens::split(&tokens, ',', Syntax::Expressions);
        runs.iter().map(|run| Self::new(run, around)).collect()
    }

    /// An argument that is one `macro_rules!` fragment is read as that fragment's tokens.
    fn new(tokens: &[TokenTree], around: Span) -> Self {
        match tokens {
            [TokenTree::Group(only)] if only.delimiter() == Delimiter::None => {
                Self::new(&Vec::from_iter(only.stream()), around)
            }
            _ => Self {
                tokens: tokens.to_vec(),
                around,
            },
        }
    }

    pub(super) fn refuse<T>(&self, message: &str) -> Result<T> {
        Err(match self.tokens.is_empty() {
            true => error(&quote_spanned!(self.around=> _), &message),
            false => error(&stream(&self.tokens), &message),
        })
    }

    /// The two sides of `key = value`.
    pub(super) fn keyed(&self) -> Option<(Self, Self)> {
        let [key @ TokenTree::Ident(_), equals, value @ ..] = &self.tokens[..] else {
            return None;
        };
        let is_keyed = is_punct(equals, '=') && !value.first().is_some_and(|it| is_punct(it, '='));
        is_keyed.then(|| {
            (
                Self::new(std::slice::from_ref(key), self.around),
                Self::new(value, equals.span()),
            )
        })
    }

    /// The text of a lone identifier with no capital letter.
    pub(super) fn word(&self) -> Option<String> {
        let [TokenTree::Ident(word)] = &self.tokens[..] else {
            return None;
        };
        Some(word.to_string()).filter(|word| !word.contains(char::is_uppercase))
    }

    pub(super) fn value<T>(&self, known: Option<T>) -> Value<T> {
        let tokens = stream(&self.tokens);
        Value { known, tokens }
    }

    fn is_constant(&self) -> bool {
        match &self.tokens[..] {
            [] => false,
            [only] if group(only, Delimiter::Bracket).is_some() => false,
            tokens => self.word().is_none() && literal(tokens).is_none(),
        }
    }

    /// Reads a constant, or the position of a word in `words`. `what` names the argument in an error.
    pub(super) fn choice(&self, what: &str, words: &[&str]) -> Result<Value<usize>> {
        let problem = match self.word() {
            Some(word) => match words.iter().position(|known| *known == word) {
                None => format!("unknown {what} `{word}`"),
                found => return Ok(self.value(found)),
            },
            None if self.is_constant() => return Ok(self.value(None)),
            None => format!("expected the {what} as a bare word"),
        };
        self.refuse(&format!("{problem}: write one of `{}`", words.join("`, `")))
    }

    /// A literal that is too large to hold is read as a number that every rule refuses.
    pub(super) fn integer(&self, otherwise: &str) -> Result<Value<i128>> {
        match literal(&self.tokens) {
            Some(Lit::Int(number)) => {
                Ok(self.value(Some(number.base10_parse().unwrap_or(i128::MAX))))
            }
            _ if self.is_constant() => Ok(self.value(None)),
            _ => self.refuse(otherwise),
        }
    }

    pub(super) fn string(&self) -> Result<Value<String>> {
        let cure = match (literal(&self.tokens), self.word()) {
            (Some(Lit::Str(text)), _) => return Ok(self.value(Some(text.value()))),
            _ if self.is_constant() => return Ok(self.value(self.expand_macro()?)),
            (_, Some(word)) => {
                format!("write \"{word}\", or for a run-time value use `vfabi::Builder`")
            }
            _ => "write the symbol in quotes".into(),
        };
        self.refuse(&format!("expected a string or a constant: {cure}"))
    }

    /// Evaluates `stringify!` and `concat!`, which rustc leaves unexpanded in a macro's input.
    ///
    /// Returns `None` for any other expression.
    fn expand_macro(&self) -> Result<Option<String>> {
        let pieces = match macro_call(&self.tokens) {
            Some((name, arguments)) if name == "stringify" => {
                return Ok(Some(arguments.stream().to_string()));
            }
            Some((name, arguments)) if name == "concat" => {
                Self::list(arguments.stream(), arguments.span())
            }
            _ => return Ok(None),
        };
        let mut whole = Some(String::new());
        for piece in pieces {
            let text = match literal(&piece.tokens).as_ref().map(concat_piece) {
                Some(None) => return piece.refuse("`concat!` takes no bytes: write a string"),
                Some(text) => text,
                None if macro_call(&piece.tokens).is_some() => piece.expand_macro()?,
                None => return piece.refuse(
                    "`concat!` takes literals and macros: pass a constant as the whole argument",
                ),
            };
            whole = whole.zip(text).map(|(whole, text)| whole + &text);
        }
        Ok(whole)
    }
}
