//! Reads one argument, as a word, a literal or a constant expression.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Lit, LitInt, Result, Token};

use super::model::{Lanes, Text, Value};
use super::text;

/// What the tokens up to the next comma are.
enum Argument {
    Missing(Span),
    Literal(Lit),
    /// A lone identifier with no capital, which is never taken for a constant.
    Word(Ident),
    Expression,
}

fn argument(input: ParseStream) -> Result<(Argument, TokenStream)> {
    let start = input.span();
    let mut tokens = TokenStream::new();
    let mut open_angles = 0_usize;
    let mut after_colon = false;
    // The commas in `lanes::<A, B>()` and `<Pair<A, B>>::LANES` do not end the expression.
    while !input.is_empty() && (open_angles > 0 || !input.peek(Token![,])) {
        let token = input.parse()?;
        let punct = match &token {
            TokenTree::Punct(punct) => Some(punct.as_char()),
            _ => None,
        };
        match punct {
            Some('<') if after_colon || tokens.is_empty() || open_angles > 0 => open_angles += 1,
            Some('>') => open_angles = open_angles.saturating_sub(1),
            _ => {}
        }
        after_colon = punct == Some(':');
        tokens.extend([token]);
    }
    let is_list = matches!(
        &tokens.clone().into_iter().collect::<Vec<_>>()[..],
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::Bracket
    );
    let kind = match (
        Ident::parse_any.parse2(tokens.clone()),
        syn::parse2(tokens.clone()),
    ) {
        _ if tokens.is_empty() || is_list => Argument::Missing(start),
        (Ok(word), _) if !word.to_string().contains(char::is_uppercase) => Argument::Word(word),
        (_, Ok(literal)) => Argument::Literal(literal),
        _ => Argument::Expression,
    };
    Ok((kind, tokens))
}

impl Argument {
    fn refuse<T>(&self, message: impl std::fmt::Display) -> Result<T> {
        let at = match self {
            Self::Missing(span) => *span,
            Self::Literal(literal) => literal.span(),
            Self::Word(word) => word.span(),
            Self::Expression => Span::call_site(),
        };
        Err(Error::new(at, message))
    }
}

/// The meaning of one of the `choices`, or a constant.
pub(super) fn choice<T: Copy>(
    input: ParseStream,
    what: &str,
    choices: &[(&str, T)],
) -> Result<Value<T>> {
    let ahead = input.fork();
    if let (Argument::Expression, _) = argument(&ahead)? {
        return Ok(Value::Constant(argument(input)?.1));
    }
    let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
    let word = word(input, what, &words)?;
    let chosen = choices.iter().find(|(choice, _)| word == choice);
    Ok(Value::Known(chosen.expect("`word` takes no other").1))
}

/// One of `choices`.
pub(super) fn word(input: ParseStream, what: &str, choices: &[&str]) -> Result<Ident> {
    let span = input.span();
    let (span, problem) = match input.call(Ident::parse_any) {
        Ok(word) if choices.iter().any(|choice| word == choice) => return Ok(word),
        Ok(word) => (word.span(), format!("unknown {what} `{word}`")),
        Err(_) => (span, format!("expected the {what} as a bare word")),
    };
    let choices = choices.join("`, `");
    Err(Error::new(
        span,
        format!("{problem}: write one of `{choices}`"),
    ))
}

pub(super) fn lanes(input: ParseStream) -> Result<Lanes> {
    const EXPECTED: &str = "expected the lanes: write an integer, `scalable` or a constant";
    match argument(input)? {
        (Argument::Literal(Lit::Int(lanes)), _) => Ok(Lanes::Fixed(Value::Known(lanes))),
        (Argument::Word(word), _) if word == "scalable" => Ok(Lanes::Scalable(word.span())),
        (Argument::Word(word), _) if word == "true" || word == "false" => {
            Err(Error::new(word.span(), EXPECTED))
        }
        // Here alone a constant may be in lower case, as it always could.
        (Argument::Word(_) | Argument::Expression, tokens) => {
            Ok(Lanes::Fixed(Value::Constant(tokens)))
        }
        (other, _) => other.refuse(EXPECTED),
    }
}

pub(super) fn integer(input: ParseStream) -> Result<Value<LitInt>> {
    match argument(input)? {
        (Argument::Literal(Lit::Int(number)), _) => Ok(Value::Known(number)),
        (Argument::Expression, tokens) => Ok(Value::Constant(tokens)),
        (other, _) => other
            .refuse("expected an integer or a constant: for a run-time value use `vfabi::Builder`"),
    }
}

pub(super) fn string(input: ParseStream) -> Result<Value<Text>> {
    let (kind, tokens) = argument(input)?;
    let value = match &kind {
        Argument::Literal(Lit::Str(literal)) => Some(literal.value()),
        Argument::Expression => text::evaluate(tokens.clone())?,
        Argument::Word(word) => {
            let cure = format!("write \"{word}\", or for a run-time value use `vfabi::Builder`");
            return kind.refuse(format!("expected a string or a constant: {cure}"));
        }
        _ => return kind.refuse("expected a string or a constant: write the symbol in quotes"),
    };
    Ok(match value {
        Some(value) => Value::Known(Text { value, tokens }),
        None => Value::Constant(tokens),
    })
}
