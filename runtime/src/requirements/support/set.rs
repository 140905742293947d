//! What may follow `in`.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};

/// The value before `in`.
pub struct Candidate<'a, T: ?Sized>(pub &'a T);

impl<T: ?Sized> Candidate<'_, T> {
    /// Whether the value is in the set.
    #[inline]
    pub fn is_in(self, set: &(impl Set<T> + ?Sized)) -> bool {
        set.has(self.0)
    }
}

#[diagnostic::on_unimplemented(
    message = "`in` takes a list or a range of `{T}`, which `{Self}` is not",
    label = "write an array, a slice, a `Vec` or a range",
    note = "any other collection can be tested with its own `contains`"
)]
pub trait Set<T: ?Sized> {
    fn has(&self, value: &T) -> bool;
}

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: ?Sized, S: Set<T> + ?Sized> Set<T> for $pointer {
            #[inline]
            fn has(&self, value: &T) -> bool {
                S::has(self, value)
            }
        }
    )*};
}

pointers!(&S, &mut S, Box<S>);

macro_rules! lists {
    ($([$($length:tt)*] $list:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: PartialEq<M> + ?Sized, M, $($length)*> Set<T> for $list {
            #[inline]
            fn has(&self, value: &T) -> bool {
                self.iter().any(|member| value == member)
            }
        }
    )*};
}

lists!([] [M], [] Vec<M>, [const N: usize] [M; N]);

macro_rules! ranges {
    ($($range:ident),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: PartialOrd> Set<T> for $range<T> {
            #[inline]
            fn has(&self, value: &T) -> bool {
                self.contains(value)
            }
        }
    )*};
}

ranges!(Range, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive);

#[diagnostic::do_not_recommend]
impl<T: ?Sized> Set<T> for RangeFull {
    #[inline]
    fn has(&self, _: &T) -> bool {
        true
    }
}
