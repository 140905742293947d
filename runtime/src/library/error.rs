//! Why a library, or one of its functions, cannot be had.

use core::fmt;
use std::string::String;

/// A refusal, which displays as what was refused, the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The library could not be loaded.
    Load,
    /// The name is not that of a function which the library could have.
    UnknownFunction,
    /// The function has another float type, or other parameters, than were asked for.
    WrongType,
    /// There is no variant that is right and can be used as asked.
    NoVariant,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message }
    }

    /// The cause.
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
