//! Writes a faulty variant's repairs. `Repairs::call` takes the same steps for slices.

use alloc::vec::Vec;

use super::body::{Body, Value};
use super::ir;
use crate::library::repairs::{Limit, Repairs, STAND_IN};
use crate::vfabi::{Type, ValueType, Width};

/// A call of a variant, whose arguments all have its result's type if it needs repairs.
pub(super) struct Site<'a> {
    pub(super) args: &'a [Value],
    pub(super) element: Type,
    pub(super) width: Width,
    /// Gives the result from scalars, if the repairs need that.
    pub(super) scalar: Option<&'a str>,
}

impl Site<'_> {
    fn of_type(&self) -> ValueType {
        ir::value(self.element, Some(self.width))
    }

    /// Starts a function with the call that `variant` writes, and gives its repaired result.
    pub(super) fn call(
        &self,
        body: &mut Body,
        repairs: &Repairs,
        variant: impl FnOnce(&mut Body, Vec<Value>) -> Value,
    ) -> Value {
        body.push("start:");
        let (mut given, mut suspects) = (self.args.to_vec(), Vec::new());
        if let Some(limit) = repairs.withheld {
            suspects.push(self.test(body, limit, &given[0]));
            let stand_in = Value::float(self.of_type(), STAND_IN);
            given[0] = body.select(&suspects[0], &stand_in, &given[0]);
        }
        let mut result = variant(body, given);
        if repairs.signs_zero {
            let is_zero = self.test(body, Limit::SmallResult(0.0), &result);
            let sign_bit = -1 << (self.element.size() * 8 - 1);
            let zero = body.keep_bits(&self.args[0], self.of_type(), sign_bit);
            result = body.select(&is_zero, &zero, &result);
        }
        suspects.extend(
            repairs
                .limits()
                .map(|limit| self.test(body, limit, &result)),
        );
        let suspect = (suspects.into_iter()).reduce(|one, other| body.binary("or", &one, &other));
        match suspect.zip(self.scalar) {
            Some((suspect, scalar)) => self.recompute(body, &suspect, &result, scalar),
            None => result,
        }
    }

    /// The lanes that are beyond `limit`.
    fn test(&self, body: &mut Body, limit: Limit, result: &Value) -> Value {
        let (of_type, args) = (self.of_type(), self.args);
        let constant = |value| Value::float(of_type, value);
        let compare = |body: &mut Body, tested, predicate, bound: &Value| {
            let tested = body.magnitude(tested, of_type);
            body.compare(of_type.width, predicate, &tested, bound)
        };
        match limit {
            Limit::Negative => body.compare(of_type.width, "olt", &args[0], &constant(0.0)),
            Limit::SmallResult(most) => compare(body, result, "ole", &constant(most)),
            Limit::LargeResult(most) => compare(body, result, "ogt", &constant(most)),
            Limit::Argument(most) => compare(body, &args[0], "ugt", &constant(most)),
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
    fn recompute(&self, body: &mut Body, suspect: &Value, result: &Value, scalar: &str) -> Value {
        let (vector, lane) = (self.of_type(), self.element);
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
        let args: Vec<_> = self.args.iter().map(in_lane).collect();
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
}
