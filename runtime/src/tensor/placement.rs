//! Where a tensor's elements lie, whatever the order of its axes.

use super::memory_layout::MemoryLayout;

impl MemoryLayout {
    /// Whether a tensor with this shape and these strides, in elements, is contiguous with its
    /// `axes` in this order, from the outermost.
    ///
    /// As in [`fits`](Self::fits), the stride of an axis of length 1 does not count, an empty tensor
    /// is contiguous in every order, and a malformed one in none. It is also false unless `axes`
    /// lists each axis once.
    ///
    /// ```
    /// use kernel_names::MemoryLayout;
    ///
    /// const CHANNELS_LAST: &[usize] = &[0, 2, 3, 1];
    /// assert!(MemoryLayout::is_contiguous_in(&[1, 3, 4, 5], &[3, 1, 15, 3], CHANNELS_LAST));
    /// assert!(!MemoryLayout::is_contiguous_in(&[1, 3, 4, 5], &[60, 20, 5, 1], CHANNELS_LAST));
    /// ```
    #[inline]
    #[must_use]
    pub const fn is_contiguous_in(shape: &[usize], strides: &[isize], axes: &[usize]) -> bool {
        matches!(contiguous_in(shape, strides, axes), Some(true))
    }

    /// True only if no two elements of a tensor with this shape and these strides, in elements, can
    /// share an address.
    ///
    /// Each axis must step past all that the axes with smaller strides reach. Every permuted,
    /// stepped or reversed view of a packed tensor does. Axes that interleave without touching, as
    /// in shape `[2, 3]` with strides `[3, 2]`, are refused, and so is a malformed tensor.
    ///
    /// ```
    /// use kernel_names::MemoryLayout;
    ///
    /// assert!(MemoryLayout::is_non_overlapping(&[3, 4], &[-2, 6]));
    /// assert!(!MemoryLayout::is_non_overlapping(&[3, 4], &[1, 1]));
    /// assert!(!MemoryLayout::is_non_overlapping(&[3, 4], &[0, 1]));
    /// ```
    #[inline]
    #[must_use]
    pub const fn is_non_overlapping(shape: &[usize], strides: &[isize]) -> bool {
        matches!(non_overlapping(shape, strides), Some(true))
    }
}

/// `None` if the tensor is malformed, or `axes` is no order of its axes.
#[inline]
pub(crate) const fn contiguous_in(
    shape: &[usize],
    strides: &[isize],
    mut axes: &[usize],
) -> Option<bool> {
    if axes.len() != shape.len() || !is_permutation(axes) {
        return None;
    }
    match element_count(shape, strides) {
        None => return None,
        Some(0) => return Some(true),
        Some(_) => {}
    }
    let mut inside = 1;
    while let [outer @ .., axis] = axes {
        if strides[*axis] != inside as isize && shape[*axis] != 1 {
            return Some(false);
        }
        inside *= shape[*axis];
        axes = outer;
    }
    Some(true)
}

/// `None` if the tensor is malformed.
#[inline]
pub(crate) const fn non_overlapping(shape: &[usize], strides: &[isize]) -> Option<bool> {
    match element_count(shape, strides) {
        None => return None,
        Some(0) => return Some(true),
        Some(_) => {}
    }
    let mut axis = 0;
    while axis < shape.len() {
        if shape[axis] > 1 {
            // The axis' own reach is in the sum. Past `isize::MAX`, addresses could wrap and meet.
            let step = strides[axis].unsigned_abs();
            let reach = reach_of_steps_up_to(step, shape, strides);
            if reach > isize::MAX as usize || reach - (shape[axis] - 1) * step >= step {
                return Some(false);
            }
        }
        axis += 1;
    }
    Some(true)
}

/// How far apart two elements can be along the axes whose step is at most `limit`.
#[inline]
const fn reach_of_steps_up_to(limit: usize, shape: &[usize], strides: &[isize]) -> usize {
    let (mut reach, mut axis) = (0_usize, 0);
    while axis < shape.len() {
        let step = strides[axis].unsigned_abs();
        if step <= limit {
            reach = reach.saturating_add(step.saturating_mul(shape[axis] - 1));
        }
        axis += 1;
    }
    reach
}

/// `None` if the tensor is malformed.
#[inline]
const fn element_count(mut shape: &[usize], strides: &[isize]) -> Option<usize> {
    if shape.len() != strides.len() {
        return None;
    }
    let mut count = 1_usize;
    while let [length, rest @ ..] = shape {
        count = count.saturating_mul(*length);
        shape = rest;
    }
    if count > isize::MAX as usize {
        None
    } else {
        Some(count)
    }
}

#[inline]
const fn is_permutation(axes: &[usize]) -> bool {
    let mut index = 0;
    while index < axes.len() {
        let mut first = 0;
        while axes[first] != axes[index] {
            first += 1;
        }
        if first != index || axes[index] >= axes.len() {
            return false;
        }
        index += 1;
    }
    true
}
