//! Which variants LLVM's vectorizer can be made to call correctly.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::scalar::{Arg, Scalar};
use crate::vfabi::passing::Passing;
use crate::vfabi::{self, Isa, Param, ParamKind, Signature, Step, Type, Variant, Width};

/// LLVM passes a wider mask differently with and without AVX-512BW.
pub(super) const MOST_MASKED_LANES: u32 = 32;

/// How `variant` is called, or why it cannot be called correctly.
pub(super) fn check(
    variant: &Variant<'_>,
    signature: &Signature<'_>,
    scalar: &Scalar,
) -> Result<Passing, String> {
    let vector = variant.llvm_type(signature);
    let width = vector.map_err(|error| error.to_string())?.width;
    check_lanes(
        variant.hardware().map_or(Isa::Llvm, |named| named.isa()),
        width,
    )?;
    for (param, &arg) in variant.params().zip(&scalar.args) {
        check_param(param, arg, width)?;
        // A helper passes every argument as a scalar when it calls a function with pointers.
        let as_scalar = param.kind() != ParamKind::Vector || !scalar.is_value_form();
        if as_scalar && matches!(arg, Arg::Value(Type::I8 | Type::I16)) {
            return Err(
                "a type does not say whether a small integer is sign-extended: pass an `i32`"
                    .into(),
            );
        }
    }
    let passing = Passing::new(variant, signature)?;
    let problem = if width.scalable && widest_datum(variant, signature, scalar)? * width.lanes != 16
    {
        "Arm and LLVM disagree on the lanes when a scalar parameter is the widest: narrow it, or make it a vector"
    } else if variant.is_masked() && width.lanes > MOST_MASKED_LANES {
        "LLVM cannot pass a mask of over 32 lanes reliably: use fewer"
    } else if widest_bits(&passing, scalar) > 512 {
        "a vector is wider than any register: use fewer lanes"
    } else {
        return Ok(passing);
    };
    Err(problem.into())
}

/// The widest vector that crosses a call which the vectorizer makes.
pub(super) fn widest_bits(passing: &Passing, scalar: &Scalar) -> u32 {
    let crossing = passing.args.iter().zip(&scalar.args).map(|(pieces, arg)| {
        let pointee = arg
            .pointee()
            .map(|pointee| pointee.size() * 8 * passing.width.lanes);
        // A shim makes a vector of pointers itself, and splits it if the ISA does.
        let is_direct = passing.isa == Isa::Llvm || pointee.is_none();
        pointee.max(is_direct.then(|| pieces.whole.vector_bits()))
    });
    crossing
        .flatten()
        .fold(passing.result.vector_bits(), u32::max)
}

/// Arm's widest data size, in bytes.
fn widest_datum(
    variant: &Variant<'_>,
    signature: &Signature<'_>,
    scalar: &Scalar,
) -> Result<u32, String> {
    let seen = scalar.args.iter().zip(signature.params());
    let seen: Vec<Type> = seen
        .map(|(arg, &declared)| arg.pointee().unwrap_or(declared))
        .collect();
    let sizes = vfabi::data_sizes(Signature::new(scalar.result, &seen), variant.params());
    Ok(sizes
        .map_err(|error| error.to_string())?
        .unwrap_or_default()
        .1)
}

fn check_lanes(isa: Isa, width: Width) -> Result<(), &'static str> {
    match (isa, width.scalable) {
        (Isa::Rvv, _) => Err("RISC-V's calling convention is not supported: use x86-64 or AArch64"),
        (Isa::Sve, false) => {
            Err("an SVE variant with fixed lanes suits one register width only: use scalable lanes")
        }
        _ if width.lanes.is_power_of_two() && (2..=64).contains(&width.lanes) => Ok(()),
        _ => Err("LLVM vectorizes by powers of two from 2 to 64: use such lanes"),
    }
}

fn check_param(param: Param<'_>, arg: Arg, width: Width) -> Result<(), String> {
    let problem = match (param.kind(), param.step(), arg.pointee()) {
        _ if param.alignment().is_some() => {
            "promises an alignment, which LLVM does not check: remove it"
        }
        (ParamKind::Vector, _, Some(_)) if width.scalable => {
            "is a scalable vector of pointers: use a linear pointer"
        }
        (ParamKind::Vector, ..) | (ParamKind::Uniform, _, None) => return Ok(()),
        (ParamKind::Uniform, _, Some(_)) => {
            "is one pointer for all lanes: make it linear, or `PointerUse::Constant`"
        }
        (ParamKind::Linear, Some(Step::Constant(step)), Some(pointee))
            if step != i64::from(pointee.size()) =>
        {
            return Err(format!(
                "`{param}` does not step over one {pointee}, and a pointer's step is in bytes: write `{}`",
                Param::linear_pointer(pointee, 1)
            ));
        }
        (ParamKind::Linear, Some(step), _) if step.is_writable_constant() => return Ok(()),
        _ => {
            "is a kind that LLVM's vectorizer never calls: use `v`, `u`, or `l` with a constant step of 1 to 2147483647"
        }
    };
    Err(format!("`{param}` {problem}"))
}
