//! LLVM's intrinsics for libm's functions.

use alloc::format;
use alloc::string::String;

use crate::library::libm::{Function, Kind};
use crate::vfabi::{Type, Width};

/// The functions, other than instructions, that LLVM 22 has an intrinsic for, under the same name.
const WITH_INTRINSIC: &str = "acos asin atan atan2 cos cosh exp exp10 exp2 frexp log log10 log2 \
                              modf pow sin sincos sinh tan tanh";

/// A call such as `llvm.sin.f64` or `llvm.exp.v16f32`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intrinsic {
    pub(crate) function: Function,
    /// If it takes whole vectors.
    pub(crate) width: Option<Width>,
    /// `half` or `bfloat`, if it takes one of those. `function` is then the one on `float`.
    pub(crate) narrow: Option<&'static str>,
}

impl Intrinsic {
    /// Reads any name of that form, whether or not LLVM [has](Self::exists) the intrinsic.
    pub(crate) fn parse(name: &str) -> Option<Self> {
        let (base, of_type) = name.strip_prefix("llvm.")?.split_once('.')?;
        // The name of `frexp` also gives the type of its exponent.
        let of_type = of_type.strip_suffix(".i32").unwrap_or(of_type);
        let types = [
            ("f64", Type::F64, None),
            ("f32", Type::F32, None),
            ("bf16", Type::F32, Some("bfloat")),
            ("f16", Type::F32, Some("half")),
        ];
        let (lanes, float, narrow) = types.into_iter().find_map(|(suffix, float, narrow)| {
            Some((of_type.strip_suffix(suffix)?, float, narrow))
        })?;
        let width = match lanes.split_once('v') {
            None if lanes.is_empty() => None,
            Some((prefix @ ("" | "nx"), count)) => Some(Width {
                lanes: count.parse().ok().filter(|&lanes| lanes > 0)?,
                scalable: prefix == "nx",
            }),
            _ => return None,
        };
        let function = Function::of(base, float)?;
        let is_mapped = match function.kind {
            Kind::Mapped => true,
            Kind::SinCos => narrow.is_none(),
            Kind::Split => narrow.is_none() && (width.is_none() || base == "modf"),
            Kind::Instruction | Kind::Scalar => false,
        };
        is_mapped.then_some(Self {
            function,
            width,
            narrow,
        })
    }

    pub(crate) fn exists(self) -> bool {
        (WITH_INTRINSIC.split(' ')).any(|base| base == self.function.base)
    }
}

#[cfg(feature = "inkwell")]
pub(crate) fn is_intrinsic(name: &str) -> bool {
    name.starts_with("llvm.")
}

/// The intrinsic for a `function` that CPUs have an instruction for.
pub(crate) fn instruction_of(function: Function) -> String {
    let base = match function.base {
        "fmin" => "minnum",
        "fmax" => "maxnum",
        base => base,
    };
    format!("llvm.{base}.{}", type_suffix(function.float, None))
}

/// `sqrt` for `llvm.sqrt.f64`, and likewise for the others that CPUs have an instruction for.
pub(crate) fn instruction_named(intrinsic: &str) -> Option<Function> {
    let mut instructions = Function::all().filter(|function| function.kind == Kind::Instruction);
    instructions.find(|&function| instruction_of(function) == intrinsic)
}

/// How an intrinsic's name spells a float or a vector of them, such as `v4f64`.
pub(crate) fn type_suffix(float: Type, width: Option<Width>) -> String {
    let lanes = width.map_or_else(String::new, |width| {
        format!("{}v{}", if width.scalable { "nx" } else { "" }, width.lanes)
    });
    format!("{lanes}f{}", float.size() * 8)
}

/// The function that `callee` computes: `sinf` for `llvm.sin.f32`, and otherwise `callee` itself.
pub(crate) fn function_of(callee: &str) -> String {
    let scalar = Intrinsic::parse(callee).filter(|it| it.width.is_none() && it.narrow.is_none());
    scalar.map_or_else(|| callee.into(), |scalar| scalar.function.name())
}
