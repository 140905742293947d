//! Reads the clauses of `#[declare_simd(..)]`.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Error, Expr, Ident, LitInt, LitStr, Path, Result, Token, parenthesized, token};

use crate::errors::Errors;
use crate::isa::{ALL, Isa, declarable};

#[derive(Clone, Default)]
pub(crate) struct Clauses {
    /// The parameters that `uniform` and `linear` list.
    pub(crate) listed: Vec<Listed>,
    pub(crate) simdlen: Option<(LitInt, usize)>,
    pub(crate) in_branch: Option<bool>,
    pub(crate) isas: Option<(Ident, Vec<&'static Isa>)>,
    /// The word `reduction`, and its operators.
    pub(crate) reductions: Option<(Ident, Vec<&'static Operator>)>,
    /// All of `unsafe(export_name = ..)`, and the name.
    pub(crate) export: Option<(TokenStream, Expr)>,
    pub(crate) runtime: Option<Path>,
    /// Whether a clause was not understood, and so may have meant to list a parameter.
    pub(crate) is_incomplete: bool,
}

#[derive(Clone)]
pub(crate) struct Listed {
    pub(crate) name: Ident,
    /// `None` for a uniform parameter.
    pub(crate) step: Option<WrittenStep>,
}

#[derive(Clone)]
pub(crate) enum WrittenStep {
    Constant(TokenStream, i64),
    Param(Ident),
}

/// An operator of `reduction(..)`.
pub(crate) struct Operator {
    written: &'static str,
    /// The method that it adds.
    pub(crate) method: &'static str,
    /// The type in the runtime that computes it.
    pub(crate) runtime_type: &'static str,
    /// The start of the method's docs.
    pub(crate) summary: &'static str,
}

#[rustfmt::skip]
static OPERATORS: [Operator; 3] = [
    Operator { written: "+",   method: "sum", runtime_type: "Sum", summary: "Adds up, in an order that no ISA changes, the results of" },
    Operator { written: "max", method: "max", runtime_type: "Max", summary: "Finds, ignoring NaN, the greatest result of" },
    Operator { written: "min", method: "min", runtime_type: "Min", summary: "Finds, ignoring NaN, the least result of" },
];

impl Clauses {
    pub(crate) fn parse(tokens: TokenStream, errors: &mut Errors) -> Self {
        let mut clauses = Self::default();
        let all = |input: ParseStream<'_>| {
            while !input.is_empty() {
                let clause = next_clause(input)?;
                if let Err(error) = (|input: ParseStream<'_>| clauses.add(input)).parse2(clause) {
                    clauses.is_incomplete = true;
                    errors.add(error);
                }
            }
            Ok(())
        };
        if let Err(error) = all.parse2(tokens) {
            errors.add(error);
        }
        clauses
    }

    /// These clauses of one function, with those of its `extern` block that they do not override.
    pub(crate) fn or(mut self, block: &Self, has_param: impl Fn(&Ident) -> bool) -> Self {
        let inherited = block.listed.iter().filter(|theirs| {
            has_param(&theirs.name) && self.listed.iter().all(|ours| ours.name != theirs.name)
        });
        let inherited: Vec<Listed> = inherited.cloned().collect();
        self.listed.extend(inherited);
        let block = block.clone();
        Self {
            simdlen: self.simdlen.or(block.simdlen),
            in_branch: self.in_branch.or(block.in_branch),
            isas: self.isas.or(block.isas),
            reductions: self.reductions.or(block.reductions),
            runtime: self.runtime.or(block.runtime),
            is_incomplete: self.is_incomplete || block.is_incomplete,
            ..self
        }
    }

    /// Reads clauses up to a comma. C's pragma needs none between them.
    fn add(&mut self, input: ParseStream<'_>) -> Result<()> {
        while !input.is_empty() {
            let word = Ident::parse_any(input).map_err(|error| unknown(error.span()))?;
            let is_repeat = match word.to_string().as_str() {
                "uniform" | "linear" => {
                    self.listed.extend(listed(&word, input)?);
                    false
                }
                "simdlen" => self.simdlen.replace(simdlen(&word, input)?).is_some(),
                "inbranch" | "notinbranch" => self.in_branch.replace(word == "inbranch").is_some(),
                "isa" => (self.isas.replace((word.clone(), isas(&word, input)?))).is_some(),
                "reduction" => {
                    let (_, all) = self.reductions.get_or_insert((word.clone(), Vec::new()));
                    add_operators(&word, input, all)?;
                    false
                }
                "unsafe" => self.export.replace(export(&word, input)?).is_some(),
                "crate" => self.runtime.replace(runtime(&word, input)?).is_some(),
                "export_name" => return Err(Error::new(word.span(), EXPORT)),
                "aligned" => {
                    let message = "`aligned` is not supported: remove it, here and in C";
                    return Err(Error::new(word.span(), message));
                }
                _ => return Err(unknown(word.span())),
            };
            if is_repeat {
                let message = if word.to_string().ends_with("inbranch") {
                    "write one of `inbranch` and `notinbranch`, or neither for both kinds of variant"
                } else {
                    "this clause is given twice: remove one"
                };
                return Err(Error::new(word.span(), message));
            }
        }
        Ok(())
    }
}

const EXPORT: &str = "to export the variants, write `unsafe(export_name = \"..\")`";

fn unknown(at: proc_macro2::Span) -> Error {
    let message = "unknown clause: write `uniform(..)`, `linear(..)`, `reduction(..)`, `simdlen(..)`, `inbranch`, `notinbranch`, `isa(..)`, `unsafe(export_name = ..)` or `crate = ..`";
    Error::new(at, message)
}

/// The tokens up to the next comma, so that a mistake in one clause does not hide the next.
fn next_clause(input: ParseStream<'_>) -> Result<TokenStream> {
    let mut clause = TokenStream::new();
    while !input.is_empty() && input.parse::<Option<Token![,]>>()?.is_none() {
        clause.extend([input.parse::<TokenTree>()?]);
    }
    Ok(clause)
}

/// Reads all that is in a clause's brackets. Whatever `read` cannot parse gets the `advice`.
fn bracketed<T>(
    word: &Ident,
    input: ParseStream<'_>,
    advice: &str,
    read: impl FnOnce(ParseStream<'_>) -> Result<T>,
) -> Result<T> {
    if !input.peek(token::Paren) {
        return Err(Error::new(word.span(), advice));
    }
    let inside;
    parenthesized!(inside in input);
    let tokens: TokenStream = inside.parse()?;
    if tokens.is_empty() {
        return Err(Error::new(word.span(), advice));
    }
    (read.parse2(tokens.clone())).map_err(|_| Error::new_spanned(tokens, advice))
}

/// As in OpenMP, a step serves every name before it that has none.
fn listed(word: &Ident, input: ParseStream<'_>) -> Result<Vec<Listed>> {
    let is_linear = word == "linear";
    let advice = if is_linear {
        "`linear` takes parameters and a step, which is a number or a uniform parameter: write `linear(i)` or `linear(i, j: 2)`"
    } else {
        "`uniform` takes parameters: write `uniform(a, b)`"
    };
    bracketed(word, input, advice, |input| {
        let (mut listed, mut waiting) = (Vec::new(), Vec::new());
        while !input.is_empty() {
            waiting.push(input.parse::<Ident>()?);
            if is_linear && input.parse::<Option<Token![:]>>()?.is_some() {
                let step = Some(step(input)?);
                listed.extend(waiting.drain(..).map(|name| (name, step.clone())));
            }
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        listed.extend(waiting.into_iter().map(|name| {
            let step = is_linear.then(|| WrittenStep::Constant(name.to_token_stream(), 1));
            (name, step)
        }));
        Ok((listed.into_iter().map(|(name, step)| Listed { name, step })).collect())
    })
}

fn step(input: ParseStream<'_>) -> Result<WrittenStep> {
    if input.peek(Ident) {
        return input.parse().map(WrittenStep::Param);
    }
    let number: LitInt = input.parse()?;
    // A step that overflows is refused later, like any step that is too large for its parameter.
    let step = number.base10_parse().unwrap_or(i64::MAX);
    Ok(WrittenStep::Constant(number.into_token_stream(), step))
}

fn simdlen(word: &Ident, input: ParseStream<'_>) -> Result<(LitInt, usize)> {
    let advice = "`simdlen` takes the lanes: write 2, 4, 8, 16, 32 or 64, as in `simdlen(8)`";
    let number: LitInt = bracketed(word, input, advice, |input| input.parse())?;
    match number.base10_parse::<usize>() {
        Ok(lanes @ 2..=64) if lanes.is_power_of_two() => Ok((number, lanes)),
        _ => Err(Error::new_spanned(number, advice)),
    }
}

fn isas(word: &Ident, input: ParseStream<'_>) -> Result<Vec<&'static Isa>> {
    let known = ALL.iter().filter(|isa| isa.arch.is_some());
    let known = Vec::from_iter(known.map(|isa| isa.keyword)).join("`, `");
    let advice = &format!("`isa` takes a list of `{known}`: write one like `isa(sse, avx2)`");
    let words = bracketed(word, input, advice, |input| {
        input.parse_terminated(Ident::parse_any, Token![,])
    })?;
    let is_unknown = |word: &&Ident| declarable().all(|isa| *word != isa.keyword);
    if let Some(word) = words.iter().find(is_unknown) {
        return Err(Error::new(word.span(), advice));
    }
    let is_listed = |isa: &&Isa| words.iter().any(|word| word == isa.keyword);
    Ok(declarable().filter(is_listed).collect())
}

fn add_operators(word: &Ident, input: ParseStream<'_>, all: &mut Vec<&Operator>) -> Result<()> {
    let advice = "`reduction` takes a list of `+`, `max` and `min`, and no variable: write one like `reduction(+, max)`";
    let tokens = bracketed(word, input, advice, |input| {
        input.parse_terminated(TokenTree::parse, Token![,])
    })?;
    for token in tokens {
        let Some(operator) = OPERATORS.iter().find(|it| token.to_string() == it.written) else {
            return Err(Error::new(token.span(), advice));
        };
        if all.iter().any(|known| known.written == operator.written) {
            return Err(Error::new(
                token.span(),
                "this operator is given twice: remove one",
            ));
        }
        all.push(operator);
    }
    Ok(())
}

fn export(word: &Ident, input: ParseStream<'_>) -> Result<(TokenStream, Expr)> {
    bracketed(word, input, EXPORT, |input| {
        let (key, equals): (Ident, Token![=]) = (input.parse()?, input.parse()?);
        let name: Expr = input.parse()?;
        if key != "export_name" {
            return Err(input.error(EXPORT));
        }
        Ok((
            quote_spanned!(word.span()=> #word(#key #equals #name)),
            name,
        ))
    })
}

fn runtime(word: &Ident, input: ParseStream<'_>) -> Result<Path> {
    let read = || {
        input.parse::<Token![=]>()?;
        if !input.peek(LitStr) {
            return Path::parse_mod_style(input);
        }
        let text: LitStr = input.parse()?;
        // Text that does not lex would make the compiler add errors of its own.
        if !(text.value().chars()).all(|c| c.is_alphanumeric() || "_:# ".contains(c)) {
            return Err(input.error("not a path"));
        }
        text.parse_with(Path::parse_mod_style)
    };
    let advice = "`crate` takes a path: write one like `crate = \"my_crate::kernel_names\"`";
    read().map_err(|_| Error::new(word.span(), advice))
}
