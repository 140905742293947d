//! The functions that stand between a loop and a variant, as IR text.
//!
//! | Helper | Is called by | And |
//! |---|---|---|
//! | entry | The program, in place of a function with pointers | Loads, calls the value form, stores |
//! | values | The entry, and loops that stay scalar | Is the value form of the scalar function |
//! | shim | The vectorized loop | Passes arguments and the mask as the variant takes them |
//! | guard | The vectorized loop, under an `if` | Keeps inactive lanes from an unmasked variant |
//!
//! A parameter is `%a<position>`, and the memory behind a pointer `%m<position>`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::scalar::{Arg, Scalar};
use super::target::feature_string;
use super::{VectorFunction, ir};
use crate::vfabi::passing::{Mask, Pieces, integer};
use crate::vfabi::{Isa, Param, Type, ValueType, Width};

/// Starts the name of every helper.
pub(super) const PREFIX: &str = "kernel_names.";

/// A name and its declaration or definition.
pub(super) type Item = (String, String);

pub(super) fn values_name(scalar: &Scalar) -> String {
    format!("{PREFIX}values.{}", in_name(&scalar.name))
}

pub(super) fn shim_name(function: &VectorFunction) -> String {
    format!("{PREFIX}shim.{}", in_name(&function.name))
}

pub(super) fn guard_name(function: &VectorFunction) -> String {
    format!("{PREFIX}guard.{}", in_name(&function.name))
}

/// `text` with the characters that cannot stand in a variant's name spelled in hexadecimal.
fn in_name(text: &str) -> String {
    let escape = |letter| match letter {
        '(' | ')' | '@' | '$' => format!("${:02x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}

pub(super) fn declaration(function: &VectorFunction) -> Item {
    let convention = &function.convention;
    let text = format!(
        "declare {}{} {}({})",
        convention.keyword(),
        result_type(&function.scalar, Some(convention.width)),
        ir::global(&function.symbol),
        ir::list(convention.param_types()),
    );
    (function.symbol.clone(), text)
}

/// The name holds the variants, since each list of them needs an entry of its own.
pub(super) fn entry(scalar: &Scalar, offered: &[&VectorFunction], attributes: &str) -> Item {
    let mut body = Body::default();
    let inputs = scalar
        .inputs()
        .map(|(position, input)| match scalar.args[position] {
            Arg::Value(_) => format!("{input} %a{position}"),
            _ => body.value(input, format!("load {input}, ptr %a{position}")),
        });
    let (inputs, all) = (ir::list(inputs), scalar.output_type(None));
    let callee = ir::global(&values_name(scalar));
    let results = body.value(&all, format!("call {all} {callee}({inputs}) {attributes}"));
    let mut returned = Type::Void.to_string();
    for (index, (position, output)) in scalar.outputs().enumerate() {
        let result = match scalar.outputs().count() {
            1 => results.clone(),
            _ => body.value(output, format!("extractvalue {results}, {index}")),
        };
        match position {
            Some(position) => body.push(format!("store {result}, ptr %a{position}")),
            None => returned = result,
        }
    }
    body.push(format!("ret {returned}"));
    let params = scalar
        .args
        .iter()
        .enumerate()
        .map(|(position, arg)| format!("{} %a{position}", arg.declared()));
    let name = format!(
        "{PREFIX}entry.{}",
        ir::join(offered.iter().map(|function| in_name(&function.name)), ".")
    );
    body.define(name, &scalar.result.to_string(), params, "alwaysinline")
}

pub(super) fn values(scalar: &Scalar) -> Item {
    let mut body = Body::default();
    body.spill(scalar, None);
    let args = scalar
        .args
        .iter()
        .enumerate()
        .map(|(position, arg)| match arg {
            Arg::Value(value) => format!("{value} %a{position}"),
            _ => format!("ptr %m{position}"),
        });
    body.call_and_return(scalar, None, "", &scalar.name, &ir::list(args));
    let params = scalar
        .inputs()
        .map(|(position, input)| format!("{input} %a{position}"));
    body.define(
        values_name(scalar),
        &scalar.output_type(None),
        params,
        "noinline",
    )
}

/// `required` is what the shim's callers are known to have.
pub(super) fn shim(function: &VectorFunction, required: Isa) -> Item {
    let (scalar, convention) = (&function.scalar, &function.convention);
    let width = convention.width;
    let mut body = Body::default();
    body.spill(scalar, Some(width));
    let mut args = Vec::new();
    for (position, (arg, &pieces)) in scalar.args.iter().zip(&convention.args).enumerate() {
        let whole = match (arg.pointee(), pieces.whole.width) {
            (None, _) => format!("{} %a{position}", pieces.whole),
            (Some(_), None) => format!("ptr %m{position}"),
            (Some(pointee), Some(_)) => {
                let lanes = indices(0, width.lanes);
                body.value(
                    pieces.whole,
                    format!("getelementptr {pointee}, ptr %m{position}, {lanes}"),
                )
            }
        };
        args.extend(body.split(whole, pieces));
    }
    let mask = format!("{} %mask", ir::mask(width));
    match convention.mask {
        None => {}
        Some(Mask::Predicate) => args.push(mask),
        Some(Mask::Vector(pieces)) => {
            let integers = ir::value(integer(pieces.whole.element), Some(width));
            let ones = body.value(integers, format!("sext {mask} to {integers}"));
            let whole = body.value(pieces.whole, format!("bitcast {ones} to {}", pieces.whole));
            args.extend(body.split(whole, pieces));
        }
        Some(Mask::Bits(_)) => args.push(body.mask_bits(width)),
    }
    body.call_and_return(
        scalar,
        Some(width),
        convention.keyword(),
        &function.symbol,
        &ir::list(args),
    );
    body.define_variant(
        shim_name(function),
        function,
        function.is_masked(),
        required,
    )
}

/// A masked form of `callee`, which is the unmasked `function` or its shim.
pub(super) fn guard(function: &VectorFunction, callee: &str, required: Isa) -> Item {
    let width = function.convention.width;
    let (lanes, mask) = (width.lanes, ir::mask(width));
    let all = function.scalar.output_type(Some(width));
    let mut body = Body::default();
    let bits = body.mask_bits(width);
    let none = body.value("i1", format!("icmp eq {bits}, 0"));
    body.push(format!(
        "br {none}, label %none, label %some\nnone:\n  ret {all} zeroinitializer\nsome:"
    ));
    // The lowest active lane, without an intrinsic that the module may already declare.
    let mut first = String::from("i32 0");
    for lane in (0..lanes).rev() {
        let active = body.value("i1", format!("extractelement {mask} %mask, i32 {lane}"));
        first = body.value("i32", format!("select {active}, i32 {lane}, {first}"));
    }
    let args = vector_params(function).map(|(position, param)| {
        let given = format!("{param} %a{position}");
        if param.width.is_none() {
            return given;
        }
        let active = body.value(param.element, format!("extractelement {given}, {first}"));
        let one = body.value(
            param,
            format!("insertelement {param} poison, {active}, i32 0"),
        );
        let copies = body.value(
            param,
            format!("shufflevector {one}, {param} poison, <{lanes} x i32> zeroinitializer"),
        );
        body.value(param, format!("select {mask} %mask, {given}, {copies}"))
    });
    let call = format!("call {all} {}({})", ir::global(callee), ir::list(args));
    let results = body.value(&all, call);
    body.push(format!("ret {results}"));
    body.define_variant(guard_name(function), function, true, required)
}

fn result_type(scalar: &Scalar, width: Option<Width>) -> ValueType {
    ir::value(scalar.result, width.filter(|_| scalar.result != Type::Void))
}

/// The parameters that the vectorizer passes, by position.
fn vector_params(function: &VectorFunction) -> impl Iterator<Item = (usize, ValueType)> {
    function
        .scalar
        .inputs()
        .zip(&function.params)
        .map(|((position, input), param)| {
            (
                position,
                ir::value(
                    input,
                    (*param == Param::VECTOR).then_some(function.convention.width),
                ),
            )
        })
}

fn indices(start: u32, count: u32) -> String {
    format!(
        "<{count} x i32> <{}>",
        ir::list((start..start + count).map(|index| format!("i32 {index}")))
    )
}

/// Instructions. Values are passed around as their type and name, as IR writes an operand.
#[derive(Default)]
struct Body(Vec<String>);

impl Body {
    fn push(&mut self, instruction: String) {
        self.0.push(instruction);
    }

    fn value(&mut self, of_type: impl ToString, instruction: String) -> String {
        let name = format!("%v{}", self.0.len());
        self.push(format!("{name} = {instruction}"));
        format!("{} {name}", of_type.to_string())
    }

    /// Makes the memory behind each pointer, and fills that of the inputs.
    fn spill(&mut self, scalar: &Scalar, width: Option<Width>) {
        for (position, arg) in scalar.args.iter().enumerate() {
            let Some(pointee) = arg.pointee() else {
                continue;
            };
            let memory = ir::value(pointee, width);
            self.push(format!("%m{position} = alloca {memory}"));
            if let Arg::Input(_) = arg {
                self.push(format!("store {memory} %a{position}, ptr %m{position}"));
            }
        }
    }

    fn split(&mut self, whole: String, pieces: Pieces) -> Vec<String> {
        let (piece, of_type) = (pieces.piece(), pieces.whole);
        let Some(lanes) = piece.lanes().filter(|_| pieces.count > 1) else {
            return Vec::from([whole]);
        };
        let take = |index| {
            format!(
                "shufflevector {whole}, {of_type} poison, {}",
                indices(index * lanes, lanes)
            )
        };
        (0..pieces.count)
            .map(|index| self.value(piece, take(index)))
            .collect()
    }

    /// `%mask` as an `i32`.
    fn mask_bits(&mut self, width: Width) -> String {
        let packed = format!("i{}", width.lanes);
        let bits = self.value(
            &packed,
            format!("bitcast {} %mask to {packed}", ir::mask(width)),
        );
        if width.lanes == 32 {
            bits
        } else {
            self.value("i32", format!("zext {bits} to i32"))
        }
    }

    /// Calls `callee`, and returns its result and whatever it wrote.
    fn call_and_return(
        &mut self,
        scalar: &Scalar,
        width: Option<Width>,
        keyword: &str,
        callee: &str,
        args: &str,
    ) {
        let result = result_type(scalar, width);
        let call = format!("call {keyword}{result} {}({args})", ir::global(callee));
        let mut outputs = Vec::new();
        if scalar.result == Type::Void {
            self.push(call);
        } else {
            outputs.push(self.value(result, call));
        }
        for (position, output) in scalar.outputs() {
            let output = ir::value(output, width);
            outputs
                .extend(position.map(|position| {
                    self.value(output, format!("load {output}, ptr %m{position}"))
                }));
        }
        let all = scalar.output_type(width);
        let returned = match &outputs[..] {
            [only] => only.clone(),
            several => several.iter().enumerate().fold(
                format!("{all} poison"),
                |so_far, (index, output)| {
                    self.value(&all, format!("insertvalue {so_far}, {output}, {index}"))
                },
            ),
        };
        self.push(format!("ret {returned}"));
    }

    /// Defines a function that the vectorizer can call in place of `function`'s value form.
    fn define_variant(
        self,
        name: String,
        function: &VectorFunction,
        masked: bool,
        required: Isa,
    ) -> Item {
        let width = function.convention.width;
        let params =
            vector_params(function).map(|(position, param)| format!("{param} %a{position}"));
        let mask = masked.then(|| format!("{} %mask", ir::mask(width)));
        let attributes = format!("\"target-features\"=\"{}\"", feature_string(required));
        self.define(
            name,
            &function.scalar.output_type(Some(width)),
            params.chain(mask),
            &attributes,
        )
    }

    /// `linkonce_odr`, so that modules which each have a helper can be linked.
    fn define(
        self,
        name: String,
        result: &str,
        params: impl Iterator<Item = String>,
        attributes: &str,
    ) -> Item {
        let (global, params, body) = (ir::global(&name), ir::list(params), self.0.join("\n  "));
        (
            name,
            format!(
                "define linkonce_odr hidden {result} {global}({params}) nounwind {attributes} {{\n  {body}\n}}"
            ),
        )
    }
}
