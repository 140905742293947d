//! Helpers that make one vector function out of another.

use alloc::string::String;
use alloc::vec::Vec;

use super::body::{Body, Definition, Value};
use super::ir;
use super::shim::value_params;
use crate::library::repairs::Limit;
use crate::llvm::VectorFunction;
use crate::vfabi::{Isa, Param, Type, ValueType, Width};

/// A function that the vectorizer can call for one result: a variant, or a helper on top of one.
#[derive(Clone)]
pub(super) struct Offer<'a> {
    pub(super) symbol: String,
    pub(super) variant: &'a VectorFunction,
    pub(super) result: Type,
    pub(super) width: Width,
    pub(super) is_masked: bool,
    /// What its caller must be able to run.
    pub(super) needs: Isa,
}

/// How a library's wrong lanes are put right.
pub(super) struct Repair<'a> {
    pub(super) limits: &'a [Limit],
    /// Arguments over this are also kept from the variant, since they would affect other lanes.
    pub(super) withheld_above: Option<f64>,
    /// Gives the result from scalars.
    pub(super) scalar: &'a str,
}

impl Offer<'_> {
    fn params(&self) -> Vec<Value> {
        value_params(self.variant, Some(self.width))
    }

    fn result_type(&self) -> ValueType {
        ir::value(self.result, Some(self.width))
    }

    /// Each parameter's lane type, if it is a vector.
    fn lane_types(&self) -> impl Iterator<Item = Option<Type>> {
        let inputs = self.variant.scalar.inputs().zip(&self.variant.params);
        inputs.map(|((_, input), &param)| (param == Param::VECTOR).then_some(input))
    }

    /// For a library's variant, whose parameters all have its result's type.
    fn harmless(&self) -> Option<Value> {
        let argument = self.variant.export()?.function.harmless_argument();
        Some(Value::float(self.result_type(), argument))
    }

    /// Calls it on all lanes.
    pub(super) fn call(&self, body: &mut Body, args: &[Value], attributes: &str) -> Value {
        let mut args = args.to_vec();
        args.extend(self.is_masked.then(|| Value::all_active(self.width)));
        body.call(self.result_type(), &self.symbol, &args, attributes)
    }

    /// The result at `output` of this shim or variant, which may return several.
    ///
    /// It takes a mask only if `keeps_mask`, and otherwise has all lanes active.
    pub(super) fn finish(
        &self,
        output: usize,
        keeps_mask: bool,
        repair: Option<&Repair<'_>>,
    ) -> Definition {
        let (mut body, mut params) = (Body::default(), self.params());
        body.push("start:");
        let mut args = params.clone();
        let mut suspects = Vec::new();
        if let Some((limit, harmless)) = repair
            .and_then(|repair| repair.withheld_above)
            .zip(self.harmless())
        {
            suspects.push(self.test(&mut body, Limit::Argument(limit), &params, &params[0]));
            args[0] = body.select(&suspects[0], &harmless, &params[0]);
        }
        match (self.is_masked, keeps_mask) {
            (false, _) => {}
            (true, false) => args.push(Value::all_active(self.width)),
            (true, true) => [&mut params, &mut args]
                .into_iter()
                .for_each(|list| list.push(Value::mask(self.width))),
        }
        let all = body.call(
            ir::outputs(&self.variant.scalar, Some(self.width)),
            &self.symbol,
            &args,
            "",
        );
        let mut result = body.pick(all, output, self.result_type());
        if let Some(repair) = repair {
            suspects.extend(
                repair
                    .limits
                    .iter()
                    .map(|&limit| self.test(&mut body, limit, &params, &result)),
            );
            if let Some(suspect) = suspects
                .into_iter()
                .reduce(|one, other| body.binary("or", &one, &other))
            {
                result = self.recompute(&mut body, &suspect, &params, &result, repair.scalar);
            }
        }
        body.finish(&params, Some(&result))
    }

    /// The lanes that are beyond `limit`.
    fn test(&self, body: &mut Body, limit: Limit, args: &[Value], result: &Value) -> Value {
        let of_type = self.result_type();
        let constant = |value| Value::float(of_type, value);
        let compare = |body: &mut Body, tested, predicate, bound: &Value| {
            let tested = body.magnitude(tested, of_type);
            body.compare(of_type.width, predicate, &tested, bound)
        };
        match limit {
            Limit::Zero => compare(body, result, "oeq", &constant(0.0)),
            Limit::Result(most) => compare(body, result, "ogt", &constant(most)),
            Limit::Argument(most) => compare(body, &args[0], "ogt", &constant(most)),
            Limit::Ratio(most) => {
                let divisor = body.magnitude(&args[1], of_type);
                let bound = body.binary("fmul", &divisor, &constant(most));
                let is_over = compare(body, &args[0], "ogt", &bound);
                let divides = compare(body, &args[1], "one", &constant(0.0));
                body.binary("and", &is_over, &divides)
            }
        }
    }

    /// `result`, with each `suspect` lane from `scalar`. The block so far must be `%start`.
    fn recompute(
        &self,
        body: &mut Body,
        suspect: &Value,
        args: &[Value],
        result: &Value,
        scalar: &str,
    ) -> Value {
        let (vector, lane) = (self.result_type(), self.result);
        // A lane past the end of a loop may be poison.
        let suspect = body.freeze(suspect);
        let any = body.any(&suspect, self.width);
        let scale = match self.width.scalable {
            true => body.call("i32", "llvm.vscale.i32", &[], ""),
            false => Value::new("i32", 1),
        };
        let lanes = body.binary("mul", &scale, &Value::new("i32", self.width.lanes));
        body.push(format_args!(
            "br {any}, label %lane, label %done
lane:
  %at = phi i32 [ 0, %start ], [ %next, %step ]
  %before = phi {vector} [ {}, %start ], [ %after, %step ]
  %wrong = extractelement {suspect}, i32 %at
  br i1 %wrong, label %again, label %step
again:",
            result.name
        ));
        let in_lane = |arg| body.value(lane, format_args!("extractelement {arg}, i32 %at"));
        let args: Vec<_> = args.iter().map(in_lane).collect();
        let right = body.call(lane, scalar, &args, "");
        body.push(format_args!(
            "%mended = insertelement {vector} %before, {right}, i32 %at
  br label %step
step:
  %after = phi {vector} [ %mended, %again ], [ %before, %lane ]
  %next = add i32 %at, 1
  %more = icmp ult i32 %next, {}
  br i1 %more, label %lane, label %done
done:",
            lanes.name
        ));
        body.value(
            vector,
            format_args!(
                "phi {vector} [ {}, %start ], [ %after, %step ]",
                result.name
            ),
        )
    }

    /// A masked form of this unmasked offer. A library gets a harmless constant in each inactive
    /// lane, and the user's own function, whose domain is not known, a copy of an active lane.
    pub(super) fn guard(&self) -> Definition {
        let (mut body, mut params, mask) =
            (Body::default(), self.params(), Value::mask(self.width));
        let any = body.any(&mask, self.width);
        let vector = self.result_type();
        body.push(format_args!(
            "br {any}, label %some, label %none\nnone:\n  ret {vector} zeroinitializer\nsome:"
        ));
        let args: Vec<_> = match self.harmless() {
            Some(harmless) => params
                .iter()
                .map(|param| body.select(&mask, param, &harmless))
                .collect(),
            None => self.copy_active_lane(&mut body, &params, &mask),
        };
        let result = self.call(&mut body, &args, "");
        params.push(mask);
        body.finish(&params, Some(&result))
    }

    fn copy_active_lane(&self, body: &mut Body, params: &[Value], mask: &Value) -> Vec<Value> {
        // The lowest, without an intrinsic that the module may declare too.
        let first = (0..self.width.lanes)
            .rev()
            .fold(Value::new("i32", 0), |later, lane| {
                let active = body.value("i1", format_args!("extractelement {mask}, i32 {lane}"));
                body.select(&active, &Value::new("i32", lane), &later)
            });
        let fill = |(param, lane): (&Value, Option<Type>)| {
            let Some(lane) = lane else {
                return param.clone();
            };
            let active = body.value(lane, format_args!("extractelement {param}, {first}"));
            let copies = body.broadcast(&active, lane, self.width.lanes);
            body.select(mask, param, &copies)
        };
        params.iter().zip(self.lane_types()).map(fill).collect()
    }

    /// This offer at another width, or with none on scalars.
    pub(super) fn resize(&self, width: Option<Width>) -> Definition {
        let (mut body, params) = (Body::default(), value_params(self.variant, width));
        let result = match width {
            Some(width) => in_chunks(
                &mut body,
                core::slice::from_ref(self),
                &params,
                width.lanes,
                "",
            ),
            None => {
                let spread = |(param, lane): (&Value, Option<Type>)| match lane {
                    Some(lane) => body.broadcast(param, lane, self.width.lanes),
                    None => param.clone(),
                };
                let args: Vec<_> = params.iter().zip(self.lane_types()).map(spread).collect();
                let all = self.call(&mut body, &args, "");
                body.value(self.result, format_args!("extractelement {all}, i32 0"))
            }
        };
        body.finish(&params, Some(&result))
    }
}

/// The result for vectors of any number of `lanes`, from `offers` of fixed widths, best first.
///
/// The last call takes the narrowest offer that holds what is left, and repeats its last lane.
pub(super) fn in_chunks(
    body: &mut Body,
    offers: &[Offer<'_>],
    args: &[Value],
    lanes: u32,
    attributes: &str,
) -> Value {
    let (widest, element) = (&offers[0], offers[0].result);
    let of_type = ir::value(
        element,
        Some(Width {
            lanes,
            ..widest.width
        }),
    );
    let mut result = Value::new(of_type, "poison");
    for start in (0..lanes).step_by(widest.width.lanes as usize) {
        let left = (lanes - start).min(widest.width.lanes);
        let holding = offers.iter().filter(|offer| offer.width.lanes >= left);
        let offer = holding
            .min_by_key(|offer| offer.width.lanes)
            .unwrap_or(widest);
        let taken = (0..offer.width.lanes).map(|lane| start + lane.min(left - 1));
        let chunk = |(arg, lane): (&Value, Option<Type>)| match lane {
            Some(lane) => body.shuffle(arg, lane, taken.clone()),
            None => arg.clone(),
        };
        let chunks: Vec<_> = args.iter().zip(offer.lane_types()).map(chunk).collect();
        let part = offer.call(body, &chunks, attributes);
        let placed = (0..lanes).map(|lane| lane.saturating_sub(start).min(left - 1));
        let placed = body.shuffle(&part, element, placed);
        let blend =
            Value::indices((0..lanes).map(|lane| if lane < start { lane } else { lanes + lane }));
        result = body.value(
            of_type,
            format_args!("shufflevector {result}, {placed}, {blend}"),
        );
    }
    result
}
