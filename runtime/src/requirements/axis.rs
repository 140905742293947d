//! Axes that are counted from the end: `x.dim(-1)` and `x.dim(x.rank() - 1)`.

use core::ops::{Add, Sub};

use super::probe::{Probe, PropertyOf};
use super::side::Side;

/// `usize`, or `isize` for a negative literal.
pub trait Axis: Copy {
    fn written(self) -> isize;

    fn index(self, rank: usize) -> usize;
}

impl Axis for usize {
    /// Signed, since `x.rank() - 1` is -1 for a scalar.
    #[inline]
    fn written(self) -> isize {
        self as isize
    }

    #[inline]
    fn index(self, _: usize) -> usize {
        self
    }
}

impl Axis for isize {
    #[inline]
    fn written(self) -> isize {
        self
    }

    /// Counting back past the first axis wraps to an index that no tensor has.
    #[inline]
    fn index(self, rank: usize) -> usize {
        (if self < 0 { rank } else { 0 }).wrapping_add_signed(self)
    }
}

impl<O> Probe<Side<PropertyOf<'_, O>, usize>> {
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

impl Probe<SignedAxis> {
    /// The axis as an index. A negative one wraps to an index that no tensor has.
    #[inline]
    pub fn axis(self) -> usize {
        let axis = self.0.0;
        usize::try_from(axis).unwrap_or(axis.clamp(isize::MIN as i128, isize::MAX as i128) as usize)
    }
}
