//! Why a library, or one of its functions, cannot be used.

use core::fmt;
use std::string::String;

/// An error from loading a library or choosing a function. Its message gives the cause and the cure.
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
    /// The name is not one of the libm functions that vector libraries are used for.
    UnknownFunction,
    /// The function has another float type, or other parameters, than were asked for.
    WrongType,
    /// The library has no variant that can be used as asked and gives right results.
    NoVariant,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message }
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
