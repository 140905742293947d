//! The arguments of a call, with the tokens that errors point at, and how they are parsed.

use proc_macro2::{Group, Ident, Span, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, LitInt, Result, Token, bracketed, parenthesized, token};

use super::argument::{Text, Value, choice, integer, lane_count, scalable, string, word};
use crate::isa::{self, Isa, LLVM};

/// One use of the macro.
pub(super) struct Call {
    /// The runtime's `$crate`.
    pub(super) runtime: TokenTree,
    pub(super) masked: Value<bool>,
    pub(super) lanes: Lanes,
    pub(super) params: Vec<Param>,
    pub(super) params_span: Span,
    pub(super) isa: Value<Isa>,
    pub(super) name: Option<Value<Text>>,
    pub(super) redirect: Option<Value<Text>>,
}

pub(super) enum Lanes {
    Fixed(Value<LitInt>),
    Scalable(Span),
}

pub(super) struct Param {
    pub(super) kind: Ident,
    pub(super) step: Option<Step>,
    pub(super) align: Option<Value<LitInt>>,
}

pub(super) enum Step {
    Fixed(Value<LitInt>),
    /// The position of the parameter that holds the step.
    Arg(Value<LitInt>),
}

const KINDS: [&str; 7] = ["v", "s", "u", "l", "R", "L", "U"];

const USAGE: &str = "write the mask, the lanes and the parameters, as in `masked, 8, [v, u]`";

impl Parse for Call {
    fn parse(input: ParseStream) -> Result<Self> {
        let runtime = input.parse()?;
        let masked = choice(input, "mask", &[("masked", true), ("unmasked", false)])?;
        comma(input)?;
        let lanes = match scalable(input)? {
            Some(span) => Lanes::Scalable(span),
            None => Lanes::Fixed(lane_count(input)?),
        };
        comma(input)?;
        if !input.peek(token::Bracket) {
            return Err(input.error("expected a list of parameters, such as `[v, u]`"));
        }
        let list;
        let params_span = bracketed!(list in input).span.join();
        let params = list.parse_terminated(Param::parse, Token![,])?;

        let (mut isa, mut name, mut redirect) = (None, None, None);
        while has_more(input)? {
            let key = word(input, "argument", &["isa", "name", "redirect"])?;
            input.parse::<Token![=]>()?;
            match key.to_string().as_str() {
                "isa" => {
                    let known = Vec::from_iter(isa::ALL.iter().map(|&isa| (isa.keyword, isa)));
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
                more = has_more(&options)?;
            }
        }
        Ok(Self { kind, step, align })
    }
}

/// Reads a parameter's letter. If the user spelled it as in a name, the error gives the macro's syntax.
fn kind(input: ParseStream) -> Result<Ident> {
    let ahead = input.fork();
    word(input, "parameter", &KINDS).map_err(|error| {
        let with_cure = || {
            let written = ahead.parse::<Ident>().ok()?;
            // Treat `ls(0)` as `ls0`.
            let number = match ahead.parse::<Group>() {
                Ok(brackets) => brackets.stream().to_string(),
                Err(_) => String::new(),
            };
            let cure = macro_syntax(&written.to_string())
                .or_else(|| macro_syntax(&format!("{written}{number}")))?;
            let message = format!("unknown parameter `{written}`: write `{cure}`");
            Some(Error::new(error.span(), message))
        };
        with_cure().unwrap_or(error)
    })
}

/// The macro's syntax for a parameter that is spelled as in a name: `l(-8, align = 16)` for `ln8a16`.
fn macro_syntax(token: &str) -> Option<String> {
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

/// Skips a comma, and returns whether anything follows it.
fn has_more(input: ParseStream) -> Result<bool> {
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
