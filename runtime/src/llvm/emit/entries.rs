//! Helpers that turn a call of any function into pure calls with one result each.

use alloc::string::String;
use alloc::vec::Vec;

use super::body::{Body, Definition, Value};
use super::{ir, shim};
use crate::llvm::libm::is_intrinsic;
use crate::llvm::scalar::{Arg, Scalar};
use crate::vfabi::Width;

/// The parameters of the value form.
pub(super) fn inputs(scalar: &Scalar, width: Option<Width>) -> Vec<Value> {
    let param = |(position, input)| Value::param(ir::value(input, width), position);
    scalar.inputs().map(param).collect()
}

/// The value form of `callee`, which is `scalar` or its intrinsic.
pub(super) fn results(scalar: &Scalar, callee: &str) -> Definition {
    let (mut body, params) = (Body::default(), inputs(scalar, None));
    let all = if is_intrinsic(callee) {
        body.call(ir::outputs(scalar, None), callee, &params, "")
    } else {
        shim::spill(&mut body, scalar, None);
        let arg = |(position, arg): (usize, &Arg)| match arg {
            Arg::Value(value) => Value::param(value, position),
            _ => shim::memory(position),
        };
        let args: Vec<_> = scalar.args.iter().enumerate().map(arg).collect();
        let results = shim::call(&mut body, scalar, None, "", callee, &args);
        body.gather(&results)
    };
    body.finish(&params, Some(&all))
}

/// The result at `index` of the helper `results`. The call is pure, so that two can be merged.
pub(super) fn one_result(scalar: &Scalar, results: &str, index: usize) -> Definition {
    let (mut body, params) = (Body::default(), inputs(scalar, None));
    let pure = "memory(none) nounwind willreturn";
    let all = body.call(ir::outputs(scalar, None), results, &params, pure);
    let result = body.pick(all, index, scalar.output(index));
    body.finish(&params, Some(&result))
}

/// For each result, a function of the value form's inputs, and the attributes of its call.
pub(super) type Calls = [(String, String)];

fn call_each(body: &mut Body, scalar: &Scalar, calls: &Calls, args: &[Value]) -> Vec<Value> {
    let call = |((_, output), (callee, attributes)): (_, &(String, String))| {
        body.call(output, callee, args, attributes)
    };
    scalar.outputs().zip(calls).map(call).collect()
}

/// A function with the type of `scalar`'s intrinsic.
pub(super) fn by_value(scalar: &Scalar, calls: &Calls) -> Definition {
    let (mut body, params) = (Body::default(), inputs(scalar, None));
    let results = call_each(&mut body, scalar, calls, &params);
    let all = body.gather(&results);
    body.finish(&params, Some(&all))
}

/// A function with the type of `scalar` itself, which loads, calls and stores.
pub(super) fn by_pointer(scalar: &Scalar, calls: &Calls) -> Definition {
    let mut body = Body::default();
    let param = |(position, param)| Value::param(param, position);
    let params: Vec<_> = scalar.params().into_iter().enumerate().map(param).collect();
    let load = |(position, input): (usize, _)| match scalar.args[position] {
        Arg::Value(_) => params[position].clone(),
        _ => body.value(input, format_args!("load {input}, {}", params[position])),
    };
    let args: Vec<_> = scalar.inputs().map(load).collect();
    let results = call_each(&mut body, scalar, calls, &args);
    let mut returned = None;
    for ((position, _), result) in scalar.outputs().zip(&results) {
        match position {
            Some(position) => body.push(format_args!("store {result}, {}", params[position])),
            None => returned = Some(result),
        }
    }
    body.finish(&params, returned)
}
