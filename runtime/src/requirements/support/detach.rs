//! Frees the value of a failed comparison from its temporaries, which end before the next
//! alternative of `||` runs.
//!
//! `*mutex.lock().unwrap()` can be kept if it is a number. `name.to_lowercase().as_str()` cannot,
//! though it is `Copy` too. Lifetimes cannot choose between impls, so a value is kept only if its
//! type and its syntax prove that it borrows no temporary. Any other value is [`Written`] at once.

use core::fmt::{Debug, Display};

use super::property::Property;
use super::refusal::Mention;
use super::side::{Named, Side, Source};
use super::written::Written;
use crate::tensor::memory_layout::MemoryLayout;
use crate::tensor::strides::Orders;

/// A value that is about to leave its temporaries, and what its syntax tells of its origin.
pub struct Detach<S, Origin>(pub S, pub Origin);

/// The value is a part of a temporary, as `state().mode` is, so a copy borrows nothing from it.
pub struct FromPart;

/// The value may be a property, and its receiver borrows no temporary.
pub struct FromLastingReceiver;

/// The syntax tells nothing.
pub struct FromUnknown;

/// A type that holds no reference.
pub trait Plain {}

macro_rules! plain {
    ($($type:ty),*) => {$(impl Plain for $type {})*};
}

plain!((), bool, char, f32, f64, MemoryLayout, Orders);
plain!(i8, i16, i32, i64, i128, isize);
plain!(u8, u16, u32, u64, u128, usize);
impl<A: Plain> Plain for Option<A> {}
impl<A: Plain, const N: usize> Plain for [A; N] {}
impl<A: Plain, B: Plain> Plain for (A, B) {}
impl<A: Plain, B: Plain, C: Plain> Plain for (A, B, C) {}
impl<A: Plain, B: Plain, C: Plain, D: Plain> Plain for (A, B, C, D) {}

/// A value that borrows no temporary, if it has this origin.
pub trait Lasts<Origin> {}

impl<T: Plain> Lasts<FromUnknown> for Side<Source, T> {}
impl<T: Copy> Lasts<FromPart> for Side<Source, T> {}
impl<T: Plain> Lasts<FromLastingReceiver> for Side<Source, T> {}
impl<O, A: Plain, V> Lasts<FromLastingReceiver> for Side<Property<O, A>, V> {}
impl<O, D> Lasts<FromLastingReceiver> for Option<Mention<O, D>> {}

impl<S: Lasts<Origin>, Origin> Detach<S, Origin> {
    /// The value as it is.
    #[inline]
    pub fn detached(self) -> S {
        self.0
    }
}

/// What a [`Detach`] does with a value that may borrow a temporary.
pub trait WriteNow<Text> {
    /// The text of the value, in place of the value.
    fn detached(self) -> Text;
}

impl<T: Debug, Origin> WriteNow<Side<Source, Written>> for Detach<Side<Source, T>, Origin> {
    fn detached(self) -> Side<Source, Written> {
        self.0.map(|source| source, Written::debug)
    }
}

impl<O, A, V: Debug, Origin> WriteNow<Side<Written, Written>>
    for Detach<Side<Property<O, A>, V>, Origin>
where
    Property<O, A>: Display,
{
    fn detached(self) -> Side<Written, Written> {
        self.0.map(Written::display, Written::debug)
    }
}

impl<M: Display, Origin> WriteNow<Option<Written>> for Detach<Option<M>, Origin> {
    fn detached(self) -> Option<Written> {
        self.0.map(Written::display)
    }
}

impl Named for Written {}
