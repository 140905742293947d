//! A tensor in its place among the inputs and outputs of an operation.

use alloc::string::String;
use core::fmt;

use super::tensor::Tensor;

/// The index (`usize`) or the name (`&str`) of an [`Operand`]. [`Operand::input`] and
/// [`Operand::output`] convert either one into a `Key`.
#[derive(Clone, Copy, Debug)]
pub struct Key<'a> {
    // Not an enum, which the optimizer copies through memory even when no condition fails.
    name: Option<&'a str>,
    index: usize,
}

impl From<usize> for Key<'_> {
    #[inline]
    fn from(index: usize) -> Self {
        Self { name: None, index }
    }
}

impl<'a> From<&'a str> for Key<'a> {
    #[inline]
    fn from(name: &'a str) -> Self {
        Self {
            name: Some(name),
            index: 0,
        }
    }
}

impl<'a> From<&'a String> for Key<'a> {
    #[inline]
    fn from(name: &'a String) -> Self {
        name.as_str().into()
    }
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) => name.fmt(f),
            None => self.index.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Role {
    Input,
    Output,
}

/// Displays as `the Input NDArray#0`.
#[derive(Clone, Copy, Debug)]
pub(super) struct OperandName<'a>(Role, Key<'a>);

impl fmt::Display for OperandName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {:?} NDArray#{}", self.0, self.1)
    }
}

/// A borrowed [`Tensor`] that knows which input or output it is.
///
/// When a condition of [`require!`](crate::require) on one of its properties fails, the message
/// names the property and the operand.
///
/// ```
/// use kernel_names::MemoryLayout;
/// use kernel_names::requirements::{Operand, View};
///
/// let every_other = View::new(&[2, 3], &[6, 2], "f32");
/// let x = Operand::input("weights", &every_other);
/// assert_eq!((x.rank(), x.dim(1), x.dim(2)), (2, Some(3), None));
/// assert_eq!(x.ews(), Some(2));
/// assert_eq!(x.ordering(), MemoryLayout::Other);
/// ```
#[derive(Debug)]
pub struct Operand<'a, T: ?Sized> {
    pub(super) tensor: &'a T,
    pub(super) name: OperandName<'a>,
}

impl<T: ?Sized> Clone for Operand<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Operand<'_, T> {}

impl<'a, T: Tensor + ?Sized> Operand<'a, T> {
    /// The input with this index or name.
    pub fn input(key: impl Into<Key<'a>>, tensor: &'a T) -> Self {
        let name = OperandName(Role::Input, key.into());
        Self { tensor, name }
    }

    /// The output with this index or name.
    pub fn output(key: impl Into<Key<'a>>, tensor: &'a T) -> Self {
        let name = OperandName(Role::Output, key.into());
        Self { tensor, name }
    }
}
