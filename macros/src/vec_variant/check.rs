//! Refuses whatever LLVM would reject or misread.

use syn::{LitInt, Result};

use super::model::{Call, LLVM, Lanes, Param, Step, Text};
use crate::shared::Mistakes;

/// The runtime's reader checks positions up to this one.
const LAST_STEP_POSITION: usize = 1023;

pub(super) fn check(call: &Call) -> Result<()> {
    let mut mistakes = Mistakes::default();
    lanes(call, &mut mistakes);
    for param in &call.params {
        xla_scalar(call, param, &mut mistakes);
        step(call, param, &mut mistakes);
        alignment(param, &mut mistakes);
    }
    for text in call.name.iter().chain(&call.redirect) {
        symbol(text, &mut mistakes);
    }
    names(call, &mut mistakes);
    mistakes.finish()
}

fn lanes(call: &Call, mistakes: &mut Mistakes) {
    match &call.lanes {
        Lanes::Literal(lanes) if !matches!(lanes.base10_parse::<u32>(), Ok(1..)) => mistakes.report(
            lanes,
            "the lanes are out of range: write a number from 1 to 4294967295",
        ),
        Lanes::Scalable(span) if !matches!(call.isa, "s" | "r") => mistakes.report_at(
            *span,
            "only SVE and RVV have scalable lanes: add `isa = sve` or `isa = rvv`, or write a number",
        ),
        _ => {}
    }
}

fn xla_scalar(call: &Call, param: &Param, mistakes: &mut Mistakes) {
    mistakes.ensure(
        param.kind != "s" || (call.isa == LLVM && call.name.is_none()),
        &param.kind,
        "LLVM rejects XLA's `s`, so it is allowed only with no `name` and no hardware `isa`: write `u`",
    );
}

fn step(call: &Call, param: &Param, mistakes: &mut Mistakes) {
    let kind = &param.kind;
    match &param.step {
        None => {}
        Some(Step::Constant(number) | Step::Arg(number))
            if kind == "v" || kind == "s" || kind == "u" =>
        {
            let cure = "remove it, or write `l` for a linear parameter";
            mistakes.report(number, format_args!("`{kind}` has no step: {cure}"));
        }
        Some(Step::Constant(number)) => {
            mistakes.ensure(
                matches!(number.base10_parse::<i32>(), Ok(step) if step != 0 && step != i32::MIN),
                number,
                "the step is out of range: write 1 to 2147483647 or its negative, or `u` for no step",
            );
        }
        Some(Step::Arg(number)) => step_position(call, number, mistakes),
    }
}

fn step_position(call: &Call, number: &LitInt, mistakes: &mut Mistakes) {
    let position = number.base10_parse().unwrap_or(usize::MAX);
    let source = call.params.get(position);
    if source.is_none_or(|source| source.kind != "u") {
        mistakes.report(
            number,
            "the step must come from another, uniform parameter: write the position of a `u`, counting from 0",
        );
    } else if position > LAST_STEP_POSITION {
        mistakes.report(
            number,
            format_args!(
                "the step's parameter is too far along: move it to position {LAST_STEP_POSITION} or before"
            ),
        );
    }
}

fn alignment(param: &Param, mistakes: &mut Mistakes) {
    let Some(align) = &param.align else {
        return;
    };
    if param.kind == "s" {
        mistakes.report(align, "`s` has no alignment: write `u(align = ..)`");
    } else if !align.base10_parse().is_ok_and(u64::is_power_of_two) {
        let message = "the alignment is not a power of two: write one, such as 16 or 32";
        mistakes.report(align, message);
    }
}

fn symbol(text: &Text, mistakes: &mut Mistakes) {
    let name = &text.value;
    mistakes.ensure(
        !name.is_empty(),
        &text.tokens,
        "the name is empty: write the function's symbol",
    );
    // `@` starts a symbol version, except in MSVC's names.
    let forbidden = |letter: char| {
        letter.is_ascii_control()
            || " ,()[]".contains(letter)
            || (letter == '@' && !name.starts_with('?'))
    };
    if let Some(letter) = name.chars().find(|&letter| forbidden(letter)) {
        mistakes.report(
            &text.tokens,
            format_args!("a name cannot contain {letter:?}: write the bare symbol"),
        );
    }
}

fn names(call: &Call, mistakes: &mut Mistakes) {
    match (&call.name, &call.redirect) {
        (None, Some(redirect)) => mistakes.report(
            &redirect.tokens,
            "`redirect` needs the scalar function: add `name = \"..\"`",
        ),
        (Some(name), None) if call.isa == LLVM => mistakes.report(
            &name.tokens,
            "a named `_LLVM_` variant needs its vector symbol: add `redirect = \"..\"`, or a hardware `isa`",
        ),
        (Some(_), _) if call.isa == LLVM && call.params.is_empty() => mistakes.report_at(
            call.params_span,
            "LLVM rejects a named variant with no parameters: list them, such as `[v]`",
        ),
        _ => {}
    }
}
