//! The helpers that keep a running total in memory, whose address they take as an integer.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::body::{Body, Value};
use super::items::{Header, Items};
use super::{Replacement, ir};
use crate::llvm::Target;
use crate::llvm::helper::Helper;
use crate::vfabi::{Builder, Isa, Lanes, Param, Type, Width};

impl Items {
    /// Gives `void start(total, first)`, and `float add(total, term)` with its variants for `caller`.
    pub(in crate::llvm) fn total(&mut self, float: Type, caller: &Target) -> (String, Replacement) {
        let (mut body, params) = (
            Body::default(),
            [Value::param("i64", 0), Value::param(float, 1)],
        );
        let total = body.cast("inttoptr", &params[0], "ptr");
        body.push(format_args!("store {}, {total}", params[1]));
        let start = self.define(&header("noinline"), &body.finish(&params, None));

        let callee = self.add_terms(float, None, "noinline");
        let variant = |bits: u32| {
            let isa = caller.abi.isa_for_bits(bits);
            let isa = isa.filter(|&isa| caller.cpu_features.runs(isa))?;
            let (lanes, scalable) = (bits / 8 / float.size(), false);
            let attributes = ir::target_attributes(&Target::least(caller.abi, isa));
            let symbol = self.add_terms(float, Some(Width { lanes, scalable }), &attributes);
            self.kept.insert(symbol.clone());
            let name = Builder::new(
                Isa::Llvm,
                Lanes::Fixed(lanes),
                &[Param::UNIFORM, Param::VECTOR],
            );
            Some(
                name.name(&callee)
                    .redirect(&symbol)
                    .build()
                    .ok()?
                    .to_string(),
            )
        };
        let variants = ir::join(
            Vec::from_iter([128, 256, 512].into_iter().filter_map(variant)),
            ",",
        );
        (start, Replacement { callee, variants })
    }

    /// A function that adds each lane in turn, and returns the total after each.
    fn add_terms(&mut self, float: Type, width: Option<Width>, attributes: &str) -> String {
        let of_type = ir::value(float, width);
        let (mut body, params) = (
            Body::default(),
            [Value::param("i64", 0), Value::param(of_type, 1)],
        );
        let place = body.cast("inttoptr", &params[0], "ptr");
        let mut total = body.value(float, format_args!("load {float}, {place}"));
        let mut totals = params[1].clone();
        for lane in 0..width.map_or(0, |width| width.lanes) {
            let term = body.value(
                float,
                format_args!("extractelement {}, i32 {lane}", params[1]),
            );
            total = body.binary("fadd", &total, &term);
            totals = body.value(
                of_type,
                format_args!("insertelement {totals}, {total}, i32 {lane}"),
            );
        }
        if width.is_none() {
            total = body.binary("fadd", &total, &params[1]);
            totals = total.clone();
        }
        body.push(format_args!("store {total}, {place}"));
        self.define(&header(attributes), &body.finish(&params, Some(&totals)))
    }
}

fn header(attributes: &str) -> Header<'_> {
    Header {
        kind: Helper::Total,
        function: "+",
        variant: None,
        attributes,
    }
}
