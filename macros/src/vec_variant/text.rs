//! Evaluates `stringify!` and `concat!`, which rustc leaves unexpanded in a macro's input.

use proc_macro2::TokenStream;
use syn::parse::ParseStream;
use syn::{Error, Lit, Macro, Result, Token};

/// The text that a call of either gives, or `None` for any other expression.
pub(super) fn evaluate(expression: TokenStream) -> Result<Option<String>> {
    syn::parse2(expression).map_or(Ok(None), |call| called(&call))
}

fn called(call: &Macro) -> Result<Option<String>> {
    match call.path.segments.last() {
        Some(last) if last.ident == "stringify" => Ok(Some(call.tokens.to_string())),
        Some(last) if last.ident == "concat" => call.parse_body_with(concatenated),
        _ => Ok(None),
    }
}

fn concatenated(input: ParseStream) -> Result<Option<String>> {
    Ok(input
        .parse_terminated(piece, Token![,])?
        .into_iter()
        .collect())
}

fn piece(input: ParseStream) -> Result<Option<String>> {
    if !input.peek(Lit) {
        let message = "`concat!` takes literals and macros: pass a constant as the whole argument";
        let start = input.span();
        return called(&input.parse().map_err(|_| Error::new(start, message))?);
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
