//! What a [`MemoryLayout`] means for a shape and its strides.

use core::fmt;

use super::memory_layout::MemoryLayout;

impl MemoryLayout {
    /// The strides, in elements, of a tensor of this shape that is packed in this layout.
    ///
    /// `Default` is column-major, as in hipTensor. An axis of length 0 counts as one of length 1,
    /// so no stride is 0.
    ///
    /// ```
    /// use kernel_names::MemoryLayout;
    ///
    /// let shape = [5, 6, 3, 4];
    /// assert!(MemoryLayout::ColumnMajor.packed_strides(&shape)?.eq([1, 5, 30, 90]));
    /// assert!(MemoryLayout::RowMajor.packed_strides(&shape)?.eq([72, 12, 4, 1]));
    /// # Ok::<(), kernel_names::StridesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the layout is `Other`, or the lengths multiply to more than `isize::MAX`.
    pub fn packed_strides(
        self,
        shape: &[usize],
    ) -> Result<impl ExactSizeIterator<Item = isize> + Clone + fmt::Debug, StridesError> {
        let row_major = match self {
            Self::RowMajor => true,
            Self::ColumnMajor | Self::Default => false,
            Self::Other => return Err(StridesError::NoOrder),
        };
        let lengths = shape.iter().map(|&length| length.max(1));
        let count = lengths.clone().try_fold(1, scale);
        let count = count.ok_or(StridesError::Overflow)?;

        let mut passed = 1;
        Ok(lengths.map(move |length| {
            let before = passed;
            // No more than `count`, which did not overflow.
            passed *= length as isize;
            if row_major { count / passed } else { before }
        }))
    }

    /// Whether a tensor with this shape and these strides, in elements, is contiguous in this
    /// layout.
    ///
    /// As in NumPy, the stride of an axis of length 1 does not count, and an empty tensor fits
    /// both orders. `Default` is column-major, and `Other` is fitted by what fits neither order.
    /// Nothing fits if `shape` and `strides` differ in length, or if there are more than
    /// `isize::MAX` elements.
    ///
    /// ```
    /// use kernel_names::MemoryLayout;
    ///
    /// assert!(MemoryLayout::RowMajor.fits(&[2, 3], &[3, 1]));
    /// assert!(!MemoryLayout::ColumnMajor.fits(&[2, 3], &[3, 1]));
    /// assert!(MemoryLayout::Other.fits(&[2, 3], &[6, 2]));
    /// ```
    #[inline]
    #[must_use]
    pub fn fits(self, shape: &[usize], strides: &[isize]) -> bool {
        Self::classify(shape, strides).contains(self)
    }

    /// The layouts that a tensor with this shape and these strides [fits](Self::fits).
    ///
    /// ```
    /// use kernel_names::MemoryLayout;
    ///
    /// let column = MemoryLayout::classify(&[2, 1], &[1, 2]);
    /// assert!(column.contains(MemoryLayout::RowMajor) && column.contains(MemoryLayout::ColumnMajor));
    ///
    /// let transposed = MemoryLayout::classify(&[3, 2], &[1, 3]);
    /// assert_eq!(transposed.layout(), Some(MemoryLayout::ColumnMajor));
    /// ```
    // Inlined, a test for row-major order is one pass over the axes.
    #[inline(always)]
    pub fn classify(shape: &[usize], strides: &[isize]) -> Orders {
        if shape.len() != strides.len() {
            return Orders(Fit::Malformed);
        }
        Orders(match packed(shape.iter().zip(strides).rev()) {
            // With one axis longer than 1, the two orders are the same walk.
            Some(Packed { count, long_axes }) if count == 0 || long_axes <= 1 => Fit::Both,
            Some(_) => Fit::RowMajor,
            None => fit_unless_row_major(shape, strides),
        })
    }
}

fn fit_unless_row_major(shape: &[usize], strides: &[isize]) -> Fit {
    if shape.contains(&0) {
        Fit::Both
    } else if packed(shape.iter().zip(strides)).is_some() {
        Fit::ColumnMajor
    } else if shape.iter().copied().try_fold(1, scale).is_some() {
        Fit::Neither
    } else {
        Fit::Malformed
    }
}

#[inline]
pub(crate) fn scale(stride: isize, length: usize) -> Option<isize> {
    stride.checked_mul(isize::try_from(length).ok()?)
}

struct Packed {
    count: isize,
    long_axes: usize,
}

/// Succeeds if each axis, fastest first, steps over exactly the axes before it.
#[inline]
fn packed<'a>(axes: impl Iterator<Item = (&'a usize, &'a isize)>) -> Option<Packed> {
    let (mut count, mut long_axes) = (1, 0);
    for (&length, &stride) in axes {
        if stride != count && length != 1 {
            return None;
        }
        count = scale(count, length)?;
        long_axes += usize::from(length > 1);
    }
    Some(Packed { count, long_axes })
}

/// The orders in which a tensor is contiguous: row-major, column-major, both or neither.
///
/// ```
/// use kernel_names::MemoryLayout;
///
/// let vector = MemoryLayout::classify(&[6], &[1]);
/// let rows = MemoryLayout::classify(&[2, 3], &[3, 1]);
/// let columns = MemoryLayout::classify(&[2, 3], &[1, 2]);
/// assert_eq!(format!("{vector:?}"), "RowMajor | ColumnMajor");
/// assert!(rows.contains(MemoryLayout::RowMajor) && !rows.contains(MemoryLayout::ColumnMajor));
/// assert!(rows.shares_order_with(vector) && vector.shares_order_with(columns));
/// assert!(!rows.shares_order_with(columns));
/// ```
///
/// `==` is [`contains`](Self::contains) with a layout, and
/// [`shares_order_with`](Self::shares_order_with) with another set. So it is neither transitive nor
/// reflexive. Prefer the methods, except in `require!`, where `==` gets both sides into the message.
#[derive(Clone, Copy)]
#[must_use]
pub struct Orders(pub(crate) Fit);

#[derive(Clone, Copy)]
pub(crate) enum Fit {
    Both,
    RowMajor,
    ColumnMajor,
    Neither,
    Malformed,
}

impl Orders {
    /// Whether the tensor [fits](MemoryLayout::fits) this layout.
    #[inline]
    #[must_use]
    pub const fn contains(self, layout: MemoryLayout) -> bool {
        match layout {
            MemoryLayout::RowMajor => matches!(self.0, Fit::Both | Fit::RowMajor),
            MemoryLayout::ColumnMajor | MemoryLayout::Default => {
                matches!(self.0, Fit::Both | Fit::ColumnMajor)
            }
            MemoryLayout::Other => matches!(self.0, Fit::Neither),
        }
    }

    /// Whether both tensors are row-major or both are column-major. One that is neither shares an
    /// order with nothing, itself included.
    #[inline]
    #[must_use]
    pub const fn shares_order_with(self, other: Self) -> bool {
        use MemoryLayout::{ColumnMajor, RowMajor};
        (self.contains(RowMajor) && other.contains(RowMajor))
            || (self.contains(ColumnMajor) && other.contains(ColumnMajor))
    }

    /// One layout that the tensor fits, which is `RowMajor` if it fits both orders. `None` if the
    /// shape and the strides describe no tensor.
    #[inline]
    #[must_use]
    pub fn layout(self) -> Option<MemoryLayout> {
        match self.0 {
            Fit::Both | Fit::RowMajor => Some(MemoryLayout::RowMajor),
            Fit::ColumnMajor => Some(MemoryLayout::ColumnMajor),
            Fit::Neither => Some(MemoryLayout::Other),
            Fit::Malformed => None,
        }
    }
}

impl PartialEq<MemoryLayout> for Orders {
    #[inline]
    fn eq(&self, layout: &MemoryLayout) -> bool {
        self.contains(*layout)
    }
}

impl PartialEq<Orders> for MemoryLayout {
    #[inline]
    fn eq(&self, orders: &Orders) -> bool {
        orders.contains(*self)
    }
}

impl PartialEq for Orders {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.shares_order_with(*other)
    }
}

impl fmt::Debug for Orders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Fit::Both => "RowMajor | ColumnMajor",
            Fit::RowMajor => "RowMajor",
            Fit::ColumnMajor => "ColumnMajor",
            Fit::Neither => "Other",
            Fit::Malformed => crate::messages::MISSING_MSG,
        })
    }
}

/// Why [`MemoryLayout::packed_strides`] has no answer, or unsigned strides cannot be converted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StridesError {
    /// The layout is [`MemoryLayout::Other`].
    NoOrder,
    /// The lengths multiply to more than `isize::MAX`.
    Overflow,
    /// An unsigned stride is more than `isize::MAX`.
    StrideTooLarge,
}

impl fmt::Display for StridesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoOrder => {
                "the layout `Other` has no packed strides; use `RowMajor` or `ColumnMajor`"
            }
            Self::Overflow => "the shape is too large; its lengths must multiply to an `isize`",
            Self::StrideTooLarge => "a stride is too large; each must fit in an `isize`",
        })
    }
}

impl core::error::Error for StridesError {}
