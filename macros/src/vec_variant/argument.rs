//! Reads one argument, as a word, a literal or a constant expression.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Lit, LitInt, Macro, Result, Token};

/// An argument that the macro can read, or an expression that only the compiler can evaluate.
pub(super) enum Value<T> {
    Known(T),
    Constant(TokenStream),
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

/// The kind of the tokens up to the next comma.
enum Argument {
    Missing(Span),
    Literal(Lit),
    /// A lone identifier with no capital letter.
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

/// Reads one of the words in `choices` and returns its meaning, or reads a constant.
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

/// Reads one of the words in `choices`. `what` names the argument in an error.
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

/// Reads the word `scalable` and returns its span, if it is the whole argument.
pub(super) fn scalable(input: ParseStream) -> Result<Option<Span>> {
    match argument(&input.fork())? {
        (Argument::Word(word), _) if word == "scalable" => {
            argument(input).map(|_| Some(word.span()))
        }
        _ => Ok(None),
    }
}

/// Reads a lane count. The caller has already tried `scalable`.
pub(super) fn lane_count(input: ParseStream) -> Result<Value<LitInt>> {
    const EXPECTED: &str = "expected the lanes: write an integer, `scalable` or a constant";
    match argument(input)? {
        (Argument::Literal(Lit::Int(lanes)), _) => Ok(Value::Known(lanes)),
        (Argument::Word(word), _) if word == "true" || word == "false" => {
            Err(Error::new(word.span(), EXPECTED))
        }
        // A lane count may be a lower-case constant, since no other word is valid here.
        (Argument::Word(_) | Argument::Expression, tokens) => Ok(Value::Constant(tokens)),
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
        Argument::Expression => evaluate_text(tokens.clone())?,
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

/// Evaluates `stringify!` and `concat!`, which rustc leaves unexpanded in a macro's input.
///
/// Returns `None` for any other expression.
fn evaluate_text(expression: TokenStream) -> Result<Option<String>> {
    syn::parse2(expression).map_or(Ok(None), |call| evaluate_macro(&call))
}

fn evaluate_macro(call: &Macro) -> Result<Option<String>> {
    match call.path.segments.last() {
        Some(last) if last.ident == "stringify" => Ok(Some(call.tokens.to_string())),
        Some(last) if last.ident == "concat" => call.parse_body_with(evaluate_concat),
        _ => Ok(None),
    }
}

fn evaluate_concat(input: ParseStream) -> Result<Option<String>> {
    Ok(input
        .parse_terminated(evaluate_piece, Token![,])?
        .into_iter()
        .collect())
}

fn evaluate_piece(input: ParseStream) -> Result<Option<String>> {
    if !input.peek(Lit) {
        let message = "`concat!` takes literals and macros: pass a constant as the whole argument";
        let start = input.span();
        return evaluate_macro(&input.parse().map_err(|_| Error::new(start, message))?);
    }
    Ok(Some(match input.parse()? {
        Lit::Str(text) => text.value(),
        Lit::Char(letter) => letter.value().into(),
        Lit::Int(number) => number.base10_digits().into(),
        Lit::Float(number) => number.base10_digits().into(),
        Lit::Bool(truth) => truth.value.to_string(),
        other => {
            return Err(Error::new_spanned(
                other,
                "`concat!` takes no bytes: write a string",
            ));
        }
    }))
}
