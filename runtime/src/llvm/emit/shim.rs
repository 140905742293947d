//! Calls a variant as it really takes its arguments, which is not always how LLVM passes them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::body::{Body, Definition, Value};
use super::ir;
use super::items::Items;
use crate::llvm::VectorFunction;
use crate::llvm::catalog::scalar::{Arg, Scalar};
use crate::vfabi::passing::{Mask, Pieces, integer};
use crate::vfabi::{Param, Type, Width};

/// Declares the variant, and keeps it until the vectorizer has run.
pub(super) fn declare(items: &mut Items, function: &VectorFunction) {
    let passing = &function.passing;
    let spread = |arg: &Pieces| alloc::vec![arg.piece().to_string(); arg.count as usize];
    let mut params: Vec<String> = passing.args.iter().flat_map(spread).collect();
    match &passing.mask {
        None => {}
        Some(Mask::Predicate) => params.push(ir::mask(passing.width)),
        Some(Mask::Vector(mask)) => params.extend(spread(mask)),
        Some(Mask::Bits(bits)) => params.push(bits.to_string()),
    }
    let result = format!("{}{}", convention(function), passing.result);
    items.declare(&function.symbol, &result, &ir::list(params));
    items.kept.insert(function.symbol.clone());
}

/// The calling convention, with a space after it, if it is not C's.
fn convention(function: &VectorFunction) -> &'static str {
    if function.has_vector_pcs() {
        "aarch64_vector_pcs "
    } else {
        ""
    }
}

/// The value form of the `scalar` function itself, with its result at `index`.
pub(super) fn on_scalars(scalar: &Scalar, index: usize) -> Definition {
    let mut body = Body::default();
    spill(&mut body, scalar, None);
    let arg = |(position, arg): (usize, &Arg)| match arg {
        Arg::Value(value) => Value::param(value, position),
        _ => memory(position),
    };
    let args = Vec::from_iter(scalar.args.iter().enumerate().map(arg));
    let results = call(&mut body, scalar, None, "", &scalar.name, &args);
    let params = scalar.inputs().map(|(at, input)| Value::param(input, at));
    body.finish(&Vec::from_iter(params), Some(&results[index]))
}

/// The value form of `function`, with its result at `index`.
pub(super) fn definition(function: &VectorFunction, index: usize) -> Definition {
    let (scalar, passing) = (&function.scalar, &function.passing);
    let width = passing.width;
    let mut body = Body::default();
    spill(&mut body, scalar, Some(width));
    let mut args = Vec::new();
    for (position, (arg, &pieces)) in scalar.args.iter().zip(&passing.args).enumerate() {
        let whole = match (arg.pointee(), pieces.whole.width) {
            (None, _) => Value::param(pieces.whole, position),
            (Some(_), None) => memory(position),
            (Some(pointee), Some(_)) => {
                let (memory, lanes) = (memory(position), Value::indices(0..width.lanes));
                body.value(
                    pieces.whole,
                    format_args!("getelementptr {pointee}, {memory}, {lanes}"),
                )
            }
        };
        args.extend(split(&mut body, whole, pieces));
    }
    let mask = Value::mask(width);
    match passing.mask {
        None => {}
        Some(Mask::Predicate) => args.push(mask.clone()),
        Some(Mask::Vector(pieces)) => {
            let ones = body.cast(
                "sext",
                &mask,
                ir::value(integer(pieces.whole.element), Some(width)),
            );
            let whole = body.cast("bitcast", &ones, pieces.whole);
            args.extend(split(&mut body, whole, pieces));
        }
        Some(Mask::Bits(of_type)) => {
            let bits = body.cast("bitcast", &mask, format_args!("i{}", width.lanes));
            let is_full = width.lanes == of_type.size() * 8;
            args.push(if is_full {
                bits
            } else {
                body.cast("zext", &bits, of_type)
            });
        }
    }
    let outputs = call(
        &mut body,
        scalar,
        Some(width),
        convention(function),
        &function.symbol,
        &args,
    );
    let param = |((at, input), &param)| {
        let width = Some(width).filter(|_| param == Param::VECTOR);
        Value::param(ir::value(input, width), at)
    };
    let mut params = Vec::from_iter(scalar.inputs().zip(&function.params).map(param));
    params.extend(function.is_masked().then_some(mask));
    body.finish(&params, Some(&outputs[index]))
}

/// The memory behind a pointer parameter.
fn memory(position: usize) -> Value {
    Value::new(Type::Ptr, format_args!("%m{position}"))
}

/// Makes the memory behind each pointer, and fills that of the inputs.
fn spill(body: &mut Body, scalar: &Scalar, width: Option<Width>) {
    for (position, arg) in scalar.args.iter().enumerate() {
        let Some(pointee) = arg.pointee() else {
            continue;
        };
        let (value, memory) = (
            Value::param(ir::value(pointee, width), position),
            memory(position),
        );
        body.push(format_args!("{} = alloca {}", memory.name, value.of_type));
        if let Arg::Input(_) = arg {
            body.push(format_args!("store {value}, {memory}"));
        }
    }
}

/// Calls `callee`, and gives its result and then whatever it wrote to the spilled memory.
fn call(
    body: &mut Body,
    scalar: &Scalar,
    width: Option<Width>,
    convention: &str,
    callee: &str,
    args: &[Value],
) -> Vec<Value> {
    let result = ir::value(scalar.result, width.filter(|_| scalar.result != Type::Void));
    let call = format!(
        "call {convention}{result} {}({}) nobuiltin",
        ir::global(callee),
        ir::list(args)
    );
    if scalar.result == Type::Void {
        body.push(&call);
    }
    let output = |(position, output)| {
        let output = ir::value(output, width);
        match position {
            None => body.value(output, &call),
            Some(position) => {
                body.value(output, format_args!("load {output}, {}", memory(position)))
            }
        }
    };
    scalar.outputs().map(output).collect()
}

fn split(body: &mut Body, whole: Value, pieces: Pieces) -> Vec<Value> {
    let Some(lanes) = pieces.piece().lanes().filter(|_| pieces.count > 1) else {
        return Vec::from([whole]);
    };
    let piece = |index| {
        body.shuffle(
            &whole,
            pieces.whole.element,
            index * lanes..(index + 1) * lanes,
        )
    };
    (0..pieces.count).map(piece).collect()
}
