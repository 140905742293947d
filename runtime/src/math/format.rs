//! What differs between `f32` and `f64`: a few constants, and where the exponent's bits are.
//!
//! `round` and `as i32` go lane by lane, so an integer n is kept as the float `ROUNDER + n`. Floats of
//! that size are 1 apart: the addition rounds n, and leaves it in the lowest bits of the sum.

use super::polynomial::Fitted;

/// Private to this crate, so that its items cannot clash with those of a user's own bounds.
pub(crate) trait Format: Fitted + Sized {
    /// How many bits follow the binary point.
    const FRACTION_BITS: i32;
    /// What the format adds to an exponent to store it.
    const BIAS: i32;
    /// 1.5 × 2^`FRACTION_BITS`.
    const ROUNDER: Self;
    /// The first bits of ln 2, so few that its product with any exponent is exact.
    const LN_2_HIGH: Self;
    /// The rest of ln 2.
    const LN_2_LOW: Self;
    /// From here on, erf rounds to 1.
    const ERF_IS_ONE: Self;
    /// The smallest normal number.
    const MIN_POSITIVE: Self;
    /// The NaN with every bit set. A vector comparison gives these bits, so it is cheap to select.
    const ALL_ONES: Self;

    /// The nearest value to a constant.
    fn of(constant: f64) -> Self;
    fn abs(self) -> Self;
    fn copysign(self, sign: Self) -> Self;
    /// Given `ROUNDER + n`, the float whose stored exponent is n. That is 2^(n − `BIAS`), or 0 for n = 0.
    fn power_of_two(self) -> Self;
    /// Given `ROUNDER + n`, the floats whose stored exponents are the two halves of n.
    fn two_powers_of_two(self) -> [Self; 2];
    /// Writes a positive normal number as m × 2ᵏ, with m from `lowest` up to twice that.
    /// Gives m, and `ROUNDER + BIAS + k`.
    fn split(self, lowest: Self) -> (Self, Self);
}

macro_rules! impl_format {
    ($float:ident, $bits:ident, $($constants:item)*) => {
        impl Format for $float {
            const FRACTION_BITS: i32 = $float::MANTISSA_DIGITS as i32 - 1;
            const BIAS: i32 = $float::MAX_EXP - 1;
            const ROUNDER: Self = 1.5 / $float::EPSILON;
            const MIN_POSITIVE: Self = $float::MIN_POSITIVE;
            const ALL_ONES: Self = $float::from_bits($bits::MAX);
            $($constants)*

            #[inline(always)]
            fn of(constant: f64) -> Self {
                constant as Self
            }

            #[inline(always)]
            fn abs(self) -> Self {
                self.abs()
            }

            #[inline(always)]
            fn copysign(self, sign: Self) -> Self {
                self.copysign(sign)
            }

            #[inline(always)]
            fn power_of_two(self) -> Self {
                Self::from_bits(self.to_bits() << Self::FRACTION_BITS)
            }

            #[inline(always)]
            fn two_powers_of_two(self) -> [Self; 2] {
                let half = self.to_bits() >> 1;
                let rest = self.to_bits() - half;
                [Self::from_bits(half).power_of_two(), Self::from_bits(rest).power_of_two()]
            }

            #[inline(always)]
            fn split(self, lowest: Self) -> (Self, Self) {
                // With this added, the exponent steps up at `lowest` and not at 1.
                let moved = self.to_bits().wrapping_add(Self::to_bits(1.0) - lowest.to_bits());
                let fraction = moved & ((1 << Self::FRACTION_BITS) - 1);
                let exponent = moved >> Self::FRACTION_BITS;
                (
                    Self::from_bits(fraction + lowest.to_bits()),
                    Self::from_bits(exponent | Self::ROUNDER.to_bits()),
                )
            }
        }
    };
}

impl_format! {
    f32, u32,
    const LN_2_HIGH: Self = 45_426.0 / 65_536.0;
    const LN_2_LOW: Self = 1.428_606_8e-6;
    const ERF_IS_ONE: Self = 4.0;
}

impl_format! {
    f64, u64,
    const LN_2_HIGH: Self = 2_977_044_472.0 / 4_294_967_296.0;
    const LN_2_LOW: Self = -4.2009150726810846e-11;
    const ERF_IS_ONE: Self = 6.0;
}
