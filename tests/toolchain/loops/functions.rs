//! The functions that random loops call.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use kernel_names::llvm::PointerUse::{Reads, Writes};
use kernel_names::llvm::{Catalog, VectorFunction};
use kernel_names::vfabi::{Signature, Type, Variant};
use kernel_names_tests::process::run;

/// A function of libm from floats to a float.
pub(crate) struct Math {
    pub(crate) name: &'static str,
    pub(crate) arity: usize,
    /// Within 0.25 of this it is smooth, so a small error in an argument stays small. `None` if it
    /// jumps, and so must be given exact arguments.
    pub(crate) smooth_at: Option<f64>,
    pub(crate) has_intrinsic: bool,
}

const fn math(
    name: &'static str,
    arity: usize,
    smooth_at: Option<f64>,
    has_intrinsic: bool,
) -> Math {
    Math {
        name,
        arity,
        smooth_at,
        has_intrinsic,
    }
}

pub(crate) const MATH: [Math; 34] = [
    math("exp2", 1, Some(0.5), true),
    math("exp10", 1, Some(0.5), true),
    math("acos", 1, Some(0.25), true),
    math("cosh", 1, Some(0.5), true),
    math("atanh", 1, Some(0.25), false),
    math("erfc", 1, Some(0.5), false),
    math("sin", 1, Some(0.5), true),
    math("cos", 1, Some(0.5), true),
    math("tan", 1, Some(0.5), true),
    math("exp", 1, Some(0.5), true),
    math("log", 1, Some(2.0), true),
    math("log2", 1, Some(2.0), true),
    math("log10", 1, Some(2.0), true),
    math("tanh", 1, Some(0.5), true),
    math("sinh", 1, Some(0.5), true),
    math("asin", 1, Some(0.25), true),
    math("atan", 1, Some(0.5), true),
    math("pow", 2, Some(1.5), true),
    math("acosh", 1, Some(2.0), false),
    math("asinh", 1, Some(0.5), false),
    math("cbrt", 1, Some(2.0), false),
    math("erf", 1, Some(0.5), false),
    math("expm1", 1, Some(0.5), false),
    math("log1p", 1, Some(0.5), false),
    math("atan2", 2, Some(1.0), false),
    math("hypot", 2, Some(1.0), false),
    math("fmod", 2, None, false),
    math("tgamma", 1, Some(2.0), false),
    // No library has these.
    math("j0", 1, Some(0.5), false),
    math("lgamma", 1, Some(3.0), false),
    math("sqrt", 1, Some(2.0), true),
    math("floor", 1, None, true),
    math("fabs", 1, Some(0.0), true),
    math("fmin", 2, Some(0.0), false),
];

/// Those that become instructions, or libm's calls as the backend pleases.
pub(crate) const INSTRUCTIONS: [&str; 4] = ["sqrt", "floor", "fabs", "fmin"];

/// The functions of `fixtures/simd.c`, by name, result and parameters, in C.
pub(crate) const OWN: [(&str, &str, &[&str]); 11] = [
    ("masked_scale", "double", &["double", "int"]),
    ("masked_widen", "double", &["float"]),
    ("masked", "double", &["double"]),
    ("unmasked", "double", &["double"]),
    ("masked_float", "float", &["float"]),
    ("narrow", "float", &["double"]),
    ("widen", "double", &["float", "int"]),
    ("ramp", "double", &["double", "long", "long"]),
    ("through", "double", &["double *", "double *"]),
    ("split", "float", &["float", "float *"]),
    ("plain", "double", &["double", "int"]),
];

/// Their variants among `symbols`, but for shapes that are too wide for LLVM.
pub(crate) fn own_variants(symbols: &[String]) -> impl Iterator<Item = VectorFunction> {
    let of_type = |c: &&str| match *c {
        "double" => Type::F64,
        "float" => Type::F32,
        "int" => Type::I32,
        "long" => Type::I64,
        _ => Type::Ptr,
    };
    symbols.iter().filter_map(move |symbol| {
        let variant = Variant::parse(symbol).unwrap();
        let (name, result, params) = OWN.iter().find(|own| own.0 == variant.scalar_name())?;
        let params: Vec<_> = params.iter().map(of_type).collect();
        let pointers = match *name {
            "through" => &[Reads(Type::F64), Writes(Type::F64)][..],
            "split" => &[Writes(Type::F32)],
            _ => &[],
        };
        VectorFunction::with_pointers(variant, &Signature::new(of_type(result), &params), pointers)
            .ok()
    })
}

/// What `nm` lists in `library` or else the built-in math, and the user's variants among the `own` symbols.
pub(crate) fn catalog(library: Option<&Path>, own: &[String]) -> Catalog {
    let mut catalog = library.map_or_else(Catalog::builtin, |library| {
        let options = ["--dynamic", "--defined-only", "--without-symbol-versions"];
        let listing = run(Command::new("nm").args(options).arg(library));
        let symbols: BTreeSet<_> = listing.split_whitespace().collect();
        let mut catalog = Catalog::new();
        catalog.add_libm(|symbol| symbols.contains(symbol));
        catalog
    });
    own_variants(own).for_each(|function| catalog.add(function).unwrap());
    catalog
}
