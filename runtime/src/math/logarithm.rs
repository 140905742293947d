//! `ln` and `ln_1p`.
//!
//! Each writes its argument as 2ᵏ (1 + f), with f from −0.31 to 0.40, so that the logarithm is
//! k ln 2 + ln(1 + f). With s = f / (2 + f), ln(1 + f) = 2 atanh(s), whose series converges quickly.

use super::float::Float;

/// The lowest 1 + f. It is a little under √½, which keeps f − ln(1 + f) under 1/16 at both ends, and so
/// halves the rounding error of that term.
const LOWEST: f64 = 89.0 / 128.0;

/// The natural logarithm, within 1 ulp.
///
/// ```
/// use kernel_names::math::ln;
///
/// assert_eq!(ln(1.0), 0.0);
/// assert_eq!(ln(0.0), f64::NEG_INFINITY);
/// assert!(ln(-1.0_f32).is_nan());
/// ```
#[inline(always)]
#[must_use]
pub fn ln<T: Float>(x: T) -> T {
    // A subnormal number has no exponent to read, until it is scaled up.
    let offset = T::ROUNDER + T::of(T::BIAS as f64);
    let (normal, offset) = if x < T::MIN_POSITIVE {
        let scale = T::of((1_u64 << T::FRACTION_BITS) as f64);
        (x * scale, offset + T::of(T::FRACTION_BITS as f64))
    } else {
        (x, offset)
    };
    let (m, exponent) = normal.split(T::of(LOWEST));
    with_special_cases(x, combine(offset - exponent, m - T::of(1.0)))
}

/// ln(1 + x), within 3 ulp. It stays accurate near 0, where `ln(1.0 + x)` does not.
///
/// ```
/// use kernel_names::math::{ln, ln_1p};
///
/// assert_eq!(ln_1p(1e-20), 1e-20);
/// assert_eq!(ln(1.0 + 1e-20), 0.0);
/// ```
#[inline(always)]
#[must_use]
pub fn ln_1p<T: Float>(x: T) -> T {
    let sum = T::of(1.0) + x;
    let (m, exponent) = sum.split(T::of(LOWEST));
    // Where k = 0, f is x itself. Elsewhere the rounding of the sum costs under 1.5 ulp.
    let f = if m == sum { x } else { m - T::of(1.0) };
    let minus_k = T::ROUNDER + T::of(T::BIAS as f64) - exponent;
    with_special_cases(sum, combine(minus_k, f))
}

/// k ln 2 + ln(1 + f). It subtracts −k ln 2, since adding a zero would lose the sign of f = −0.
#[inline(always)]
fn combine<T: Float>(minus_k: T, f: T) -> T {
    // ln(1 + f) = 2s + s z P(z), and 2s = f − s f. So the largest term is f, which is exact.
    let s = f / (T::of(2.0) + f);
    let z = s * s;
    let correction = s * (f - z * T::ln_tail(z));
    f - (correction + minus_k * T::LN_2_LOW) - minus_k * T::LN_2_HIGH
}

/// `logarithm` if x is positive and finite, and otherwise what ln x must be.
#[inline(always)]
fn with_special_cases<T: Float>(x: T, logarithm: T) -> T {
    let (zero, infinity) = (T::of(0.0), T::of(f64::INFINITY));
    let y = if x < infinity { logarithm } else { x };
    // Before AVX-512, this subtraction is cheaper than choosing between two vectors.
    let y = y - if x == zero { infinity } else { zero };
    if x < zero { T::ALL_ONES } else { y }
}
