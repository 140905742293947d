//! What `require!` needs to know about a tensor.

use crate::tensor::strides::StridesError;

/// A strided tensor. Implement it for your own type, or describe that with a [`View`] or an
/// [`UnsignedView`].
///
/// ```
/// use kernel_names::requirements::{Operand, Tensor};
///
/// struct Samples {
///     shape: [usize; 1],
///     bits: u8,
/// }
///
/// impl Tensor for Samples {
///     type DType = u8;
///
///     fn shape(&self) -> &[usize] {
///         &self.shape
///     }
///     fn strides(&self) -> &[isize] {
///         &[1]
///     }
///     fn dtype(&self) -> u8 {
///         self.bits
///     }
/// }
///
/// let samples = Samples { shape: [480], bits: 16 };
/// assert_eq!(Operand::input(0, &samples).length(), Some(480));
/// ```
pub trait Tensor {
    /// What tells element types apart, usually an enum with `PartialEq` and `Debug`.
    type DType;

    /// The length of each axis.
    fn shape(&self) -> &[usize];

    /// The step along each axis, in elements.
    fn strides(&self) -> &[isize];

    /// The element type.
    fn dtype(&self) -> Self::DType;
}

macro_rules! forward_tensor {
    ($($pointer:ty),*) => {$(
        impl<T: Tensor + ?Sized> Tensor for $pointer {
            type DType = T::DType;

            fn shape(&self) -> &[usize] {
                T::shape(self)
            }

            fn strides(&self) -> &[isize] {
                T::strides(self)
            }

            fn dtype(&self) -> T::DType {
                T::dtype(self)
            }
        }
    )*};
}

forward_tensor!(&T, &mut T, alloc::boxed::Box<T>);

/// A [`Tensor`] made of a borrowed shape, borrowed strides and an element type of your own.
#[derive(Clone, Copy, Debug)]
pub struct View<'a, D> {
    shape: &'a [usize],
    strides: &'a [isize],
    dtype: D,
}

impl<'a, D> View<'a, D> {
    /// Describes a tensor whose strides are in elements.
    ///
    /// If `shape` and `strides` differ in length, it has no ordering, no element-wise stride and no
    /// stride along any axis, so conditions on those fail.
    pub const fn new(shape: &'a [usize], strides: &'a [isize], dtype: D) -> Self {
        Self {
            shape,
            strides,
            dtype,
        }
    }
}

impl<D: Clone> Tensor for View<'_, D> {
    type DType = D;

    fn shape(&self) -> &[usize] {
        self.shape
    }

    fn strides(&self) -> &[isize] {
        self.strides
    }

    fn dtype(&self) -> D {
        self.dtype.clone()
    }
}

/// A [`View`] of a tensor whose strides are `usize`, as candle's are. It borrows them, and copies nothing.
///
/// ```
/// use kernel_names::require;
/// use kernel_names::requirements::{Operand, UnsignedView};
///
/// let (shape, strides): (Vec<usize>, Vec<usize>) = (vec![2, 3], vec![3, 1]);
/// let view = UnsignedView::new(&shape, &strides, "f32")?;
/// assert!(require!("copy", Operand::input(0, &view).stride(-1) == 1).is_ok());
/// # Ok::<(), kernel_names::StridesError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct UnsignedView<'a, D>(View<'a, D>);

impl<'a, D> UnsignedView<'a, D> {
    /// Describes a tensor whose strides are in elements, as [`View::new`] does.
    ///
    /// # Errors
    ///
    /// If a stride is more than `isize::MAX`.
    #[inline]
    #[allow(
        unsafe_code,
        reason = "std has no safe cast of a slice, and a copy would cost more than most checks"
    )]
    pub fn new(shape: &'a [usize], strides: &'a [usize], dtype: D) -> Result<Self, StridesError> {
        if strides
            .iter()
            .any(|&stride| isize::try_from(stride).is_err())
        {
            return Err(StridesError::StrideTooLarge);
        }
        // SAFETY: `isize` has the size and the alignment of `usize`, and any bits are valid for it.
        let signed = unsafe { core::slice::from_raw_parts(strides.as_ptr().cast(), strides.len()) };
        Ok(Self(View::new(shape, signed, dtype)))
    }
}

impl<D: Clone> Tensor for UnsignedView<'_, D> {
    type DType = D;

    fn shape(&self) -> &[usize] {
        self.0.shape
    }

    fn strides(&self) -> &[isize] {
        self.0.strides
    }

    fn dtype(&self) -> D {
        self.0.dtype()
    }
}
