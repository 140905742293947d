//! `sin`, `cos` and `tan`.
//!
//! Each subtracts the nearest multiple of π, or of π/2, from the angle. Three floats hold enough of π
//! for all but huge angles. Those take Payne and Hanek's method, which picks the bits of 1/π that matter.

use core::f64::consts::{FRAC_1_PI, FRAC_2_PI};

use super::coefficients::{INVERSE_PI, PI, cot_tail, sin_tail};
use super::exponential::nearest;
use crate::math::real::{Real, rarely, two_to};

#[inline(always)]
pub(crate) fn sin<T: Real>(x: T) -> T {
    let (count, n) = nearest(x.abs(), FRAC_1_PI, 0.0);
    sine_of_rest(x.abs(), count, n, 0.0).times_sign_of(x)
}

#[inline(always)]
pub(crate) fn cos<T: Real>(x: T) -> T {
    // cos x = sin(x + π/2).
    let count = x.abs().mul_add(FRAC_1_PI, 0.5) + T::ROUNDER;
    sine_of_rest(x.abs(), count, count - T::ROUNDER - 0.5, 0.5)
}

#[inline(always)]
pub(crate) fn tan<T: Real>(x: T) -> T {
    let (a, [first, second, third]) = (x.abs(), PI[T::ROW]);
    let (count, n) = nearest(a, FRAC_2_PI, 0.0);
    let exact = n.mul_add(-first / 2.0, a);
    let r = n.mul_add(-second / 2.0, exact);
    let low = n.mul_add(-third / 2.0, n.mul_add(-second / 2.0, exact - r));
    let [count, low, r] = rarely!(is_huge(a), [count, low, r], reduce_huge(a, 1, 0.0));
    // tan r = r / (r cot r), and a quarter turn later the tangent is −cot r.
    let (angle, z) = (r + low, r * r);
    let r_cot_r = z.mul_add(-cot_tail(z), 1.0);
    let is_odd = count.bit_as_sign(0).has_sign_bit();
    (T::select(is_odd, -r_cot_r, angle) / T::select(is_odd, angle, r_cot_r)).times_sign_of(x)
}

/// sin(a + `phase` π), where `count` is `ROUNDER` plus the half turns in that angle, and n those less `phase`.
#[inline(always)]
fn sine_of_rest<T: Real>(a: T, count: T, n: T, phase: f64) -> T {
    let [first, second, third] = PI[T::ROW];
    let r = n.mul_add(-third, n.mul_add(-second, n.mul_add(-first, a)));
    let [count, r] = rarely!(is_huge(a), [count, r], {
        let [count, low, r] = reduce_huge(a, 0, phase);
        [count, r + low]
    });
    let z = r * r;
    let sine = (r * z).mul_add(sin_tail(z), r);
    // At a peak, rounding leaves the polynomial a little to either side of 1.
    let is_peak = sine.abs().is_above(1.0 - 1.0 / T::WHOLE);
    T::select(is_peak, T::from(1.0).copysign(r), sine) ^ count.bit_as_sign(0)
}

#[inline(always)]
fn is_huge<T: Real>(a: T) -> T::Mask {
    a.is_above(two_to([17, 40][T::ROW]))
}

/// Writes a as (n − `phase`) p + r, where p is π halved `halvings` times, and |r| ≤ p / 2. Gives a float
/// whose last bit is that of n, the rounding error of r, and r.
#[inline(always)]
fn reduce_huge<T: Real>(a: T, halvings: u64, phase: f64) -> [T; 3] {
    // a = 2ᵉ m for a whole m, so only 2ᵉ / p modulo 2 matters. The product with 0 makes ∞ NaN.
    let m = a.mul_add(0.0, fraction_of(a) | T::from(T::WHOLE));
    let stored = a >> T::bits(T::FRACTION_BITS);
    let start = stored.sub_bits(T::bits(T::BIAS as u64 + T::FRACTION_BITS - 16 - halvings));
    let [w0, w1, w2, w3] = pieces(window(start));
    // w0 has 2 added, so its product rounds to an even number, and only the rounding error matters.
    let first = m.mul_add(w0, -(m * w0));
    // Adding 4 rounds the next product so coarsely that `coarse` is exact.
    let second = m.mul_add(w1, 4.0) - 4.0;
    let count = (first + second + phase) + T::ROUNDER;
    let coarse = (second - (count - T::ROUNDER - phase)) + first;
    let second_low = m.mul_add(w1, -second);
    let fine = m.mul_add(w2, second_low);
    let finest = m.mul_add(w3, m.mul_add(w2, second_low - fine));
    let turns = coarse + fine;
    let turns_low = ((coarse - turns) + fine) + finest;
    let [pi, pi_low, _] = PI[T::ROW];
    let (p, p_low) = (pi / (1 << halvings) as f64, pi_low / (1 << halvings) as f64);
    let r = turns * p;
    let low = turns.mul_add(p_low, turns.mul_add(p, -r));
    [count, turns_low.mul_add(p, low), r]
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
        halves!(0 1 2 3 4 5 6)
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
    let second = fraction_of(a << T::bits(size - spare) | b >> T::bits(2 * spare));
    let third = fraction_of(b << T::bits(size - 2 * spare) | c >> T::bits(3 * spare));
    let fourth = c << T::bits(T::BITS - 3 * spare) >> T::bits(spare);
    let step = 1.0 / T::WHOLE;
    [
        a >> T::bits(spare) | T::from(2.0),
        (second | T::from(2.0 * step)) - 2.0 * step,
        (third | T::from(2.0 * step * step)) - 2.0 * step * step,
        (fourth | T::from(2.0 * step * step * step)) - 2.0 * step * step * step,
    ]
}

/// The bits that follow the binary point.
#[inline(always)]
fn fraction_of<T: Real>(x: T) -> T {
    x & T::bits((1 << T::FRACTION_BITS) - 1)
}
