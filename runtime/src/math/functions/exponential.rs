//! `exp`, `exp2`, `exp10` and `exp_m1`.
//!
//! Each writes its result as 2ᵏ eʳ, with k an integer and |r| ≤ ln 2 / 2. A polynomial gives eʳ, and 2ᵏ
//! is made by writing k into the exponent of a float.

use core::f64::consts;

use super::coefficients::{LN_2, LN_10, LOG10_2, SHORT_LN_2, exp_tail, exp2_tail, exp10_tail};
use crate::math::real::Real;

/// Beside e to this power, 1 and 2 are lost in rounding, in either type.
pub(super) const NEGLIGIBLE: f64 = 40.0;

#[inline(always)]
pub(crate) fn exp<T: Real>(x: T) -> T {
    let (exponent, near_one) = exp_in_parts(limit(x, consts::LN_2), 2.0 * T::BIAS);
    scale(near_one, exponent)
}

#[inline(always)]
pub(crate) fn exp2<T: Real>(x: T) -> T {
    let (x, offset) = (limit(x, 1.0), T::ROUNDER + 2.0 * T::BIAS);
    let exponent = x + offset;
    let r = x - (exponent - offset);
    scale(r.mul_add(exp2_tail(r), 1.0), exponent)
}

#[inline(always)]
pub(crate) fn exp10<T: Real>(x: T) -> T {
    let ([step, step_low], [ln_10, ln_10_low]) = (LOG10_2[T::ROW], LN_10[T::ROW]);
    let x = limit(x, consts::LOG10_2);
    let (exponent, k) = nearest(x, consts::LOG2_10, 2.0 * T::BIAS);
    let high = k.mul_add(-step, x);
    let r = k.mul_add(-step_low, high);
    // 1 + r ln 10 is kept in two floats, so that a power of ten rounds as its literal does.
    let linear = high.mul_add(ln_10, 1.0);
    let lost = high.mul_add(ln_10, -linear + 1.0);
    let lost = k.mul_add(-step_low * consts::LN_10, lost);
    let rest = r.mul_add(r.mul_add(exp10_tail(r), ln_10_low), lost);
    scale(linear + rest, exponent)
}

#[inline(always)]
pub(crate) fn exp_m1<T: Real>(x: T) -> T {
    // eˣ − 1 = 2ᵏ (eʳ − 1) + (2ᵏ − 1). Half of it is computed first, since 2ᵏ alone can overflow.
    let limited = x.at_least(-NEGLIGIBLE);
    let limited = limited.at_most((T::BIAS + 1.25) * consts::LN_2);
    let (exponent, rest) = exp_m1_in_parts(limited, T::BIAS - 1.0);
    let half_power = exponent.power_of_two();
    let half = half_power.mul_add(rest, half_power - 0.5);
    // A tiny x is its own result. Halving it could lose its last bit, or the sign of a zero.
    T::select(x.abs().is_below(1e-17), x, half + half)
}

/// Limits an argument to what `scale` can take, given the `step` in it that doubles the result.
///
/// At the lower limit both of `scale`'s factors are 0. So −∞ makes no subnormal number, which would be slow.
#[inline(always)]
pub(super) fn limit<T: Real>(x: T, step: f64) -> T {
    let x = x.at_least(-2.0 * T::BIAS * step);
    x.at_most((T::BIAS + 1.25) * step)
}

/// x × 2ᵏ, given `ROUNDER + 2 BIAS + k`. It takes two factors, since 2ᵏ need not be a normal float.
#[inline(always)]
pub(super) fn scale<T: Real>(x: T, exponent: T) -> T {
    let first = (exponent >> T::bits(1)).power_of_two();
    x * first * exponent.power_of_two().sub_bits(first)
}

/// Finds the integer k that is nearest to x × `factor`. Gives `ROUNDER + bias + k`, and k.
#[inline(always)]
pub(super) fn nearest<T: Real>(x: T, factor: f64, bias: f64) -> (T, T) {
    let sum = x.mul_add(factor, T::ROUNDER + bias);
    (sum, sum - (T::ROUNDER + bias))
}

/// Writes x as k ln 2 + r. Gives `ROUNDER + bias + k`, and eʳ.
#[inline(always)]
pub(super) fn exp_in_parts<T: Real>(x: T, bias: f64) -> (T, T) {
    if !T::IS_FUSED {
        let (exponent, rest) = exp_m1_in_parts(x, bias);
        return (exponent, rest + 1.0);
    }
    let [ln_2, ln_2_low] = LN_2[T::ROW];
    let (exponent, k) = nearest(x, consts::LOG2_E, bias);
    let r = k.mul_add(-ln_2_low, k.mul_add(-ln_2, x));
    (exponent, r.mul_add(r.mul_add(exp_tail(r), 1.0), 1.0))
}

/// Writes x as k ln 2 + r. Gives `ROUNDER + bias + k`, and eʳ − 1.
#[inline(always)]
pub(super) fn exp_m1_in_parts<T: Real>(x: T, bias: f64) -> (T, T) {
    let [ln_2, ln_2_low] = SHORT_LN_2[T::ROW];
    let (exponent, k) = nearest(x, consts::LOG2_E, bias);
    // r = high + low, where `high` is exact. Adding `high` last keeps r's rounding out of the result.
    let (high, low) = (k.mul_add(-ln_2, x), k * -ln_2_low);
    let r = high + low;
    (exponent, high + (r * r).mul_add(exp_tail(r), low))
}
