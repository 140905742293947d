//! `cbrt` and `hypot`. Each scales an argument of an extreme size, and scales the result back.

use crate::math::real::{Real, polynomial, rarely, two_to};

/// Guesses r = 1 / ∛a from the bits of a, improves that with no division, and then corrects a r².
#[inline(always)]
pub(crate) fn cbrt<T: Real>(x: T) -> T {
    let (a, sign) = (x.abs(), T::from(1.0).copysign(x));
    let is_extreme = a.is_outside(two_to(60 - T::BIAS as i64), f64::INFINITY);
    let [a, factor] = rarely!(is_extreme, [a, sign], {
        // Zero, infinity and NaN are their own roots.
        let is_tiny = a.is_above(0.0) & a.is_below(1.0);
        let factor = T::select(is_tiny, sign * two_to(-40), x);
        [T::select(is_tiny, a * two_to(120), 1.0), factor]
    });
    // A float's bits are close to its logarithm. Their upper part is divided by −3 as a whole number.
    let dropped = T::BITS - T::FRACTION_BITS;
    let upper = (a >> T::bits(dropped)) | T::from(T::WHOLE);
    let bits_of_guess = (4.0 / 3.0 * T::BIAS - 0.0662) * T::WHOLE / (1 << dropped) as f64;
    let guess = upper.mul_add(-1.0 / 3.0, 4.0 / 3.0 * T::WHOLE + bits_of_guess);
    let mut r = guess << T::bits(dropped);
    // With h = 1 − a r³, the exact value is r / ∛(1 − h).
    let h = (a * r).mul_add(-(r * r), 1.0);
    r = (r * h).mul_add(polynomial!(h; 1.0 / 3.0, 2.0 / 9.0, 14.0 / 81.0), r);
    if !T::IS_F32 {
        let h = (a * r).mul_add(-(r * r), 1.0);
        r = (r * h).mul_add(polynomial!(h; 1.0 / 3.0, 2.0 / 9.0), r);
    }
    let root = a * (r * r);
    let residual = (root * root).mul_add(root, -a);
    residual.mul_add(r * r * (-1.0 / 3.0), root) * factor
}

/// The square root of a sum of squares that is rounded only once.
#[inline(always)]
pub(crate) fn hypot<T: Real>(x: T, y: T) -> T {
    let (x, y) = (x.abs(), y.abs());
    let (a, b) = (
        T::select(x.is_above(y), x, y),
        T::select(y.is_below(x), y, x),
    );
    let [low, high, shift] = [[-30, 60, 90], [-400, 400, 700]][T::ROW];
    let is_extreme = a.is_outside(two_to(low), two_to(high));
    let [a, b, factor] = rarely!(is_extreme, [a, b, T::from(1.0)], {
        let scale = T::select(a.is_below(1.0), two_to(shift), two_to(-shift));
        // Beside a huge side, this limit changes no result, and keeps the other from underflowing.
        let b = T::select(a.is_below(1.0), b, b.at_least(two_to(high - 30)));
        let factor = T::select(a.is_below(1.0), two_to(-shift), two_to(shift));
        // An infinite side makes the result infinite, even beside NaN.
        let is_infinite = a.equals(f64::INFINITY) | b.equals(f64::INFINITY);
        [
            T::select(is_infinite, 1.0, a * scale),
            T::select(is_infinite, 1.0, b * scale),
            T::select(is_infinite, f64::INFINITY, factor),
        ]
    });
    let square = a * a;
    let sum = b.mul_add(b, square);
    let lost = b.mul_add(b, square - sum) + a.mul_add(a, -square);
    (sum + lost).sqrt() * factor
}
