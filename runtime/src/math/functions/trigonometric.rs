//! `sin`, `cos` and `tan`.
//!
//! Each subtracts the nearest multiple of π, or of π/2, from the angle. Three floats hold enough of π
//! for all but huge angles. Those take Payne and Hanek's method, which picks the bits of 1/π that matter.

use core::f64::consts::FRAC_1_PI;

use super::coefficients::{INVERSE_PI, PI, cot_tail, sin_tail};
use super::exponential::nearest;
use super::pairs::{exact_product, exact_sum};
use crate::math::real::{Real, rarely};

#[inline(always)]
pub(crate) fn sin<T: Real>(x: T) -> T {
    sine_of_rest(reduce(x.abs(), 0, 0.0)).times_sign_of(x)
}

#[inline(always)]
pub(crate) fn cos<T: Real>(x: T) -> T {
    // cos x = sin(x + π/2).
    sine_of_rest(reduce(x.abs(), 0, 0.5))
}

#[inline(always)]
pub(crate) fn tan<T: Real>(x: T) -> T {
    // tan r = r / (r cot r), and a quarter turn later the tangent is −cot r.
    let (count, r) = reduce(x.abs(), 1, 0.0);
    let r_cot_r = (r * r).mul_add(-cot_tail(r * r), 1.0);
    let is_odd = count.bit_as_sign(0).has_sign_bit();
    (T::select(is_odd, -r_cot_r, r) / T::select(is_odd, r, r_cot_r)).times_sign_of(x)
}

/// sin(n π + r), given what `reduce` does.
#[inline(always)]
fn sine_of_rest<T: Real>((count, r): (T, T)) -> T {
    // Rounding would leave the polynomial a little to either side of 1 at a peak. For this r, just short
    // of π/2, it gives 1, and for no smaller r does it give more.
    let peak = [1.570_55, 1.570_796_312][T::ROW];
    let r = r.at_most(peak).at_least(-peak);
    let z = r * r;
    (r * z).mul_add(sin_tail(z), r) ^ count.bit_as_sign(0)
}

/// Writes a as (n − `phase`) p + r, where p is π halved `halvings` times, and |r| ≤ p / 2. Gives a float
/// whose last bit is that of n, and r.
#[inline(always)]
fn reduce<T: Real>(a: T, halvings: u64, phase: f64) -> (T, T) {
    let (parts, [first, second, third]) = (f64::from(1 << halvings), PI[T::ROW]);
    let (count, n) = if phase == 0.0 {
        nearest(a, FRAC_1_PI * parts, 0.0)
    } else {
        let count = a.mul_add(FRAC_1_PI * parts, phase) + T::ROUNDER;
        (count, count - T::ROUNDER - phase)
    };
    let r = n.mul_add(-second / parts, n.mul_add(-first / parts, a));
    let r = n.mul_add(-third / parts, r);
    // For a larger angle, the rounding of a / π would carry r too far past a peak.
    let is_huge = a.is_above([6400.0, 1e8][T::ROW]);
    let [count, r] = rarely!(is_huge, [count, r], {
        let (count, turns, low) = divide_huge(a, halvings, phase);
        let low = turns.mul_add(second / parts, low * (first / parts));
        [count, turns.mul_add(first / parts, low)]
    });
    (count, r)
}

/// What `reduce` gives, but with r / p as the sum of two floats in place of r.
#[inline(always)]
fn divide_huge<T: Real>(a: T, halvings: u64, phase: f64) -> (T, T, T) {
    // a = 2ᵉ m for a whole m, so only 2ᵉ / p modulo 2 matters. The product with 0 makes ∞ NaN.
    let m = a.mul_add(0.0, a.fraction_bits() | T::from(T::WHOLE));
    // The first bit of the table is worth 2⁴⁸, and `f32` leaves out half a word.
    let lead = [16, 48][T::ROW];
    let stored = a >> T::bits(T::FRACTION_BITS);
    let start = stored.sub_bits(T::bits(T::BIAS as u64 + T::FRACTION_BITS - lead - halvings));
    let [w0, w1, w2, w3] = pieces(window(start));
    // w0 has 2 added, so its product rounds to an even number, and only the rounding error matters.
    let (_, first) = exact_product(m, w0);
    // Adding 4 rounds the next product so coarsely that `coarse` is exact.
    let second = m.mul_add(w1, 4.0) - 4.0;
    let count = (first + second + phase) + T::ROUNDER;
    let coarse = (second - (count - T::ROUNDER - phase)) + first;
    let (third, third_low) = exact_product(m, w2);
    let (fine, fine_low) = exact_sum(m.mul_add(w1, -second), third);
    let (turns, turns_low) = exact_sum(coarse, fine);
    (
        count,
        turns,
        turns_low + m.mul_add(w3, fine_low + third_low),
    )
}

/// Three words of the bits of `INVERSE_PI`, from the bit `start` on.
///
/// A table would cost each lane a load. So each bit of `start` chooses between two runs of words instead.
#[inline(always)]
fn window<T: Real>(start: T) -> [T; 3] {
    macro_rules! skip {
        ($count:literal of $words:ident; $($at:literal)*) => {{
            let skips = start.bit_as_sign(($count * T::BITS).ilog2().into()).has_sign_bit();
            [$(T::select(skips, $words[$at + $count], $words[$at])),*]
        }};
    }
    let words = if T::IS_F32 {
        macro_rules! halves {
            ($($at:literal)*) => { [$(T::bits(INVERSE_PI[$at / 2] >> [32, 0][$at % 2])),*] };
        }
        halves!(1 2 3 4 5 6 7)
    } else {
        macro_rules! whole {
            ($($at:literal)*) => { [$(T::bits(INVERSE_PI[$at])),*] };
        }
        let words = whole!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18);
        let words = skip!(8 of words; 0 1 2 3 4 5 6 7 8 9 10);
        skip!(4 of words; 0 1 2 3 4 5 6)
    };
    let words = skip!(2 of words; 0 1 2 3 4);
    let [a, b, c, d] = skip!(1 of words; 0 1 2 3);
    // The shift to the right is in two steps, since one by a whole word is not defined.
    let (left, one) = (start & T::bits(T::BITS - 1), T::bits(1));
    let right = left ^ T::bits(T::BITS - 1);
    [
        a << left | b >> one >> right,
        b << left | c >> one >> right,
        c << left | d >> one >> right,
    ]
}

/// Four floats whose sum is 2 plus the number with these bits, of which the first is worth 1.
#[inline(always)]
fn pieces<T: Real>([a, b, c]: [T; 3]) -> [T; 4] {
    let (size, spare) = (T::FRACTION_BITS, T::BITS - T::FRACTION_BITS);
    let second = (a << T::bits(size - spare) | b >> T::bits(2 * spare)).fraction_bits();
    let third = (b << T::bits(size - 2 * spare) | c >> T::bits(3 * spare)).fraction_bits();
    let fourth = c << T::bits(T::BITS - 3 * spare) >> T::bits(spare);
    let step = 1.0 / T::WHOLE;
    [
        a >> T::bits(spare) | T::from(2.0),
        (second | T::from(2.0 * step)) - 2.0 * step,
        (third | T::from(2.0 * step * step)) - 2.0 * step * step,
        (fourth | T::from(2.0 * step * step * step)) - 2.0 * step * step * step,
    ]
}
