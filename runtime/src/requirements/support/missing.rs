//! A value that an expression needs and cannot have.

// Without `std`, no cell is both `Sync` and able to hold a name.
#[cfg(not(feature = "std"))]
use core::cell::OnceCell as Once;
use core::fmt;
#[cfg(feature = "std")]
use std::sync::OnceLock as Once;

use super::arithmetic::Fault;
use crate::messages::AXIS_MSG;
use crate::requirements::operand::OperandName;
use crate::tensor::strides::{Fit, Orders};

/// Why an expression has no value.
#[derive(Clone, Copy)]
pub enum MissingValue<'a> {
    /// An operand has no such property.
    Property(PropertyName<'a>),
    /// Arithmetic overflows or divides by zero, or a cast would change an integer.
    Result(Fault),
}

/// Displays as `the Stride of the Input NDArray#0 along axis 1`.
#[derive(Clone, Copy)]
pub struct PropertyName<'a> {
    pub(super) noun: &'static str,
    pub(super) operand: OperandName<'a>,
    pub(super) axis: Option<isize>,
}

impl fmt::Display for PropertyName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} of {}", self.noun, self.operand)?;
        (self.axis).map_or(Ok(()), |axis| write!(f, " {AXIS_MSG} {axis}"))
    }
}

/// The first [`MissingValue`] inside a closure. Generated code cannot jump out of a closure, so it
/// notes the value here and fails the condition afterwards.
#[derive(Default)]
pub struct FirstMissing<'a>(Once<MissingValue<'a>>);

impl<'a> FirstMissing<'a> {
    /// Keeps `missing`, unless a value was missing earlier.
    #[cold]
    pub fn note(&self, missing: MissingValue<'a>) {
        self.0.get_or_init(|| missing);
    }

    /// The value that was noted, if any.
    #[inline]
    pub fn get(&self) -> Option<MissingValue<'a>> {
        self.0.get().copied()
    }
}

/// What a closure goes on with in place of a missing property. Its result is then ignored.
pub trait StandIn {
    const STAND_IN: Self;
}

macro_rules! stand_ins {
    ($($property:ty = $value:expr;)*) => {$(
        impl StandIn for $property {
            const STAND_IN: Self = $value;
        }
    )*};
}

// A real tensor may have a 1 anywhere, so a closure that is right for real tensors does not panic.
stand_ins! {
    usize = 1;
    isize = 1;
    bool = false;
    Orders = Orders(Fit::Malformed);
}
