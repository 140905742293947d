//! A tensor in its place in an operation, and its properties.

use alloc::string::String;
use core::fmt;

use super::Tensor;
use crate::tensor::strides::scale;
use crate::{MemoryLayout, Orders};

/// The index (`usize`) or the name (`&str`) of an [`Operand`].
#[derive(Clone, Copy, Debug)]
pub struct Key<'a> {
    // Not an enum, which the optimiser copies through memory even when no condition fails.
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
pub(super) enum Role {
    Input,
    Output,
}

/// A borrowed [`Tensor`] that knows which input or output it is.
///
/// Its methods are the properties that [`require!`](crate::require) labels. Those that return an
/// `Option` here are plain numbers inside the macro, where `None` fails the condition.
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
    tensor: &'a T,
    pub(super) role: Role,
    pub(super) key: Key<'a>,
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
        let (role, key) = (Role::Input, key.into());
        Self { tensor, role, key }
    }

    /// The output with this index or name.
    pub fn output(key: impl Into<Key<'a>>, tensor: &'a T) -> Self {
        let (role, key) = (Role::Output, key.into());
        Self { tensor, role, key }
    }

    /// The number of axes.
    #[inline]
    pub fn rank(&self) -> usize {
        self.shape().len()
    }

    /// The number of elements, unless that overflows.
    #[doc(alias = "len")]
    #[inline]
    pub fn length(&self) -> Option<usize> {
        let mut lengths = self.shape().iter();
        let product = lengths.try_fold(1, |product, &length| length.checked_mul(product));
        product.or_else(|| self.is_empty().then_some(0))
    }

    /// The length of each axis.
    #[inline]
    pub fn shape(&self) -> &'a [usize] {
        self.tensor.shape()
    }

    /// The length of one axis, if there is such an axis.
    #[inline]
    pub fn dim(&self, axis: usize) -> Option<usize> {
        self.shape().get(axis).copied()
    }

    /// The step along each axis, in elements.
    #[inline]
    pub fn strides(&self) -> &'a [isize] {
        self.tensor.strides()
    }

    /// The step along one axis, if there is such an axis and every axis has one stride.
    #[inline]
    pub fn stride(&self, axis: usize) -> Option<isize> {
        let strides = self.strides();
        let stride = strides.get(axis).copied();
        stride.filter(|_| strides.len() == self.rank())
    }

    /// The element type.
    #[inline]
    pub fn dtype(&self) -> T::DType {
        self.tensor.dtype()
    }

    /// Whether there are no elements. A tensor of rank 0 has one.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.shape().contains(&0)
    }

    /// The element-wise stride: the constant step of a walk over the elements in row-major order,
    /// or else in column-major order.
    ///
    /// It is 1 for at most one element, 0 for a broadcast of one element, and `None` if neither
    /// walk has a constant step or the tensor [fits](MemoryLayout::fits) no layout.
    #[inline]
    pub fn ews(&self) -> Option<isize> {
        let (shape, strides) = (self.shape(), self.strides());
        if shape.len() != strides.len() {
            return None;
        }
        if self.is_empty() {
            return Some(1);
        }
        let axes = || shape.iter().zip(strides);
        constant_step(axes().rev()).or_else(|| constant_step(axes()))
    }

    /// The orders in which the tensor is contiguous.
    #[inline(always)]
    pub fn ordering(&self) -> Orders {
        MemoryLayout::classify(self.shape(), self.strides())
    }

    /// Whether the tensor is [contiguous](MemoryLayout::is_contiguous_in) with its `axes` in this
    /// order, from the outermost. `[0, 2, 3, 1]` is channels-last.
    #[inline]
    pub fn is_contiguous_in(&self, axes: &[usize]) -> bool {
        MemoryLayout::is_contiguous_in(self.shape(), self.strides(), axes)
    }

    /// True only if [no two elements can share an address](MemoryLayout::is_non_overlapping).
    #[inline]
    pub fn is_non_overlapping(&self) -> bool {
        MemoryLayout::is_non_overlapping(self.shape(), self.strides())
    }
}

/// The one step of a walk over these axes, of which the first is fastest and none is empty.
#[inline]
fn constant_step<'a>(axes: impl Iterator<Item = (&'a usize, &'a isize)>) -> Option<isize> {
    let (mut step, mut count) = (1_isize, 1);
    for (&length, &stride) in axes.filter(|&(&length, _)| length != 1) {
        if count == 1 {
            step = stride;
        } else if Some(stride) != step.checked_mul(count) {
            return None;
        }
        count = scale(count, length)?;
    }
    Some(step)
}
