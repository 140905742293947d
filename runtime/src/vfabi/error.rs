//! Why a name cannot be read, written or given a type.

use core::fmt;

use super::{Isa, Lanes};

/// Why a name cannot be read, built or given a type.
///
/// It displays as the place, the cause and the cure. Match on [`kind`](Self::kind) to handle a cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Whole,
    Byte(usize),
    Param(usize),
    Lmul,
}

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text does not start with `_ZGV`.
    NotAVariant,
    /// The text is a C++ guard variable, which also starts with `_ZGV`.
    GuardVariable,
    /// The text starts with the underscore that Mach-O adds to every symbol.
    MachOUnderscore,
    /// The text ends in a symbol version, such as `@@GLIBC_2.22`.
    SymbolVersion,
    /// The ISA is none of those in [`Isa`].
    UnknownIsa,
    /// `M` or `N` is missing.
    Mask,
    /// The lanes are missing or out of range.
    Lanes,
    /// The lanes are scalable and the ISA is not.
    NotScalable,
    /// A parameter is not in the grammar.
    UnknownParam,
    /// XLA's `s` is used outside a bare `_LLVM_` prefix, or has an alignment.
    XlaScalar,
    /// A parameter is spelled `s<position>`, which clang 14 writes for `ls<position>`.
    Clang14Step,
    /// A step is malformed or out of range.
    Step,
    /// A step comes from something other than a uniform parameter.
    StepPosition,
    /// An alignment is missing, zero or, when writing, not a power of two.
    Alignment,
    /// There is no scalar name.
    MissingName,
    /// A bare prefix was expected, but a function's name follows it.
    NotAPrefix,
    /// A name contains this character.
    Character(char),
    /// The redirect is empty or unclosed, or something follows it.
    Redirect,
    /// The redirect is a vector name with other lanes than the variant.
    RedirectLanes {
        /// The variant's lanes.
        variant: Lanes,
        /// The redirect's lanes.
        redirect: Lanes,
    },
    /// The redirect is a vector name with another number of parameters than the variant.
    RedirectParamCount {
        /// How many the variant has.
        variant: usize,
        /// How many the redirect has.
        redirect: usize,
    },
    /// The redirect is a masked vector name, and the variant is unmasked.
    RedirectMask,
    /// A named `_LLVM_` variant has no redirect.
    MissingRedirect,
    /// A named `_LLVM_` variant has no parameters.
    NoParams,
    /// The buffer is shorter than the name.
    BufferTooSmall,
    /// The name and the signature have different numbers of parameters.
    ParamCount {
        /// How many the name has.
        name: usize,
        /// How many the signature has.
        signature: usize,
    },
    /// A parameter's type does not suit its kind, such as a linear `double`.
    ParamType,
    /// The lanes depend on what a pointer points to.
    UnknownPointee,
    /// Nothing determines the lanes.
    UnknownLanes,
}

impl Error {
    /// LLVM has no type for scalable lanes with an LMUL.
    pub(super) const LMUL: Self = Self {
        kind: ErrorKind::UnknownLanes,
        place: Place::Lmul,
    };

    pub(super) const fn new(kind: ErrorKind) -> Self {
        Self {
            kind,
            place: Place::Whole,
        }
    }

    pub(super) const fn at_byte(kind: ErrorKind, position: usize) -> Self {
        Self {
            kind,
            place: Place::Byte(position),
        }
    }

    pub(super) const fn at_param(kind: ErrorKind, index: usize) -> Self {
        Self {
            kind,
            place: Place::Param(index),
        }
    }

    /// The cause.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The offending byte, counting from 0. Every error from reading a name has one.
    pub const fn position(&self) -> Option<usize> {
        match self.place {
            Place::Byte(position) => Some(position),
            _ => None,
        }
    }
}

impl fmt::Display for Error {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Place::Whole => {}
            Place::Lmul => {
                return f.write_str("LLVM has no type for scalable lanes with an LMUL: write a bare `r`, or a number of lanes");
            }
            Place::Byte(position) => write!(f, "at byte {position}: ")?,
            Place::Param(index) => write!(f, "parameter {index}: ")?,
        }
        match self.kind {
            ErrorKind::UnknownIsa => {
                f.write_str("unknown ISA letter: expected ")?;
                let hardware = Isa::all().filter(|&isa| isa != Isa::Llvm);
                for (index, isa) in hardware.enumerate() {
                    write!(f, "{}{}", if index == 0 { "" } else { ", " }, isa.token())?;
                }
                write!(f, " or `{}`", Isa::Llvm.token())
            }
            ErrorKind::Character(letter) => {
                write!(f, "a name cannot contain {letter:?}: write the bare symbol")
            }
            ErrorKind::ParamCount { name, signature } => write!(
                f,
                "the name has {name} parameters and the signature {signature}: give one type for each, and none for the mask"
            ),
            ErrorKind::RedirectLanes { variant, redirect } => write!(
                f,
                "the lanes differ, {variant} in the variant and {redirect} in its redirect: make them the same"
            ),
            ErrorKind::RedirectParamCount { variant, redirect } => write!(
                f,
                "the number of parameters differs, {variant} in the variant and {redirect} in its redirect: make them the same"
            ),
            kind => f.write_str(kind.message()),
        }
    }
}

impl ErrorKind {
    /// The cause and the cure, with no values filled in, so that a `const fn` can panic with it.
    #[inline]
    pub(super) const fn message(self) -> &'static str {
        match self {
            Self::NotAVariant => "not a vector variant: those start with `_ZGV`",
            Self::GuardVariable => "a C++ guard variable, not a vector variant: skip it",
            Self::MachOUnderscore => "Mach-O's extra underscore: remove the first byte",
            Self::SymbolVersion => {
                "a symbol version, such as `@@GLIBC_2.22`: cut the name at the `@`"
            }
            Self::UnknownIsa => "unknown ISA letter",
            Self::Mask => "expected the mask: `M` for masked or `N` for unmasked",
            Self::Lanes => {
                "the lanes are missing or out of range: write a number from 1 to 4294967295"
            }
            Self::NotScalable => "only SVE and RVV have scalable lanes: give a number",
            Self::UnknownParam => {
                "unknown parameter: expected v, u, l, R, L or U, or `_` and the name"
            }
            Self::XlaScalar => {
                "XLA's `s` stands only in a bare `_LLVM_` prefix, and unaligned: write `u`"
            }
            Self::Clang14Step => {
                "clang 14's `s<position>` omits the linear kind: write `ls<position>`, or use a later clang"
            }
            Self::Step => {
                "bad step: write 1 to 2147483647 or its negative, or a uniform parameter for no step"
            }
            Self::StepPosition => {
                "the step must come from another, uniform parameter: give its position, from 0 to 1023"
            }
            Self::Alignment => "bad alignment: write a power of two",
            Self::MissingName => {
                "the scalar name is missing: give one, or read a bare prefix with `Prefix::parse`"
            }
            Self::NotAPrefix => "a name follows the prefix: read it with `Variant::parse`",
            Self::Character(_) => {
                "a name cannot contain a space, comma, bracket or control character: write the bare symbol"
            }
            Self::Redirect => "bad redirect: end the name with `(symbol)`",
            Self::RedirectLanes { .. } => {
                "the variant and its redirect have different lanes: make them the same"
            }
            Self::RedirectParamCount { .. } | Self::ParamCount { .. } => {
                "the number of parameters differs: make them the same"
            }
            Self::RedirectMask => {
                "the variant is unmasked, but its redirect takes a mask: make the variant masked, or redirect to an unmasked function"
            }
            Self::MissingRedirect => {
                "a named `_LLVM_` variant needs its vector symbol: add a redirect, or use a hardware ISA"
            }
            Self::NoParams => "LLVM rejects a named variant with no parameters: list them",
            Self::BufferTooSmall => "the buffer is too small for the name: give a larger one",
            Self::ParamType => {
                "the type does not fit: no parameter can be void, a linear parameter must be an integer or a pointer, and an aligned parameter must be a pointer"
            }
            Self::UnknownPointee => {
                "the lanes depend on what this pointer points to: give it as `Type::PtrTo`"
            }
            Self::UnknownLanes => {
                "neither the ISA nor a vector parameter or result determines the lanes: give a number"
            }
        }
    }
}

impl core::error::Error for Error {}
