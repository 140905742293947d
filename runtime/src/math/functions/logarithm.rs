//! `ln`, `log2`, `log10` and `ln_1p`.
//!
//! Each writes its argument as 2ᵏ (1 + f), with f from −0.31 to 0.40, so that the logarithm is
//! k ln 2 + ln(1 + f). With s = f / (2 + f), ln(1 + f) = 2 atanh(s), whose series converges quickly.
//!
//! Where the result is infinite or NaN, so is k, and the same arithmetic gives it. The code keeps −k,
//! since adding a zero would lose the sign of f = −0, and subtracting one does not.

use core::f64::consts::{LOG2_E, LOG10_E};

use super::coefficients::{LN_2, LOG10_2, SHORT_LN_2, ln_tail};
use crate::math::real::{Real, rarely, two_to};

/// The lowest 1 + f. It is a little under √½, which keeps f − ln(1 + f) under 1/16 at both ends, and so
/// halves the rounding error of that term.
const LOWEST: f64 = 89.0 / 128.0;

#[inline(always)]
pub(crate) fn ln<T: Real>(x: T) -> T {
    let (minus_k, m) = split(x, LOWEST);
    combine(minus_k, m - 1.0)
}

#[inline(always)]
pub(crate) fn log2<T: Real>(x: T) -> T {
    let (minus_k, m) = split(x, LOWEST);
    ln_near_one(m - 1.0).mul_add(LOG2_E, -minus_k)
}

#[inline(always)]
pub(crate) fn log10<T: Real>(x: T) -> T {
    let [step, step_low] = LOG10_2[T::ROW];
    let (minus_k, m) = split(x, LOWEST);
    let rest = ln_near_one(m - 1.0).mul_add(LOG10_E, minus_k * -step_low);
    minus_k.mul_add(-step, rest)
}

#[inline(always)]
pub(crate) fn ln_1p<T: Real>(x: T) -> T {
    let (minus_k, f) = split_sum(x);
    let is_special = (x + 1.0).is_outside(two_to(-60), f64::INFINITY);
    let [minus_k] = rarely!(
        is_special,
        [minus_k],
        [special_offset(x + 1.0, T::from(0.0))]
    );
    combine(minus_k, f)
}

/// Writes 1 + x as 2ᵏ (1 + f), for a finite x above −1. Gives −k and f. For −1 and ∞, f is still finite.
#[inline(always)]
pub(super) fn split_sum<T: Real>(x: T) -> (T, T) {
    let (exponent, _) = split_normal(x + 1.0, LOWEST);
    let k_bits = exponent.power_of_two().sub_bits(T::from(1.0));
    // f = 2⁻ᵏ x + (2⁻ᵏ − 1) is free of the rounding of 1 + x. 2⁻ᵏ alone need not be a normal float.
    let four_times_rest = T::from(-4.0).sub_bits(k_bits) + 4.0;
    let f = four_times_rest.mul_add(-0.25, x.sub_bits(k_bits));
    (T::from(T::ROUNDER + T::BIAS) - exponent, f)
}

/// Writes x as 2ᵏ m, with m from `lowest` up to twice that. Gives −k and m, which is always finite.
#[inline(always)]
pub(super) fn split<T: Real>(x: T, lowest: f64) -> (T, T) {
    let usual = T::from(T::ROUNDER + T::BIAS);
    let is_special = x.is_outside(two_to(1 - T::BIAS as i64), f64::INFINITY);
    let [x, offset] = rarely!(is_special, [x, usual], {
        // A subnormal number has no exponent to read, until it is scaled up.
        let offset = special_offset(x, usual + T::FRACTION_BITS as f64);
        [x * T::WHOLE, offset]
    });
    let (exponent, m) = split_normal(x, lowest);
    (offset - exponent, m)
}

/// `offset` for a small positive x, and minus the logarithm for an x that is not positive or not finite.
#[inline(always)]
fn special_offset<T: Real>(x: T, offset: T) -> T {
    let otherwise = T::select(x.equals(0.0), f64::INFINITY, T::nan());
    T::select(x.is_above(0.0), offset - x, otherwise)
}

/// For a normal x = 2ᵏ m, gives `ROUNDER + BIAS + k`, and m.
#[inline(always)]
fn split_normal<T: Real>(x: T, lowest: f64) -> (T, T) {
    // With this added, the exponent steps up at `lowest` and not at 1.
    let moved = x.add_bits(T::from(1.0).sub_bits(T::from(lowest)));
    let stored = moved >> T::bits(T::FRACTION_BITS);
    let m = moved.fraction_bits().add_bits(T::from(lowest));
    (stored | T::from(T::ROUNDER), m)
}

/// k ln 2 + ln(1 + f).
#[inline(always)]
pub(super) fn combine<T: Real>(minus_k: T, f: T) -> T {
    if T::IS_F32 && T::IS_FUSED {
        // The nearest `f32` to ln 2 happens to be right to 28 bits.
        return minus_k.mul_add(-LN_2[0][0], ln_near_one(f));
    }
    let [ln_2, ln_2_low] = SHORT_LN_2[T::ROW];
    let (s, factor) = series(f);
    minus_k.mul_add(-ln_2, f + s.mul_add(factor, minus_k * -ln_2_low))
}

/// ln(1 + f).
#[inline(always)]
fn ln_near_one<T: Real>(f: T) -> T {
    let (s, factor) = series(f);
    s.mul_add(factor, f)
}

/// Two factors of ln(1 + f) − f.
#[inline(always)]
fn series<T: Real>(f: T) -> (T, T) {
    // ln(1 + f) = 2s + s z P(z), and 2s = f − s f. So the largest term is f, which is exact.
    let s = f / (f + 2.0);
    let z = s * s;
    (s, z.mul_add(ln_tail(z), -f))
}
