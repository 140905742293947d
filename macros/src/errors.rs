//! Collects mistakes, so that one compilation reports them all.
//!
//! A macro makes one `Errors`, lends it to each of its rules, and calls `finish`. Only a mistake
//! that leaves the rest of the input unreadable is returned at once, as an `Err`.

use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Error, Result};

#[derive(Default)]
pub(crate) struct Errors(Option<Error>);

impl Errors {
    /// Underlines all of `at`.
    pub(crate) fn report(&mut self, at: impl ToTokens, message: impl Display) {
        self.add(error(&at, &message));
    }

    #[cfg(any(feature = "require", feature = "simd"))]
    pub(crate) fn report_at(&mut self, at: proc_macro2::Span, message: impl Display) {
        self.add(Error::new(at, message));
    }

    /// Reports a mistake unless the rule `holds`.
    pub(crate) fn ensure(&mut self, holds: bool, at: impl ToTokens, message: impl Display) {
        if !holds {
            self.report(at, message);
        }
    }

    /// Takes over an error from `syn`.
    pub(crate) fn add(&mut self, error: Error) {
        match &mut self.0 {
            Some(all) => all.combine(error),
            None => self.0 = Some(error),
        }
    }

    #[cfg(feature = "bindings")]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Every mistake, in the order of reporting.
    pub(crate) fn finish(self) -> Result<()> {
        self.0.map_or(Ok(()), Err)
    }
}

/// An error that underlines all of `at`. It is not generic, so that it is compiled once.
pub(crate) fn error(at: &dyn ToTokens, message: &dyn Display) -> Error {
    Error::new_spanned(at, message)
}

/// The errors, for a macro that stands where an expression does.
pub(crate) fn errors_as_expression(errors: Error) -> TokenStream {
    // A lone error is also valid where only a literal may stand.
    let several = (&errors).into_iter().count() > 1;
    let errors = errors.into_compile_error();
    if several { quote!({ #errors }) } else { errors }
}
