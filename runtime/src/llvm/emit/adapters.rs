//! The bodies of the helpers that make one vector function out of another.

use alloc::string::String;
use alloc::vec::Vec;

use super::body::{Body, Definition, Value};
use super::shim::value_params;
use super::{ir, repairs};
use crate::library::repairs::Repairs;
use crate::llvm::plan::Offer;
use crate::vfabi::{Param, Type, ValueType, Width};

/// An offer that has been written, and the symbol to call it by.
pub(super) struct Emitted<'a> {
    pub(super) offer: &'a Offer<'a>,
    pub(super) symbol: String,
}

impl Emitted<'_> {
    fn params(&self) -> Vec<Value> {
        value_params(self.offer.variant, Some(self.offer.width))
    }

    fn result_type(&self) -> ValueType {
        let result = self.offer.variant.scalar.output(self.offer.output);
        ir::value(result, Some(self.offer.width))
    }

    /// Each parameter's lane type, if it is a vector.
    fn lane_types(&self) -> impl Iterator<Item = Option<Type>> {
        let inputs = self
            .offer
            .variant
            .scalar
            .inputs()
            .zip(&self.offer.variant.params);
        inputs.map(|((_, input), &param)| (param == Param::VECTOR).then_some(input))
    }

    /// For a library's variant, whose parameters all have its result's type.
    fn harmless(&self) -> Option<Value> {
        let argument = self.offer.variant.export()?.function.harmless_argument();
        Some(Value::float(self.result_type(), argument))
    }

    /// Calls it on all lanes.
    pub(super) fn call(&self, body: &mut Body, args: &[Value], attributes: &str) -> Value {
        let mut args = args.to_vec();
        args.extend(
            self.offer
                .is_masked
                .then(|| Value::all_active(self.offer.width)),
        );
        body.call(self.result_type(), &self.symbol, &args, attributes)
    }

    /// The wanted result of this shim or variant, with its `repairs`, which may call `scalar`.
    ///
    /// The helper takes a mask only if `keeps_mask`, and otherwise has all lanes active.
    pub(super) fn finish(
        &self,
        keeps_mask: bool,
        repairs: &Repairs,
        scalar: Option<&str>,
    ) -> Definition {
        let (mut body, mut params, offer) = (Body::default(), self.params(), self.offer);
        let (of_type, width) = (self.result_type(), offer.width);
        let mask = match keeps_mask {
            true => Value::mask(width),
            false => Value::all_active(width),
        };
        let call = |body: &mut Body, mut args: Vec<Value>| {
            args.extend(offer.is_masked.then(|| mask.clone()));
            let outputs = ir::outputs(&offer.variant.scalar, Some(width));
            let all = body.call(outputs, &self.symbol, &args, "");
            body.pick(all, offer.output, of_type)
        };
        let site = repairs::Site {
            args: &params,
            element: of_type.element,
            width,
            scalar,
        };
        let result = site.call(&mut body, repairs, call);
        params.extend(keeps_mask.then_some(mask));
        body.finish(&params, Some(&result))
    }

    /// A masked form of this unmasked offer. A library gets a harmless constant in each inactive
    /// lane, and the user's own function, whose domain is not known, a copy of an active lane.
    pub(super) fn guard(&self) -> Definition {
        let (mut body, mut params, mask) = (
            Body::default(),
            self.params(),
            Value::mask(self.offer.width),
        );
        let any = body.any(&mask, self.offer.width);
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
        let first = (0..self.offer.width.lanes)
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
            let copies = body.broadcast(&active, lane, self.offer.width.lanes);
            body.select(mask, param, &copies)
        };
        params.iter().zip(self.lane_types()).map(fill).collect()
    }

    /// This offer at another width, or with none on scalars.
    pub(super) fn resize(&self, width: Option<Width>) -> Definition {
        let (mut body, params) = (Body::default(), value_params(self.offer.variant, width));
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
                    Some(lane) => body.broadcast(param, lane, self.offer.width.lanes),
                    None => param.clone(),
                };
                let args: Vec<_> = params.iter().zip(self.lane_types()).map(spread).collect();
                let all = self.call(&mut body, &args, "");
                body.value(
                    self.result_type().element,
                    format_args!("extractelement {all}, i32 0"),
                )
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
    offers: &[Emitted<'_>],
    args: &[Value],
    lanes: u32,
    attributes: &str,
) -> Value {
    let (widest, element) = (&offers[0], offers[0].result_type().element);
    let of_type = ir::value(
        element,
        Some(Width {
            lanes,
            ..widest.offer.width
        }),
    );
    let mut result = Value::new(of_type, "poison");
    for start in (0..lanes).step_by(widest.offer.width.lanes as usize) {
        let left = (lanes - start).min(widest.offer.width.lanes);
        let holding = offers.iter().filter(|part| part.offer.width.lanes >= left);
        let chosen = holding
            .min_by_key(|part| part.offer.width.lanes)
            .unwrap_or(widest);
        let taken = (0..chosen.offer.width.lanes).map(|lane| start + lane.min(left - 1));
        let chunk = |(arg, lane): (&Value, Option<Type>)| match lane {
            Some(lane) => body.shuffle(arg, lane, taken.clone()),
            None => arg.clone(),
        };
        let chunks: Vec<_> = args.iter().zip(chosen.lane_types()).map(chunk).collect();
        let part = chosen.call(body, &chunks, attributes);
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

/// The result for vectors of `element`, from one call of `scalar` for each of their `lanes`.
pub(super) fn each_lane(
    body: &mut Body,
    scalar: &str,
    element: Type,
    args: &[Value],
    lanes: u32,
) -> Value {
    let of_type = &args[0].of_type;
    (0..lanes).fold(Value::new(of_type, "poison"), |so_far, lane| {
        let in_lane = |arg| body.value(element, format_args!("extractelement {arg}, i32 {lane}"));
        let args: Vec<_> = args.iter().map(in_lane).collect();
        let result = body.call(element, scalar, &args, "");
        body.value(
            of_type,
            format_args!("insertelement {so_far}, {result}, i32 {lane}"),
        )
    })
}
