//! Tells operands from other things that have a `rank()` or an `is_empty()`.
//!
//! A macro cannot see types, but a method call prefers an inherent method to a trait's. [`Probe`]
//! has inherent methods for the types that matter, and [`PassThrough`] has the same ones for all
//! others. `x.rank()` expands to these three steps:
//!
//! | Step | If `x` is an operand | If not |
//! |---|---|---|
//! | `let r = Probe(&x).borrowed_receiver::<usize>()` | A [`Labelling`] | `&x` |
//! | `let v = r.rank()` | The rank, with its name | Whatever `x.rank()` is |
//! | `Probe(v).side("x.rank()")` | Unchanged | `v`, named `x.rank()` |

use alloc::boxed::Box;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::{String, ToString};
use core::marker::PhantomData;

use super::arithmetic::Operation;
use super::axis::Axis;
use super::lack::{Gap, Lack};
use super::side::{Named, Side, Source};
use super::subject::Property;
use super::{Operand, Tensor, View};
use crate::Orders;
use crate::messages::AXIS_ORDER_MSG;
use crate::tensor::placement::{contiguous_in, non_overlapping};
use crate::tensor::strides::Fit;

/// Holds a value whose type decides what a method does.
pub struct Probe<T>(pub T);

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

impl<O: AsOperand> Probe<O> {
    /// The operand, with methods that take axes of type `A` and name what they return.
    #[inline]
    pub fn receiver<A>(self) -> Labelling<O, A> {
        Labelling(self.0, PhantomData)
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

// These shed the pointers, so that a variable which holds one can stay in a register.
impl<'r, O: AsOperand> Probe<&'r O> {
    /// As `receiver`, for an operand that must not be moved.
    #[inline]
    pub fn borrowed_receiver<A>(self) -> Labelling<&'r O::Operand, A> {
        Labelling(self.0.operand(), PhantomData)
    }

    /// The operand, for the long form of a refusal.
    #[inline]
    pub fn operand(self) -> Option<&'r O::Operand> {
        Some(self.0.operand())
    }
}

/// An operand whose methods return a [`Side`].
pub struct Labelling<O, A>(O, PhantomData<A>);

/// The name of a property. Nothing is read from the operand for it until a condition fails.
pub struct PropertyOf<'p, O> {
    operand: O,
    property: Property,
    /// The argument of `is_contiguous_in`.
    order: &'p [usize],
}

impl<'a, T: ?Sized + 'a, O: AsOperand<Operand = Operand<'a, T>>> Named for PropertyOf<'_, O> {
    fn name(&self) -> String {
        let name = self.property.of(self.operand.operand());
        match self.property {
            Property::Contiguity => format!("{name} {AXIS_ORDER_MSG} {:?}", self.order),
            _ => name.to_string(),
        }
    }
}

impl<O: AsOperand, V> AsOperand for Side<PropertyOf<'_, O>, V> {
    type Operand = O::Operand;

    fn operand(&self) -> &O::Operand {
        self.name.operand.operand()
    }
}

macro_rules! properties {
    ($($method:ident -> $value:ty = $property:ident, $read:expr;)*) => {$(
        #[inline(always)]
        pub fn $method(self) -> Side<PropertyOf<'static, O>, $value> {
            self.read(Property::$property, &[], $read)
        }
    )*};
}

// `is_empty` and the like take `self`, since what they return keeps the operand.
#[allow(clippy::wrong_self_convention)]
impl<'a, T: Tensor + ?Sized + 'a, O: AsOperand<Operand = Operand<'a, T>>, A: Axis> Labelling<O, A> {
    properties! {
        rank -> usize = Rank, |x| Some(x.rank());
        length -> usize = Length, Operand::length;
        shape -> &'a [usize] = Shape, |x| Some(x.shape());
        strides -> &'a [isize] = Strides, |x| Some(x.strides());
        dtype -> T::DType = DType, |x| Some(x.dtype());
        is_empty -> bool = IsEmpty, |x| Some(x.is_empty());
        ews -> isize = Ews, Operand::ews;
        is_non_overlapping -> bool = NonOverlap, |x| non_overlapping(x.shape(), x.strides());
    }

    #[inline(always)]
    pub fn ordering(self) -> Side<PropertyOf<'static, O>, Orders> {
        let orders = self.0.operand().ordering();
        self.read(Property::Ordering, &[], |_| orders.layout().map(|_| orders))
    }

    #[inline(always)]
    pub fn dim(self, axis: A) -> Side<PropertyOf<'static, O>, usize> {
        self.read(Property::Dim(axis.written()), &[], |x| {
            x.dim(axis.index(x.rank()))
        })
    }

    #[inline(always)]
    pub fn stride(self, axis: A) -> Side<PropertyOf<'static, O>, isize> {
        self.read(Property::Stride(axis.written()), &[], |x| {
            x.stride(axis.index(x.rank()))
        })
    }

    #[inline(always)]
    pub fn is_contiguous_in(self, axes: &[usize]) -> Side<PropertyOf<'_, O>, bool> {
        self.read(Property::Contiguity, axes, |x| {
            contiguous_in(x.shape(), x.strides(), axes)
        })
    }

    #[inline(always)]
    fn read<V>(
        self,
        property: Property,
        order: &[usize],
        read: impl FnOnce(&Operand<'a, T>) -> Option<V>,
    ) -> Side<PropertyOf<'_, O>, V> {
        let (value, operand) = (read(self.0.operand()), self.0);
        Side::new(
            PropertyOf {
                operand,
                property,
                order,
            },
            value,
        )
    }
}

/// What a closure goes on with in place of a missing property. Its result is then ignored.
pub trait StandIn {
    const STAND_IN: Self;
}

macro_rules! stand_ins {
    ($($property:ty = $value:expr),*) => {$(
        impl StandIn for $property {
            const STAND_IN: Self = $value;
        }
    )*};
}

// A real tensor may have a 1 anywhere, so a condition that is right for those does not panic.
stand_ins!(
    usize = 1,
    isize = 1,
    bool = false,
    Orders = Orders(Fit::Malformed)
);

impl<'a, 'p, T: ?Sized + 'a, O: AsOperand<Operand = Operand<'a, T>>, V>
    Probe<Side<PropertyOf<'p, O>, V>>
{
    /// The property as one side of a condition.
    #[inline]
    pub fn side(self, _source: &'static str) -> Side<PropertyOf<'p, O>, V> {
        self.0
    }

    /// The property as a plain value.
    #[inline]
    pub fn existing(self) -> Result<V, Lack<'a>> {
        let Side { name, value, .. } = self.0;
        value.ok_or_else(|| Lack::Property(name.property.of(name.operand.operand())))
    }

    /// The property as a plain value, inside a closure.
    #[inline]
    pub fn or_note(self, gap: &Gap<'a>) -> V
    where
        V: StandIn,
    {
        self.existing().unwrap_or_else(|lack| {
            gap.note(lack);
            V::STAND_IN
        })
    }
}

/// Gives a type to the `None` that stands for something that is no operand.
type NoOperand = Operand<'static, View<'static, ()>>;

macro_rules! unchanged {
    ($($method:ident $(<$axis:ident>)? ($($argument:ty)?),)*) => {$(
        #[inline]
        fn $method $(<$axis>)? (self $(, _: $argument)?) -> T {
            self.axis()
        }
    )*};
}

/// What a [`Probe`] does with a value for which it has no inherent method: as little as it can.
#[allow(missing_docs)]
pub trait PassThrough<T>: Sized {
    fn axis(self) -> T;

    unchanged! {
        receiver<A>(), borrowed_receiver<A>(), noted(&mut Option<NoOperand>), or_note(&Gap<'_>),
        signed(), copied(),
    }

    #[inline]
    fn operand(self) -> Option<NoOperand> {
        None
    }

    #[inline]
    fn side(self, source: &'static str) -> Side<Source, T> {
        Side::of_source(source, false, self.axis())
    }

    #[inline]
    fn existing(self) -> Result<T, Lack<'static>> {
        Ok(self.axis())
    }

    #[inline]
    fn check(self, _: Operation, _: &'static [&'static str; 2]) -> Result<(), Lack<'static>> {
        Ok(())
    }

    fn stand_in<U>(self) -> U {
        unreachable!("only integers fail `check`")
    }
}

impl<T> PassThrough<T> for Probe<T> {
    #[inline]
    fn axis(self) -> T {
        self.0
    }
}
