//! `exp`, `exp_m1` and `tanh`.
//!
//! Each writes its argument as k ln 2 + r, with k an integer and |r| ≤ ln 2 / 2. Then eˣ = 2ᵏ eʳ. A
//! polynomial gives eʳ − 1, and 2ᵏ is made by writing k into the exponent of a float.

use core::f64::consts::{LN_2, LOG2_E};

use super::float::{Float, at_least, at_most};

/// eˣ, within 1 ulp.
///
/// ```
/// use kernel_names::math::exp;
///
/// assert_eq!(exp(0.0), 1.0);
/// assert_eq!(exp(f32::NEG_INFINITY), 0.0);
/// assert_eq!(exp(89.0_f32), f32::INFINITY);
/// ```
#[inline(always)]
#[must_use]
pub fn exp<T: Float>(x: T) -> T {
    // Near overflow and underflow 2ᵏ is not a normal float, so it is applied as two factors. At this
    // lower limit both factors are 0. So -∞ never makes a subnormal number, which would be slow.
    let x = at_least(x, T::of(-2.0 * T::BIAS as f64 * LN_2));
    let (exponent, rest) = reduce(at_most(x, overflowing()), 2 * T::BIAS);
    let [first, second] = exponent.two_powers_of_two();
    (T::of(1.0) + rest) * first * second
}

/// eˣ − 1, within 3 ulp. It stays accurate near 0, where `exp(x) - 1.0` does not.
///
/// ```
/// use kernel_names::math::{exp, exp_m1};
///
/// assert_eq!(exp_m1(1e-20), 1e-20);
/// assert_eq!(exp(1e-20) - 1.0, 0.0);
/// ```
#[inline(always)]
#[must_use]
pub fn exp_m1<T: Float>(x: T) -> T {
    // eˣ − 1 = 2ᵏ (eʳ − 1) + (2ᵏ − 1). Half of it is computed first, since 2ᵏ alone can overflow.
    let limited = at_most(at_least(x, T::of(-NEGLIGIBLE)), overflowing());
    let (exponent, rest) = reduce(limited, T::BIAS - 1);
    let half_power = exponent.power_of_two();
    let half = half_power * rest + (half_power - T::of(0.5));
    // A tiny x is its own result. Halving it could lose its last bit, or the sign of a zero.
    let is_tiny = x.abs() < T::of(1e-17);
    if is_tiny { x } else { half + half }
}

/// The hyperbolic tangent, within 3 ulp.
///
/// ```
/// use kernel_names::math::tanh;
///
/// assert_eq!([-100.0, 0.0, 100.0].map(tanh), [-1.0, 0.0, 1.0]);
/// ```
#[inline(always)]
#[must_use]
pub fn tanh<T: Float>(x: T) -> T {
    // tanh |x| = t / (t + 2), where t = e^(2|x|) − 1.
    let magnitude = at_most(x.abs(), T::of(NEGLIGIBLE / 2.0));
    let (exponent, rest) = reduce(magnitude + magnitude, T::BIAS);
    let power = exponent.power_of_two();
    let t = power * rest + (power - T::of(1.0));
    (t / (t + T::of(2.0))).copysign(x)
}

/// Beside e to this power, 1 and 2 are lost in rounding, in either type.
const NEGLIGIBLE: f64 = 40.0;

/// An argument for which eˣ has just overflowed.
#[inline(always)]
fn overflowing<T: Float>() -> T {
    T::of((T::BIAS as f64 + 1.25) * LN_2)
}

/// Writes x as k ln 2 + r. Gives `ROUNDER + bias + k`, and eʳ − 1.
#[inline(always)]
fn reduce<T: Float>(x: T, bias: i32) -> (T, T) {
    let offset = T::ROUNDER + T::of(bias as f64);
    let exponent = x * T::of(LOG2_E) + offset;
    let k = exponent - offset;
    // r = high − low, where `high` is exact. Adding `high` last keeps r's rounding out of the result.
    let high = x - k * T::LN_2_HIGH;
    let low = k * T::LN_2_LOW;
    let r = high - low;
    (exponent, high + (r * r * T::exp_tail(r) - low))
}
