//! Finds the integer arithmetic that would panic in a debug build, before it is done.
//!
//! The user's own operator then does the work, so types are inferred as they are outside the macro.

use alloc::format;
use alloc::string::{String, ToString};

use super::dispatch::Dispatch;

/// A way to fail. `%` and `div_ceil` fail where `/` does, and `abs` where `-` does.
#[allow(missing_docs)]
#[derive(Clone, Copy)]
pub enum Operation {
    Add,
    Sub,
    Mul,
    Div,
    Shift,
    Neg,
    Pow,
    NextMultiple,
    NextPowerOfTwo,
}

/// An integer of any type.
#[derive(Clone, Copy)]
pub struct Number {
    bits: i128,
    is_signed: bool,
}

/// A primitive integer, or a reference to one.
pub trait Integer {
    type Value;
    const ONE: Self::Value;

    fn number(&self) -> Number;

    /// `None` if the operation fails. Only for shifts and powers is `right` of another type.
    fn try_with(&self, operation: Operation, right: Number) -> Option<Self::Value>;
}

macro_rules! integers {
    ($($integer:ident)*) => {$(
        impl Integer for $integer {
            type Value = Self;
            const ONE: Self = 1;

            #[inline]
            fn number(&self) -> Number {
                Number { bits: *self as i128, is_signed: Self::MIN != 0 }
            }

            #[inline(always)]
            fn try_with(&self, operation: Operation, right: Number) -> Option<Self> {
                let (count, right) = (u32::try_from(right.bits).ok(), right.bits as Self);
                match operation {
                    Operation::Add => self.checked_add(right),
                    Operation::Sub => self.checked_sub(right),
                    Operation::Mul => self.checked_mul(right),
                    Operation::Div => self.checked_div(right),
                    Operation::Shift => self.checked_shl(count?),
                    Operation::Neg => self.checked_neg(),
                    Operation::Pow => self.checked_pow(count?),
                    Operation::NextMultiple => match self.checked_rem(right)? {
                        0 => Some(*self),
                        over => (self - over).checked_add(right),
                    },
                    Operation::NextPowerOfTwo => self.saturating_sub(1).checked_mul(2),
                }
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl<T: Integer> Integer for &T {
    type Value = T::Value;
    const ONE: T::Value = T::ONE;

    #[inline]
    fn number(&self) -> Number {
        T::number(self)
    }

    #[inline(always)]
    fn try_with(&self, operation: Operation, right: Number) -> Option<T::Value> {
        T::try_with(self, operation, right)
    }
}

impl<L: Integer, R: Integer> Dispatch<(&L, &R)> {
    /// Whether the operation has a result. `texts` are its source, and a pattern such as `{} - {}`.
    #[inline(always)]
    pub fn check(
        self,
        operation: Operation,
        texts: &'static [&'static str; 2],
    ) -> Result<(), Fault> {
        let (left, right) = self.0;
        match left.try_with(operation, right.number()) {
            Some(_) => Ok(()),
            None => Err(Fault {
                operation,
                texts,
                numbers: [left.number(), right.number()],
            }),
        }
    }

    /// What a closure goes on with in place of the result.
    #[inline]
    pub fn stand_in(self) -> L::Value {
        L::ONE
    }
}

/// An operation that has no result.
#[derive(Clone, Copy)]
pub struct Fault {
    operation: Operation,
    texts: &'static [&'static str; 2],
    numbers: [Number; 2],
}

impl Fault {
    pub(super) fn source(&self) -> &'static str {
        self.texts[0]
    }

    /// Such as `1 - 2 overflows`.
    pub(super) fn cause(&self) -> String {
        let [left, right] = self.numbers.map(|number| match number.is_signed {
            true => number.bits.to_string(),
            false => (number.bits as u128).to_string(),
        });
        let sum = self.texts[1]
            .replacen("{}", &left, 1)
            .replacen("{}", &right, 1);
        match self.operation {
            Operation::Div | Operation::NextMultiple if right == "0" => {
                format!("{sum} divides by zero")
            }
            _ => format!("{sum} overflows"),
        }
    }
}
