//! What is done around a call of a faulty variant, so that every lane is right.
//!
//! [`Repairs::call`] does it for slices. `llvm::emit` writes the same steps as IR.

use core::ops::Mul;

/// A test that picks out lanes whose results cannot be trusted. A NaN passes none of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Limit {
    /// The first argument's magnitude is over this.
    Argument(f64),
    /// It is over this many times the second's, which is not zero.
    Ratio(f64),
    /// The result's magnitude is over this: it may have overflowed too early, or too late.
    Result(f64),
    /// The result is zero, perhaps of the wrong sign.
    Zero,
}

/// The repairs that one variant needs. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Repairs {
    /// The scalar function computes a lane again if the lane passes any of these.
    pub(crate) limits: &'static [Limit],
    /// An argument of greater magnitude, or a NaN, would change the other lanes. So the variant gets
    /// a harmless argument in its place, and the scalar function gets the real one.
    pub(crate) withheld_above: Option<f64>,
}

/// What the repairs need of `f32` and `f64`. It cannot be named outside this crate.
#[allow(unreachable_pub, unnameable_types)]
pub trait Lane: Copy + PartialOrd + Mul<Output = Self> {
    fn narrowed(value: f64) -> Self;
    fn magnitude(self) -> Self;
}

macro_rules! lanes {
    ($($float:ty)*) => {$(
        impl Lane for $float {
            #[inline(always)]
            fn narrowed(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn magnitude(self) -> Self {
                self.abs()
            }
        }
    )*};
}
lanes!(f32 f64);

impl Repairs {
    /// Whether the variant can be called as it is.
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether some lanes go to the scalar function.
    pub(crate) fn needs_scalar(&self) -> bool {
        !self.limits.is_empty() || self.withheld_above.is_some()
    }

    /// Calls `variant` on `K` vectors of `N` lanes, and repairs its result. `scalar` is called only
    /// if [`needs_scalar`](Self::needs_scalar).
    #[inline(always)]
    pub(crate) fn call<T: Lane, const K: usize, const N: usize>(
        &self,
        arguments: [[T; N]; K],
        variant: impl FnOnce([[T; N]; K]) -> [T; N],
        scalar: impl Fn([T; K]) -> T,
    ) -> [T; N] {
        let (mut given, mut any_wrong) = (arguments, false);
        for argument in &mut given[0] {
            let is_withheld = self.is_withheld(*argument);
            any_wrong |= is_withheld;
            if is_withheld {
                *argument = T::narrowed(0.0);
            }
        }
        let results = variant(given);
        for &limit in self.limits {
            for (lane, &result) in results.iter().enumerate() {
                any_wrong |= limit.is_passed(arguments[0][lane], arguments[K - 1][lane], result);
            }
        }
        if any_wrong {
            self.recompute(arguments, results, scalar)
        } else {
            results
        }
    }

    #[inline(always)]
    fn is_withheld<T: Lane>(&self, argument: T) -> bool {
        let is_within = |most| argument.magnitude() <= T::narrowed(most);
        !self.withheld_above.is_none_or(is_within)
    }

    #[cold]
    #[inline(never)]
    fn recompute<T: Lane, const K: usize, const N: usize>(
        &self,
        arguments: [[T; N]; K],
        mut results: [T; N],
        scalar: impl Fn([T; K]) -> T,
    ) -> [T; N] {
        for (lane, result) in results.iter_mut().enumerate() {
            let lane = arguments.map(|vector| vector[lane]);
            let is_passed = |limit: &Limit| limit.is_passed(lane[0], lane[K - 1], *result);
            if self.is_withheld(lane[0]) || self.limits.iter().any(is_passed) {
                *result = scalar(lane);
            }
        }
        results
    }
}

impl Limit {
    #[inline(always)]
    fn is_passed<T: Lane>(self, first: T, last: T, result: T) -> bool {
        match self {
            Self::Argument(most) => first.magnitude() > T::narrowed(most),
            Self::Ratio(most) => {
                (first.magnitude() > T::narrowed(most) * last.magnitude())
                    & (last != T::narrowed(0.0))
            }
            Self::Result(most) => result.magnitude() > T::narrowed(most),
            Self::Zero => result == T::narrowed(0.0),
        }
    }
}
