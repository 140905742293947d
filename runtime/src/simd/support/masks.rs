//! Which lanes of a variant are active.

use core::ops::Not;

use super::inputs::Inputs;
use super::lanes::{array, vectorized};

/// Reads a vector mask. GCC's loops pass 1 or 1.0 for an active lane, and other callers pass all ones.
#[inline(always)]
pub fn from_vector_mask<M: Copy + Default + PartialEq, const N: usize>(mask: [M; N]) -> [bool; N] {
    array(|lane| mask[lane] != M::default())
}

/// Reads AVX-512's masks, each of which has a bit for an equal share of the lanes.
#[inline(always)]
pub fn from_bit_mask<M: Copy + Into<u64>, const K: usize, const N: usize>(
    masks: [M; K],
) -> [bool; N] {
    let share = N / K;
    array(|lane| masks[lane / share].into() >> (lane % share) & 1 == 1)
}

/// A vector mask whose first `count` lanes are active.
#[inline(always)]
pub fn vector_mask<M: Copy + Default + Not<Output = M>, const N: usize>(count: usize) -> [M; N] {
    let zero = M::default();
    array(|lane| if lane < count { !zero } else { zero })
}

/// AVX-512's masks for `lanes` lanes, of which the first `count` are active.
#[inline(always)]
pub fn bit_mask<M: Copy + Default + TryFrom<u128>, const K: usize>(
    lanes: usize,
    count: usize,
) -> [M; K] {
    let share = lanes / K;
    array(|piece| {
        let active = count.saturating_sub(piece * share).min(share);
        M::try_from((1 << active) - 1).unwrap_or_default()
    })
}

/// Calls a scalar function for the active lanes, or for all if there is no mask. Inactive lanes give zero.
///
/// # Safety
///
/// Each vector has `N` elements.
#[inline(always)]
pub unsafe fn active_lanes<I: Inputs, R: Copy + Default, const N: usize>(
    inputs: I,
    active: Option<&[bool; N]>,
    function: impl Fn(I::Lane) -> R,
) -> [R; N] {
    vectorized(
        #[inline(always)]
        |lane| {
            // SAFETY: passed on to the caller.
            let arguments = unsafe { inputs.lane(lane) };
            if active.is_none_or(|active| active[lane]) {
                function(arguments)
            } else {
                R::default()
            }
        },
    )
}

/// Calls a function of arrays that may be padded: each inactive lane repeats the first active one.
///
/// # Safety
///
/// Each vector has `N` elements.
#[inline(always)]
pub unsafe fn active_chunk<I: Inputs, R: Copy + Default, const N: usize>(
    inputs: I,
    active: [bool; N],
    function: impl Fn(I::Lanes<N>) -> [R; N],
) -> [R; N] {
    let Some(first) = active.iter().position(|&active| active) else {
        return [R::default(); N];
    };
    let positions = array(|lane| if active[lane] { lane } else { first });
    // SAFETY: passed on to the caller.
    function(unsafe { inputs.lanes(&positions) })
}
