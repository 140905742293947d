//! What the expansion of `require!` calls. Start at [`Dispatch`].
//!
//! A comparison holds each of its values in a [`Side`], unformatted. If the comparison fails, the
//! sides go into a [`Cause`], which writes the `Unmet`.

#![allow(clippy::missing_errors_doc, reason = "only generated code calls these")]

mod arithmetic;
pub(super) mod axis;
mod detach;
mod dispatch;
pub(super) mod missing;
mod pass_through;
pub(super) mod property;
mod refusal;
mod set;
pub(super) mod side;
mod written;

pub use alloc::format;

pub use arithmetic::Operation;
pub use detach::{Detach, FromLastingReceiver, FromPart, FromUnknown};
pub use dispatch::Dispatch;
pub use kernel_names_macros::require as expand;
pub use missing::{FirstMissing, MissingValue};
pub use refusal::{Cause, Expected, text};
pub use set::Candidate;
pub use side::{Labelled, Side};

pub use super::unmet::{because, none_of, of_operation};
pub use crate::messages;

/// The traits that a method call falls back on, when no inherent method fits.
pub mod fallbacks {
    pub use super::super::properties::NotAnOperand as _;
    pub use super::detach::WriteNow as _;
    pub use super::pass_through::PassThrough as _;
    pub use super::refusal::OpaqueType as _;
    pub use super::side::Opaque as _;
}

/// Returns its argument through memory, so that a caller keeps no register for it across the calls
/// that follow. Such registers would be saved on entry, even when every condition holds.
#[cold]
#[inline(never)]
pub fn spilled<T>(value: T) -> T {
    value
}
