//! [`Real`] for one `f32` or `f64`, in code that rustc's vectorizer can widen.

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Shl, Shr, Sub};

use super::float::Float;
use super::real::Real;

/// A float that computes in one of the three modes below.
#[derive(Clone, Copy)]
pub(crate) struct Scalar<F, const MODE: u8>(pub(crate) F);

/// `mul_add` rounds twice.
pub(crate) const UNFUSED: u8 = 0;
/// `mul_add` rounds once. A vectorized loop computes the rare paths too, in every lane.
pub(crate) const FUSED: u8 = 1;
/// Like `FUSED`, but gives NaN in place of a result that needs a rare path. The caller then asks again.
pub(crate) const HOPEFUL: u8 = 2;

/// What std has for both floats, but in no trait. It is private to this crate, so that its items cannot
/// clash with those of a user's own bounds.
pub(crate) trait Format: Sized {
    const IS_F32: bool;
    type Bits: Copy
        + Ord
        + BitAnd<Output = Self::Bits>
        + BitOr<Output = Self::Bits>
        + BitXor<Output = Self::Bits>
        + Shl<Output = Self::Bits>
        + Shr<Output = Self::Bits>;

    fn from_f64(value: f64) -> Self;
    fn to_f64(self) -> f64;
    fn from_low_bits(bits: u64) -> Self;
    fn from_bits(bits: Self::Bits) -> Self;
    fn to_bits(self) -> Self::Bits;
    fn add_bits(self, other: Self) -> Self;
    fn sub_bits(self, other: Self) -> Self;
    fn abs(self) -> Self;
    fn copysign(self, sign: Self) -> Self;
    #[cfg(feature = "std")]
    fn mul_add(self, factor: Self, term: Self) -> Self;
    #[cfg(feature = "std")]
    fn sqrt(self) -> Self;
}

/// Marks each function, since one that is not inlined would stop the vectorizer.
macro_rules! inlined {
    ($($function:item)*) => { $(#[inline(always)] $function)* };
}

macro_rules! formats {
    ($($float:ident $bits:ident),*) => {$(
        impl Format for $float {
            const IS_F32: bool = $bits::BITS == 32;
            type Bits = $bits;

            inlined! {
                fn from_f64(value: f64) -> Self { value as Self }
                fn to_f64(self) -> f64 { self as f64 }
                fn from_low_bits(bits: u64) -> Self { Self::from_bits(bits as $bits) }
                fn from_bits(bits: $bits) -> Self { Self::from_bits(bits) }
                fn to_bits(self) -> $bits { self.to_bits() }
                fn add_bits(self, other: Self) -> Self { Self::from_bits(self.to_bits().wrapping_add(other.to_bits())) }
                fn sub_bits(self, other: Self) -> Self { Self::from_bits(self.to_bits().wrapping_sub(other.to_bits())) }
                fn abs(self) -> Self { self.abs() }
                fn copysign(self, sign: Self) -> Self { self.copysign(sign) }
                #[cfg(feature = "std")]
                fn mul_add(self, factor: Self, term: Self) -> Self { self.mul_add(factor, term) }
                #[cfg(feature = "std")]
                fn sqrt(self) -> Self { self.sqrt() }
            }
        }
    )*};
}
formats!(f32 u32, f64 u64);

macro_rules! operators {
    ($($name:ident $method:ident),*; $($bit_name:ident $bit_method:ident),*) => {
        $(impl<F: Float, const MODE: u8, Other: Into<Self>> $name<Other> for Scalar<F, MODE> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Other) -> Self {
                Self(self.0.$method(other.into().0))
            }
        })*
        $(impl<F: Float, const MODE: u8> $bit_name for Scalar<F, MODE> {
            type Output = Self;

            #[inline(always)]
            fn $bit_method(self, other: Self) -> Self {
                Self(F::from_bits(self.0.to_bits().$bit_method(other.0.to_bits())))
            }
        })*
    };
}
operators!(Add add, Sub sub, Mul mul, Div div; BitAnd bitand, BitOr bitor, BitXor bitxor, Shl shl, Shr shr);

impl<F: Float, const MODE: u8> Neg for Scalar<F, MODE> {
    type Output = Self;

    inlined! { fn neg(self) -> Self { Self(-self.0) } }
}

impl<F: Float, const MODE: u8> From<f64> for Scalar<F, MODE> {
    inlined! { fn from(value: f64) -> Self { Self(F::from_f64(value)) } }
}

impl<F: Float, const MODE: u8> Real for Scalar<F, MODE> {
    type Mask = bool;
    type Wide = Scalar<f64, MODE>;

    const IS_F32: bool = F::IS_F32;
    const IS_FUSED: bool = MODE != UNFUSED;

    inlined! {
        fn bits(bits: u64) -> Self { Self(F::from_low_bits(bits)) }
        fn add_bits(self, other: Self) -> Self { Self(self.0.add_bits(other.0)) }
        fn sub_bits(self, other: Self) -> Self { Self(self.0.sub_bits(other.0)) }
        #[cfg(feature = "std")]
        fn sqrt(self) -> Self { Self(self.0.sqrt()) }
        fn abs(self) -> Self { Self(self.0.abs()) }
        fn copysign(self, sign: Self) -> Self { Self(self.0.copysign(sign.0)) }
        fn widen(self) -> Self::Wide { Scalar(self.0.to_f64()) }
        fn narrow(wide: Self::Wide) -> Self { Self::from(wide.0) }
        fn is_below(self, other: impl Into<Self>) -> bool { self.0 < other.into().0 }
        fn equals(self, other: impl Into<Self>) -> bool { self.0 == other.into().0 }
        fn has_bits_below(self, other: Self) -> bool { self.0.to_bits() < other.0.to_bits() }
        fn has_sign_bit(self) -> bool { !self.has_bits_below(Self::from(-0.0)) }
    }

    #[inline(always)]
    fn mul_add(self, factor: impl Into<Self>, term: impl Into<Self>) -> Self {
        #[cfg(feature = "std")]
        if Self::IS_FUSED {
            return Self(self.0.mul_add(factor.into().0, term.into().0));
        }
        self * factor + term
    }

    #[inline(always)]
    fn select(mask: bool, if_true: impl Into<Self>, if_false: impl Into<Self>) -> Self {
        let (if_true, if_false) = (if_true.into(), if_false.into());
        if mask { if_true } else { if_false }
    }

    #[inline(always)]
    fn rarely<const N: usize>(
        mask: bool,
        values: &mut [Self; N],
        rare: impl FnOnce(&mut [Self; N]),
    ) {
        if const { MODE == HOPEFUL } {
            values[N - 1] = Self::select(mask, Self::nan(), values[N - 1]);
        } else if mask {
            rare(values);
        }
    }
}
