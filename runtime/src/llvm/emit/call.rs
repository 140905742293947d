//! Writes what stands in place of one call.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::adapters::{self, Emitted};
use super::body::{Body, Definition, Value};
use super::items::{Header, Items};
use super::{entries, ir, offers, power, shim};
use crate::llvm::helper::{Helper, WHOLE_TAG};
use crate::llvm::libm::is_intrinsic;
use crate::llvm::plan::{Callee, Form, Method, Plan, ResultCall};
use crate::vfabi::{Builder, Isa, Lanes, Param, Width};

/// The call attribute that lists a function's variants.
pub(in crate::llvm) const VARIANTS: &str = "vector-function-abi-variant";

/// The attributes of a mapped call, with their arguments in IR text. `noinline` keeps the mapping
/// when the module defines the scalar function.
pub(in crate::llvm) const CALL_ATTRIBUTES: [(&str, &str); 4] = [
    ("memory", "(none)"),
    ("nounwind", ""),
    ("willreturn", ""),
    ("noinline", ""),
];

/// What a call is to call, with the same arguments.
#[derive(Clone, Debug)]
pub(in crate::llvm) struct Replacement {
    pub(in crate::llvm) callee: String,
    /// If it is not empty, the call is to have this list and the `CALL_ATTRIBUTES`.
    pub(in crate::llvm) variants: String,
}

impl Replacement {
    pub(in crate::llvm) fn unmarked(callee: String) -> Self {
        Self {
            callee,
            variants: String::new(),
        }
    }

    pub(in crate::llvm) fn attributes(&self) -> String {
        if self.variants.is_empty() {
            return String::new();
        }
        let plain = CALL_ATTRIBUTES.map(|(name, argument)| format!("{name}{argument}"));
        let variants = ir::quoted(&self.variants);
        format!("{} \"{VARIANTS}\"={variants}", plain.join(" "))
    }
}

impl Items {
    /// Adds what `plan` needs to these items.
    pub(in crate::llvm) fn emit(&mut self, plan: &Plan<'_>) -> Replacement {
        let callee = plan.callee;
        if let Method::Calls {
            hidden_builtins, ..
        } = &plan.method
        {
            let flag = |name| format!("no-builtin-{name}");
            self.flags.extend(hidden_builtins.iter().map(flag));
            if callee.family.libm.is_none() {
                // Or the optimizer may change the parameters of a function that the module defines.
                self.kept.insert(callee.scalar.clone());
            }
        }
        match &plan.method {
            Method::Intrinsic(name) if !callee.is_half => {
                let (result, params) = callee.types();
                self.declare(name, &result, &params);
                Replacement::unmarked(name.clone())
            }
            Method::Calls { calls, .. } if callee.width.is_none() && !callee.is_half => {
                let mut calls: Vec<_> = calls.iter().map(|call| self.on_scalars(call)).collect();
                match callee.family.scalar.is_value_form() {
                    true => calls.swap_remove(0),
                    false => self.through_entry(callee, &calls),
                }
            }
            _ => self.on_values(plan),
        }
    }

    /// An entry that computes the results from its arguments, which may be `half` or whole vectors.
    fn on_values(&mut self, plan: &Plan<'_>) -> Replacement {
        let (callee, scalar) = (plan.callee, &plan.callee.family.scalar);
        let of_type = ir::value(scalar.output(0), callee.width);
        let (mut body, mut params) = (Body::default(), entries::inputs(scalar, callee.width));
        let mut args = params.clone();
        if callee.is_half {
            for (param, arg) in params.iter_mut().zip(&mut args) {
                param.of_type = ir::half(callee.width);
                *arg = body.cast("fpext", param, of_type);
            }
        }
        let (mut result, main_call) = match &plan.method {
            Method::Intrinsic(name) => (body.call(of_type, name, &args, ""), None),
            Method::Calls { calls, .. } => {
                let call = |call| self.call(&mut body, call, &args);
                let results: Vec<_> = calls.iter().map(call).collect();
                (body.gather(&results), calls.first())
            }
            Method::Arithmetic { exponent, witness } => {
                shim::declare(self, witness);
                let result = power::of_exponent(&mut body, &args[0], of_type, *exponent);
                (result, None)
            }
            Method::Exponential { base, call } => {
                let exponential = |body: &mut Body, argument| self.call(body, call, &[argument]);
                let result = power::of_base(&mut body, &args[1], of_type, *base, exponential);
                (result, Some(call))
            }
        };
        if callee.is_half {
            result = body.cast("fptrunc", &result, ir::half(callee.width));
        }
        let definition = body.finish(&params, Some(&result));
        if callee.width.is_none() {
            return self.entry(&scalar.name, None, "", &definition);
        }
        // With its caller's target, the two agree on how to pass any vector even if it is not inlined.
        let attributes = ir::target_attributes(plan.caller);
        let best = main_call.and_then(|call| call.offers.first());
        let variant = best.map(|offer| &*offer.variant.symbol);
        self.entry(&scalar.name, variant, &attributes, &definition)
    }

    /// An entry of the callee's type, which makes one of these `calls` for each result.
    pub(in crate::llvm) fn through_entry(
        &mut self,
        callee: &Callee<'_>,
        calls: &[Replacement],
    ) -> Replacement {
        let written = |call: &Replacement| (call.callee.clone(), call.attributes());
        let calls: Vec<_> = calls.iter().map(written).collect();
        let definition = match is_intrinsic(&callee.scalar) {
            true => entries::by_value(&callee.family.scalar, &calls),
            false => entries::by_pointer(&callee.family.scalar, &calls),
        };
        self.entry(&callee.family.scalar.name, None, "", &definition)
    }

    fn entry(
        &mut self,
        function: &str,
        variant: Option<&str>,
        attributes: &str,
        definition: &Definition,
    ) -> Replacement {
        let header = Header {
            kind: Helper::Entry,
            function,
            variant,
            attributes: &format!("alwaysinline {attributes}"),
        };
        Replacement::unmarked(self.define(&header, definition))
    }

    /// Writes `call` into `body`, on scalars or on whole vectors.
    fn call(&mut self, body: &mut Body, call: &ResultCall<'_>, args: &[Value]) -> Value {
        let output = &call.output;
        let result = output.family.scalar.output(output.index);
        let width = match &call.form {
            &Form::Whole(width) => width,
            Form::EachLane(only, lanes) => {
                let scalar = offers::one_lane(self, output, only);
                return adapters::each_lane(body, &scalar, result, args, *lanes);
            }
            _ => {
                let written = self.on_scalars(call);
                return body.call(result, &written.callee, args, &written.attributes());
            }
        };
        let offers = self.offers(call);
        // The optimizer makes a lane that no one reads poison, and then it could be anything.
        let args = &Vec::from_iter(args.iter().map(|arg| body.freeze(arg)));
        let tag = ir::quoted(WHOLE_TAG);
        match width.scalable {
            true => offers[0].call(body, args, &tag),
            false => adapters::in_chunks(body, &offers, args, width.lanes, &tag),
        }
    }

    /// A pure call of scalars, with the variants that the vectorizer may call in its place.
    pub(in crate::llvm) fn on_scalars(&mut self, call: &ResultCall<'_>) -> Replacement {
        let (output, scalar) = (&call.output, &call.output.family.scalar);
        let callee = match &call.form {
            Form::Direct | Form::Whole(_) => output.scalar.clone(),
            Form::Opaque => offers::opaque_scalar(self, output, &output.scalar),
            Form::OwnScalar(symbol) => {
                let params = ir::list(scalar.params());
                self.declare(symbol, &scalar.result.to_string(), &params);
                offers::opaque_scalar(self, output, symbol)
            }
            Form::OneLane(only) | Form::EachLane(only, _) => offers::one_lane(self, output, only),
        };
        let variants = if call.offers.is_empty() {
            let inputs = Vec::from_iter(scalar.inputs().map(|(_, input)| input.to_string()));
            let result = scalar.output(output.index).to_string();
            (self.lane_by_lane(&callee, &result, &inputs)).unwrap_or_default()
        } else {
            let offers = self.offers(call);
            let names = offers.iter().filter_map(|it| variant_name(it, &callee));
            ir::join(names, ",")
        };
        Replacement { callee, variants }
    }

    fn offers<'a>(&mut self, call: &'a ResultCall<'a>) -> Vec<Emitted<'a>> {
        let emit = |offer| offers::emit(self, &call.output, offer);
        call.offers.iter().map(emit).collect()
    }

    /// A list of variants that lets a loop be vectorized around the pure function `name`.
    ///
    /// LLVM refuses a call that lists none, and goes lane by lane if none has the loop's width. So
    /// this lists one of three lanes, which no loop has. Its mask makes LLVM skip inactive lanes.
    pub(in crate::llvm) fn lane_by_lane(
        &mut self,
        name: &str,
        result: &str,
        params: &[String],
    ) -> Option<String> {
        let symbol = Helper::Placeholder.name(name);
        let kinds = [Param::VECTOR].repeat(params.len());
        let builder = Builder::new(Isa::Llvm, Lanes::Fixed(3), &kinds).masked(true);
        let builder = builder.name(name).redirect(&symbol);
        let variant = builder.build().ok()?.to_string();
        let lanes = params.iter().map(String::as_str).chain(["i1"]);
        let vectors = ir::list(lanes.map(|lane| format!("<3 x {lane}>")));
        self.declare(&symbol, &format!("<3 x {result}>"), &vectors);
        self.kept.insert(symbol);
        Some(variant)
    }
}

/// The name of an offer as a variant of `scalar`, for the `VARIANTS` attribute.
fn variant_name(emitted: &Emitted<'_>, scalar: &str) -> Option<String> {
    let offer = emitted.offer;
    // LLVM reads scalable lanes only under a hardware ISA.
    let (isa, lanes) = match offer.width {
        Width { scalable: true, .. } => (Isa::Sve, Lanes::Scalable),
        Width { lanes, .. } => (Isa::Llvm, Lanes::Fixed(lanes)),
    };
    let builder = Builder::new(isa, lanes, &offer.variant.params).masked(offer.is_masked);
    let builder = builder.name(scalar).redirect(&emitted.symbol);
    Some(builder.build().ok()?.to_string())
}
