//! Why a function cannot be mapped, applied or bound.

use alloc::string::{String, ToString};
use core::fmt;

/// An error from mapping, applying or binding. Its message gives the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A library could not be loaded.
    Library,
    /// The target is not supported, or is not the module's.
    Target,
    /// LLVM could not call this variant correctly.
    Shape,
    /// A name already stands for something else.
    Conflict,
    /// Neither libm nor the catalog has this function, or LLVM has no such intrinsic.
    UnknownFunction,
    /// The module calls a symbol that has no address.
    MissingSymbol,
    /// A vector call is in a function that lacks its features.
    CallerFeatures,
    /// A vector call needs features that this CPU lacks.
    HostFeatures,
    /// LLVM rejected the module, or the generated IR.
    Llvm,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self {
            kind,
            message: message.to_string(),
        }
    }

    /// The cause, for a program to match on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for Error {}

#[cfg(feature = "library")]
impl From<crate::library::Error> for Error {
    fn from(error: crate::library::Error) -> Self {
        match error.kind() {
            crate::library::ErrorKind::UnknownFunction => {
                Self::new(ErrorKind::UnknownFunction, error)
            }
            _ => Self::new(ErrorKind::Library, error),
        }
    }
}
