//! Refuses whatever LLVM would reject or misread.
//!
//! A constant is checked where it is evaluated, by the runtime's `ConstName`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{LitInt, Result};

use super::model::{Call, Lanes, Param, Step, Text, Value};
use crate::errors::Errors;
use crate::isa::{LLVM, RVV, SVE};

/// The runtime's reader checks positions up to this one.
const LAST_STEP_POSITION: usize = 1023;

/// What the rest of a name may need of its ISA.
#[derive(Clone, Copy)]
enum Need {
    Scalable,
    Llvm,
    Hardware,
}

/// A method of `ConstName` that checks an ISA which is a constant, and its arguments.
pub(super) type IsaCheck = (&'static str, TokenStream);

struct Checks<'a> {
    call: &'a Call,
    errors: Errors,
    deferred: Vec<IsaCheck>,
}

/// Gives the checks that are left for the compiler.
pub(super) fn check(call: &Call) -> Result<Vec<IsaCheck>> {
    let mut checks = Checks {
        call,
        errors: Errors::default(),
        deferred: Vec::new(),
    };
    checks.lanes();
    for param in &call.params {
        checks.xla_scalar(param);
        step(call, param, &mut checks.errors);
        alignment(param, &mut checks.errors);
    }
    for text in call.name.iter().chain(&call.redirect) {
        if let Value::Known(text) = text {
            symbol(text, &mut checks.errors);
        }
    }
    checks.names();
    checks.errors.finish().map(|()| checks.deferred)
}

impl Checks<'_> {
    fn isa_must_be(&mut self, need: Need, at: impl ToTokens, message: &str) {
        match (&self.call.isa, need) {
            (Value::Known(SVE | RVV), Need::Scalable) | (Value::Known(LLVM), Need::Llvm) => {}
            (Value::Known(isa), Need::Hardware) if *isa != LLVM => {}
            (Value::Known(_), _) => self.errors.report(at, message),
            (Value::Constant(_), Need::Scalable) => {
                self.deferred.push(("needs_scalable", quote!(#message)))
            }
            (Value::Constant(_), Need::Llvm) => {
                self.deferred.push(("needs_llvm", quote!(true, #message)))
            }
            (Value::Constant(_), Need::Hardware) => {
                self.deferred.push(("needs_llvm", quote!(false, #message)))
            }
        }
    }

    fn lanes(&mut self) {
        match &self.call.lanes {
            Lanes::Fixed(Value::Known(lanes)) => self.errors.ensure(
                matches!(lanes.base10_parse::<u32>(), Ok(1..)),
                lanes,
                "the lanes are out of range: write a number from 1 to 4294967295",
            ),
            Lanes::Fixed(Value::Constant(_)) => {}
            Lanes::Scalable(span) => self.isa_must_be(
                Need::Scalable,
                quote_spanned!(*span=> scalable),
                "only SVE and RVV have scalable lanes: add `isa = sve` or `isa = rvv`, or write a number",
            ),
        }
    }

    fn xla_scalar(&mut self, param: &Param) {
        let message = "LLVM rejects XLA's `s`, so it is allowed only with no `name` and no hardware `isa`: write `u`";
        match self.call.name {
            _ if param.kind != "s" => {}
            Some(_) => self.errors.report_at(param.kind.span(), message),
            None => self.isa_must_be(Need::Llvm, &param.kind, message),
        }
    }

    fn names(&mut self) {
        match (&self.call.name, &self.call.redirect) {
            (None, Some(redirect)) => self.errors.report(
                redirect,
                "`redirect` needs the scalar function: add `name = \"..\"`",
            ),
            (Some(name), None) => self.isa_must_be(
                Need::Hardware,
                name,
                "a named `_LLVM_` variant needs its vector symbol: add `redirect = \"..\"`, or a hardware `isa`",
            ),
            (Some(_), Some(_)) if self.call.params.is_empty() => self.isa_must_be(
                Need::Hardware,
                quote_spanned!(self.call.params_span=> []),
                "LLVM rejects a named variant with no parameters: list them, such as `[v]`",
            ),
            _ => {}
        }
    }
}

fn step(call: &Call, param: &Param, errors: &mut Errors) {
    let kind = &param.kind;
    match &param.step {
        Some(Step::Fixed(number) | Step::Arg(number))
            if kind == "v" || kind == "s" || kind == "u" =>
        {
            let cure = "remove it, or write `l` for a linear parameter";
            errors.report(number, format_args!("`{kind}` has no step: {cure}"));
        }
        Some(Step::Fixed(Value::Known(number))) => {
            errors.ensure(
                matches!(number.base10_parse::<i32>(), Ok(step) if step != 0 && step != i32::MIN),
                number,
                "the step is out of range: write 1 to 2147483647 or its negative, or `u` for no step",
            );
        }
        Some(Step::Arg(Value::Known(number))) => step_position(call, number, errors),
        _ => {}
    }
}

fn step_position(call: &Call, number: &LitInt, errors: &mut Errors) {
    let position = number.base10_parse().unwrap_or(usize::MAX);
    let source = call.params.get(position);
    if source.is_none_or(|source| source.kind != "u") {
        errors.report(
            number,
            "the step must come from another, uniform parameter: write the position of a `u`, counting from 0",
        );
    } else if position > LAST_STEP_POSITION {
        errors.report(
            number,
            format_args!(
                "the step's parameter is too far along: move it to position {LAST_STEP_POSITION} or before"
            ),
        );
    }
}

fn alignment(param: &Param, errors: &mut Errors) {
    let Some(align) = &param.align else {
        return;
    };
    if param.kind == "s" {
        errors.report(align, "`s` has no alignment: write `u(align = ..)`");
    } else if matches!(align, Value::Known(bytes) if !bytes.base10_parse().is_ok_and(u64::is_power_of_two))
    {
        let message = "the alignment is not a power of two: write one, such as 16 or 32";
        errors.report(align, message);
    }
}

fn symbol(text: &Text, errors: &mut Errors) {
    let name = &text.value;
    errors.ensure(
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
        errors.report(
            &text.tokens,
            format_args!("a name cannot contain {letter:?}: write the bare symbol"),
        );
    }
}
