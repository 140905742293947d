//! Writes the instructions of a helper.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::ir;
use crate::vfabi::passing::integer;
use crate::vfabi::{Type, ValueType, Width};

/// Displays as an operand: its type, and then its name or its constant.
#[derive(Clone, Debug)]
pub(super) struct Value {
    pub(super) of_type: String,
    pub(super) name: String,
}

impl Value {
    pub(super) fn new(of_type: impl Display, name: impl Display) -> Self {
        Self {
            of_type: of_type.to_string(),
            name: name.to_string(),
        }
    }

    /// A helper's parameter.
    pub(super) fn param(of_type: impl Display, position: usize) -> Self {
        Self::new(of_type, format_args!("%a{position}"))
    }

    pub(super) fn mask(width: Width) -> Self {
        Self::new(ir::mask(width), "%mask")
    }

    pub(super) fn all_active(width: Width) -> Self {
        Self::new(ir::mask(width), ir::splat("i1 true", Some(width)))
    }

    /// The nearest constant, in each lane.
    pub(super) fn float(of_type: ValueType, value: f64) -> Self {
        let exact = match of_type.element {
            Type::F32 => f64::from(value as f32),
            _ => value,
        };
        let lane = format!("{} 0x{:016X}", of_type.element, exact.to_bits());
        Self::new(of_type, ir::splat(&lane, of_type.width))
    }

    /// The constant, in each lane.
    pub(super) fn integer(of_type: ValueType, value: i64) -> Self {
        let lane = format!("{} {value}", of_type.element);
        Self::new(of_type, ir::splat(&lane, of_type.width))
    }

    /// A vector of these `i32`s.
    pub(super) fn indices(indices: impl ExactSizeIterator<Item = u32>) -> Self {
        let of_type = format!("<{} x i32>", indices.len());
        let lanes = ir::list(indices.map(|index| format!("i32 {index}")));
        Self::new(of_type, format_args!("<{lanes}>"))
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.of_type, self.name)
    }
}

#[derive(Default)]
pub(super) struct Body(Vec<String>);

impl Body {
    pub(super) fn push(&mut self, line: impl Display) {
        self.0.push(line.to_string());
    }

    pub(super) fn value(&mut self, of_type: impl Display, instruction: impl Display) -> Value {
        let value = Value::new(of_type, format_args!("%v{}", self.0.len()));
        self.push(format_args!("{} = {instruction}", value.name));
        value
    }

    pub(super) fn call(
        &mut self,
        result: impl Display,
        callee: &str,
        args: &[Value],
        attributes: &str,
    ) -> Value {
        let (callee, args) = (ir::global(callee), ir::list(args));
        self.value(
            &result,
            format_args!("call {result} {callee}({args}) {attributes}"),
        )
    }

    pub(super) fn binary(&mut self, operation: &str, left: &Value, right: &Value) -> Value {
        self.value(
            &left.of_type,
            format_args!("{operation} {left}, {}", right.name),
        )
    }

    pub(super) fn compare(
        &mut self,
        width: Option<Width>,
        predicate: &str,
        left: &Value,
        right: &Value,
    ) -> Value {
        self.value(
            ir::truth(width),
            format_args!("fcmp {predicate} {left}, {}", right.name),
        )
    }

    pub(super) fn select(&mut self, condition: &Value, yes: &Value, no: &Value) -> Value {
        self.value(
            &yes.of_type,
            format_args!("select {condition}, {yes}, {no}"),
        )
    }

    pub(super) fn freeze(&mut self, value: &Value) -> Value {
        self.value(&value.of_type, format_args!("freeze {value}"))
    }

    pub(super) fn cast(&mut self, operation: &str, value: &Value, to: impl Display) -> Value {
        self.value(&to, format_args!("{operation} {value} to {to}"))
    }

    /// The float `value` with only these of its bits.
    pub(super) fn keep_bits(&mut self, value: &Value, of_type: ValueType, bits: i64) -> Value {
        let integers = ir::value(integer(of_type.element), of_type.width);
        let all = self.cast("bitcast", value, integers);
        let some = self.binary("and", &all, &Value::integer(integers, bits));
        self.cast("bitcast", &some, of_type)
    }

    /// With no intrinsic, which the module may declare too.
    pub(super) fn magnitude(&mut self, value: &Value, of_type: ValueType) -> Value {
        self.keep_bits(
            value,
            of_type,
            i64::MAX >> (64 - of_type.element.size() * 8),
        )
    }

    /// The vector of these lanes of `vector`, whose lanes have the type `element`.
    pub(super) fn shuffle(
        &mut self,
        vector: &Value,
        element: Type,
        lanes: impl ExactSizeIterator<Item = u32>,
    ) -> Value {
        let of_type = format!("<{} x {element}>", lanes.len());
        let lanes = Value::indices(lanes);
        self.value(
            of_type,
            format_args!("shufflevector {vector}, {} poison, {lanes}", vector.of_type),
        )
    }

    /// The scalar `value` in each of this many lanes.
    pub(super) fn broadcast(&mut self, value: &Value, element: Type, lanes: u32) -> Value {
        let one = format!("<1 x {element}>");
        let one = self.value(
            &one,
            format_args!("insertelement {one} poison, {value}, i32 0"),
        );
        self.shuffle(&one, element, (0..lanes).map(|_| 0))
    }

    /// Whether any lane of `mask` is set.
    pub(super) fn any(&mut self, mask: &Value, width: Width) -> Value {
        if width.scalable {
            let reduce = format!("llvm.vector.reduce.or.nxv{}i1", width.lanes);
            return self.call("i1", &reduce, core::slice::from_ref(mask), "");
        }
        let bits = self.cast("bitcast", mask, format_args!("i{}", width.lanes));
        self.value("i1", format_args!("icmp ne {bits}, 0"))
    }

    /// One value as itself, and several as a struct.
    pub(super) fn gather(&mut self, values: &[Value]) -> Value {
        if let [only] = values {
            return only.clone();
        }
        let all = format!(
            "{{ {} }}",
            ir::list(values.iter().map(|value| &value.of_type))
        );
        let insert = |so_far, (index, value)| {
            self.value(&all, format_args!("insertvalue {so_far}, {value}, {index}"))
        };
        values
            .iter()
            .enumerate()
            .fold(Value::new(&all, "poison"), insert)
    }

    /// Undoes [`gather`](Self::gather).
    pub(super) fn pick(&mut self, all: Value, index: usize, of_type: impl Display) -> Value {
        if all.of_type.starts_with('{') {
            self.value(of_type, format_args!("extractvalue {all}, {index}"))
        } else {
            all
        }
    }

    /// Returns `result`, or nothing.
    pub(super) fn finish(mut self, params: &[Value], result: Option<&Value>) -> Definition {
        let returned = result.map_or_else(|| Type::Void.to_string(), ToString::to_string);
        self.push(format_args!("ret {returned}"));
        Definition {
            result: result.map_or(returned, |result| result.of_type.clone()),
            params: ir::list(params),
            body: self.0.join("\n  "),
        }
    }
}

/// A function with no name or attributes yet.
pub(super) struct Definition {
    pub(super) result: String,
    pub(super) params: String,
    pub(super) body: String,
}
