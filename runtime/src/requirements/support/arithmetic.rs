//! Finds the integer arithmetic and the casts that would not be exact.
//!
//! The user's own operator then does the work, so types are inferred as they are outside the macro.

use core::fmt::{self, Display};

use super::dispatch::Dispatch;
use super::missing::MissingValue;

/// A way to fail. `%` and `div_ceil` fail where `/` does, and `abs` where `-` does.
#[allow(missing_docs)]
#[derive(Clone, Copy)]
pub enum Operation {
    Add,
    Sub,
    Mul,
    Div,
    Shl,
    Shr,
    Neg,
    Pow,
    NextMultiple,
    NextPowerOfTwo,
    /// Its operands are the value and the result.
    Cast,
}

/// An operation's source, and a pattern such as `{} - {}` for its numbers.
pub(super) type Texts = &'static [&'static str; 2];

/// An integer of any type. Equal values compare equal.
#[derive(Clone, Copy, PartialEq)]
pub struct Number {
    bits: u128,
    is_negative: bool,
}

/// A primitive type, or a reference to one.
///
/// Where a type is not yet inferred, rustc takes it to have this trait. So the types that are not
/// integers have it too, and pass every check.
#[diagnostic::on_unimplemented(
    message = "`require!` must know that this is a `{Self}` before it works with it",
    label = "write the variable's type where it is declared"
)]
pub trait Primitive {
    type Value: Primitive;
    const STAND_IN: Self::Value;

    /// `None` unless this is an integer.
    #[inline]
    fn number(&self) -> Option<Number> {
        None
    }

    /// `None` if the operation fails. Only for shifts and powers is `right` of another type.
    #[inline]
    fn try_with(&self, _: Operation, _right: Number) -> Option<Self::Value> {
        Some(Self::STAND_IN)
    }
}

macro_rules! integers {
    ($($integer:ident)*) => {$(
        impl Primitive for $integer {
            type Value = Self;
            const STAND_IN: Self = 1;

            #[inline]
            fn number(&self) -> Option<Number> {
                Some(Number { bits: *self as u128, is_negative: Self::MIN != 0 && (*self as i128) < 0 })
            }

            #[inline(always)]
            fn try_with(&self, operation: Operation, right: Number) -> Option<Self> {
                let (count, right) = (u32::try_from(right.bits).ok(), right.bits as Self);
                match operation {
                    Operation::Add => self.checked_add(right),
                    Operation::Sub => self.checked_sub(right),
                    Operation::Mul => self.checked_mul(right),
                    Operation::Div => self.checked_div(right),
                    Operation::Shl => (self.checked_shl(count?)? >> count? == *self).then_some(1),
                    Operation::Shr => self.checked_shr(count?),
                    Operation::Neg => self.checked_neg(),
                    Operation::Pow => self.checked_pow(count?),
                    Operation::NextMultiple => match self.checked_rem(right)? {
                        0 => Some(*self),
                        over => (self - over).checked_add(right),
                    },
                    Operation::NextPowerOfTwo => self.saturating_sub(1).checked_mul(2),
                    Operation::Cast => None,
                }
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! others {
    ($($(for $pointee:ident)? ($other:ty) = $stand_in:expr;)*) => {$(
        impl<$($pointee)?> Primitive for $other {
            type Value = Self;
            const STAND_IN: Self = $stand_in;
        }
    )*};
}

others! {
    (f32) = 1.0;
    (f64) = 1.0;
    (bool) = true;
    (char) = '1';
    for T (*const T) = core::ptr::null();
    for T (*mut T) = core::ptr::null_mut();
}

impl<T: Primitive> Primitive for &T {
    type Value = T::Value;
    const STAND_IN: T::Value = T::STAND_IN;

    #[inline]
    fn number(&self) -> Option<Number> {
        T::number(self)
    }

    #[inline(always)]
    fn try_with(&self, operation: Operation, right: Number) -> Option<T::Value> {
        T::try_with(self, operation, right)
    }
}

impl<T: Primitive> Dispatch<&T> {
    /// A value that is about to be cast, if it is an integer.
    #[inline]
    pub fn integer(self) -> Option<Number> {
        self.0.number()
    }
}

impl<R: Primitive> Dispatch<(Option<Number>, &R)> {
    /// Whether a cast has kept the value.
    #[inline(always)]
    pub fn check(self, operation: Operation, texts: Texts) -> Result<(), MissingValue<'static>> {
        match (self.0.0, self.0.1.number()) {
            (Some(value), Some(result)) if value != result => {
                Err(fault(operation, texts, [value; 2]))
            }
            _ => Ok(()),
        }
    }
}

impl<L: Primitive, R: Primitive> Dispatch<(&L, &R)> {
    /// Whether the operation has a result.
    #[inline(always)]
    pub fn check(self, operation: Operation, texts: Texts) -> Result<(), MissingValue<'static>> {
        let (left, right) = self.0;
        match (left.number(), right.number()) {
            (Some(first), Some(second)) if left.try_with(operation, second).is_none() => {
                Err(fault(operation, texts, [first, second]))
            }
            _ => Ok(()),
        }
    }

    /// What a closure goes on with in place of the result.
    #[inline]
    pub fn stand_in(self) -> L::Value {
        L::STAND_IN
    }
}

/// The two numbers at which a `sum` or a `product` overflowed, if it did.
pub(super) type Overflow = Option<[Number; 2]>;

impl<I: Iterator<Item: Primitive>> Dispatch<I> {
    /// The values of a `sum` or a `product`, which end early where the total would overflow.
    #[inline]
    pub fn guarded(
        self,
        operation: Operation,
        overflow: &mut Overflow,
    ) -> impl Iterator<Item = I::Item> {
        let mut total = u8::from(matches!(operation, Operation::Mul)).number();
        self.0.take_while(move |value| {
            let Some((before, number)) = total.zip(value.number()) else {
                return true;
            };
            total = value.try_with(operation, before).and_then(|it| it.number());
            *overflow = total.is_none().then_some([before, number]);
            total.is_some()
        })
    }
}

impl Dispatch<Overflow> {
    /// Whether a total has taken in all its values.
    #[inline]
    pub fn check(self, operation: Operation, texts: Texts) -> Result<(), MissingValue<'static>> {
        (self.0).map_or(Ok(()), |numbers| Err(fault(operation, texts, numbers)))
    }
}

/// An operation that has no result. It displays as `1 - 2 overflows`.
#[derive(Clone, Copy)]
pub struct Fault {
    operation: Operation,
    pub(super) texts: Texts,
    numbers: [Number; 2],
}

#[cold]
#[inline]
fn fault(operation: Operation, texts: Texts, numbers: [Number; 2]) -> MissingValue<'static> {
    MissingValue::Result(Fault {
        operation,
        texts,
        numbers,
    })
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut texts = self.texts[1].split("{}");
        f.write_str(texts.next().unwrap_or_default())?;
        for (number, text) in self.numbers.iter().zip(texts) {
            match number.is_negative {
                true => write!(f, "{}{text}", number.bits as i128)?,
                false => write!(f, "{}{text}", number.bits)?,
            }
        }
        f.write_str(match (self.operation, self.numbers[1].bits) {
            (Operation::Cast, _) => "",
            (Operation::Div | Operation::NextMultiple, 0) => " divides by zero",
            _ => " overflows",
        })
    }
}
