//! Refuses whatever LLVM would reject or misread.

use std::fmt::Display;

use quote::ToTokens;
use syn::{Error, LitInt, Result};

use super::model::{Call, LLVM, Lanes, Param, Step, Text};

/// The runtime's reader checks positions up to this one.
const LAST_STEP_POSITION: usize = 1023;

pub(super) fn check(call: &Call) -> Result<()> {
    let mut results = vec![lanes(call)];
    for param in &call.params {
        results.extend([xla_scalar(call, param), step(call, param), alignment(param)]);
    }
    results.extend(call.name.iter().chain(&call.redirect).map(symbol));
    results.push(names(call));
    let errors = results.into_iter().filter_map(Result::err);
    let all = errors.reduce(|mut all, error| {
        all.combine(error);
        all
    });
    all.map_or(Ok(()), Err)
}

fn ensure(holds: bool, at: impl ToTokens, message: impl Display) -> Result<()> {
    if holds {
        Ok(())
    } else {
        Err(Error::new_spanned(at, message))
    }
}

fn lanes(call: &Call) -> Result<()> {
    match &call.lanes {
        Lanes::Literal(lanes) => ensure(
            matches!(lanes.base10_parse::<u32>(), Ok(1..)),
            lanes,
            "the lanes are out of range: write a number from 1 to 4294967295",
        ),
        Lanes::Scalable(span) if !matches!(call.isa, "s" | "r") => Err(Error::new(
            *span,
            "only SVE and RVV have scalable lanes: add `isa = sve` or `isa = rvv`, or write a number",
        )),
        _ => Ok(()),
    }
}

fn xla_scalar(call: &Call, param: &Param) -> Result<()> {
    ensure(
        param.kind != "s" || (call.isa == LLVM && call.name.is_none()),
        &param.kind,
        "LLVM rejects XLA's `s`, so it is allowed only with no `name` and no hardware `isa`: write `u`",
    )
}

fn step(call: &Call, param: &Param) -> Result<()> {
    let Some(step @ (Step::Constant(number) | Step::Arg(number))) = &param.step else {
        return Ok(());
    };
    let kind = &param.kind;
    ensure(
        kind != "v" && kind != "s" && kind != "u",
        number,
        format_args!("`{kind}` has no step: remove it, or write `l` for a linear parameter"),
    )?;
    match step {
        Step::Constant(_) => ensure(
            matches!(number.base10_parse::<i32>(), Ok(step) if step != 0 && step != i32::MIN),
            number,
            "the step is out of range: write 1 to 2147483647 or its negative, or `u` for no step",
        ),
        Step::Arg(_) => step_position(call, number),
    }
}

fn step_position(call: &Call, number: &LitInt) -> Result<()> {
    let position = number.base10_parse().unwrap_or(usize::MAX);
    ensure(
        call.params
            .get(position)
            .is_some_and(|source| source.kind == "u"),
        number,
        "the step must come from another, uniform parameter: write the position of a `u`, counting from 0",
    )?;
    ensure(
        position <= LAST_STEP_POSITION,
        number,
        format_args!(
            "the step's parameter is too far along: move it to position {LAST_STEP_POSITION} or before"
        ),
    )
}

fn alignment(param: &Param) -> Result<()> {
    let Some(align) = &param.align else {
        return Ok(());
    };
    ensure(
        param.kind != "s",
        align,
        "`s` has no alignment: write `u(align = ..)`",
    )?;
    ensure(
        align.base10_parse().is_ok_and(u64::is_power_of_two),
        align,
        "the alignment is not a power of two: write one, such as 16 or 32",
    )
}

fn symbol(text: &Text) -> Result<()> {
    let name = &text.value;
    ensure(
        !name.is_empty(),
        &text.tokens,
        "the name is empty: write the function's symbol",
    )?;
    // `@` starts a symbol version, except in MSVC's names.
    let forbidden = |letter: char| {
        letter.is_ascii_control()
            || " ,()[]".contains(letter)
            || (letter == '@' && !name.starts_with('?'))
    };
    match name.chars().find(|&letter| forbidden(letter)) {
        None => Ok(()),
        Some(letter) => Err(Error::new_spanned(
            &text.tokens,
            format_args!("a name cannot contain {letter:?}: write the bare symbol"),
        )),
    }
}

fn names(call: &Call) -> Result<()> {
    match (&call.name, &call.redirect) {
        (None, Some(redirect)) => Err(Error::new_spanned(
            &redirect.tokens,
            "`redirect` needs the scalar function: add `name = \"..\"`",
        )),
        (Some(name), None) if call.isa == LLVM => Err(Error::new_spanned(
            &name.tokens,
            "a named `_LLVM_` variant needs its vector symbol: add `redirect = \"..\"`, or a hardware `isa`",
        )),
        (Some(_), _) if call.isa == LLVM && call.params.is_empty() => Err(Error::new(
            call.params_span,
            "LLVM rejects a named variant with no parameters: list them, such as `[v]`",
        )),
        _ => Ok(()),
    }
}
