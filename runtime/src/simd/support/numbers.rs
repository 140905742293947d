//! The types of a lane.

use crate::vfabi::Type;

/// A float or an integer.
pub trait Number: Copy {
    /// Its type on this target.
    const TYPE: Type;
}

/// What a linear parameter may be.
pub trait Advance: Copy {
    /// This value, `steps` later. As in a vector register, it wraps.
    fn advance(self, steps: i64) -> Self;
}

impl Number for f32 {
    const TYPE: Type = Type::F32;
}

impl Number for f64 {
    const TYPE: Type = Type::F64;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Number for $integer {
            const TYPE: Type = match Self::BITS {
                8 => Type::I8,
                16 => Type::I16,
                32 => Type::I32,
                _ => Type::I64,
            };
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

/// Behind [`Unextended`].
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

/// Fails to compile unless `T` is what the macro took its name for.
#[track_caller]
pub const fn check_type<T: Number>(bytes: usize, is_float: bool) {
    assert!(
        size_of::<T>() == bytes && T::TYPE.is_float() == is_float,
        "a type in this signature has the name of another number: write its own name"
    );
}
