//! Keeps as much of a value as a refusal can show.
//!
//! `(&&&Capture(&value)).capture()` resolves to the first of three traits that the value's type
//! allows. Copying comes first: a value whose address is never taken can stay in a register.

use alloc::format;
use alloc::string::String;
use core::fmt::Debug;

/// A value that may or may not have a text.
pub trait Show {
    fn show(&self) -> Option<String>;
}

pub struct Visible<T>(pub(super) T);

impl<T: Debug> Show for Visible<T> {
    fn show(&self) -> Option<String> {
        Some(format!("{:?}", self.0))
    }
}

pub struct Opaque;

impl Show for Opaque {
    fn show(&self) -> Option<String> {
        None
    }
}

/// A value about to be captured.
pub struct Capture<'a, T: ?Sized>(pub &'a T);

/// Captures a `Copy + Debug` value.
pub trait CaptureCopy<T> {
    /// A copy of the value.
    fn capture(self) -> Visible<T>;
}

impl<T: Copy + Debug> CaptureCopy<T> for &&&Capture<'_, T> {
    #[inline]
    fn capture(self) -> Visible<T> {
        Visible(*self.0)
    }
}

/// Captures any other `Debug` value.
pub trait CaptureDebug<'a, T: ?Sized> {
    /// A reference to the value.
    fn capture(self) -> Visible<&'a T>;
}

impl<'a, T: Debug + ?Sized> CaptureDebug<'a, T> for &&Capture<'a, T> {
    #[inline]
    fn capture(self) -> Visible<&'a T> {
        Visible(self.0)
    }
}

/// Captures a value that cannot be shown.
pub trait CaptureNothing {
    /// Nothing.
    fn capture(self) -> Opaque;
}

impl<T: ?Sized> CaptureNothing for &Capture<'_, T> {
    #[inline]
    fn capture(self) -> Opaque {
        Opaque
    }
}
