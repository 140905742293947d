//! Writes what stands in place of one call.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::body::{Body, Value};
use super::helper::{Helper, WHOLE_TAG};
use super::items::Items;
use super::offers::variant_name;
use super::{adapters, exact, ir, shim};
use crate::library::libm::Function;
use crate::llvm::Target;
use crate::llvm::catalog::scalar::Arg;
use crate::llvm::plan::{Callee, Form, Plan, ResultCall};
use crate::vfabi::{Param, Width};

/// The call attribute that lists a function's variants.
pub(crate) const VARIANTS: &str = "vector-function-abi-variant";

/// The attributes of a mapped call, with their arguments in IR text. `noinline` keeps the mapping
/// when the module defines the scalar function.
pub(crate) const CALL_ATTRIBUTES: [(&str, &str); 4] = [
    ("memory", "(none)"),
    ("nounwind", ""),
    ("willreturn", ""),
    ("noinline", ""),
];

/// What a call is to call, with the same arguments.
#[derive(Clone, Debug)]
pub(crate) struct Replacement {
    pub(crate) callee: String,
    /// If it is not empty, the call is to have this list and the `CALL_ATTRIBUTES`.
    pub(crate) variants: String,
}

impl Replacement {
    pub(super) fn unmarked(callee: String) -> Self {
        Self {
            callee,
            variants: String::new(),
        }
    }

    pub(super) fn attributes(&self) -> String {
        if self.variants.is_empty() {
            return String::new();
        }
        let plain = CALL_ATTRIBUTES.map(|(name, argument)| format!("{name}{argument}"));
        let variants = ir::attribute(VARIANTS, &self.variants);
        format!("{} {variants}", plain.join(" "))
    }
}

impl Items {
    /// Adds what `plan` needs, for a call of `callee` in a function whose target is `caller`.
    pub(crate) fn emit(
        &mut self,
        callee: &Callee<'_>,
        plan: &Plan<'_>,
        caller: &Target,
    ) -> Replacement {
        let narrow = callee.intrinsic.and_then(|intrinsic| intrinsic.narrow);
        let is_plain = callee.scalar.is_value_form() && callee.width().is_none();
        match plan {
            Plan::Instruction(intrinsic) => {
                let (result, params) = callee.types();
                self.declare(intrinsic, &result, &params);
                Replacement::unmarked(intrinsic.clone())
            }
            Plan::Calls(calls) if is_plain && narrow.is_none() => self.on_scalars(&calls[0]),
            Plan::Calls(calls) => self.entry(callee, caller, |items, body, args| {
                let call = |call| items.call(body, call, args, callee.width());
                calls.iter().map(call).collect()
            }),
            &Plan::Split(function) => self.entry(callee, caller, |_, body, args| {
                exact::split(body, function, callee.width(), &args[0])
            }),
        }
    }

    /// A helper of the callee's type. It loads and widens the inputs, has `compute` write the
    /// results, and then stores or narrows those.
    fn entry(
        &mut self,
        callee: &Callee<'_>,
        caller: &Target,
        compute: impl FnOnce(&mut Self, &mut Body, &[Value]) -> Vec<Value>,
    ) -> Replacement {
        let (scalar, width, mut body) = (&callee.scalar, callee.width(), Body::default());
        let narrow = callee.intrinsic.and_then(|intrinsic| intrinsic.narrow);
        let narrow = narrow.map(|lane| ir::vector(lane, width));
        let params = callee.param_types().into_iter().enumerate();
        let params = Vec::from_iter(params.map(|(at, of_type)| Value::param(of_type, at)));
        let read = |(at, input): (usize, _)| match (scalar.args[at], &narrow) {
            (Arg::Input(_), _) => body.value(input, format_args!("load {input}, {}", params[at])),
            (_, Some(_)) => body.cast("fpext", &params[at], ir::value(input, width)),
            _ => params[at].clone(),
        };
        let args = Vec::from_iter(scalar.inputs().map(read));
        let results = compute(self, &mut body, &args);
        let mut returned = Vec::new();
        for ((at, _), result) in scalar.outputs().zip(results) {
            match (at.and_then(|at| params.get(at)), &narrow) {
                (Some(pointer), _) => body.push(format_args!("store {result}, {pointer}")),
                (None, Some(narrow)) => returned.push(body.cast("fptrunc", &result, narrow)),
                (None, None) => returned.push(result),
            }
        }
        let returned = (!returned.is_empty()).then(|| body.gather(&returned));
        let definition = body.finish(&params, returned.as_ref());
        // With its caller's target, the two agree on how to pass any vector even if it is not inlined.
        let attributes = ir::target_attributes(caller);
        Replacement::unmarked(self.define(Helper::Entry, &scalar.name, &attributes, definition))
    }

    /// Writes `call` into `body`, on scalars or on whole vectors of this `width`.
    fn call(
        &mut self,
        body: &mut Body,
        call: &ResultCall<'_>,
        args: &[Value],
        width: Option<Width>,
    ) -> Value {
        let (name, result) = (&call.scalar.name, call.scalar.output(call.index));
        let (Some(width), [_, ..]) = (width, &call.offers[..]) else {
            let written = self.on_scalars(call);
            let once = |body: &mut Body, args: &[Value]| {
                body.call(result, &written.callee, args, &written.attributes())
            };
            return match width {
                Some(width) => adapters::each_lane(body, result, args, width.lanes, once),
                None => once(body, args),
            };
        };
        let offers = Vec::from_iter(call.offers.iter().map(|offer| self.offer(name, offer)));
        // The optimizer makes a lane that no one reads poison, and then it could be anything.
        let args = &Vec::from_iter(args.iter().map(|arg| body.freeze(arg)));
        // A pure call is dropped if none of its lanes is read. Inlining it would lose the tag.
        let attributes = format!("memory(none) nounwind willreturn noinline \"{WHOLE_TAG}\"");
        match width.scalable {
            true => offers[0].call(body, args, &attributes),
            false => adapters::in_chunks(body, &offers, args, width.lanes, &attributes),
        }
    }

    /// A pure call of scalars, with the variants that the vectorizer may call in its place.
    fn on_scalars(&mut self, call: &ResultCall<'_>) -> Replacement {
        let (scalar, name) = (&call.scalar, &call.scalar.name);
        let callee = match call.form {
            Form::Offer(ref offer) => self.offer(name, offer).symbol,
            Form::Function { is_users } => {
                self.declare(name, &scalar.result.to_string(), &ir::list(scalar.params()));
                self.hidden.insert(name.clone());
                if is_users {
                    // Or the optimizer may change the parameters of a function that the module defines.
                    self.kept.insert(name.clone());
                }
                // The vectorizer takes a pure call of `floor` for an instruction, whatever it is told.
                let is_lookalike = is_users && Function::named(name).is_some();
                match scalar.is_value_form() && !is_lookalike {
                    true => name.clone(),
                    false => {
                        let definition = shim::on_scalars(scalar, call.index);
                        self.define(Helper::Result, name, "noinline", definition)
                    }
                }
            }
        };
        let mut variants = Vec::new();
        for offer in &call.offers {
            let (symbol, kinds) = (self.offer(name, offer).symbol, offer.kinds());
            let named =
                |width| variant_name(&callee, Some(&symbol), &kinds, width, offer.is_masked);
            variants.extend(offer.width.and_then(named));
        }
        if call.may_go_lane_by_lane {
            let inputs = Vec::from_iter(scalar.inputs().map(|(_, input)| input.to_string()));
            let result = scalar.output(call.index).to_string();
            variants.extend(self.lane_by_lane(&callee, &result, &inputs));
        }
        let variants = variants.join(",");
        Replacement { callee, variants }
    }

    /// A variant that lets a loop be vectorized around the pure function `name`.
    ///
    /// LLVM refuses a call that lists none, and goes lane by lane if none fits the loop. So this one
    /// has three lanes, which no loop has. Its mask makes LLVM skip inactive lanes, and keeps it from
    /// calling an unmasked variant under an `if`.
    pub(crate) fn lane_by_lane(
        &mut self,
        name: &str,
        result: &str,
        params: &[String],
    ) -> Option<String> {
        let (symbol, lanes, scalable) = (Helper::Placeholder.name(name), 3, false);
        let (kinds, width) = (
            [Param::VECTOR].repeat(params.len()),
            Width { lanes, scalable },
        );
        let variant = variant_name(name, Some(&symbol), &kinds, width, true)?;
        let lanes = params.iter().map(String::as_str).chain(["i1"]);
        let vectors = ir::list(lanes.map(|lane| ir::vector(lane, Some(width))));
        self.declare(&symbol, &ir::vector(result, Some(width)), &vectors);
        self.kept.insert(symbol);
        Some(variant)
    }
}
