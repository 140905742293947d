//! Refuses a name that LLVM would reject or misread.
//!
//! The runtime's `vfabi/rules.rs` owns these rules, and they are repeated here for literals. A rule
//! that depends on a constant is left to the runtime's `ConstName`, which the compiler evaluates.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{LitInt, Result};

use super::argument::{Text, Value};
use super::ast::{Call, Lanes, Param, Step};
use super::redirect::{self, STEP_POSITIONS};
use crate::errors::Errors;
use crate::isa::LLVM;

/// A check of a constant against another argument, which only the compiler can make.
pub(super) struct Deferred<'a> {
    /// The method of `ConstName` that makes the check.
    pub(super) method: &'static str,
    pub(super) arguments: TokenStream,
    /// The constant that an error points at.
    pub(super) constant: &'a TokenStream,
}

/// What the rest of a name may need of its ISA.
#[derive(Clone, Copy)]
enum Need {
    Scalable,
    Llvm,
    Hardware,
}

struct Checks<'a> {
    call: &'a Call,
    errors: Errors,
    deferred: Vec<Deferred<'a>>,
}

/// Reports every broken rule, or returns the checks that are left for the compiler.
pub(super) fn validate(call: &Call) -> Result<Vec<Deferred<'_>>> {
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
    if let Some(Value::Known(name)) = &call.name {
        symbol(name, &mut checks.errors);
    }
    if let Some(Value::Known(redirect)) = &call.redirect {
        if symbol(redirect, &mut checks.errors) {
            checks.redirect_agrees(redirect);
        }
    }
    checks.names();
    checks.errors.finish().map(|()| checks.deferred)
}

impl<'a> Checks<'a> {
    fn defer(&mut self, constant: &'a TokenStream, method: &'static str, arguments: TokenStream) {
        self.deferred.push(Deferred {
            method,
            arguments,
            constant,
        });
    }

    fn isa_must_be(&mut self, need: Need, at: impl ToTokens, message: &str) {
        match (&self.call.isa, need) {
            (Value::Known(isa), Need::Scalable) => self.errors.ensure(isa.is_scalable, at, message),
            (Value::Known(isa), Need::Llvm) => self.errors.ensure(*isa == LLVM, at, message),
            (Value::Known(isa), Need::Hardware) => self.errors.ensure(*isa != LLVM, at, message),
            (Value::Constant(isa), Need::Scalable) => {
                self.defer(isa, "needs_scalable", quote!(#message))
            }
            (Value::Constant(isa), Need::Llvm) => {
                self.defer(isa, "needs_llvm", quote!(true, #message))
            }
            (Value::Constant(isa), Need::Hardware) => {
                self.defer(isa, "needs_llvm", quote!(false, #message))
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

    /// LLVM calls the redirect with the variant's arguments. A redirect that is a vector name says
    /// which arguments it takes, so the two must agree. An unmasked function just ignores a mask.
    fn redirect_agrees(&mut self, at: &Text) {
        let Some(callee) = redirect::read(&at.value) else {
            return;
        };
        let differ = |what: &str, variant: &str, redirect: &str| {
            format!(
                "{what}, {variant} in the variant and {redirect} in its redirect: make them the same"
            )
        };
        let theirs = callee
            .lanes
            .map_or("scalable".into(), |lanes| lanes.to_string());
        let lanes_differ = |ours| differ("the lanes differ", ours, &theirs);
        match (&self.call.lanes, callee.lanes) {
            (Lanes::Scalable(_), lanes) => {
                self.errors
                    .ensure(lanes.is_none(), at, lanes_differ("scalable"))
            }
            (Lanes::Fixed(Value::Known(ours)), _) => {
                let ours = ours.base10_digits();
                self.errors.ensure(ours == theirs, at, lanes_differ(ours));
            }
            (Lanes::Fixed(Value::Constant(_)), None) => {
                self.errors.report(at, lanes_differ("a number"))
            }
            (Lanes::Fixed(Value::Constant(ours)), Some(lanes)) => {
                let message = lanes_differ("this constant");
                self.defer(ours, "needs_lanes", quote!(#lanes, #message));
            }
        }

        let [ours, theirs] = [self.call.params.len(), callee.param_count].map(|n| n.to_string());
        let message = differ("the number of parameters differs", &ours, &theirs);
        self.errors.ensure(ours == theirs, at, message);

        let message = "the variant is unmasked, but its redirect takes a mask: make the variant masked, or redirect to an unmasked function";
        match &self.call.masked {
            _ if !callee.is_masked => {}
            Value::Known(is_masked) => self.errors.ensure(*is_masked, at, message),
            Value::Constant(is_masked) => self.defer(is_masked, "needs_mask", quote!(#message)),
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
    } else if position >= STEP_POSITIONS {
        let last = STEP_POSITIONS - 1;
        let cure = format!("move it to position {last} or before");
        errors.report(
            number,
            format_args!("the step's parameter is too far along: {cure}"),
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

/// Returns whether the symbol is free of delimiters.
fn symbol(text: &Text, errors: &mut Errors) -> bool {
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
    let delimiter = name.chars().find(|&letter| forbidden(letter));
    if let Some(letter) = delimiter {
        errors.report(
            &text.tokens,
            format_args!("a name cannot contain {letter:?}: write the bare symbol"),
        );
    }
    delimiter.is_none()
}
