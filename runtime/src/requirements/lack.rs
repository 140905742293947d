//! A value that an expression needs and cannot have.

// Without `std` nothing is both `Sync` and able to hold a name.
#[cfg(not(feature = "std"))]
use core::cell::OnceCell as Once;
#[cfg(feature = "std")]
use std::sync::OnceLock as Once;

use super::arithmetic::Fault;
use super::subject::Subject;

/// Why an expression has no value.
#[derive(Clone, Copy)]
pub enum Lack<'a> {
    /// An operand has no such property.
    Property(Subject<'a>),
    /// Arithmetic overflows or divides by zero.
    Result(Fault),
}

/// The first [`Lack`] inside a closure, which nothing can jump out of.
#[derive(Default)]
pub struct Gap<'a>(Once<Lack<'a>>);

impl<'a> Gap<'a> {
    /// Keeps this lack, unless there was an earlier one.
    #[cold]
    pub fn note(&self, lack: Lack<'a>) {
        self.0.get_or_init(|| lack);
    }

    /// The lack, if there was one.
    #[inline]
    pub fn get(&self) -> Option<Lack<'a>> {
        self.0.get().copied()
    }
}
