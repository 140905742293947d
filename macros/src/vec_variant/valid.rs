//! Refuses a name that LLVM would reject or misread.
//!
//! The runtime's `vfabi/rules.rs` owns these rules, and they are repeated here for literals. A rule
//! that depends on a constant is left to the runtime's `Builder`, which the compiler evaluates.

use syn::Result;

use super::argument::Value;
use super::ast::{Call, Lanes, Param, Step};
use crate::errors::Errors;
use crate::isa::{self, LLVM, RVV};

/// A step must come from one of the first this many parameters.
const STEP_POSITIONS: usize = 1024;

/// Reports every broken rule.
pub(super) fn validate(call: &Call) -> Result<()> {
    let mut errors = Errors::default();
    lanes(call, &mut errors);
    for param in &call.params {
        xla_scalar(call, param, &mut errors);
        step(call, param, &mut errors);
        alignment(param, &mut errors);
    }
    if let Some(name) = &call.name {
        symbol(name, &mut errors);
    }
    if let Some(redirect) = &call.redirect {
        if symbol(redirect, &mut errors) {
            redirect_agrees(call, redirect, &mut errors);
        }
    }
    names(call, &mut errors);
    errors.finish()
}

fn lanes(call: &Call, errors: &mut Errors) {
    match &call.lanes {
        Lanes::Fixed(lanes) => errors.ensure(
            matches!(lanes.known, None | Some(1..=0xffff_ffff)),
            lanes,
            "the lanes are out of range: write a number from 1 to 4294967295",
        ),
        Lanes::Scalable(word) => errors.ensure(
            call.isa.known.is_none_or(|isa| isa.is_scalable),
            word,
            "only SVE and RVV have scalable lanes: add `isa = sve` or `isa = rvv`, or write a number",
        ),
    }
}

fn xla_scalar(call: &Call, param: &Param, errors: &mut Errors) {
    let is_bare = call.name.is_none() && call.isa.known.is_none_or(|isa| isa == LLVM);
    let message = "LLVM rejects XLA's `s`, so it is allowed only with no `name` and no hardware `isa`: write `u`";
    errors.ensure(param.kind != "s" || is_bare, &param.kind, message);
}

fn names(call: &Call, errors: &mut Errors) {
    let is_llvm = call.isa.known == Some(LLVM);
    match (&call.name, &call.redirect) {
        (None, Some(redirect)) => errors.report(
            redirect,
            "`redirect` needs the scalar function: add `name = \"..\"`",
        ),
        (Some(name), None) if is_llvm => errors.report(
            name,
            "a named `_LLVM_` variant needs its vector symbol: add `redirect = \"..\"`, or a hardware `isa`",
        ),
        (Some(_), Some(_)) if is_llvm && call.params.is_empty() => errors.report(
            &call.params_list,
            "LLVM rejects a named variant with no parameters: list them, such as `[v]`",
        ),
        _ => {}
    }
}

/// LLVM calls the redirect with the variant's arguments. A redirect that is a vector name says
/// which arguments it takes, so the two must agree. An unmasked function just ignores a mask.
fn redirect_agrees(call: &Call, redirect: &Value<String>, errors: &mut Errors) {
    let Some((is_masked, lanes, count)) = redirect.known.as_deref().and_then(shape) else {
        return;
    };
    let mut compare = |what: &str, ours: String, theirs: String| {
        let message = format!(
            "{what}, {ours} in the variant and {theirs} in its redirect: make them the same"
        );
        errors.ensure(ours == theirs, redirect, message);
    };
    match &call.lanes {
        Lanes::Scalable(_) => compare("the lanes differ", "scalable".into(), lanes),
        Lanes::Fixed(Value {
            known: Some(ours), ..
        }) => compare("the lanes differ", ours.to_string(), lanes),
        Lanes::Fixed(_) => {}
    }
    compare(
        "the number of parameters differs",
        call.params.len().to_string(),
        count.to_string(),
    );
    let message = "the variant is unmasked, but its redirect takes a mask: make the variant masked, or redirect to an unmasked function";
    errors.ensure(
        !is_masked || call.masked.known != Some(false),
        redirect,
        message,
    );
}

/// Whether a vector name is masked, its lanes, and its number of parameters, as the runtime's
/// `rules::shape` reads them. `None` for any other symbol.
fn shape(symbol: &str) -> Option<(bool, String, usize)> {
    // An `_LLVM_` name needs a redirect of its own, so it is never a symbol.
    let (prefix, _) = symbol.strip_prefix("_ZGV")?.split_once('_')?;
    let (token, rest) = prefix.split_at_checked(1)?;
    let isa = isa::ALL.iter().find(|isa| isa.token == token)?;
    let after_lmul = rest.strip_prefix(|lmul| *isa == RVV && "eqh1248".contains(lmul));
    let (mask, rest) = after_lmul.unwrap_or(rest).split_at_checked(1)?;
    let (lanes, params) = match rest.strip_prefix('x') {
        Some(params) => ("scalable".into(), params),
        None => {
            let (digits, params) =
                rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            (digits.parse::<u32>().ok()?.to_string(), params)
        }
    };
    // Each of these letters starts a parameter, and none occurs in a step or an alignment.
    let count = params
        .bytes()
        .filter(|letter| b"vulRLU".contains(letter))
        .count();
    let is_known = params
        .bytes()
        .all(|letter| b"vulRLU0123456789nsa-x".contains(&letter));
    (is_known && matches!(mask, "M" | "N")).then_some((mask == "M", lanes, count))
}

fn step(call: &Call, param: &Param, errors: &mut Errors) {
    let kind = &param.kind;
    match &param.step {
        Some(Step::Fixed(number) | Step::Arg(number))
            if kind == "v" || kind == "s" || kind == "u" =>
        {
            let cure = "remove it, or write `l` for a linear parameter";
            errors.report(number, format!("`{kind}` has no step: {cure}"));
        }
        Some(Step::Fixed(number)) => errors.ensure(
            number
                .known
                .is_none_or(|step| step != 0 && step.unsigned_abs() < 1 << 31),
            number,
            "the step is out of range: write 1 to 2147483647 or its negative, or `u` for no step",
        ),
        Some(Step::Arg(
            number @ Value {
                known: Some(position),
                ..
            },
        )) => {
            let position = usize::try_from(*position).unwrap_or(usize::MAX);
            if call
                .params
                .get(position)
                .is_none_or(|source| source.kind != "u")
            {
                errors.report(
                    number,
                    "the step must come from another, uniform parameter: write the position of a `u`, counting from 0",
                );
            } else if position >= STEP_POSITIONS {
                let cure = format!("move it to position {} or before", STEP_POSITIONS - 1);
                errors.report(
                    number,
                    format!("the step's parameter is too far along: {cure}"),
                );
            }
        }
        _ => {}
    }
}

fn alignment(param: &Param, errors: &mut Errors) {
    let is_power = |bytes| u64::try_from(bytes).is_ok_and(u64::is_power_of_two);
    match &param.align {
        Some(align) if param.kind == "s" => {
            errors.report(align, "`s` has no alignment: write `u(align = ..)`")
        }
        Some(align) if !align.known.is_none_or(is_power) => {
            errors.report(
                align,
                "the alignment is not a power of two: write one, such as 16 or 32",
            );
        }
        _ => {}
    }
}

/// Returns whether the symbol is free of delimiters.
fn symbol(text: &Value<String>, errors: &mut Errors) -> bool {
    let Some(name) = &text.known else { return true };
    errors.ensure(
        !name.is_empty(),
        text,
        "the name is empty: write the function's symbol",
    );
    // `@` starts a symbol version, except in MSVC's names.
    let forbidden = |letter: char| {
        letter.is_ascii_control()
            || " ,()[]".contains(letter)
            || (letter == '@' && !name.starts_with('?'))
    };
    let delimiter = name.chars().find(|&letter| forbidden(letter));
    if let Some(letter) = delimiter {
        errors.report(
            text,
            format!("a name cannot contain {letter:?}: write the bare symbol"),
        );
    }
    delimiter.is_none()
}
