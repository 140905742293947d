//! Reads the arguments.

use proc_macro2::{Group, Ident, Span};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Result, Token, bracketed, parenthesized, token};

use super::model::{Call, Param, Step, Value};
use super::values::{choice, integer, lanes, string, word};
use crate::isa::{self as isas, LLVM};

const KINDS: [&str; 7] = ["v", "s", "u", "l", "R", "L", "U"];

const USAGE: &str = "write the mask, the lanes and the parameters, as in `masked, 8, [v, u]`";

impl Parse for Call {
    fn parse(input: ParseStream) -> Result<Self> {
        let runtime = input.parse()?;
        let masked = choice(input, "mask", &[("masked", true), ("unmasked", false)])?;
        comma(input)?;
        let lanes = lanes(input)?;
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
                "isa" => {
                    let known = Vec::from_iter(isas::ALL.iter().map(|&isa| (isa.keyword, isa)));
                    set(&mut isa, &key, choice(input, "ISA", &known)?)?
                }
                "name" => set(&mut name, &key, string(input)?)?,
                _ => set(&mut redirect, &key, string(input)?)?,
            }
        }
        Ok(Self {
            runtime,
            masked,
            lanes,
            params: params.into_iter().collect(),
            params_span,
            isa: isa.unwrap_or(Value::Known(LLVM)),
            name,
            redirect,
        })
    }
}

impl Parse for Param {
    fn parse(input: ParseStream) -> Result<Self> {
        let kind = kind(input)?;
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
                    let at = options.span();
                    set_step(&mut step, at, Step::Fixed(integer(&options)?))?;
                }
                more = another(&options)?;
            }
        }
        Ok(Self { kind, step, align })
    }
}

fn kind(input: ParseStream) -> Result<Ident> {
    let ahead = input.fork();
    word(input, "parameter", &KINDS).map_err(|error| {
        let mended = || {
            let written = ahead.parse::<Ident>().ok()?;
            // `ls(0)` is half way from `ls0`.
            let number = match ahead.parse::<Group>() {
                Ok(brackets) => brackets.stream().to_string(),
                Err(_) => String::new(),
            };
            let cure = unmangled(&written.to_string())
                .or_else(|| unmangled(&format!("{written}{number}")))?;
            let message = format!("unknown parameter `{written}`: write `{cure}`");
            Some(Error::new(error.span(), message))
        };
        mended().unwrap_or(error)
    })
}

/// Our syntax for a parameter that is written as in a name: `l(-8, align = 16)` for `ln8a16`.
fn unmangled(token: &str) -> Option<String> {
    let (kind, rest) = token
        .split_at_checked(1)
        .filter(|(kind, _)| KINDS.contains(kind))?;
    let (step, align) = rest
        .split_once('a')
        .map_or((rest, None), |(step, align)| (step, Some(align)));
    let step = match step.split_at_checked(1) {
        None => None,
        Some(("n", digits)) => Some(("-", digits)),
        Some(("s", digits)) => Some(("arg = ", digits)),
        Some(_) => Some(("", step)),
    };
    let options = step
        .into_iter()
        .chain(align.map(|digits| ("align = ", digits)));
    let spelt =
        options.map(|(lead, digits)| digits.parse::<u64>().ok().map(|_| [lead, digits].concat()));
    Some(format!(
        "{kind}({})",
        spelt.collect::<Option<Vec<_>>>()?.join(", ")
    ))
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
