//! Arithmetic that loses nothing. Each function gives a pair: the rounded result, and its rounding error.

use crate::math::real::Real;

/// a + b, where a is zero or a multiple of the last place of b.
#[inline(always)]
pub(super) fn exact_sum<T: Real>(a: T, b: T) -> (T, T) {
    let sum = a + b;
    (sum, (a - sum) + b)
}

/// a b.
#[inline(always)]
pub(super) fn exact_product<T: Real>(a: T, b: T) -> (T, T) {
    let product = a * b;
    (product, a.mul_add(b, -product))
}

/// a b + c, where c is zero or at least twice as large as a b.
#[inline(always)]
pub(super) fn exact_mul_add<T: Real>(a: T, b: T, c: T) -> (T, T) {
    let sum = a.mul_add(b, c);
    (sum, a.mul_add(b, c - sum))
}
