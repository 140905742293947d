//! `sinh`, `cosh` and `tanh`, each from one exponential and one division.

use core::f64::consts::LN_2;

use super::exponential::{NEGLIGIBLE, exp_in_parts, exp_m1_in_parts};
use crate::math::real::Real;

#[inline(always)]
pub(crate) fn sinh<T: Real>(x: T) -> T {
    // sinh |x| = (t + t / (t + 1)) / 2, where t = e^|x| − 1. A quarter of t does not overflow too soon.
    let (exponent, rest) = exp_m1_in_parts(limited_magnitude(x), T::BIAS - 2.0);
    let power = exponent.power_of_two();
    let quarter = power.mul_add(rest, power - 0.25);
    let y = quarter.mul_add(2.0, quarter / quarter.mul_add(2.0, 0.5));
    // A tiny x is its own result, and a quarter of it could lose bits.
    T::select(x.abs().is_below(1e-17), x, y.copysign(x))
}

#[inline(always)]
pub(crate) fn cosh<T: Real>(x: T) -> T {
    let (exponent, near_one) = exp_in_parts(limited_magnitude(x), T::BIAS - 2.0);
    let half = (near_one + near_one) * exponent.power_of_two();
    half + T::from(0.25) / half
}

#[inline(always)]
pub(crate) fn tanh<T: Real>(x: T) -> T {
    // tanh |x| = t / (t + 2), where t = e^(2|x|) − 1.
    let magnitude = x.abs().at_most(NEGLIGIBLE / 2.0);
    let (exponent, rest) = exp_m1_in_parts(magnitude + magnitude, T::BIAS);
    let power = exponent.power_of_two();
    let t = power.mul_add(rest, power - 1.0);
    (t / (t + 2.0)).copysign(x)
}

/// |x|, but no more than where e^|x| / 2 has just overflowed.
#[inline(always)]
fn limited_magnitude<T: Real>(x: T) -> T {
    x.abs().at_most((T::BIAS + 2.25) * LN_2)
}
