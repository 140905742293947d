//! The properties of an operand. Each is a method of [`Operand`] and a row of the table at the end.

use super::operand::Operand;
use super::support::axis::Axis;
use super::support::missing::StandIn;
use super::support::property::{AsOperand, BROADCAST, Property, Reader};
use super::support::side::Side;
use super::tensor::{Tensor, UnsignedView, View};
use crate::tensor::memory_layout::MemoryLayout;
use crate::tensor::placement::{contiguous_in, non_overlapping};
use crate::tensor::strides::{Orders, scale};

/// The properties that [`require!`](crate::require) names in its messages.
///
/// A method that returns an `Option` here gives a plain number inside the macro, where `None` fails
/// the condition.
impl<'a, T: Tensor + ?Sized> Operand<'a, T> {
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

    /// Whether the tensor can be broadcast to this shape, as by NumPy's `broadcast_to`. With the last
    /// axes lined up, each axis must have a counterpart, and have either its length or length 1.
    #[inline]
    pub fn broadcasts_to(&self, shape: &[usize]) -> bool {
        self.first_axis_that_cannot_become(shape).is_none()
    }

    #[inline]
    pub(super) fn first_axis_that_cannot_become(&self, target: &[usize]) -> Option<usize> {
        let Some(added) = target.len().checked_sub(self.rank()) else {
            return Some(0);
        };
        let mut pairs = self.shape().iter().zip(&target[added..]);
        pairs.position(|(&own, &wanted)| own != wanted && own != 1)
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

/// `None` if the shape and the strides describe no tensor.
#[inline]
fn well_formed(orders: Orders) -> Option<Orders> {
    orders.layout().map(|_| orders)
}

/// Reads a property that every operand has.
#[inline(always)]
fn always<V>(value: V) -> Option<V> {
    Some(value)
}

/// Reads a property that an operand may lack. A closure then needs a stand-in for it.
#[inline(always)]
fn optional<V: StandIn>(value: Option<V>) -> Option<V> {
    value
}

#[diagnostic::on_unimplemented(
    message = "a `View` is not an operand; wrap it first, as in `let x = Operand::input(0, &view);`",
    label = "only an operand knows which input or output it is"
)]
pub trait Wrapped {}

// A call tries `&mut` last, so a method of `Tensor` or of the user's own trait still wins.
impl<'a, D> NotAnOperand<'a, D> for &mut View<'a, D> {}
impl<'a, D> NotAnOperand<'a, D> for &mut UnsignedView<'a, D> {}

/// Writes all that `require!` needs for each row of the table.
macro_rules! properties {
    ($(
        $method:ident($($argument:ident: $type:ty)?) -> $value:ty, $noun:expr,
        |$x:ident| $presence:ident($read:expr);
    )*) => {
        /// Tells the procedural macro which method calls may read a property.
        #[doc(hidden)]
        #[macro_export]
        macro_rules! __require_with_properties {
            ($arguments:tt) => {
                $crate::__private::require::expand!(
                    $crate [$($presence $method($($argument)?))*] $arguments
                )
            };
        }

        // `is_empty` and the like take `self`, since what they return keeps the operand.
        #[allow(unused_parens, clippy::wrong_self_convention)]
        impl<'a, D, T, O, A: Axis> Reader<O, A>
        where
            T: Tensor<DType = D> + ?Sized + 'a,
            O: AsOperand<Operand = Operand<'a, T>>,
        {$(
            #[inline(always)]
            pub fn $method(self $(, $argument: $type)?) -> Side<Property<O, ($($type)?)>, $value> {
                let $x = self.0.operand();
                let value = $presence($read);
                let (operand, noun, argument) = (self.0, $noun, ($($argument)?));
                Side::new(Property { operand, noun, argument }, value)
            }
        )*}

        /// Turns a property that is read from a bare view into a compile error with a cure.
        #[allow(missing_docs, unused_variables, clippy::wrong_self_convention)]
        pub trait NotAnOperand<'a, D>: Sized {$(
            fn $method(self $(, $argument: impl Sized)?) -> $value where Self: Wrapped {
                unreachable!("nothing is `Wrapped`")
            }
        )*}
    };
}

// Each row has the method as `require!` sees it, the noun in its messages, and how to read it.
// `A` is the type of an axis, and `D` is the element type.
properties! {
    rank() -> usize, "Rank", |x| always(x.rank());
    length() -> usize, "Length", |x| optional(x.length());
    shape() -> &'a [usize], "Shape", |x| always(x.shape());
    dim(axis: A) -> usize, "Dimension", |x| optional(x.dim(axis.index(x.rank())));
    strides() -> &'a [isize], "Strides", |x| always(x.strides());
    stride(axis: A) -> isize, "Stride", |x| optional(x.stride(axis.index(x.rank())));
    dtype() -> D, "Type", |x| always(x.dtype());
    is_empty() -> bool, "Emptiness", |x| always(x.is_empty());
    ews() -> isize, "EWS", |x| optional(x.ews());
    ordering() -> Orders, "Ordering", |x| optional(well_formed(x.ordering()));
    is_contiguous_in(axes: &[usize]) -> bool, "Contiguity",
        |x| optional(contiguous_in(x.shape(), x.strides(), axes));
    is_non_overlapping() -> bool, "Non-Overlap",
        |x| optional(non_overlapping(x.shape(), x.strides()));
    broadcasts_to(shape: &[usize]) -> bool, BROADCAST, |x| always(x.broadcasts_to(shape));
}
