//! What a name cannot say about libm's functions: their types, and that they are pure.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::scalar::{Arg, Scalar};
use crate::library::libm::{Function, Kind};
use crate::vfabi::Type;

/// Every function that libraries have variants of, in `double` and in `float`.
pub(super) fn functions() -> impl Iterator<Item = Scalar> {
    let mapped = Function::all().filter(|function| function.kind == Kind::Mapped);
    let arg = |param| match param {
        Type::PtrTo(&written) => Arg::Output(written),
        value => Arg::Value(value),
    };
    mapped.map(move |function| Scalar {
        name: function.name(),
        result: function.result(),
        args: function.params().into_iter().map(arg).collect(),
    })
}

/// The function that `callee` computes: `sinf` for `llvm.sin.f32`, and otherwise `callee` itself.
pub(super) fn function_of(callee: &str) -> String {
    let intrinsic = callee
        .strip_prefix("llvm.")
        .and_then(|rest| rest.split_once('.'));
    let known =
        |base| Function::of(base, Type::F64).is_some_and(|function| function.kind == Kind::Mapped);
    match intrinsic {
        Some((base, "f64")) if known(base) => base.into(),
        Some((base, "f32")) if known(base) => format!("{base}f"),
        _ => callee.into(),
    }
}

/// The functions that LLVM must not recognize, so that a call of `function` keeps its variants.
///
/// It rewrites `sin(-x)`, `log` of a positive value and the like into new calls, which have none.
/// `pow` stays known, since `pow(x, 2)` should become a product, but may not become these.
pub(super) fn builtins_to_hide(function: &str) -> Vec<&str> {
    match function {
        "pow" => Vec::from(["exp", "exp2", "exp10", "ldexp"]),
        "powf" => Vec::from(["expf", "exp2f", "exp10f", "ldexpf"]),
        _ => Vec::from([function]),
    }
}
