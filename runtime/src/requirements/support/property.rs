//! Recognizes an operand, and holds a property that was read from it together with its name.

use alloc::boxed::Box;
use alloc::rc::Rc;
use core::fmt::{self, Display};
use core::marker::PhantomData;

use super::dispatch::Dispatch;
use super::missing::{FirstMissing, MissingValue, PropertyName, StandIn};
use super::side::{Named, Side};
use crate::messages::{AXIS_MSG, AXIS_ORDER_MSG};
use crate::requirements::operand::Operand;
use crate::requirements::tensor::Tensor;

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

impl<O: AsOperand, A, V> AsOperand for Side<Property<O, A>, V> {
    type Operand = O::Operand;

    #[inline]
    fn operand(&self) -> &O::Operand {
        self.name.operand.operand()
    }
}

/// An operand whose methods return a named [`Side`], and take axes of type `A`.
pub struct Reader<O, A>(pub(crate) O, PhantomData<A>);

impl<O: AsOperand> Dispatch<O> {
    /// The operand, as the receiver of a property's method.
    #[inline]
    pub fn receiver<A>(self) -> Reader<O, A> {
        Reader(self.0, PhantomData)
    }

    /// The operand, of which `note` gets a copy for the long form of a refusal.
    #[inline]
    pub fn noted(self, note: &mut Option<O::Operand>) -> O
    where
        O::Operand: Copy,
    {
        *note = Some(*self.0.operand());
        self.0
    }
}

// These methods drop the pointers, so that a variable which holds one can stay in a register.
impl<'r, O: AsOperand> Dispatch<&'r O> {
    /// As `receiver`, for an operand that must not be moved.
    #[inline]
    pub fn borrowed_receiver<A>(self) -> Reader<&'r O::Operand, A> {
        Reader(self.0.operand(), PhantomData)
    }

    /// The operand, for the long form of a refusal.
    #[inline]
    pub fn operand(self) -> Option<&'r O::Operand> {
        Some(self.0.operand())
    }
}

/// What a property's method takes, as the property's name shows it.
pub trait Argument {
    fn axis(&self) -> Option<isize> {
        None
    }

    fn list(&self) -> Option<&[usize]> {
        None
    }
}

impl Argument for () {}

impl Argument for &[usize] {
    fn list(&self) -> Option<&[usize]> {
        Some(self)
    }
}

/// Which property of which operand a [`Side`] holds.
pub struct Property<O, A> {
    pub(crate) operand: O,
    pub(crate) noun: &'static str,
    pub(crate) argument: A,
}

impl<'a, T: ?Sized + 'a, O: AsOperand<Operand = Operand<'a, T>>, A: Argument> Property<O, A> {
    #[inline]
    fn name(&self) -> PropertyName<'a> {
        PropertyName {
            noun: self.noun,
            operand: self.operand.operand().name,
            axis: self.argument.axis(),
        }
    }
}

/// The noun of `broadcasts_to`, whose list is a shape. The other list is an order of axes.
pub(crate) const BROADCAST: &str = "Broadcast";

impl<'a, T: Tensor + ?Sized + 'a, O: AsOperand<Operand = Operand<'a, T>>, A: Argument> Display
    for Property<O, A>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)?;
        match self.argument.list() {
            Some(target) if self.noun == BROADCAST => {
                let operand = self.operand.operand();
                write!(f, " from {:?} to {target:?}", operand.shape())?;
                let axis = operand.first_axis_that_cannot_become(target);
                axis.map_or(Ok(()), |axis| write!(f, " {AXIS_MSG} {axis}"))
            }
            Some(axes) => write!(f, " {AXIS_ORDER_MSG} {axes:?}"),
            None => Ok(()),
        }
    }
}

impl<O, A> Named for Property<O, A> where Self: Display {}

impl<'a, T: ?Sized + 'a, O: AsOperand<Operand = Operand<'a, T>>, A: Argument, V>
    Dispatch<Side<Property<O, A>, V>>
{
    /// The property as one side of a comparison.
    #[inline]
    pub fn side(self, _source: &'static str) -> Side<Property<O, A>, V> {
        self.0
    }

    /// The property as a plain value.
    #[inline]
    pub fn existing(self) -> Result<V, MissingValue<'a>> {
        let Side { name, value, .. } = self.0;
        value.ok_or_else(|| MissingValue::Property(name.name()))
    }

    /// The property as a plain value, inside a closure.
    #[inline]
    pub fn or_stand_in(self, first: &FirstMissing<'a>) -> V
    where
        V: StandIn,
    {
        self.existing().unwrap_or_else(|missing| {
            first.note(missing);
            V::STAND_IN
        })
    }
}
