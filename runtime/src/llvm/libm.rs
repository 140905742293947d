//! What a name cannot say about libm's functions: their types, and that they are pure.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::scalar::{Arg, Scalar};
use crate::vfabi::{Builder, Isa, Lanes, Param, Type};

/// Functions with no effect but `errno`, by their `double` names, with how many values they take,
/// how many they write through pointers, and whether they return one.
///
/// Left out are `lgamma`, which writes `signgam`, and those that LLVM has instructions for, such as
/// `sqrt` and `floor`.
const FAMILIES: [(&str, usize, usize, bool); 4] = [
    (
        "acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt cos cosh cospi erf erfc exp \
         exp10 exp10m1 exp2 exp2m1 expm1 log log10 log10p1 log1p log2 log2p1 logp1 sin sinh sinpi \
         tan tanh tanpi tgamma",
        1,
        0,
        true,
    ),
    (
        "atan2 atan2pi fdim fmod hypot nextafter pow remainder",
        2,
        0,
        true,
    ),
    ("modf", 1, 1, true),
    ("sincos", 1, 2, false),
];

/// Every function, in `double` and in `float`.
pub(super) fn functions() -> impl Iterator<Item = Scalar> {
    FAMILIES
        .into_iter()
        .flat_map(|(names, inputs, outputs, returns)| {
            names.split(' ').flat_map(move |name| {
                [("", Type::F64), ("f", Type::F32)].map(|(suffix, float)| Scalar {
                    name: format!("{name}{suffix}"),
                    result: if returns { float } else { Type::Void },
                    args: [
                        [Arg::Value(float)].repeat(inputs),
                        [Arg::Output(float)].repeat(outputs),
                    ]
                    .concat(),
                })
            })
        })
}

/// The function that `callee` computes: `sinf` for `llvm.sin.f32`, and otherwise `callee` itself.
pub(super) fn function_of(callee: &str) -> String {
    let intrinsic = callee
        .strip_prefix("llvm.")
        .and_then(|rest| rest.split_once('.'));
    let known = |base| {
        FAMILIES
            .iter()
            .any(|(names, ..)| names.split(' ').any(|name| name == base))
    };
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

/// Every symbol under which a library may export a variant of `function`.
pub(super) fn candidates(function: &Scalar) -> Vec<String> {
    let float = function.args[0].declared();
    let full = |bits| Lanes::Fixed(bits / 8 / float.size());
    let fixed = [Isa::Sse, Isa::Avx, Isa::Avx2, Isa::Avx512, Isa::AdvSimd];
    let mut shapes: Vec<_> = fixed
        .into_iter()
        .filter_map(|isa| Some((isa, full(isa.register_bits()?))))
        .collect();
    shapes.extend([(Isa::AdvSimd, full(64)), (Isa::Sve, Lanes::Scalable)]);

    // glibc on x86-64 takes vectors of pointers. The others take linear ones, which are faster,
    // and which win by coming later.
    let mut styles = Vec::from(
        [Param::VECTOR, Param::linear_pointer(float, 1)].map(|pointer| {
            let param = |arg: &Arg| arg.pointee().map_or(Param::VECTOR, |_| pointer);
            function.args.iter().map(param).collect::<Vec<_>>()
        }),
    );
    styles.dedup();

    let mut symbols = Vec::new();
    for params in &styles {
        for &(isa, lanes) in &shapes {
            let builder = Builder::new(isa, lanes, params).name(&function.name);
            let names = [false, true].map(|masked| builder.masked(masked).build());
            symbols.extend(names.iter().flatten().map(ToString::to_string));
        }
    }
    symbols
}
