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
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident $(($field:ty))? $({ $($fields:tt)* })? => $message:literal,)*) => {
        /// The cause of an [`Error`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum ErrorKind { $($(#[$doc])* $kind $(($field))? $({ $($fields)* })?),* }

        impl ErrorKind {
            /// The cause and the cure, with no values filled in, so that a `const fn` can panic with it.
            #[inline]
            pub(super) const fn message(self) -> &'static str {
                match self { $(Self::$kind { .. } => $message),* }
            }
        }
    };
}

kinds! {
    /// The text does not start with `_ZGV`.
    NotAVariant => "not a vector variant: those start with `_ZGV`",
    /// The text is a C++ guard variable, which also starts with `_ZGV`.
    GuardVariable => "a C++ guard variable, not a vector variant: skip it",
    /// The text starts with the underscore that Mach-O adds to every symbol.
    MachOUnderscore => "Mach-O's extra underscore: remove the first byte",
    /// The text ends in a symbol version, such as `@@GLIBC_2.22`.
    SymbolVersion => "a symbol version, such as `@@GLIBC_2.22`: cut the name at the `@`",
    /// The ISA is none of those in [`Isa`].
    UnknownIsa => "unknown ISA letter",
    /// `M` or `N` is missing.
    Mask => "expected the mask: `M` for masked or `N` for unmasked",
    /// The lanes are missing or out of range.
    Lanes => "the lanes are missing or out of range: write a number from 1 to 4294967295",
    /// The lanes are scalable and the ISA is not.
    NotScalable => "only SVE and RVV have scalable lanes: give a number",
    /// A parameter is not in the grammar.
    UnknownParam => "unknown parameter: expected v, u, l, R, L or U, or `_` and the name",
    /// XLA's `s` is used outside a bare `_LLVM_` prefix, or has an alignment.
    XlaScalar => "XLA's `s` stands only in a bare `_LLVM_` prefix, and unaligned: write `u`",
    /// A parameter is spelled `s<position>`, which clang 14 writes for `ls<position>`.
    Clang14Step => "clang 14's `s<position>` omits the linear kind: write `ls<position>`, or use a later clang",
    /// A step is malformed or out of range.
    Step => "bad step: write 1 to 2147483647 or its negative, or a uniform parameter for no step",
    /// A step comes from something other than a uniform parameter.
    StepPosition => "the step must come from another, uniform parameter: give its position, from 0 to 1023",
    /// An alignment is missing, zero or, when writing, not a power of two.
    Alignment => "bad alignment: write a power of two",
    /// There is no scalar name.
    MissingName => "the scalar name is missing: give one, or read a bare prefix with `Prefix::parse`",
    /// A bare prefix was expected, but a function's name follows it.
    NotAPrefix => "a name follows the prefix: read it with `Variant::parse`",
    /// A name contains this character.
    Character(char) => "a name cannot contain a space, comma, bracket or control character: write the bare symbol",
    /// The redirect is empty or unclosed, or something follows it.
    Redirect => "bad redirect: end the name with `(symbol)`",
    /// The redirect is a vector name with other lanes than the variant.
    RedirectLanes {
        /// The variant's lanes.
        variant: Lanes,
        /// The redirect's lanes.
        redirect: Lanes,
    } => "the variant and its redirect have different lanes: make them the same",
    /// The redirect is a vector name with another number of parameters than the variant.
    RedirectParamCount {
        /// How many the variant has.
        variant: usize,
        /// How many the redirect has.
        redirect: usize,
    } => "the number of parameters differs: make them the same",
    /// The redirect is a masked vector name, and the variant is unmasked.
    RedirectMask => "the variant is unmasked, but its redirect takes a mask: make the variant masked, or redirect to an unmasked function",
    /// A named `_LLVM_` variant has no redirect.
    MissingRedirect => "a named `_LLVM_` variant needs its vector symbol: add a redirect, or use a hardware ISA",
    /// A named `_LLVM_` variant has no parameters.
    NoParams => "LLVM rejects a named variant with no parameters: list them",
    /// The buffer is shorter than the name.
    BufferTooSmall => "the buffer is too small for the name: give a larger one",
    /// The name and the signature have different numbers of parameters.
    ParamCount {
        /// How many the name has.
        name: usize,
        /// How many the signature has.
        signature: usize,
    } => "the number of parameters differs: make them the same",
    /// A parameter's type does not suit its kind, such as a linear `double`.
    ParamType => "the type does not fit: no parameter can be void, a linear parameter must be an integer or a pointer, and an aligned parameter must be a pointer",
    /// The lanes depend on what a pointer points to.
    UnknownPointee => "the lanes depend on what this pointer points to: give it as `Type::PtrTo`",
    /// Nothing determines the lanes.
    UnknownLanes => "neither the ISA nor a vector parameter or result determines the lanes: give a number",
    /// LLVM has no type for scalable lanes with an LMUL.
    Lmul => "LLVM has no type for scalable lanes with an LMUL: write a bare `r`, or a number of lanes",
}

impl Error {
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

impl core::error::Error for Error {}
