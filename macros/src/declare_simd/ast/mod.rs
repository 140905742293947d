//! The macro's input as data: the clauses, the types and the other attributes, and the [`Function`]
//! that `valid` makes of them.

pub(super) mod attributes;
pub(super) mod clauses;
pub(super) mod types;

use proc_macro2::TokenStream;
use syn::{Ident, Visibility};

use crate::isa::Isa;
use attributes::Attributes;
use clauses::Operator;
use types::{Number, Value};

/// A function whose signature and clauses have been checked.
pub(super) struct Function {
    pub(super) name: Ident,
    pub(super) visibility: Visibility,
    pub(super) attributes: Attributes,
    pub(super) form: Form,
    pub(super) is_unsafe: bool,
    /// Whether the body visibly calls a method such as `x.exp()`, which no ISA can vectorize.
    pub(super) calls_libm: bool,
    pub(super) params: Vec<Param>,
    pub(super) result: Option<Value>,
    pub(super) simdlen: Option<usize>,
    /// `Some(true)` for `inbranch`, and `Some(false)` for `notinbranch`.
    pub(super) in_branch: Option<bool>,
    pub(super) isas: Vec<&'static Isa>,
    pub(super) reductions: Vec<&'static Operator>,
    /// The path of the runtime crate.
    pub(super) runtime: TokenStream,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A body for one lane.
    Scalar,
    /// A body for `N` lanes.
    Array,
    /// No body: a library has the variants.
    Import,
}

pub(super) struct Param {
    /// Differs from every other parameter's.
    pub(super) name: String,
    /// The type of one lane.
    pub(super) value: Value,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Vector,
    Uniform,
    Linear(Step),
}

/// A pointer's step counts elements here, as in the clause.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Constant(i64),
    /// The value of the uniform parameter at this position.
    Param(usize),
}

impl Function {
    pub(super) fn vectors(&self) -> impl Iterator<Item = &Param> {
        (self.params.iter()).filter(|param| param.kind == Kind::Vector)
    }

    pub(super) fn has_linear(&self) -> bool {
        (self.params.iter()).any(|param| matches!(param.kind, Kind::Linear(_)))
    }

    /// Whether spare lanes may repeat a position. They may not if the signature suggests an effect
    /// other than the result, which would be repeated too. Nor can a linear parameter stand still.
    pub(super) fn may_be_padded(&self) -> bool {
        let has_pointer = self.params.iter().any(|it| it.value.pointee().is_some());
        // Every import is `unsafe` unless it says otherwise, so there the word tells nothing.
        let is_unsafe = self.is_unsafe && self.form != Form::Import;
        self.result.is_some() && !has_pointer && !self.has_linear() && !is_unsafe
    }

    /// The types that fill vectors: the result's, and then the vector parameters'.
    pub(super) fn lane_types(&self) -> impl Iterator<Item = &'static Number> {
        let values = (self.result.iter()).chain(self.vectors().map(|param| &param.value));
        values.filter_map(Value::number)
    }
}

/// `wanted`, with as many underscores after it as make it differ from every name in `params`.
pub(super) fn unused_name(wanted: &str, params: &[Param]) -> String {
    let mut name = wanted.to_owned();
    while params.iter().any(|param| param.name == name) {
        name.push('_');
    }
    name
}
