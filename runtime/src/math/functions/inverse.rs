//! The inverses of the trigonometric and the hyperbolic functions.

use super::coefficients::{PI, asin_tail, atan_tail};
use super::logarithm::{combine, ln_1p, split_sum};
use crate::math::real::{Real, rarely, two_to};

/// From here on, x² ± 1 rounds to x² in either type.
const LARGE: f64 = two_to(30);

#[inline(always)]
pub(crate) fn asin<T: Real>(x: T) -> T {
    let [pi, pi_low, _] = PI[T::ROW];
    let (is_small, angle) = small_arcsine(x.abs());
    let large = angle.mul_add(-2.0, pi / 2.0) + pi_low / 2.0;
    T::select(is_small, angle, large).copysign(x)
}

#[inline(always)]
pub(crate) fn acos<T: Real>(x: T) -> T {
    let [pi, pi_low, _] = PI[T::ROW];
    let (is_small, angle) = small_arcsine(x.abs());
    let angle = angle.copysign(x);
    let large = angle.mul_add(2.0, T::select(x.is_below(0.0), pi, 0.0));
    T::select(is_small, (-angle + pi_low / 2.0) + pi / 2.0, large)
}

/// Whether a is under ½. Then also asin a, and otherwise half of acos a, which is asin √((1 − a) / 2).
#[inline(always)]
fn small_arcsine<T: Real>(a: T) -> (T::Mask, T) {
    let is_small = a.is_below(0.5);
    let z = T::select(is_small, a * a, a.mul_add(-0.5, 0.5));
    let s = T::select(is_small, a, z.sqrt());
    (is_small, (s * z).mul_add(asin_tail(z), s))
}

#[inline(always)]
pub(crate) fn atan<T: Real>(x: T) -> T {
    // Above 1, atan a = π/2 − atan(1 / a). The limit keeps the square of that from being subnormal.
    let a = x.abs().at_most(two_to(T::FRACTION_BITS as i64 + 4));
    let is_steep = a.is_above(1.0);
    let q = T::select(is_steep, T::from(-1.0) / a, a);
    (small_arctangent(q, q * q) + T::select(is_steep, PI[T::ROW][0] / 2.0, 0.0)).copysign(x)
}

#[inline(always)]
pub(crate) fn atan2<T: Real>(y: T, x: T) -> T {
    let (a, b) = (x.abs(), y.abs());
    let is_steep = b.is_above(a);
    let ratio = T::select(is_steep, a, b) / T::select(is_steep, b, a);
    // 0 / 0 and ∞ / ∞ have angles too.
    let ratio = T::select(a.equals(b), T::select(a.equals(0.0), 0.0, 1.0), ratio);
    // The angle is measured from the nearest axis, which is at 0, π/2 or π.
    let pi = PI[T::ROW][0];
    let axis = T::select(is_steep, pi / 2.0, T::select(x.has_sign_bit(), pi, 0.0));
    // This limit changes no result, and keeps the square from being subnormal.
    let limited = ratio.at_least(1.0 / LARGE);
    let angle = small_arctangent(ratio, limited * limited).times_sign_of(x);
    (axis + (angle ^ T::select(is_steep, -0.0, 0.0))).copysign(y)
}

/// atan q, for |q| ≤ 1 and z = q².
#[inline(always)]
fn small_arctangent<T: Real>(q: T, z: T) -> T {
    q.mul_add(z * atan_tail(z), q)
}

#[inline(always)]
pub(crate) fn asinh<T: Real>(x: T) -> T {
    // asinh a = ln(a + √(a² + 1)), and √(a² + 1) − 1 = a² / (√(a² + 1) + 1).
    let a = x.abs();
    let excess = a.mul_add(a / (a.mul_add(a, 1.0).sqrt() + 1.0), a);
    ln_1p_or_of_twice(excess, !a.is_below(LARGE), a).copysign(x)
}

#[inline(always)]
pub(crate) fn acosh<T: Real>(x: T) -> T {
    // acosh x = ln(x + √(x² − 1)).
    let excess = (x - 1.0) + x.mul_add(x, -1.0).sqrt();
    ln_1p_or_of_twice(excess, x.is_outside(1.0, LARGE), x)
}

#[inline(always)]
pub(crate) fn atanh<T: Real>(x: T) -> T {
    let a = x.abs();
    (ln_1p((a + a) / (-a + 1.0)) * 0.5).copysign(x)
}

/// ln(1 + `excess`). But where `is_extreme`, it is ln 2x for a large or infinite x, and NaN for any other.
#[inline(always)]
fn ln_1p_or_of_twice<T: Real>(excess: T, is_extreme: T::Mask, x: T) -> T {
    let [excess, doublings] = rarely!(is_extreme, [excess, T::from(0.0)], {
        let is_large = !x.is_outside(LARGE, f64::INFINITY);
        let special = T::select(x.is_above(1.0), x, T::nan());
        [
            T::select(is_large, x - 1.0, 0.0),
            T::select(is_large, 1.0, special),
        ]
    });
    let (minus_k, f) = split_sum(excess);
    combine(minus_k - doublings, f)
}
