//! Leaves alone the values that are neither operands nor integers.

use super::arithmetic::{Number, Operation, Overflow, Texts};
use super::dispatch::Dispatch;
use super::missing::{FirstMissing, MissingValue};
use super::side::{Borrowed, Side, Source};
use crate::requirements::operand::Operand;
use crate::requirements::tensor::View;

/// Gives a type to the `None` that stands for something that is no operand.
type NoOperand = Operand<'static, View<'static, ()>>;

macro_rules! unchanged {
    ($($method:ident $(<$axis:ident>)? ($($argument:ty),*),)*) => {$(
        #[inline]
        fn $method $(<$axis>)? (self $(, _: $argument)*) -> T {
            self.axis()
        }
    )*};
}

/// What a [`Dispatch`] does with a value for which it has no inherent method.
#[allow(missing_docs)]
pub trait PassThrough<T>: Sized {
    fn axis(self) -> T;

    unchanged! {
        receiver<A>(), borrowed_receiver<A>(), noted(&mut Option<NoOperand>),
        or_stand_in(&FirstMissing<'_>), signed(), guarded(Operation, &mut Overflow),
    }

    #[inline]
    fn copied(self) -> Borrowed<T> {
        Borrowed(self.axis())
    }

    #[inline]
    fn operand(self) -> Option<&'static NoOperand> {
        None
    }

    #[inline]
    fn side(self, source: &'static str) -> Side<Source, T> {
        Side::of_source(source, false, self.axis())
    }

    #[inline]
    fn existing(self) -> Result<T, MissingValue<'static>> {
        Ok(self.axis())
    }

    #[inline]
    fn integer(self) -> Option<Number> {
        None
    }

    #[inline]
    fn check(self, _: Operation, _: Texts) -> Result<(), MissingValue<'static>> {
        Ok(())
    }

    fn stand_in<U>(self) -> U {
        unreachable!("only integers fail `check`")
    }
}

impl<T> PassThrough<T> for Dispatch<T> {
    #[inline]
    fn axis(self) -> T {
        self.0
    }
}
