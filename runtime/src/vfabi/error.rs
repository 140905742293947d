//! Why a name cannot be read, written or given a type.

use core::fmt;

/// A refusal, which displays as its place, its cause and the cure.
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
    /// The ISA is none of those in [`Isa`](super::Isa).
    UnknownIsa,
    /// `M` or `N` is missing.
    Mask,
    /// The lanes are missing or out of range.
    Lanes,
    /// The lanes are scalable and the ISA is not.
    NotScalable,
    /// A parameter is not in the grammar.
    UnknownParam,
    /// XLA's `s` stands outside a bare `_LLVM_` prefix, or has an alignment.
    XlaScalar,
    /// clang 14's `s<position>` stands for `ls<position>`.
    Clang14Step,
    /// A step is malformed or out of range.
    Step,
    /// A step comes from something other than a uniform parameter.
    StepPosition,
    /// An alignment is missing, zero or, when writing, not a power of two.
    Alignment,
    /// There is no scalar name.
    MissingName,
    /// A prefix goes on with a name.
    NotAPrefix,
    /// A name contains this character.
    Character(char),
    /// The redirect is empty or unclosed, or something follows it.
    Redirect,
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
    /// A parameter's type cannot be of the kind that the name gives it.
    ParamType,
    /// The lanes depend on what a pointer points to.
    UnknownPointee,
    /// Nothing determines the lanes.
    UnknownLanes,
}

impl Error {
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
        f.write_str(match self.kind {
            ErrorKind::NotAVariant => "not a vector variant: those start with `_ZGV`",
            ErrorKind::GuardVariable => "a C++ guard variable, not a vector variant: skip it",
            ErrorKind::MachOUnderscore => "Mach-O's extra underscore: remove the first byte",
            ErrorKind::SymbolVersion => "a symbol version, such as `@@GLIBC_2.22`: cut the name at the `@`",
            ErrorKind::UnknownIsa => "unknown ISA letter: expected b, c, d, e, n, s, r or `_LLVM_`",
            ErrorKind::Mask => "expected the mask: `M` for masked or `N` for unmasked",
            ErrorKind::Lanes => "expected lanes from 1 to 4294967295, or scalable ones",
            ErrorKind::NotScalable => "only SVE and RVV have scalable lanes: give a number",
            ErrorKind::UnknownParam => "unknown parameter: expected v, u, l, R, L or U, or `_` and the name",
            ErrorKind::XlaScalar => "XLA's `s` stands only in a bare `_LLVM_` prefix, and unaligned: write `u`",
            ErrorKind::Clang14Step => "clang 14's `s<position>` omits the linear kind: write `ls<position>`, or use a later clang",
            ErrorKind::Step => "bad step: write 1 to 2147483647 or its negative, or a uniform parameter for no step",
            ErrorKind::StepPosition => "the step must come from another, uniform parameter: give its position, from 0 to 1023",
            ErrorKind::Alignment => "bad alignment: write a power of two",
            ErrorKind::MissingName => "the scalar name is missing: give one, or read a bare prefix with `Prefix::parse`",
            ErrorKind::NotAPrefix => "a name follows the prefix: read it with `Variant::parse`",
            ErrorKind::Character(letter) => {
                return write!(f, "a name cannot contain {letter:?}: write the bare symbol");
            }
            ErrorKind::Redirect => "bad redirect: end the name with `(symbol)`",
            ErrorKind::MissingRedirect => "a named `_LLVM_` variant needs its vector symbol: add a redirect, or use a hardware ISA",
            ErrorKind::NoParams => "LLVM rejects a named variant with no parameters: list them",
            ErrorKind::BufferTooSmall => "the buffer is too small for the name: give a larger one",
            ErrorKind::ParamCount { name, signature } => {
                return write!(
                    f,
                    "the name has {name} parameters and the signature {signature}: give one type for each, and none for the mask"
                );
            }
            ErrorKind::ParamType => "the type does not fit: none is void, a linear one is an integer or a pointer, and an aligned one a pointer",
            ErrorKind::UnknownPointee => "the lanes depend on what this pointer points to: give it as `Type::PtrTo`",
            ErrorKind::UnknownLanes => "neither the ISA nor a vector parameter or result determines the lanes: give a number",
        })
    }
}

impl core::error::Error for Error {}
