//! How each library names its variants, and so which of libm's functions a set of symbols has.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::libm::{Function, Kind};
use super::limits::{self, Limit};
use crate::vfabi::{Builder, Isa, Lanes, Param, Type};

/// Which of SLEEF's versions of a function to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(not(feature = "library"), allow(unreachable_pub))]
pub enum Accuracy {
    /// Its most accurate: `u10`, within 1 ulp, for most functions.
    High,
    /// `u35`, within 3.5 ulp, or its most accurate where it has no `u35`.
    Fast,
}

/// Whose library it is, as far as its symbols tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Maker {
    Glibc,
    /// Its Advanced SIMD variants use the ordinary calling convention.
    Sleef,
    /// Perhaps some of SLEEF's symbols, so it is given SLEEF's limits.
    Unknown,
}

/// Symbols that only one maker has.
const MARKS: [(&str, Maker); 6] = [
    ("_ZGVbN2v_sin_u35", Maker::Sleef),
    ("_ZGVnN2v_sin_u35", Maker::Sleef),
    ("Sleef_sind2_u35sse2", Maker::Sleef),
    ("Sleef_sind2_u35advsimd", Maker::Sleef),
    ("_ZGVbN2vvv_sincos", Maker::Glibc),
    ("_ZGVnN2v_sinf", Maker::Glibc),
];

/// A variant that a library has.
#[derive(Clone, Debug)]
pub(crate) struct Export {
    pub(crate) function: Function,
    /// The variant's name, with a redirect if the symbol is another.
    pub(crate) name: String,
    pub(crate) symbol: String,
    pub(crate) maker: Maker,
    /// A lane that passes any of these must be computed again by the scalar function.
    pub(crate) limits: &'static [Limit],
    pub(crate) neighbours: Neighbours,
    /// For a variant of another function that gives one of this one's results, as `sin` does for
    /// `sincos`: that function, and which result.
    pub(crate) part: Option<(Function, usize)>,
}

/// Whether the other lanes can change the last bit of a lane's result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Neighbours {
    Ignored,
    /// Once an argument's magnitude is over this, every lane takes another algorithm.
    MatterAbove(f64),
    /// They are ignored by this slower twin of such a variant. Prefer it where one input must give
    /// one result.
    IgnoredByTwin,
}

/// The variants of libm's functions among the symbols for which `has_symbol` is true.
pub(crate) fn find(accuracy: Accuracy, has_symbol: &mut dyn FnMut(&str) -> bool) -> Vec<Export> {
    let mark = MARKS.iter().find(|(symbol, _)| has_symbol(symbol));
    let maker = mark.map_or(Maker::Unknown, |&(_, maker)| maker);
    let sleef_versions: &[&str] = match accuracy {
        Accuracy::High => &["u10", "u05", "u15", ""],
        Accuracy::Fast => &["u35", "u10", "u05", "u15", ""],
    };
    let mut exports = Vec::new();
    for function in Function::all().filter(|function| function.kind == Kind::Mapped) {
        // The first scheme that has any variant of the function gives them all.
        let sleefs = sleef_versions.iter().filter(|_| maker != Maker::Glibc);
        let sleefs = sleefs.map(|version| sleef_names(function, version));
        let mut schemes = core::iter::once(abi_names(function, maker)).chain(sleefs);
        let present = schemes.find_map(|mut candidates| {
            candidates.retain(|export| has_symbol(&export.symbol));
            (!candidates.is_empty()).then_some(candidates)
        });
        exports.extend(present.into_iter().flatten());
    }
    let parts: Vec<_> = [Type::F64, Type::F32]
        .map(|float| sincos_parts(&exports, float))
        .concat();
    exports.extend(parts);
    exports
}

impl Export {
    fn new(function: Function, maker: Maker, name: String, symbol: String) -> Self {
        let is_exact = maker == Maker::Glibc;
        let threshold = limits::shared_path_above(function).filter(|_| !is_exact);
        Self {
            function,
            name,
            symbol,
            maker,
            limits: if is_exact {
                &[]
            } else {
                limits::of_sleef(function)
            },
            neighbours: threshold.map_or(Neighbours::Ignored, Neighbours::MatterAbove),
            part: None,
        }
    }
}

/// `Sleef_sincos` returns a struct, which the ABI has no name for, so `sin` and `cos` stand in.
fn sincos_parts(exports: &[Export], float: Type) -> Vec<Export> {
    let part = |export: &Export| {
        let result = ["sin", "cos"]
            .iter()
            .position(|&base| base == export.function.base)?;
        let is_wanted = export.function.float == float && export.name != export.symbol;
        is_wanted.then_some(Export {
            function: Function::of("sincos", float)?,
            part: Some((export.function, result)),
            ..export.clone()
        })
    };
    let has_own = |export: &Export| Some(export.function) == Function::of("sincos", float);
    if exports.iter().any(has_own) {
        return Vec::new();
    }
    exports.iter().filter_map(part).collect()
}

/// The lanes of `function` in this many bits, or for 0 in a scalable register.
fn lanes(function: Function, bits: u32) -> Lanes {
    match bits / 8 / function.float.size() {
        0 => Lanes::Scalable,
        lanes => Lanes::Fixed(lanes),
    }
}

/// As `_ZGVdN4v_sin`.
fn abi_names(function: Function, maker: Maker) -> Vec<Export> {
    use Isa::*;
    let whole = [Sse, Avx, Avx2, Avx512, AdvSimd, Sve];
    let whole = whole.map(|isa| (isa, isa.register_bits().unwrap_or(0)));
    // glibc on x86-64 takes vectors of pointers. The others take linear ones, which are faster,
    // and which win by coming later.
    let pointers = [Param::VECTOR, Param::linear_pointer(function.float, 1)];
    let mut styles = Vec::from(pointers.map(|pointer| {
        let param = |param: Type| {
            if param.is_pointer() {
                pointer
            } else {
                Param::VECTOR
            }
        };
        function.params().into_iter().map(param).collect::<Vec<_>>()
    }));
    styles.dedup();

    let (scalar, mut names) = (function.name(), Vec::new());
    for params in &styles {
        for (isa, bits) in whole.into_iter().chain([(AdvSimd, 64)]) {
            let builder = Builder::new(isa, lanes(function, bits), params).name(&scalar);
            let built = [false, true].map(|masked| builder.masked(masked).build());
            names.extend(built.iter().flatten().map(ToString::to_string));
        }
    }
    let export = |name: String| Export::new(function, maker, name.clone(), name);
    names.into_iter().map(export).collect()
}

/// As `Sleef_sind4_u10avx2`. None has a mask.
fn sleef_names(function: Function, version: &str) -> Vec<Export> {
    // Each build, the prefix of its deterministic twins, its ISA and its register bits.
    const BUILDS: [(&str, &str, Isa, u32); 7] = [
        ("sse2", "cinz_", Isa::Sse, 128),
        ("avx", "cinz_", Isa::Avx, 256),
        ("avx2128", "finz_", Isa::Avx2, 128),
        ("avx2", "finz_", Isa::Avx2, 256),
        ("avx512f", "finz_", Isa::Avx512, 512),
        ("advsimd", "finz_", Isa::AdvSimd, 128),
        ("sve", "finz_", Isa::Sve, 0),
    ];
    let (scalar, params) = (function.name(), function.params());
    if params.iter().any(|param| param.is_pointer()) {
        return Vec::new();
    }
    let params = [Param::VECTOR].repeat(params.len());
    let letter = if function.float == Type::F32 {
        'f'
    } else {
        'd'
    };
    let mut exports = Vec::new();
    for (build, twin, isa, bits) in BUILDS {
        let lanes = lanes(function, bits);
        let count = match lanes {
            Lanes::Fixed(count) => count.to_string(),
            Lanes::Scalable => "x".into(),
        };
        let export = |prefix| {
            let symbol = format!(
                "Sleef_{prefix}{}{letter}{count}_{version}{build}",
                function.base
            );
            let builder = Builder::new(isa, lanes, &params).name(&scalar);
            let name = builder.redirect(&symbol).build().ok()?.to_string();
            Some(Export::new(function, Maker::Sleef, name, symbol))
        };
        exports.extend(export(""));
        if limits::shared_path_above(function).is_some() {
            exports.extend(export(twin).map(|twin| Export {
                neighbours: Neighbours::IgnoredByTwin,
                ..twin
            }));
        }
    }
    exports
}
