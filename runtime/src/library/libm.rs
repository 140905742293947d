//! What a name cannot say about libm's functions: their types, and that they are pure.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::vfabi::Type;

/// How a function gets into a vector loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// Libraries have variants of it.
    Mapped,
    /// It is `sin` and `cos` together.
    SinCos,
    /// It takes a float apart, which a few instructions do.
    Split,
    /// CPUs have an instruction for it.
    Instruction,
    /// None of these, so it goes lane by lane.
    Scalar,
}

/// Functions with no effect but `errno`, by their `double` names. So not `lgamma`, which writes
/// `signgam`.
///
/// A type is its result and then its parameters: `f` is the function's float type, `i` an `int`,
/// `l` a 64-bit integer and `v` void. A capital is a pointer through which one is written.
const TABLE: [(Kind, &str, &str); 13] = [
    (
        Kind::Mapped,
        "ff",
        "acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt cos cosh cospi erf erfc exp \
         exp10 exp10m1 exp2 exp2m1 expm1 log log10 log10p1 log1p log2 log2p1 logp1 rsqrt sin sinh \
         sinpi tan tanh tanpi tgamma",
    ),
    (
        Kind::Mapped,
        "fff",
        "atan2 atan2pi fdim fmod hypot nextafter pow remainder",
    ),
    (Kind::SinCos, "vfFF", "sincos"),
    (Kind::Split, "ffF", "modf"),
    (Kind::Split, "ffI", "frexp"),
    (
        Kind::Instruction,
        "ff",
        "ceil fabs floor nearbyint rint round roundeven sqrt trunc",
    ),
    (Kind::Instruction, "fff", "copysign fmax fmin"),
    (Kind::Instruction, "ffff", "fma"),
    (Kind::Scalar, "ff", "j0 j1 logb y0 y1"),
    (Kind::Scalar, "fif", "jn yn"),
    (Kind::Scalar, "ffi", "ldexp scalbn"),
    (Kind::Scalar, "if", "ilogb"),
    (Kind::Scalar, "lf", "llrint llround lrint lround"),
];

/// One of libm's functions, in `double` or in `float`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Function {
    /// Its name in `double`.
    pub(crate) base: &'static str,
    pub(crate) float: Type,
    pub(crate) kind: Kind,
    letters: &'static str,
}

impl Function {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        TABLE.into_iter().flat_map(|(kind, letters, names)| {
            names.split(' ').flat_map(move |base| {
                [Type::F64, Type::F32].map(|float| Self {
                    base,
                    float,
                    kind,
                    letters,
                })
            })
        })
    }

    /// The function that C calls `name`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|function| function.is_named(name))
    }

    pub(crate) fn is_named(self, name: &str) -> bool {
        name.strip_prefix(self.base) == Some(self.suffix())
    }

    /// The function whose name in `double` is `base`, for this type.
    pub(crate) fn of(base: &str, float: Type) -> Option<Self> {
        Self::all().find(|function| function.base == base && function.float == float)
    }

    /// Whether its name means this function even where no library has it. Many programs have an
    /// `rsqrt` of their own, and few C libraries have C23's.
    pub(crate) fn is_reserved(self) -> bool {
        self.base != "rsqrt"
    }

    pub(crate) fn can_have_variants(self) -> bool {
        self.kind == Kind::Mapped
    }

    pub(crate) fn name(self) -> String {
        format!("{}{}", self.base, self.suffix())
    }

    fn suffix(self) -> &'static str {
        if self.float == Type::F32 { "f" } else { "" }
    }

    pub(crate) fn result(self) -> Type {
        self.type_of(self.letters.as_bytes()[0])
    }

    /// A pointer is a `PtrTo` the one value that is written through it.
    pub(crate) fn params(self) -> Vec<Type> {
        let letters = self.letters.bytes().skip(1);
        letters.map(|letter| self.type_of(letter)).collect()
    }

    fn type_of(self, letter: u8) -> Type {
        match (letter, self.float) {
            (b'f', float) => float,
            (b'F', Type::F32) => Type::PtrTo(&Type::F32),
            (b'F', _) => Type::PtrTo(&Type::F64),
            (b'i', _) => Type::I32,
            (b'I', _) => Type::PtrTo(&Type::I32),
            (b'l', _) => Type::I64,
            _ => Type::Void,
        }
    }

    /// An argument that sends no library down a slow path, for lanes whose result is not wanted.
    pub(crate) fn harmless_argument(self) -> f64 {
        if self.base == "acosh" { 1.5 } else { 0.75 }
    }
}
