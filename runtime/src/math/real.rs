//! What the functions are written in. Floats implement [`Real`] by computing, and the IR writer by
//! writing an instruction, so the two cannot drift apart.
//!
//! `round` and `as i32` go lane by lane, so an integer n is kept as the float `ROUNDER + n`. Floats of
//! that size are 1 apart: the addition rounds n, and leaves it in the lowest bits of the sum.

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

/// One float in each of any number of lanes. `&`, `|`, `^`, `<<` and `>>` work on its bits.
pub(crate) trait Real:
    Copy
    + From<f64>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f64, Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
{
    /// A truth value in each lane.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;
    /// As many lanes of `f64`.
    type Wide: Real<Mask = Self::Mask>;

    const IS_F32: bool;
    /// Whether `mul_add` rounds once. If not, it rounds the product too.
    const IS_FUSED: bool;
    const BITS: u64 = if Self::IS_F32 { 32 } else { 64 };
    /// How many bits follow the binary point.
    const FRACTION_BITS: u64 = if Self::IS_F32 { 23 } else { 52 };
    /// What the format adds to an exponent to store it.
    const BIAS: f64 = if Self::IS_F32 { 127.0 } else { 1023.0 };
    /// From here on, every float is a whole number.
    const WHOLE: f64 = (1_u64 << Self::FRACTION_BITS) as f64;
    const ROUNDER: f64 = 1.5 * Self::WHOLE;
    /// Which row of a table of constants is this type's.
    const ROW: usize = if Self::IS_F32 { 0 } else { 1 };

    /// The value with these bits, or with the lower half of them in `f32`.
    fn bits(bits: u64) -> Self;
    fn add_bits(self, other: Self) -> Self;
    fn sub_bits(self, other: Self) -> Self;
    fn mul_add(self, factor: impl Into<Self>, term: impl Into<Self>) -> Self;
    #[cfg(feature = "std")]
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    fn copysign(self, sign: Self) -> Self;
    fn widen(self) -> Self::Wide;
    fn narrow(wide: Self::Wide) -> Self;

    /// Like the other comparisons, this is false for NaN.
    fn is_below(self, other: impl Into<Self>) -> Self::Mask;
    fn equals(self, other: impl Into<Self>) -> Self::Mask;
    /// Compares the bits as unsigned integers.
    fn has_bits_below(self, other: Self) -> Self::Mask;
    fn has_sign_bit(self) -> Self::Mask;
    fn select(mask: Self::Mask, if_true: impl Into<Self>, if_false: impl Into<Self>) -> Self;

    /// Lets `rare` replace the values in the lanes of `mask`. It need not run if there is no such lane.
    ///
    /// If the last value is NaN, the function's result must be NaN. `Scalar` relies on that.
    fn rarely<const N: usize>(
        mask: Self::Mask,
        values: &mut [Self; N],
        rare: impl FnOnce(&mut [Self; N]),
    );

    #[inline(always)]
    fn is_above(self, other: impl Into<Self>) -> Self::Mask {
        other.into().is_below(self)
    }

    /// Whether it is NaN, under `low`, or at least `high`. Both ends are positive.
    #[inline(always)]
    fn is_outside(self, low: f64, high: f64) -> Self::Mask {
        let (low, high) = (Self::from(low), Self::from(high));
        if Self::IS_FUSED {
            !self.sub_bits(low).has_bits_below(high.sub_bits(low))
        } else {
            // Baseline x86-64 cannot compare 64-bit integers.
            self.is_below(low) | !self.is_below(high)
        }
    }

    /// The smaller of the two, or `self` if that is NaN. `f32::min` would drop the NaN.
    #[inline(always)]
    fn at_most(self, most: f64) -> Self {
        Self::select(self.is_above(most), most, self)
    }

    /// The larger of the two, or `self` if that is NaN.
    #[inline(always)]
    fn at_least(self, least: f64) -> Self {
        Self::select(self.is_below(least), least, self)
    }

    /// The NaN with every bit set. A vector comparison gives these bits, so it is cheap to select.
    #[inline(always)]
    fn nan() -> Self {
        Self::bits(u64::MAX)
    }

    /// Negates the lanes in which `other` has its sign bit.
    #[inline(always)]
    fn times_sign_of(self, other: Self) -> Self {
        self ^ (other & Self::from(-0.0))
    }

    /// Moves the bit that is worth 2^`bit` in an integer, or in `ROUNDER + n`, to the sign.
    #[inline(always)]
    fn bit_as_sign(self, bit: u64) -> Self {
        self << Self::bits(Self::BITS - 1 - bit)
    }

    /// The bits that follow the binary point.
    #[inline(always)]
    fn fraction_bits(self) -> Self {
        self & Self::bits((1 << Self::FRACTION_BITS) - 1)
    }

    /// Given `ROUNDER + n`, the float whose stored exponent is n. That is 2^(n − `BIAS`), or 0 for n = 0.
    #[inline(always)]
    fn power_of_two(self) -> Self {
        self << Self::bits(Self::FRACTION_BITS)
    }
}

/// 2ⁿ, for a constant n.
#[inline(always)]
pub(super) const fn two_to(n: i64) -> f64 {
    f64::from_bits(((1023 + n) as u64) << 52)
}

/// The array `$usual`, but `$rare` in the lanes of `$mask`, through [`Real::rarely`].
///
/// The array goes by reference, since rustc would pack two `f32`s into a `u64`, and vectorize that.
macro_rules! rarely {
    ($mask:expr, $usual:expr, $rare:expr) => {{
        let mut values = $usual;
        Real::rarely(
            $mask,
            &mut values,
            #[inline(always)]
            |values| *values = $rare,
        );
        values
    }};
}
pub(super) use rarely;

/// The polynomial in `x`, which is a `T`, with these coefficients, the constant term first.
///
/// Each step of Horner's rule waits for the last. So the terms are first added in pairs, which leaves a
/// polynomial in x² of half the length. With FMA, four terms are too few for that to pay.
macro_rules! polynomial {
    (horner $x:ident; $constant:expr) => { $constant };
    (horner $x:ident; $constant:expr, $($rest:expr),+) => {
        $x.mul_add(polynomial!(horner $x; $($rest),+), $constant)
    };
    ($x:ident; $constant:expr, $linear:expr) => { $x.mul_add($linear, $constant) };
    ($x:ident; $a:expr, $b:expr, $c:expr, $d:expr) => {
        if T::IS_FUSED {
            polynomial!(horner $x; $a, $b, $c, $d)
        } else {
            ($x * $x).mul_add($x.mul_add($d, $c), $x.mul_add($b, $a))
        }
    };
    ($x:ident; $($even:expr, $odd:expr),+) => {{
        let square = $x * $x;
        polynomial!(horner square; $($x.mul_add($odd, $even)),+)
    }};
    ($x:ident; $constant:expr, $($rest:expr),+) => { $x.mul_add(polynomial!($x; $($rest),+), $constant) };
}
pub(super) use polynomial;
