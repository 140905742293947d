//! The arguments of a call, with the tokens that errors point at, and how they are parsed.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use syn::{Error, Result};

use super::argument::{Argument, Value};
use crate::errors::error;
use crate::isa::{self, Isa, LLVM};

/// One use of the macro.
pub(super) struct Call {
    /// The runtime's `$crate`.
    pub(super) runtime: TokenTree,
    pub(super) masked: Value<bool>,
    pub(super) lanes: Lanes,
    pub(super) params: Vec<Param>,
    pub(super) params_list: Group,
    pub(super) isa: Value<Isa>,
    pub(super) name: Option<Value<String>>,
    pub(super) redirect: Option<Value<String>>,
}

pub(super) enum Lanes {
    Fixed(Value<i128>),
    Scalable(TokenTree),
}

pub(super) struct Param {
    pub(super) kind: Ident,
    pub(super) step: Option<Step>,
    pub(super) align: Option<Value<i128>>,
}

pub(super) enum Step {
    Fixed(Value<i128>),
    /// The position of the parameter that holds the step.
    Arg(Value<i128>),
}

const KINDS: [&str; 7] = ["v", "s", "u", "l", "R", "L", "U"];

pub(super) fn parse(input: TokenStream) -> Result<Call> {
    let mut tokens = input.into_iter();
    let runtime = tokens.next().expect("the runtime's macro passes `$crate`");
    let arguments = Argument::list(tokens.collect(), Span::call_site());
    let [mask, lanes, params, keyed @ ..] = &arguments[..] else {
        let usage = "write the mask, the lanes and the parameters, as in `masked, 8, [v, u]`";
        return Err(Error::new(
            Span::call_site(),
            format!("too few arguments: {usage}"),
        ));
    };
    let masked = mask.choice("mask", &["masked", "unmasked"])?.known;
    let masked = mask.value(masked.map(|position| position == 0));
    let lanes = match lanes.word().as_deref() {
        Some("scalable") => Lanes::Scalable(lanes.tokens[0].clone()),
        // A lane count may be a lower-case constant, since no other word is valid here.
        Some(word) if word != "true" && word != "false" => Lanes::Fixed(lanes.value(None)),
        _ => Lanes::Fixed(
            lanes.integer("expected the lanes: write an integer, `scalable` or a constant")?,
        ),
    };
    let params_list = match &params.tokens[..] {
        [TokenTree::Group(list)] if list.delimiter() == Delimiter::Bracket => list.clone(),
        _ => return params.refuse("expected a list of parameters, such as `[v, u]`"),
    };
    let mut params = Vec::new();
    for argument in Argument::list(params_list.stream(), params_list.span()) {
        params.push(param(&argument)?);
    }

    let (mut isa, mut name, mut redirect) = (None, None, None);
    for argument in keyed {
        const EXPECTED: &str = "expected `isa = ..`, `name = \"..\"` or `redirect = \"..\"`";
        let Some((key, value)) = argument.keyed() else {
            return argument.refuse(EXPECTED);
        };
        let is_repeated = match key.word().as_deref() {
            Some("isa") => {
                let words = Vec::from_iter(isa::ALL.iter().map(|isa| isa.keyword));
                let known = value.choice("ISA", &words)?.known;
                isa.replace(value.value(known.map(|at| isa::ALL[at])))
                    .is_some()
            }
            Some("name") => name.replace(value.string()?).is_some(),
            Some("redirect") => redirect.replace(value.string()?).is_some(),
            _ => return key.refuse(EXPECTED),
        };
        if is_repeated {
            return key.refuse(&format!("`{}` is repeated: remove one", key.tokens[0]));
        }
    }
    let isa = isa.unwrap_or(Value {
        known: Some(LLVM),
        tokens: TokenStream::new(),
    });
    Ok(Call {
        runtime,
        masked,
        lanes,
        params,
        params_list,
        isa,
        name,
        redirect,
    })
}

fn param(argument: &Argument) -> Result<Param> {
    const INTEGER: &str =
        "expected an integer or a constant: for a run-time value use `vfabi::Builder`";
    let any_kind = format!("write one of `{}`", KINDS.join("`, `"));
    let (kind, options) = match &argument.tokens[..] {
        [TokenTree::Ident(kind)] => (kind, TokenStream::new()),
        [TokenTree::Ident(kind), TokenTree::Group(options)]
            if options.delimiter() == Delimiter::Parenthesis =>
        {
            (kind, options.stream())
        }
        _ => {
            return argument.refuse(&format!(
                "expected one parameter as a bare word: {any_kind}"
            ));
        }
    };
    let written = kind.to_string();
    if !KINDS.contains(&&*written) {
        // If the user spelled it as in a name, the error gives the macro's syntax. `ls(0)` is read as `ls0`.
        let cure = macro_syntax(&written).or_else(|| macro_syntax(&format!("{written}{options}")));
        let cure = cure.map_or(any_kind, |cure| format!("write `{cure}`"));
        return Err(error(
            kind,
            &format!("unknown parameter `{written}`: {cure}"),
        ));
    }
    let (mut step, mut align) = (None, None);
    for option in Argument::list(options, kind.span()) {
        let next = match option.keyed() {
            None => Step::Fixed(option.integer(INTEGER)?),
            Some((key, value)) => match key.word().as_deref() {
                Some("arg") => Step::Arg(value.integer(INTEGER)?),
                Some("align") if align.replace(value.integer(INTEGER)?).is_none() => continue,
                Some("align") => return key.refuse("`align` is repeated: remove one"),
                _ => return key.refuse("unknown option: write a step, `arg = ..` or `align = ..`"),
            },
        };
        if step.replace(next).is_some() {
            return option.refuse("a parameter has one step: remove one");
        }
    }
    Ok(Param {
        kind: kind.clone(),
        step,
        align,
    })
}

/// The macro's syntax for a parameter that is spelled as in a name: `l(-8, align = 16)` for `ln8a16`.
fn macro_syntax(token: &str) -> Option<String> {
    let (kind, rest) = token
        .split_at_checked(1)
        .filter(|(kind, _)| KINDS.contains(kind))?;
    let number = |digits: &str| digits.parse::<u64>().ok();
    let (step, align) = match rest.split_once('a') {
        Some((step, digits)) => (step, format!("align = {}", number(digits)?)),
        None => (rest, String::new()),
    };
    let step = match step.split_at_checked(1) {
        None => String::new(),
        Some(("n", digits)) => format!("-{}", number(digits)?),
        Some(("s", digits)) => format!("arg = {}", number(digits)?),
        Some(_) => number(step)?.to_string(),
    };
    let comma = if step.is_empty() || align.is_empty() {
        ""
    } else {
        ", "
    };
    Some(format!("{kind}({step}{comma}{align})"))
}
