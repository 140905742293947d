//! A scalar function, and its value form.
//!
//! LLVM leaves a call scalar if it touches memory through a pointer, and deletes it if it claims
//! not to. So the vectorizer is shown the value form instead, which takes what the function reads
//! and returns what it writes. The loads and stores are then the loop's own.
//!
//! Each result is a call of its own, since LLVM miscompiles vector calls that return a struct.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::library::libm::Function;
use crate::vfabi::{Signature, Type};

/// What a function does with a pointer argument, which its name does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointerUse {
    /// Reads one value of this type, before it writes anything, and does not use the address.
    Reads(Type),
    /// Always writes one value of this type, never reads it, and does not use the address.
    Writes(Type),
    /// At most reads memory that the module never writes and that does not change while its code
    /// runs, such as a lookup table.
    Constant,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scalar {
    pub(crate) name: String,
    pub(crate) result: Type,
    pub(crate) args: Vec<Arg>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arg {
    Value(Type),
    Input(Type),
    Output(Type),
}

impl Arg {
    /// Its type in the function itself.
    pub(crate) fn declared(self) -> Type {
        match self {
            Self::Value(value) => value,
            Self::Input(_) | Self::Output(_) => Type::Ptr,
        }
    }

    /// What it points to, if the value form does without the pointer.
    pub(crate) fn pointee(self) -> Option<Type> {
        match self {
            Self::Value(_) => None,
            Self::Input(pointee) | Self::Output(pointee) => Some(pointee),
        }
    }
}

impl Scalar {
    pub(crate) fn is_value_form(&self) -> bool {
        self.args.iter().all(|arg| arg.pointee().is_none())
    }

    /// The value form's parameters, by their positions in the function itself.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = (usize, Type)> {
        self.args
            .iter()
            .enumerate()
            .filter_map(|(position, arg)| match *arg {
                Arg::Value(input) | Arg::Input(input) => Some((position, input)),
                Arg::Output(_) => None,
            })
    }

    /// The value form's results: the function's own, which has no position, and then what it writes.
    pub(crate) fn outputs(&self) -> impl Iterator<Item = (Option<usize>, Type)> {
        let written = self
            .args
            .iter()
            .enumerate()
            .filter_map(|(position, arg)| match *arg {
                Arg::Output(output) => Some((Some(position), output)),
                _ => None,
            });
        (self.result != Type::Void)
            .then_some((None, self.result))
            .into_iter()
            .chain(written)
    }

    /// The type of the value form's result at this index.
    pub(crate) fn output(&self, index: usize) -> Type {
        self.outputs()
            .nth(index)
            .map_or(Type::Void, |(_, output)| output)
    }

    /// Its parameters, as the function itself declares them.
    pub(crate) fn params(&self) -> Vec<Type> {
        self.args.iter().map(|arg| arg.declared()).collect()
    }

    pub(crate) fn of_libm(function: Function) -> Self {
        let arg = |param| match param {
            Type::PtrTo(&written) => Arg::Output(written),
            value => Arg::Value(value),
        };
        Self {
            name: function.name(),
            result: function.result(),
            args: function.params().into_iter().map(arg).collect(),
        }
    }

    /// Pairs each pointer in `signature` with its use.
    pub(crate) fn new(
        name: &str,
        signature: &Signature<'_>,
        pointers: &[PointerUse],
    ) -> Result<Self, &'static str> {
        const ONE_EACH: &str = "a name does not say what happens to a pointer: \
            give `VectorFunction::with_pointers` one `PointerUse` for each pointer parameter";
        let opaque = |scalar: Type| {
            if scalar.is_pointer() {
                Type::Ptr
            } else {
                scalar
            }
        };
        let mut pointers = pointers.iter();
        let arg = |&param: &Type| match param.is_pointer().then(|| pointers.next()) {
            None | Some(Some(PointerUse::Constant)) => Ok(Arg::Value(opaque(param))),
            Some(Some(&PointerUse::Reads(pointee))) => Ok(Arg::Input(opaque(pointee))),
            Some(Some(&PointerUse::Writes(pointee))) => Ok(Arg::Output(opaque(pointee))),
            Some(None) => Err(ONE_EACH),
        };
        let args = signature
            .params()
            .iter()
            .map(arg)
            .collect::<Result<_, _>>()?;
        let scalar = Self {
            name: name.into(),
            result: opaque(signature.result()),
            args,
        };
        if pointers.next().is_some() {
            Err(ONE_EACH)
        } else if scalar
            .args
            .iter()
            .any(|arg| arg.pointee() == Some(Type::Void))
        {
            Err("a pointer cannot read or write `void`: give the value's type")
        } else if scalar.inputs().next().is_none() || scalar.outputs().next().is_none() {
            Err(
                "LLVM vectorizes only functions from values to values: give it an input and a result",
            )
        } else {
            Ok(scalar)
        }
    }
}

/// Its type, as LLVM prints it.
impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Signature::new(self.result, &self.params()).fmt(f)
    }
}
