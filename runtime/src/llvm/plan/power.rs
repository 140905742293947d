//! Which calls of `pow` have a cheaper form.
//!
//! Unless the call allows approximation, a form stays within the error of a library's variant, and
//! is exact wherever the true result is a whole number that the type can hold.

/// A constant argument of `pow` that makes the call cheaper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::llvm) enum Power {
    Exponent(Exponent),
    Base(Base),
}

/// A constant exponent, for which `pow` becomes arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::llvm) enum Exponent {
    /// Half of this number. The power takes so few operations that each may be rounded.
    Halves(i8),
    /// A whole number whose products need twice the precision. That is `double` for `float`, and
    /// takes FMA for `double`.
    Whole(i8),
}

/// A constant base, for which `pow` becomes `exp2` or `exp10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::llvm) enum Base {
    /// The base's binary logarithm, as the bits of an `f64`. Its product with the exponent is exact,
    /// or else the call allows the error.
    Logarithm(u64),
    /// 2 to this power, whose product with the exponent must be corrected for its rounding.
    TwoTo(i16),
    /// No library's `exp10` is exact for whole numbers, so those are computed apart if `is_exact`.
    Ten { is_exact: bool },
}

/// Each multiplication adds under 1 ulp, so the fifth power is the last within 4.
const ROUNDED_HALVES: [i8; 11] = [-4, -2, -1, 0, 1, 2, 3, 4, 6, 8, 10];

/// Beyond this exponent, the products cost about as much as a library's `pow`.
const MOST_WHOLE: i8 = 64;

impl Power {
    /// `is_approximate` is for a call whose flags allow a larger error.
    pub(in crate::llvm) fn of(
        base: Option<f64>,
        exponent: Option<f64>,
        is_approximate: bool,
    ) -> Option<Self> {
        match exponent {
            Some(exponent) => Exponent::of(exponent, is_approximate).map(Self::Exponent),
            None => Base::of(base?, is_approximate).map(Self::Base),
        }
    }

    /// The name in `double` of the function that is called in place of `pow`, if one is.
    pub(in crate::llvm) fn exponential(self) -> Option<&'static str> {
        match self {
            Self::Exponent(_) => None,
            Self::Base(Base::Logarithm(_) | Base::TwoTo(_)) => Some("exp2"),
            Self::Base(Base::Ten { .. }) => Some("exp10"),
        }
    }
}

impl Exponent {
    fn of(exponent: f64, is_approximate: bool) -> Option<Self> {
        let is_halves = |&halves: &i8| f64::from(halves) == exponent * 2.0;
        let rounded = ROUNDED_HALVES.into_iter().find(is_halves);
        // LLVM itself makes plain products of a whole power that may be approximate.
        let is_whole = |&whole: &i8| f64::from(whole) == exponent && !is_approximate;
        let whole = || (-MOST_WHOLE..=MOST_WHOLE).find(is_whole).map(Self::Whole);
        rounded.map(Self::Halves).or_else(whole)
    }
}

impl Base {
    fn of(base: f64, is_approximate: bool) -> Option<Self> {
        if !base.is_normal() || base < 0.0 || base == 1.0 {
            return None;
        }
        if base == 10.0 {
            let is_exact = !is_approximate;
            return Some(Self::Ten { is_exact });
        }
        if base.to_bits() << 12 != 0 {
            return is_approximate.then(|| logarithm(base)).flatten();
        }
        let power = (base.to_bits() >> 52) as i16 - 1023;
        Some(match power.unsigned_abs().is_power_of_two() {
            true => Self::Logarithm(f64::from(power).to_bits()),
            false => Self::TwoTo(power),
        })
    }
}

#[cfg(feature = "std")]
fn logarithm(base: f64) -> Option<Base> {
    Some(Base::Logarithm(base.log2().to_bits()))
}

/// Only `std` has `log2`.
#[cfg(not(feature = "std"))]
fn logarithm(_: f64) -> Option<Base> {
    None
}
