//! `powf`.
//!
//! In general xʸ = e^(y ln x), which magnifies the logarithm's error up to 745 times. So `f32` computes
//! in `f64`, and `f64` in pairs of floats, of which the second holds the rounding error of the first.
//!
//! A lane whose y is ½ or a small whole number takes a square root or products instead. The choice
//! depends on y alone, so for a constant y the compiler drops the other method, and no bit changes.

use core::f64::consts::{self, FRAC_1_SQRT_2};

use super::coefficients::{LN_2, SHORT_LN_2, pow_exp_tail, pow_ln_tail, powf_exp2_tail, powf_log2};
use super::exponential::{limit, nearest, scale};
use super::logarithm::split;
use super::pairs::{exact_mul_add, exact_product, exact_sum};
use crate::math::real::{Real, rarely, two_to};

#[inline(always)]
pub(crate) fn powf<T: Real>(x: T, y: T) -> T {
    let (minus_k, m) = split(x.abs(), FRAC_1_SQRT_2);
    let power = if T::IS_F32 {
        T::narrow(power_for_f32(-minus_k.widen(), m.widen(), y.widen()))
    } else {
        power_for_f64(-minus_k, m, y)
    };
    // y × 0 is NaN unless y is finite.
    let [power] = rarely!(!x.is_above(y * 0.0), [power], [with_sign(x, y, power)]);
    let count = rounded(y.abs().at_most(15.0));
    let is_small = count.equals(y.abs()) | y.equals(0.5);
    let [power] = rarely!(is_small, [power], {
        // Unlike the square root, the power is positive for −0 and −∞.
        let root = T::select(x.equals(f64::NEG_INFINITY), f64::INFINITY, x + 0.0).sqrt();
        [T::select(
            y.equals(0.5),
            root,
            whole_power(x, count.copysign(y)),
        )]
    });
    power
}

/// (2ᵏ m)ʸ, to a few more bits than an `f32` has.
#[inline(always)]
fn power_for_f32<T: Real>(k: T, m: T, y: T) -> T {
    let s = (m - 1.0) / (m + 1.0);
    let log2 = s.mul_add(powf_log2(s * s), k) * y;
    let log2 = log2.at_least(-T::BIAS).at_most(200.0);
    let exponent = log2 + (T::ROUNDER + T::BIAS);
    let r = log2 - (exponent - (T::ROUNDER + T::BIAS));
    r.mul_add(powf_exp2_tail(r), 1.0) * exponent.power_of_two()
}

/// (2ᵏ m)ʸ.
#[inline(always)]
fn power_for_f64<T: Real>(k: T, m: T, y: T) -> T {
    let (ln, ln_low) = precise_ln(k, m);
    let (product, low) = exact_product(y, ln);
    // An infinite k has made `ln` NaN.
    let product = T::select(k.abs().is_below(f64::INFINITY), product, y * k);
    let limited = limit(product, consts::LN_2);
    let low = T::select(limited.equals(product), y.mul_add(ln_low, low), 0.0);

    let [ln_2, ln_2_low] = LN_2[T::ROW];
    let (exponent, k) = nearest(limited, consts::LOG2_E, 2.0 * T::BIAS);
    let (r, r_low) = exact_sum(k.mul_add(-ln_2, limited), k.mul_add(-ln_2_low, low));
    let (linear, linear_low) = exact_sum(T::from(1.0), r);
    let (quadratic, quadratic_low) = exact_mul_add(r * 0.5, r, linear);
    let low = r_low.mul_add(quadratic, linear_low + quadratic_low);
    let rest = (r * r * r).mul_add(pow_exp_tail(r), low);
    scale(quadratic + rest, exponent)
}

/// ln(2ᵏ m) as a pair. It is k ln 2 + 2s + 2s³/3 + s⁵ P(s²), where s = (m − 1) / (m + 1).
#[inline(always)]
fn precise_ln<T: Real>(k: T, m: T) -> (T, T) {
    const TWO_THIRDS_LOW: f64 = two_to(-53) / 3.0;
    let (f, inverse) = (m - 1.0, T::from(1.0) / (m + 1.0));
    let s = f * inverse;
    // The remainder of the division is f − s (2 + f), and f − 2s is exact.
    let s_low = s.mul_add(-f, s.mul_add(-2.0, f)) * inverse;
    let (z, z_low) = exact_product(s, s);
    let (cube, cube_low) = exact_product(z, s);

    let [ln_2, ln_2_low] = SHORT_LN_2[T::ROW];
    let (linear, linear_low) = exact_mul_add(s, T::from(2.0), k * ln_2);
    let (cubic, cubic_low) = exact_mul_add(cube, T::from(2.0 / 3.0), linear);
    let low = k.mul_add(ln_2_low, linear_low + cubic_low);
    let low = z_low.mul_add(s, cube_low).mul_add(2.0 / 3.0, low);
    // The series has the slope 2 / (1 − z).
    let low = (s_low + s_low).mul_add(z.mul_add(z, z) + 1.0, low);
    let low = cube.mul_add(z.mul_add(pow_ln_tail(z), TWO_THIRDS_LOW), low);
    exact_sum(cubic, low)
}

/// xʸ, given |x|ʸ.
#[inline(always)]
fn with_sign<T: Real>(x: T, y: T, power: T) -> T {
    let (magnitude, half) = (y.abs().at_most(T::WHOLE), (y.abs() * 0.5).at_most(T::WHOLE));
    let (is_whole, is_even) = (
        rounded(magnitude).equals(magnitude),
        rounded(half).equals(half),
    );
    // 1 to any power is 1, and so is −1 to an infinite one.
    let is_one = x.equals(1.0) | (x.equals(-1.0) & is_whole);
    let power = T::select(is_one, 1.0, power);
    let power = T::select(is_whole & !is_even, power.copysign(x), power);
    let is_complex = x.is_below(0.0) & x.is_above(f64::NEG_INFINITY) & !is_whole;
    T::select(is_complex, T::nan(), power)
}

/// xʸ, where y is a whole number from −15 to 15.
#[inline(always)]
fn whole_power<T: Real>(x: T, y: T) -> T {
    if T::IS_F32 {
        let (product, _) = products(x.widen(), y);
        let inverse = T::Wide::from(1.0) / product;
        return T::narrow(T::Wide::select(y.is_below(0.0), inverse, product));
    }
    // Moving x towards 1 keeps both floats of each pair clear of overflow and underflow.
    let (is_under_one, is_negative) = (x.abs().is_below(1.0), y.is_below(0.0));
    let (high, low) = products(x * T::select(is_under_one, two_to(48), two_to(-48)), y);
    let inverse = T::from(1.0) / T::select(y.equals(-1.0), x, high);
    let error = low.mul_add(-inverse, high.mul_add(-inverse, 1.0));
    let precise = T::select(is_negative, inverse.mul_add(error, inverse), high + low);
    // The correction would lose the sign of a zero, and make an infinity NaN.
    let is_sound = precise.is_below(0.0) | precise.is_above(0.0);
    let scaled = T::select(is_sound, precise, T::select(is_negative, inverse, high));
    let down = y.mul_add(-48.0, T::ROUNDER + T::BIAS).power_of_two();
    let up = y.mul_add(48.0, T::ROUNDER + T::BIAS).power_of_two();
    let power = scaled * T::select(is_under_one, down, up);
    T::select(
        y.equals(2.0),
        x * x,
        T::select(y.equals(-1.0), inverse, power),
    )
}

/// x to the power |y| as a pair, by squaring once for each of the four bits of |y|.
#[inline(always)]
fn products<T: Real, Y: Real<Mask = T::Mask>>(x: T, y: Y) -> (T, T) {
    #[inline(always)]
    fn step<T: Real>((high, low): (T, T), x: T, multiplies: T::Mask) -> (T, T) {
        let (square, square_low) = exact_product(high, high);
        let square_low = (high + high).mul_add(low, square_low);
        let (product, product_low) = exact_product(square, T::select(multiplies, x, 1.0));
        let product_low = square_low.mul_add(x, product_low);
        (product, T::select(multiplies, product_low, square_low))
    }
    let count = y.abs() + Y::ROUNDER;
    let is_large = count.bit_as_sign(3).has_sign_bit();
    let first = (T::select(is_large, x, 1.0), T::from(0.0));
    let (high, low) = step(first, x, count.bit_as_sign(2).has_sign_bit());
    // The compiler cannot tell by itself that a product with 1 has no error.
    let pair = (high, T::select(is_large, low, 0.0));
    let pair = step(pair, x, count.bit_as_sign(1).has_sign_bit());
    step(pair, x, count.bit_as_sign(0).has_sign_bit())
}

/// The nearest whole number to an x from 0 to `WHOLE`.
#[inline(always)]
fn rounded<T: Real>(x: T) -> T {
    (x + T::WHOLE) - T::WHOLE
}
