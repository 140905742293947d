//! The bodies of the helpers that make one vector function out of another.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::body::{Body, Definition, Value};
use super::ir;
use crate::llvm::plan::Offer;
use crate::vfabi::{Param, Type, ValueType, Width};

impl Offer<'_> {
    /// Its parameters, without a mask.
    pub(super) fn params(&self) -> Vec<Value> {
        let param = |(at, &(input, kind))| {
            let width = self.width.filter(|_| kind == Param::VECTOR);
            Value::param(ir::value(input, width), at)
        };
        self.inputs.iter().enumerate().map(param).collect()
    }

    pub(super) fn kinds(&self) -> Vec<Param<'static>> {
        self.inputs.iter().map(|&(_, kind)| kind).collect()
    }

    pub(super) fn result_type(&self) -> ValueType {
        ir::value(self.result, self.width)
    }

    fn lanes(&self) -> u32 {
        self.width.map_or(1, |width| width.lanes)
    }

    /// Its `args`, with each one that it takes as a vector changed by `change`, which gets the lane type.
    fn map_vectors(
        &self,
        args: &[Value],
        mut change: impl FnMut(&Value, Type) -> Value,
    ) -> Vec<Value> {
        let changed = |(arg, &(lane, kind)): (&Value, _)| match kind == Param::VECTOR {
            true => change(arg, lane),
            false => arg.clone(),
        };
        args.iter().zip(&self.inputs).map(changed).collect()
    }
}

/// An offer that has been written, and the symbol to call it by.
pub(super) struct Emitted<'a> {
    pub(super) offer: &'a Offer<'a>,
    pub(super) symbol: String,
}

impl Emitted<'_> {
    /// Calls it on all lanes.
    pub(super) fn call(&self, body: &mut Body, args: &[Value], attributes: &str) -> Value {
        let mask = self.offer.width.filter(|_| self.offer.is_masked);
        let args = [args, mask.map(Value::all_active).as_slice()].concat();
        body.call(self.offer.result_type(), &self.symbol, &args, attributes)
    }

    /// A masked form of this unmasked offer. A library gets a harmless constant in each inactive
    /// lane, and the user's own function, whose domain is not known, a copy of an active lane.
    pub(super) fn guard(&self) -> Definition {
        let (mut body, offer) = (Body::default(), self.offer);
        let (mut params, vector) = (offer.params(), offer.result_type());
        let mask = Value::new(ir::vector("i1", offer.width), "%mask");
        let any = body.value("i1", ir::any(&mask.name, offer.width));
        body.push(format_args!(
            "br {any}, label %some, label %none\nnone:\n  ret {vector} zeroinitializer\nsome:"
        ));
        let args = match offer.variant().and_then(|it| it.export.as_ref()) {
            Some(export) => {
                let harmless = Value::float(vector, export.function.harmless_argument());
                offer.map_vectors(&params, |param, _| body.select(&mask, param, &harmless))
            }
            None => self.copy_active_lane(&mut body, &params, &mask),
        };
        let result = self.call(&mut body, &args, "");
        params.push(mask);
        body.finish(&params, Some(&result))
    }

    fn copy_active_lane(&self, body: &mut Body, params: &[Value], mask: &Value) -> Vec<Value> {
        let lanes = self.offer.lanes();
        let bits = body.cast("bitcast", mask, format_args!("i{lanes}"));
        let (count, is_set) = (format!("llvm.cttz.i{lanes}"), Value::new("i1", true));
        let first = body.call(bits.of_type.clone(), &count, &[bits, is_set], "");
        self.offer.map_vectors(params, |param, lane| {
            let active = body.value(lane, format_args!("extractelement {param}, {first}"));
            let copies = body.broadcast(&active, lane, lanes);
            body.select(mask, param, &copies)
        })
    }

    /// This offer at the width of `outer`, or on scalars if that has none.
    pub(super) fn resize(&self, outer: &Offer<'_>) -> Definition {
        let (mut body, params, offer) = (Body::default(), outer.params(), self.offer);
        let result = match outer.width {
            Some(width) => {
                let offers = core::slice::from_ref(self);
                in_chunks(&mut body, offers, &params, width.lanes, "")
            }
            None => {
                let spread = |param: &Value, lane| body.broadcast(param, lane, offer.lanes());
                let args = offer.map_vectors(&params, spread);
                let all = self.call(&mut body, &args, "");
                body.value(offer.result, format_args!("extractelement {all}, i32 0"))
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
    let (widest, element, scalable) = (&offers[0], offers[0].offer.result, false);
    let of_type = ir::value(element, Some(Width { lanes, scalable }));
    let mut result = Value::new(of_type, "poison");
    for start in (0..lanes).step_by(widest.offer.lanes() as usize) {
        let left = (lanes - start).min(widest.offer.lanes());
        let holding = offers.iter().filter(|part| part.offer.lanes() >= left);
        let chosen = holding.min_by_key(|part| part.offer.lanes());
        let chosen = chosen.unwrap_or(widest);
        let taken = (0..chosen.offer.lanes()).map(|lane| start + lane.min(left - 1));
        let chunk = |arg: &Value, lane| body.shuffle(arg, lane, taken.clone());
        let chunks = chosen.offer.map_vectors(args, chunk);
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

/// The result for vectors of `element`, from what `scalar` writes for each of their `lanes` in turn.
pub(super) fn each_lane(
    body: &mut Body,
    element: Type,
    args: &[Value],
    lanes: u32,
    mut scalar: impl FnMut(&mut Body, &[Value]) -> Value,
) -> Value {
    let of_type = &args[0].of_type;
    (0..lanes).fold(Value::new(of_type, "poison"), |so_far, lane| {
        let in_lane = |arg| body.value(element, format_args!("extractelement {arg}, i32 {lane}"));
        let args: Vec<_> = args.iter().map(in_lane).collect();
        let result = scalar(body, &args);
        body.value(
            of_type,
            format_args!("insertelement {so_far}, {result}, i32 {lane}"),
        )
    })
}
