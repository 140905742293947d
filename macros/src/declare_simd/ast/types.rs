//! The types that a function may take. A name holds the lanes, and the lanes depend on the sizes, so
//! the macro has to know a type by its spelling.

use syn::{Ident, PointerMutability, Type};

use crate::errors::Errors;

/// A float or an integer, on a 64-bit Unix.
#[derive(PartialEq)]
pub(crate) struct Number {
    rust: &'static str,
    pub(crate) c: &'static str,
    pub(crate) bytes: usize,
    pub(crate) class: Class,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Class {
    Float,
    Signed,
    Unsigned,
}

const fn number(rust: &'static str, c: &'static str, bytes: usize, class: Class) -> Number {
    Number {
        rust,
        c,
        bytes,
        class,
    }
}

pub(crate) const INT: Number = number("c_int", "int", 4, Class::Signed);

const NUMBERS: [Number; 25] = [
    number("f32", "float", 4, Class::Float),
    number("f64", "double", 8, Class::Float),
    number("i8", "int8_t", 1, Class::Signed),
    number("i16", "int16_t", 2, Class::Signed),
    number("i32", "int32_t", 4, Class::Signed),
    number("i64", "int64_t", 8, Class::Signed),
    number("isize", "intptr_t", 8, Class::Signed),
    number("u8", "uint8_t", 1, Class::Unsigned),
    number("u16", "uint16_t", 2, Class::Unsigned),
    number("u32", "uint32_t", 4, Class::Unsigned),
    number("u64", "uint64_t", 8, Class::Unsigned),
    number("usize", "uintptr_t", 8, Class::Unsigned),
    number("c_float", "float", 4, Class::Float),
    number("c_double", "double", 8, Class::Float),
    // Its sign depends on the target. As unsigned, it takes no negative step.
    number("c_char", "char", 1, Class::Unsigned),
    number("c_schar", "signed char", 1, Class::Signed),
    number("c_short", "short", 2, Class::Signed),
    INT,
    number("c_long", "long", 8, Class::Signed),
    number("c_longlong", "long long", 8, Class::Signed),
    number("c_uchar", "unsigned char", 1, Class::Unsigned),
    number("c_ushort", "unsigned short", 2, Class::Unsigned),
    number("c_uint", "unsigned", 4, Class::Unsigned),
    number("c_ulong", "unsigned long", 8, Class::Unsigned),
    number("c_ulonglong", "unsigned long long", 8, Class::Unsigned),
];

/// A type, as it is written and as it is understood.
pub(crate) struct Value {
    pub(crate) written: Type,
    pub(crate) shape: Shape,
}

pub(crate) enum Shape {
    Number(&'static Number),
    Pointer {
        is_const: bool,
        to: Box<Value>,
    },
    /// `c_void`, which only a pointer may lead to.
    Void,
    /// Any other type, which only a pointer may lead to.
    Unknown,
}

impl Value {
    fn new(written: &Type) -> Self {
        let written = bare(written);
        let shape = match (written, last_name(written)) {
            (Type::Ptr(pointer), _) => Shape::Pointer {
                is_const: matches!(pointer.mutability, PointerMutability::Const(_)),
                to: Box::new(Self::new(&pointer.elem)),
            },
            (_, Some(name)) if name == "c_void" => Shape::Void,
            (_, name) => name.and_then(named).map_or(Shape::Unknown, Shape::Number),
        };
        let written = written.clone();
        Self { written, shape }
    }

    /// Reads the type of a parameter, which is a number or a pointer.
    pub(crate) fn read(written: &Type, errors: &mut Errors) -> Option<Self> {
        let value = Self::new(written);
        let problem = match (&value.shape, &value.written) {
            (Shape::Pointer { to, .. }, _) if to.is_unsized() => {
                "C has no such pointer: point to the first element, and pass the length beside it"
            }
            (Shape::Number(_) | Shape::Pointer { .. }, _) => return Some(value),
            (_, Type::Reference(_)) => {
                "a reference is not supported: write a raw pointer, and list it in `uniform(..)` or `linear(..)`"
            }
            (_, Type::Array(_)) => {
                "an array is not a lane's type: write its element's, or give the function `<const N: usize>` and write `[T; N]`"
            }
            (_, Type::Path(path)) if path.path.is_ident("bool") => {
                "`bool` is not supported: write `u8`, and test it with `!= 0`"
            }
            _ => {
                "this type is not supported: write a float or an integer of up to 64 bits by its own name, such as `f32`, `i64` or `c_int`, and not by an alias"
            }
        };
        errors.report(written, problem);
        None
    }

    pub(crate) fn number(&self) -> Option<&'static Number> {
        match self.shape {
            Shape::Number(number) => Some(number),
            _ => None,
        }
    }

    pub(crate) fn pointee(&self) -> Option<&Self> {
        match &self.shape {
            Shape::Pointer { to, .. } => Some(to),
            _ => None,
        }
    }

    /// The size of a number or a pointer.
    pub(crate) fn bytes(&self) -> Option<usize> {
        match self.shape {
            Shape::Number(number) => Some(number.bytes),
            Shape::Pointer { .. } => Some(8),
            Shape::Void | Shape::Unknown => None,
        }
    }

    /// What a step of 1 is in a name: a pointer's step there is in bytes.
    pub(crate) fn step_unit(&self) -> Option<i64> {
        match self.pointee() {
            Some(to) if !matches!(to.shape, Shape::Void) => Some(to.bytes()? as i64),
            _ => Some(1),
        }
    }

    fn is_unsized(&self) -> bool {
        matches!(self.written, Type::Slice(_) | Type::TraitObject(_))
            || last_name(&self.written).is_some_and(|name| name == "str")
    }
}

/// Whether a type of this name would hide a number's.
pub(crate) fn is_number(name: &Ident) -> bool {
    named(name).is_some()
}

/// The type without brackets, or the invisible ones around a `macro_rules!` fragment.
pub(crate) fn bare(written: &Type) -> &Type {
    match written {
        Type::Group(group) => bare(&group.elem),
        Type::Paren(paren) => bare(&paren.elem),
        other => other,
    }
}

fn named(name: &Ident) -> Option<&'static Number> {
    NUMBERS.iter().find(|number| name == number.rust)
}

fn last_name(written: &Type) -> Option<&Ident> {
    match written {
        Type::Path(path) if path.qself.is_none() => Some(&path.path.segments.last()?.ident),
        _ => None,
    }
}
