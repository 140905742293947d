//! What is done around a call of a faulty variant, so that every lane is right.
//!
//! [`Repairs::call`] does it for slices. `llvm::emit` writes the same steps as IR.

use core::ops::Mul;

/// Stands in for a withheld argument. It sends no variant down a slow path.
pub(crate) const STAND_IN: f64 = 0.75;

/// A test that picks out lanes whose results cannot be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Limit {
    /// The first argument's magnitude is over this, or the argument is NaN.
    Argument(f64),
    /// The first argument is under zero.
    Negative,
    /// The first argument's magnitude is over this many times the second's, which is not zero.
    Ratio(f64),
    /// The result's magnitude is over this: it may have overflowed too early, or too late.
    LargeResult(f64),
    /// The result's magnitude is at most this.
    SmallResult(f64),
}

/// The repairs that one variant needs. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Repairs {
    /// A lane whose first argument passes this test would change the other lanes. So the variant gets
    /// [`STAND_IN`] there, and the scalar function gets the real argument.
    pub(crate) withheld: Option<Limit>,
    /// Whether a result of zero is given the sign of the first argument.
    pub(crate) signs_zero: bool,
    /// The scalar function computes a lane again if the lane passes any of these.
    limits: [Option<Limit>; 3],
}

/// What the repairs need of `f32` and `f64`. It cannot be named outside this crate.
#[allow(unreachable_pub, unnameable_types)]
pub trait Lane: Copy + PartialOrd + Mul<Output = Self> {
    fn narrowed(value: f64) -> Self;
    fn magnitude(self) -> Self;
    fn with_sign_of(self, other: Self) -> Self;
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

            #[inline(always)]
            fn with_sign_of(self, other: Self) -> Self {
                self.copysign(other)
            }
        }
    )*};
}
lanes!(f32 f64);

impl Repairs {
    /// Adds a test for lanes that are computed again. The vendors' tests show that there is room.
    pub(super) fn recompute(&mut self, limit: Limit) {
        let mut slots = self.limits.iter_mut();
        let slot = slots.find(|slot| slot.is_none_or(|known| known == limit));
        *slot.expect("no variant has more than three limits") = Some(limit);
    }

    /// Sets the test for lanes that are withheld. Of two bounds, the lower one holds.
    pub(super) fn withhold(&mut self, limit: Limit) {
        self.withheld = Some(match (self.withheld, limit) {
            (None, _) => limit,
            (Some(Limit::Argument(one)), Limit::Argument(other)) => Limit::Argument(one.min(other)),
            _ => unreachable!("no variant withholds lanes by two kinds of test"),
        });
    }

    #[inline(always)]
    pub(crate) fn limits(&self) -> impl Iterator<Item = Limit> {
        self.limits.iter().map_while(|&limit| limit)
    }

    /// Whether the variant can be called as it is.
    pub(crate) fn is_empty(&self) -> bool {
        !self.signs_zero && !self.needs_scalar()
    }

    /// Whether some lanes go to the scalar function.
    pub(crate) fn needs_scalar(&self) -> bool {
        self.limits[0].is_some() || self.withheld.is_some()
    }

    /// Calls `variant` on `K` vectors of `N` lanes, and repairs its result. `scalar` is called only
    /// if [`needs_scalar`](Self::needs_scalar).
    #[inline(always)]
    #[allow(dead_code, reason = "some targets have no variants to call")]
    pub(crate) fn call<T: Lane, const K: usize, const N: usize>(
        &self,
        arguments: [[T; N]; K],
        variant: impl FnOnce([[T; N]; K]) -> [T; N],
        scalar: impl Fn([T; K]) -> T,
    ) -> [T; N] {
        let (mut given, mut any_wrong) = (arguments, false);
        if let Some(limit) = self.withheld {
            for argument in &mut given[0] {
                let is_withheld = limit.is_passed(*argument, *argument, *argument);
                any_wrong |= is_withheld;
                if is_withheld {
                    *argument = T::narrowed(STAND_IN);
                }
            }
        }
        let mut results = variant(given);
        if self.signs_zero {
            for (result, argument) in results.iter_mut().zip(arguments[0]) {
                if *result == T::narrowed(0.0) {
                    *result = result.with_sign_of(argument);
                }
            }
        }
        for limit in self.limits() {
            for (lane, &result) in results.iter().enumerate() {
                any_wrong |= limit.is_passed(arguments[0][lane], arguments[K - 1][lane], result);
            }
        }
        if any_wrong {
            self.call_scalar(arguments, results, scalar)
        } else {
            results
        }
    }

    #[cold]
    #[inline(never)]
    fn call_scalar<T: Lane, const K: usize, const N: usize>(
        &self,
        arguments: [[T; N]; K],
        mut results: [T; N],
        scalar: impl Fn([T; K]) -> T,
    ) -> [T; N] {
        for (lane, result) in results.iter_mut().enumerate() {
            let lane = arguments.map(|vector| vector[lane]);
            let is_passed = |limit: Limit| limit.is_passed(lane[0], lane[K - 1], *result);
            if self.limits().chain(self.withheld).any(is_passed) {
                *result = scalar(lane);
            }
        }
        results
    }
}

impl Limit {
    #[inline(always)]
    #[allow(clippy::neg_cmp_op_on_partial_ord, reason = "a NaN must pass")]
    fn is_passed<T: Lane>(self, first: T, last: T, result: T) -> bool {
        match self {
            Self::Argument(most) => !(first.magnitude() <= T::narrowed(most)),
            Self::Negative => first < T::narrowed(0.0),
            Self::Ratio(most) => {
                (first.magnitude() > T::narrowed(most) * last.magnitude())
                    & (last != T::narrowed(0.0))
            }
            Self::LargeResult(most) => result.magnitude() > T::narrowed(most),
            Self::SmallResult(most) => result.magnitude() <= T::narrowed(most),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_withheld_lane_reaches_only_the_scalar_function() {
        let mut repairs = Repairs::default();
        repairs.withhold(Limit::Negative);
        let variant = |[x, y]: [[f64; 2]; 2]| {
            assert_eq!(x, [STAND_IN, 3.0]);
            [x[0] * y[0], x[1] * y[1]]
        };
        let results = repairs.call([[-2.0, 3.0], [5.0, 7.0]], variant, |[x, y]| x + y);
        assert_eq!(results, [3.0, 21.0]);
    }

    #[test]
    fn only_a_zero_is_given_the_sign_of_its_argument() {
        let repairs = Repairs {
            signs_zero: true,
            ..Repairs::default()
        };
        let variant = |_| [0.0_f32, -0.0, 0.0, 0.5];
        let results = repairs.call([[-0.0, 1.0, -1e-45, -4.0]], variant, |_| unreachable!());
        assert_eq!(
            results.map(f32::to_bits),
            [-0.0, 0.0, -0.0, 0.5].map(f32::to_bits)
        );
    }
}
