//! Axes that are counted from the end: `x.dim(-1)` and `x.dim(x.rank() - 1)`.

use core::ops::{Add, Sub};

use super::dispatch::Dispatch;
use super::property::{Argument, Property};
use super::side::Side;

/// `usize`, or `isize` for a negative literal.
pub trait Axis: Argument + Copy {
    fn index(self, rank: usize) -> usize;
}

impl Argument for usize {
    /// The axis is shown with a sign, since `x.rank() - 1` is -1 for a scalar.
    #[inline]
    fn axis(&self) -> Option<isize> {
        Some(*self as isize)
    }
}

impl Axis for usize {
    #[inline]
    fn index(self, _: usize) -> usize {
        self
    }
}

impl Argument for isize {
    #[inline]
    fn axis(&self) -> Option<isize> {
        Some(*self)
    }
}

impl Axis for isize {
    /// Counting back past the first axis wraps to an index that no tensor has.
    #[inline]
    fn index(self, rank: usize) -> usize {
        (if self < 0 { rank } else { 0 }).wrapping_add_signed(self)
    }
}

impl<O> Dispatch<Side<Property<O, ()>, usize>> {
    /// A rank from which an axis is about to be counted.
    #[inline]
    pub fn signed(self) -> SignedAxis {
        SignedAxis(self.0.value.map_or(0, |rank| rank as i128))
    }
}

/// An axis that may be negative, in a type too wide for the sums in one condition to overflow.
pub struct SignedAxis(i128);

macro_rules! axis_arithmetic {
    ($($operator:ident $method:ident,)*) => {$(
        impl<T: core::borrow::Borrow<usize>> $operator<T> for SignedAxis {
            type Output = Self;

            #[inline]
            fn $method(self, count: T) -> Self {
                Self(self.0.$method(*count.borrow() as i128))
            }
        }
    )*};
}

axis_arithmetic!(Add add, Sub sub,);

impl Dispatch<SignedAxis> {
    /// The axis as an index. A negative one wraps to an index that no tensor has.
    #[inline]
    pub fn axis(self) -> usize {
        let axis = self.0.0;
        usize::try_from(axis).unwrap_or(axis.clamp(isize::MIN as i128, isize::MAX as i128) as usize)
    }
}
