//! Reads the arguments.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Lit, LitInt, Result, Token, bracketed, parenthesized, token};

use super::model::{Call, LLVM, Lanes, Param, Step};

const ISAS: [(&str, &str); 8] = [
    ("llvm", LLVM),
    ("sse", "b"),
    ("avx", "c"),
    ("avx2", "d"),
    ("avx512", "e"),
    ("advsimd", "n"),
    ("sve", "s"),
    ("rvv", "r"),
];

const USAGE: &str = "write the mask, the lanes and the parameters, as in `masked, 8, [v, u]`";

impl Parse for Call {
    fn parse(input: ParseStream) -> Result<Self> {
        let runtime = input.parse()?;
        let masked = word(input, "mask", &["masked", "unmasked"])? == "masked";
        comma(input)?;
        let lanes = input.parse()?;
        comma(input)?;
        if !input.peek(token::Bracket) {
            return Err(input.error("expected a list of parameters, such as `[v, u]`"));
        }
        let list;
        let params_span = bracketed!(list in input).span.join();
        let params = list.parse_terminated(Param::parse, Token![,])?;

        let (mut isa, mut name, mut redirect) = (None, None, None);
        while another(input)? {
            let key = word(input, "argument", &["isa", "name", "redirect"])?;
            input.parse::<Token![=]>()?;
            match key.to_string().as_str() {
                "isa" => set(&mut isa, &key, isa_token(input)?)?,
                "name" => set(&mut name, &key, input.parse()?)?,
                _ => set(&mut redirect, &key, input.parse()?)?,
            }
        }
        Ok(Self {
            runtime,
            masked,
            lanes,
            params: params.into_iter().collect(),
            params_span,
            isa: isa.unwrap_or(LLVM),
            name,
            redirect,
        })
    }
}

impl Parse for Lanes {
    fn parse(input: ParseStream) -> Result<Self> {
        const EXPECTED: &str = "expected the lanes: write an integer, `scalable` or a constant";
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
                Some('<') if after_colon || tokens.is_empty() || open_angles > 0 => {
                    open_angles += 1
                }
                Some('>') => open_angles = open_angles.saturating_sub(1),
                _ => {}
            }
            after_colon = punct == Some(':');
            tokens.extend([token]);
        }
        let is_list = matches!(
            tokens.clone().into_iter().next(),
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Bracket
        ) && tokens.clone().into_iter().count() == 1;
        if tokens.is_empty() || is_list {
            return Err(Error::new(start, EXPECTED));
        }
        match (
            syn::parse2(tokens.clone()),
            syn::parse2::<Ident>(tokens.clone()),
        ) {
            (Ok(Lit::Int(lanes)), _) => Ok(Self::Literal(lanes)),
            (Ok(other), _) => Err(Error::new(other.span(), EXPECTED)),
            (_, Ok(word)) if word == "scalable" => Ok(Self::Scalable(word.span())),
            _ => Ok(Self::Constant(tokens)),
        }
    }
}

impl Parse for Param {
    fn parse(input: ParseStream) -> Result<Self> {
        let kind = word(input, "parameter", &["v", "s", "u", "l", "R", "L", "U"])?;
        let (mut step, mut align) = (None, None);
        if input.peek(token::Paren) {
            let options;
            parenthesized!(options in input);
            let mut more = !options.is_empty();
            while more {
                if options.peek(Ident::peek_any) && options.peek2(Token![=]) {
                    let key = word(&options, "option", &["arg", "align"])?;
                    options.parse::<Token![=]>()?;
                    let value = integer(&options)?;
                    if key == "align" {
                        set(&mut align, &key, value)?;
                    } else {
                        set_step(&mut step, key.span(), Step::Arg(value))?;
                    }
                } else {
                    let value = integer(&options)?;
                    set_step(&mut step, value.span(), Step::Constant(value))?;
                }
                more = another(&options)?;
            }
        }
        Ok(Self { kind, step, align })
    }
}

/// One of `choices`.
fn word(input: ParseStream, what: &str, choices: &[&str]) -> Result<Ident> {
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

fn isa_token(input: ParseStream) -> Result<&'static str> {
    let isa = word(input, "ISA", &ISAS.map(|(word, _)| word))?;
    let known = ISAS.iter().find(|(word, _)| isa == word);
    Ok(known.map_or(LLVM, |(_, token)| token))
}

fn integer(input: ParseStream) -> Result<LitInt> {
    input.parse().map_err(|error: Error| {
        let message = "expected an integer literal: for other values use `vfabi::Builder`";
        Error::new(error.span(), message)
    })
}

fn comma(input: ParseStream) -> Result<()> {
    match input.parse::<Option<Token![,]>>()? {
        Some(_) => Ok(()),
        None => Err(input.error(format!("expected `,`: {USAGE}"))),
    }
}

/// Steps over a comma, and tells whether anything follows it.
fn another(input: ParseStream) -> Result<bool> {
    if !input.is_empty() {
        input.parse::<Token![,]>()?;
    }
    Ok(!input.is_empty())
}

fn set<T>(slot: &mut Option<T>, key: &Ident, value: T) -> Result<()> {
    match slot.replace(value) {
        None => Ok(()),
        Some(_) => Err(Error::new(
            key.span(),
            format!("`{key}` is repeated: remove one"),
        )),
    }
}

fn set_step(slot: &mut Option<Step>, at: Span, step: Step) -> Result<()> {
    match slot.replace(step) {
        None => Ok(()),
        Some(_) => Err(Error::new(at, "a parameter has one step: remove one")),
    }
}
