//! Which lanes of a variant are active.

use core::mem::MaybeUninit;
use core::ops::Not;

use super::inputs::{Inputs, array};
use super::length::{Fixed, Length};

/// Reads a vector mask. GCC's loops pass 1 or 1.0 for an active lane, and others all ones.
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

/// Calls a scalar function for the active lanes, or with no mask for all. The others give zero.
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
    let mut results = [MaybeUninit::uninit(); N];
    for lane in 0..Fixed::<N>.bound() {
        // SAFETY: passed on to the caller.
        let arguments = unsafe { inputs.lane(lane) };
        results[lane].write(if active.is_none_or(|active| active[lane]) {
            function(arguments)
        } else {
            R::default()
        });
    }
    // SAFETY: the bound is `N`, so every lane has been written.
    unsafe { results.as_ptr().cast::<[R; N]>().read() }
}

/// Calls a function of arrays, where each inactive lane repeats the first active one.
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
    function(unsafe { inputs.pick(&positions) })
}
