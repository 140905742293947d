//! The helpers that keep a running total in memory, whose address they take as an integer.

use alloc::string::String;
use alloc::vec::Vec;

use super::adapters::each_lane;
use super::body::{Body, Definition, Value};
use super::helper::Helper;
use super::items::Items;
use super::offers::variant_name;
use super::{Replacement, ir};
use crate::llvm::Target;
use crate::vfabi::{Param, Type, Width};

/// How a total takes in a term.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operation {
    Add,
    Multiply,
    Divide,
}

impl Operation {
    /// The term that leaves every total as it is.
    pub(crate) fn identity(self) -> f64 {
        if self == Self::Add { -0.0 } else { 1.0 }
    }

    fn instruction(self) -> &'static str {
        match self {
            Self::Add => "fadd",
            Self::Multiply => "fmul",
            Self::Divide => "fdiv",
        }
    }
}

impl Items {
    /// Gives `void start(total, first)`, and `float take(total, terms...)` with its variants. That one
    /// has a term for each of the `steps`.
    pub(crate) fn total(
        &mut self,
        float: Type,
        steps: &[Operation],
        caller: &Target,
    ) -> (String, Replacement) {
        let attributes = ir::target_attributes(caller);
        let mut define = |definition| self.define(Helper::Total, "+", &attributes, definition);
        let params = [Value::param("i64", 0), Value::param(float, 1)];
        let mut body = Body::default();
        let total = body.cast("inttoptr", &params[0], "ptr");
        body.push(format_args!("store {}, {total}", params[1]));
        let start = define(body.finish(&params, None));

        let callee = define(take_terms(float, steps, None));
        let kinds = [&[Param::UNIFORM], &*[Param::VECTOR].repeat(steps.len())].concat();
        let variants = Target::all_widths().filter_map(|width| {
            let symbol = define(take_terms(float, steps, Some(width)));
            variant_name(&callee, Some(&symbol), &kinds, width, false)
        });
        let variants = ir::join(variants, ",");
        (start, Replacement { callee, variants })
    }
}

/// A function that takes in each lane's terms in turn, and returns the total after each lane.
fn take_terms(float: Type, steps: &[Operation], width: Option<Width>) -> Definition {
    let (of_type, mut body) = (ir::value(float, width), Body::default());
    let terms = Vec::from_iter((1..=steps.len()).map(|at| Value::param(of_type, at)));
    let params = [&[Value::param("i64", 0)], &*terms].concat();
    let place = body.cast("inttoptr", &params[0], "ptr");
    let mut total = body.value(float, format_args!("load {float}, {place}"));
    let mut take = |body: &mut Body, terms: &[Value]| {
        for (step, term) in steps.iter().zip(terms) {
            total = body.binary(step.instruction(), &total, term);
        }
        total.clone()
    };
    let totals = match width {
        Some(width) => each_lane(&mut body, float, &terms, width.lanes, take),
        None => take(&mut body, &terms),
    };
    body.push(format_args!("store {total}, {place}"));
    body.finish(&params, Some(&totals))
}
