//! LLVM's intrinsics for libm's functions.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::library::libm::{Function, Kind};
use crate::vfabi::{Type, Width};

/// The functions with variants that LLVM 22 has an intrinsic for, under the same name.
const WITH_INTRINSIC: &str =
    "acos asin atan atan2 cos cosh exp exp10 exp2 log log10 log2 modf pow sin sincos sinh tan tanh";

/// A call such as `llvm.sin.f64` or `llvm.exp.v16f32`, of a function that libraries have.
#[derive(Clone, Copy)]
pub(super) struct Intrinsic {
    pub(super) function: Function,
    /// If it takes whole vectors.
    pub(super) width: Option<Width>,
    /// Whether it takes `half`, which no library has. `function` is then the one on `float`.
    pub(super) is_half: bool,
}

impl Intrinsic {
    /// Reads any name of that form, whether or not LLVM [has](intrinsic_of) the intrinsic.
    pub(super) fn parse(name: &str) -> Option<Self> {
        let (base, of_type) = name.strip_prefix("llvm.")?.split_once('.')?;
        let (lanes, float) = match of_type.rsplit_once('f')? {
            (lanes, "64") => (lanes, Type::F64),
            (lanes, "32" | "16") => (lanes, Type::F32),
            _ => return None,
        };
        let width = match lanes.split_once('v') {
            None if lanes.is_empty() => None,
            Some((prefix @ ("" | "nx"), count)) => Some(Width {
                lanes: count.parse().ok().filter(|&lanes| lanes > 0)?,
                scalable: prefix == "nx",
            }),
            _ => return None,
        };
        let function = Function::of(base, float).filter(|found| found.kind == Kind::Mapped)?;
        let is_half = of_type.ends_with("f16");
        let has_two_results = function.params().iter().any(|param| param.is_pointer());
        (!(is_half && has_two_results)).then_some(Self {
            function,
            width,
            is_half,
        })
    }
}

pub(super) fn is_intrinsic(name: &str) -> bool {
    name.starts_with("llvm.")
}

/// The name of LLVM's intrinsic for `function`, on scalars or on whole vectors, if it has one.
pub(super) fn intrinsic_of(function: Function, width: Option<Width>) -> Option<String> {
    let base = match (function.kind, function.base) {
        (Kind::Instruction, "fmin") => "minnum",
        (Kind::Instruction, "fmax") => "maxnum",
        (Kind::Instruction, base) => base,
        (_, base) => WITH_INTRINSIC.split(' ').find(|&known| known == base)?,
    };
    Some(format!(
        "llvm.{base}.{}",
        type_suffix(function.float, width)
    ))
}

/// How an intrinsic's name spells a float or a vector of them, such as `v4f64`.
pub(super) fn type_suffix(float: Type, width: Option<Width>) -> String {
    let lanes = width.map_or_else(String::new, |width| {
        format!("{}v{}", if width.scalable { "nx" } else { "" }, width.lanes)
    });
    format!("{lanes}f{}", float.size() * 8)
}

/// `sqrt` for `llvm.sqrt.f64`, and likewise for the others that CPUs have an instruction for.
pub(super) fn instruction_named(intrinsic: &str) -> Option<Function> {
    let mut instructions = Function::all().filter(|function| function.kind == Kind::Instruction);
    instructions.find(|&function| intrinsic_of(function, None).as_deref() == Some(intrinsic))
}

/// The function that `callee` computes: `sinf` for `llvm.sin.f32`, and otherwise `callee` itself.
pub(super) fn function_of(callee: &str) -> String {
    match Intrinsic::parse(callee) {
        Some(Intrinsic {
            function,
            width: None,
            is_half: false,
        }) => function.name(),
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
