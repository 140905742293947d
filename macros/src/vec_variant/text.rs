//! Evaluates `stringify!` and `concat!`, which rustc leaves unexpanded in a macro's input.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Lit, LitStr, Macro, Result, Token};

use super::model::Text;

const EXPECTED: &str = "expected a string literal, `stringify!(..)` or `concat!(..)`: \
    for a name that is known later use `vfabi::Builder`";

impl Parse for Text {
    fn parse(input: ParseStream) -> Result<Self> {
        if input.peek(LitStr) {
            let literal: LitStr = input.parse()?;
            return Ok(Self {
                value: literal.value(),
                tokens: literal.into_token_stream(),
            });
        }
        let start = input.span();
        let call: Macro = input.parse().map_err(|_| Error::new(start, EXPECTED))?;
        let value = match call.path.segments.last() {
            Some(last) if last.ident == "stringify" => call.parse_body_with(stringified)?,
            Some(last) if last.ident == "concat" => call.parse_body_with(concatenated)?,
            _ => return Err(Error::new_spanned(call.path, EXPECTED)),
        };
        let tokens = call.into_token_stream();
        Ok(Self { value, tokens })
    }
}

fn stringified(input: ParseStream) -> Result<String> {
    Ok(input.parse::<TokenStream>()?.to_string())
}

fn concatenated(input: ParseStream) -> Result<String> {
    Ok(input
        .parse_terminated(piece, Token![,])?
        .into_iter()
        .collect())
}

fn piece(input: ParseStream) -> Result<String> {
    if !input.peek(Lit) {
        return Ok(input.parse::<Text>()?.value);
    }
    match input.parse()? {
        Lit::Str(text) => Ok(text.value()),
        Lit::Char(letter) => Ok(letter.value().into()),
        Lit::Int(number) => Ok(number.base10_digits().into()),
        Lit::Float(number) => Ok(number.base10_digits().into()),
        Lit::Bool(truth) => Ok(truth.value.to_string()),
        other => Err(Error::new_spanned(
            other,
            "`concat!` takes no bytes: write a string",
        )),
    }
}
