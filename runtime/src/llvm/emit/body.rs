//! Writes the instructions of a helper.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::{exact, ir, math};
use crate::library::libm::Function;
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

    #[cfg(feature = "inkwell")]
    pub(super) fn binary(&mut self, operation: &str, left: &Value, right: &Value) -> Value {
        self.value(
            &left.of_type,
            format_args!("{operation} {left}, {}", right.name),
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

    /// One value as itself, and several as a struct.
    pub(super) fn gather(&mut self, values: &[Value]) -> Value {
        if let [only] = values {
            return only.clone();
        }
        let all = ir::gathered(&Vec::from_iter(values.iter().map(|it| &it.of_type)));
        let insert = |so_far, (index, value)| {
            self.value(&all, format_args!("insertvalue {so_far}, {value}, {index}"))
        };
        values
            .iter()
            .enumerate()
            .fold(Value::new(&all, "poison"), insert)
    }

    /// Returns `result`, or nothing.
    pub(super) fn finish(mut self, params: &[Value], result: Option<&Value>) -> Definition {
        let returned = result.map_or_else(|| Type::Void.to_string(), ToString::to_string);
        self.push(format_args!("ret {returned}"));
        Definition {
            result: result.map_or(returned, |result| result.of_type.clone()),
            params: ir::list(params),
            instructions: Instructions::Text(self.0.join("\n  ")),
        }
    }
}

/// A function with no name or attributes yet.
#[derive(Hash)]
pub(super) struct Definition {
    pub(super) result: String,
    pub(super) params: String,
    pub(super) instructions: Instructions,
}

impl Definition {
    pub(super) fn head(&self, name: &str) -> String {
        format!("{} {}({})", self.result, ir::global(name), self.params)
    }
}

/// Displays as a function's body.
#[derive(Clone, Debug, Hash)]
pub(super) enum Instructions {
    Text(String),
    /// These are many, so they are written only for the widths that come to be called.
    Builtin(Function, Option<Width>),
}

impl Display for Instructions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (function, width) = match *self {
            Self::Text(ref text) => return f.write_str(text),
            Self::Builtin(function, width) => (function, width),
        };
        f.write_str("start:")?;
        // An inactive lane may be poison, and a branch on "any lane" must not depend on poison.
        for (at, param) in function.params().into_iter().enumerate() {
            let param = Value::param(ir::value(param, width), at);
            write!(f, "\n  %p{at} = freeze {param}")?;
        }
        match function.base {
            "fmod" => f.write_str(&exact::fmod(function.float, width)),
            _ => {
                let blocks = math::blocks(&function.name(), width).ok_or(fmt::Error)?;
                write!(f, "\n  br label %entry\n{blocks}")
            }
        }
    }
}
