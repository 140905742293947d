//! Integers of any type, carried as `i128`. A `u128` is carried as its bits.

use core::fmt::{self, Write};

/// A primitive integer.
#[diagnostic::on_unimplemented(
    message = "expected an integer, found `{Self}`",
    label = "this needs a primitive integer type, such as `u32`"
)]
pub trait Integer: Copy {
    /// Its range.
    const WIDTH: Width;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Integer for $integer {
            const WIDTH: Width = Width { bits: Self::BITS, is_signed: Self::MIN != 0 };
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// The range of an integer type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Width {
    pub(super) bits: u32,
    pub(crate) is_signed: bool,
}

/// Why text gave no number.
pub(super) enum NoNumber {
    NotDigits,
    OutOfRange,
}

impl Width {
    /// That of the field which `constructor` takes.
    pub const fn of<Raw: Integer, T>(_constructor: fn(Raw) -> T) -> Self {
        Raw::WIDTH
    }

    #[inline]
    pub(super) const fn holds(self, number: i128) -> bool {
        self.wrap(number) == number
    }

    /// The bits of `number` that the type has.
    #[inline]
    pub(super) const fn bits_of(self, number: i128) -> u128 {
        number as u128 & (u128::MAX >> (128 - self.bits))
    }

    /// What a cast to the type makes of `number`.
    #[inline]
    const fn wrap(self, number: i128) -> i128 {
        let spare = 128 - self.bits;
        if self.is_signed {
            number << spare >> spare
        } else {
            self.bits_of(number) as i128
        }
    }

    /// The least and the greatest number.
    #[inline]
    pub(super) const fn limits(self) -> (i128, u128) {
        let greatest = self.bits_of(-1) >> self.is_signed as u32;
        (if self.is_signed { !greatest as i128 } else { 0 }, greatest)
    }

    /// Reads a decimal or `0x` number with an optional sign. If `hex_is_bits`, a hexadecimal one
    /// may set the sign bit.
    #[inline]
    pub(super) fn read(self, text: &str, hex_is_bits: bool) -> Result<i128, NoNumber> {
        let (is_negative, unsigned) = match text.as_bytes() {
            [b'-', rest @ ..] => (true, rest),
            [b'+', rest @ ..] | rest => (false, rest),
        };
        let (radix, digits) = match unsigned {
            [b'0', b'x' | b'X', digits @ ..] => (16, digits),
            digits => (10, digits),
        };
        let mut magnitude = Some(0_u128);
        for &digit in digits {
            let Some(digit) = char::from(digit).to_digit(radix) else {
                return Err(NoNumber::NotDigits);
            };
            magnitude =
                magnitude.and_then(|n| n.checked_mul(radix.into())?.checked_add(digit.into()));
        }
        let (least, greatest) = self.limits();
        let (limit, sign) = match is_negative {
            true => (least.unsigned_abs(), -1),
            false if radix == 16 && hex_is_bits => (self.bits_of(-1), 1),
            false => (greatest, 1),
        };
        match magnitude {
            _ if digits.is_empty() => Err(NoNumber::NotDigits),
            Some(n) if n <= limit => Ok(self.wrap((n as i128).wrapping_mul(sign))),
            _ => Err(NoNumber::OutOfRange),
        }
    }

    #[inline]
    pub(super) fn write(self, number: i128, out: &mut dyn Write) -> fmt::Result {
        if self.is_signed {
            write!(out, "{number}")
        } else {
            write!(out, "{}", number as u128)
        }
    }
}
