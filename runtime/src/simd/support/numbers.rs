//! The types of a lane.

use crate::vfabi::Type;

/// A float or an integer.
pub trait Number: Copy + PartialOrd {
    /// Its type on this target.
    const TYPE: Type;
    /// Zero.
    const ZERO: Self;
    /// The least value, which for a float is negative infinity.
    const LEAST: Self;
    /// The greatest value, which for a float is infinity.
    const GREATEST: Self;
    /// NaN, if the type has one.
    const NAN: Option<Self> = None;

    /// The sum, which for integers wraps.
    fn wrapping_sum(self, other: Self) -> Self;
}

/// What a linear parameter may be.
pub trait Advance: Copy {
    /// This value, `steps` later. As in a vector register, it wraps.
    fn advance(self, steps: i64) -> Self;
}

macro_rules! floats {
    ($($float:ty, $type:ident;)*) => {$(
        impl Number for $float {
            const TYPE: Type = Type::$type;
            const ZERO: Self = 0.0;
            const LEAST: Self = Self::NEG_INFINITY;
            const GREATEST: Self = Self::INFINITY;
            const NAN: Option<Self> = Some(Self::NAN);

            #[inline(always)]
            fn wrapping_sum(self, other: Self) -> Self {
                self + other
            }
        }
    )*};
}
floats!(f32, F32; f64, F64;);

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Number for $integer {
            const TYPE: Type = match Self::BITS {
                8 => Type::I8,
                16 => Type::I16,
                32 => Type::I32,
                _ => Type::I64,
            };
            const ZERO: Self = 0;
            const LEAST: Self = Self::MIN;
            const GREATEST: Self = Self::MAX;

            #[inline(always)]
            fn wrapping_sum(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }

        impl Advance for $integer {
            #[inline(always)]
            fn advance(self, steps: i64) -> Self {
                self.wrapping_add(steps as Self)
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl<T> Advance for *const T {
    #[inline(always)]
    fn advance(self, steps: i64) -> Self {
        self.wrapping_offset(steps as isize)
    }
}

impl<T> Advance for *mut T {
    #[inline(always)]
    fn advance(self, steps: i64) -> Self {
        self.wrapping_offset(steps as isize)
    }
}

/// The parameter that carries an integer of 8 or 16 bits, to be cut down by `as`. On x86-64 rustc
/// trusts a caller to extend such a value, which a JIT's IR does only if it says `signext` or `zeroext`.
pub type Unextended<T> = <T as Small>::Carrier;

/// Maps a small integer type to its [`Unextended`].
pub trait Small {
    /// The type.
    type Carrier;
}

impl<T: Number> Small for T {
    #[cfg(target_arch = "x86_64")]
    type Carrier = u32;
    #[cfg(not(target_arch = "x86_64"))]
    type Carrier = T;
}

/// Checks that `T` is the number that the macro took its name for.
///
/// # Panics
///
/// If it is not. Generated code calls this in a constant, so that stops the build.
#[track_caller]
pub const fn check_type<T: Number>(bytes: usize, is_float: bool) {
    assert!(
        size_of::<T>() == bytes && T::TYPE.is_float() == is_float,
        "a type in this signature is an alias with the name of another number type: write the real type's name"
    );
}
