//! Tells operands from other things that have a `rank()` or an `is_empty()`.
//!
//! A method call prefers an inherent method to a trait's. [`Probe`] has inherent methods for
//! operands and their properties, and traits of the same methods that pass anything else through.

use alloc::boxed::Box;
use alloc::rc::Rc;
use core::cell::Cell;
use core::ops::{Add, Sub};

use super::operand::{Key, Role};
use super::refusal::Side;
use super::subject::{Name, Property, Subject};
use super::{Operand, Tensor};
use crate::Orders;
use crate::tensor::strides::Fit;

/// Holds a receiver, or what a call on it returned.
pub struct Probe<T>(pub T);

/// The first property that a closure read and found missing.
pub type Gap<'a> = Cell<Option<Subject<'a>>>;

/// An operand behind any number of pointers.
pub trait AsOperand {
    type Operand;

    fn operand(&self) -> &Self::Operand;
}

impl<T: ?Sized> AsOperand for Operand<'_, T> {
    type Operand = Self;

    #[inline]
    fn operand(&self) -> &Self {
        self
    }
}

macro_rules! forward_operand {
    ($($(#[$condition:meta])? $pointer:ty,)*) => {$(
        $(#[$condition])?
        impl<T: AsOperand> AsOperand for $pointer {
            type Operand = T::Operand;

            #[inline]
            fn operand(&self) -> &T::Operand {
                T::operand(self)
            }
        }
    )*};
}

forward_operand! {
    &T, &mut T, Box<T>, Rc<T>,
    #[cfg(target_has_atomic = "ptr")] alloc::sync::Arc<T>,
}

impl<T: AsOperand> Probe<T> {
    /// An operand whose properties come with their subjects.
    #[inline]
    pub fn receiver(self) -> Labelling<T> {
        Labelling(self.0)
    }
}

/// What a [`Probe`] does with a receiver that is no operand.
pub trait NotOperand<T> {
    /// The receiver itself.
    fn receiver(self) -> T;
}

impl<T> NotOperand<T> for Probe<T> {
    #[inline]
    fn receiver(self) -> T {
        self.0
    }
}

/// An operand whose methods return a [`Reading`].
pub struct Labelling<O>(O);

/// A property of an operand. It borrows the operand's name, which is loaded only after a failure.
pub struct Reading<'r, 'a, T> {
    property: Property,
    role: &'r Role,
    key: &'r Key<'a>,
    pub value: Option<T>,
}

impl<'a, T> Reading<'_, 'a, T> {
    #[inline]
    fn subject(&self) -> Subject<'a> {
        Subject(Name::Property(self.property, *self.role, *self.key))
    }

    /// Captures the value.
    #[inline]
    pub fn map<'s, U>(&'s self, capture: impl FnOnce(&'s T) -> U) -> Side<'a, U> {
        let (subject, value) = (self.subject(), self.value.as_ref().map(capture));
        Side { subject, value }
    }
}

macro_rules! properties {
    ($($method:ident($($axis:ident)?) -> $value:ty = $property:ident, $existing:expr;)*) => {$(
        #[inline(always)]
        pub fn $method<'r>(&'r self $(, $axis: usize)?) -> Reading<'r, 'a, $value>
        where
            'a: 'r,
        {
            let operand = self.0.operand();
            Reading {
                property: Property::$property $(($axis))?,
                role: &operand.role,
                key: &operand.key,
                value: $existing(operand.$method($($axis)?)),
            }
        }
    )*};
}

impl<'a, T: Tensor + ?Sized + 'a, O: AsOperand<Operand = Operand<'a, T>>> Labelling<O> {
    properties! {
        rank() -> usize = Rank, Some;
        length() -> usize = Length, Option::from;
        shape() -> &'a [usize] = Shape, Some;
        dim(axis) -> usize = Dim, Option::from;
        strides() -> &'a [isize] = Strides, Some;
        stride(axis) -> isize = Stride, Option::from;
        dtype() -> T::DType = DType, Some;
        is_empty() -> bool = IsEmpty, Some;
        ews() -> isize = Ews, Option::from;
        ordering() -> Orders = Ordering, |orders: Orders| orders.layout().map(|_| orders);
    }
}

/// What a closure goes on with in place of a missing property. Its result is then ignored.
pub trait StandIn {
    const STAND_IN: Self;
}

// A real tensor may have a 1 anywhere, so a condition that is right for those does not panic.
impl StandIn for usize {
    const STAND_IN: Self = 1;
}

impl StandIn for isize {
    const STAND_IN: Self = 1;
}

impl StandIn for Orders {
    const STAND_IN: Self = Orders(Fit::Malformed);
}

impl<'r, 'a, T> Probe<Reading<'r, 'a, T>> {
    /// The property as one side of a condition.
    #[inline]
    pub fn side(self, _source: &'static str) -> Reading<'r, 'a, T> {
        self.0
    }

    /// The property as a plain value, or its name if it is missing.
    #[inline]
    pub fn existing(self) -> Result<T, Subject<'a>> {
        match self.0.value {
            Some(value) => Ok(value),
            None => Err(self.0.subject()),
        }
    }

    /// The property as a plain value, inside a closure.
    #[inline]
    pub fn or_note(self, gap: &Gap<'a>) -> T
    where
        T: StandIn,
    {
        self.existing().unwrap_or_else(|subject| {
            gap.set(gap.get().or(Some(subject)));
            T::STAND_IN
        })
    }
}

impl Probe<Reading<'_, '_, usize>> {
    /// A rank from which an axis is about to be counted.
    #[inline]
    pub fn signed(self) -> SignedAxis {
        SignedAxis(self.0.value.map_or(0, |rank| rank as i128))
    }
}

/// An axis that may be negative, in a type too wide for the sums in one condition to overflow.
pub struct SignedAxis(i128);

macro_rules! axis_arithmetic {
    ($($operator:ident $method:ident,)*) => {$(
        impl<T: core::borrow::Borrow<usize>> $operator<T> for SignedAxis {
            type Output = Self;

            #[inline]
            fn $method(self, count: T) -> Self {
                Self(self.0.$method(*count.borrow() as i128))
            }
        }
    )*};
}

axis_arithmetic!(Add add, Sub sub,);

impl Probe<SignedAxis> {
    /// The axis as an index. A negative one wraps to an index that no tensor has.
    #[inline]
    pub fn axis(self) -> usize {
        let axis = self.0.0;
        usize::try_from(axis).unwrap_or(axis.clamp(isize::MIN as i128, isize::MAX as i128) as usize)
    }
}

/// What a [`Probe`] does with a value that is no property.
pub trait NotProperty<T>: Sized {
    /// The value itself.
    fn axis(self) -> T;

    /// The value itself.
    #[inline]
    fn signed(self) -> T {
        self.axis()
    }

    /// The value itself.
    #[inline]
    fn or_note(self, _gap: &Gap<'_>) -> T {
        self.axis()
    }

    /// The value, which is never missing.
    #[inline]
    fn existing(self) -> Result<T, Subject<'static>> {
        Ok(self.axis())
    }

    /// The value, labelled with its source.
    #[inline]
    fn side(self, source: &'static str) -> Side<'static, T> {
        Side::plain(source, self.axis())
    }
}

impl<T> NotProperty<T> for Probe<T> {
    #[inline]
    fn axis(self) -> T {
        self.0
    }
}
