//! `erf` and `erfc`.

use core::f64::consts::LOG2_E;

use super::coefficients::{LN_2, coth_tail, erf_tail, erfc_root, erfc_tail};
use super::exponential::{nearest, scale};
use super::pairs::{exact_product, exact_sum};
use crate::math::real::Real;

/// Under 1, erf(x) / x is a polynomial in x². From 1 on, erf(x) = 1 − erfc(x). erfc falls too steeply
/// for a short approximation, but its fourth root does not, so no exponential is needed.
#[inline(always)]
pub(crate) fn erf<T: Real>(x: T) -> T {
    // At this limit, erf rounds to 1.
    let a = x.abs().at_most([4.0, 6.0][T::ROW]);
    let tail = erf_tail(a * a);
    // Unfused, a × tail could be subnormal where the result is not, and flush-to-zero would drop it.
    let near = if T::IS_FUSED {
        a.mul_add(tail, a)
    } else {
        a * (tail + 1.0)
    };
    let root = erfc_root(a - 1.0);
    let far = (root * root).mul_add(-(root * root), 1.0);
    T::select(a.is_below(1.0), near, far).copysign(x)
}

/// erfc a = e^(−a²) (1 + g) / (1 + 2a), where g is under 0.3, and a polynomial in a / (a + c).
#[inline(always)]
pub(crate) fn erfc<T: Real>(x: T) -> T {
    // At this limit, both of `scale`'s factors are 0.
    let a = x.abs().at_most([13.24, 37.65][T::ROW]);
    let t = a / (a + [2.0, 4.0][T::ROW]);
    let (divisor, divisor_low) = exact_sum(T::from(0.5), a);
    let inverse = T::from(1.0) / divisor;
    // The relative error of `inverse`, from both of its roundings, goes into g.
    let error = divisor_low.mul_add(-inverse, divisor.mul_add(-inverse, 1.0));
    let g = t.mul_add(erfc_tail(t - 0.5), error);

    let [ln_2, ln_2_low] = LN_2[T::ROW];
    let (square, square_low) = exact_product(a, a);
    // One is taken from the exponent, since `divisor` is half of 1 + 2a.
    let (exponent, k) = nearest(square, -LOG2_E, 2.0 * T::BIAS - 1.0);
    let r = k.mul_add(-ln_2, -square) - k.mul_add(ln_2_low, square_low);
    // eʳ − 1 = 2r / (r coth(r / 2) − r). Beside g's long polynomial, a division is cheaper than another.
    let rest = (r + r) / ((r * r).mul_add(coth_tail(r * r), -r) + 2.0);
    let y = scale(
        inverse.mul_add(g.mul_add(rest, g) + rest, inverse),
        exponent,
    );
    T::select(x.is_below(0.0), -y + 2.0, y)
}
