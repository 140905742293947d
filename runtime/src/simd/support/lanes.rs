//! Builds, pads and copies the arrays of one chunk, in ways that LLVM turns into vector code.

use core::mem::MaybeUninit;

/// The most lanes that a chunk can have.
pub(super) const MOST_LANES: usize = 64;

/// Like `core::array::from_fn`, but sure to be inlined.
#[inline(always)]
pub(super) fn array<T: Copy, const N: usize>(element: impl Fn(usize) -> T) -> [T; N] {
    let mut elements = [element(0); N];
    for (index, slot) in elements.iter_mut().enumerate().skip(1) {
        *slot = element(index);
    }
    elements
}

/// Like `array`, but compiled by LLVM's loop vectorizer, which can turn branches into masks.
#[inline(always)]
pub(super) fn vectorized<T, const N: usize>(mut element: impl FnMut(usize) -> T) -> [T; N] {
    let mut elements = [const { MaybeUninit::<T>::uninit() }; N];
    #[allow(
        clippy::needless_range_loop,
        reason = "an iterator would add a constant bound"
    )]
    for lane in 0..late_constant::<N>() {
        // SAFETY: the bound is `N`, as the optimizer is about to find out.
        unsafe { core::hint::assert_unchecked(lane < N) };
        elements[lane].write(element(lane));
    }
    // SAFETY: the bound is `N`, so every lane has been written.
    unsafe { elements.as_ptr().cast::<[T; N]>().read() }
}

/// `N`, as the bound of a loop that must reach the loop vectorizer.
///
/// LLVM unrolls a short loop with a constant bound before its loop vectorizer runs. This sum of floats
/// becomes a constant only in the pass just before the vectorizer, so the loop lasts until then and
/// becomes one round of vector code. If an LLVM does not fold the sum, `& N` still bounds the loop.
#[inline(always)]
fn late_constant<const N: usize>() -> usize {
    if N == 1 || !N.is_power_of_two() {
        return N;
    }
    let zero = f64::from(hidden_zero() as u8);
    // SAFETY: the sum is `N`.
    unsafe { (zero + N as f64 - zero).to_int_unchecked::<isize>() as usize & N }
}

/// Zero, though the optimizer cannot tell. Unlike `black_box`, it leaves nothing behind once unused.
#[inline(always)]
fn hidden_zero() -> usize {
    #[allow(unused_mut)]
    let mut zero = 0_usize;
    // SAFETY: the assembly is a comment.
    #[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
    unsafe {
        core::arch::asm!("/* {} */", inout(reg) zero, options(pure, nomem, nostack, preserves_flags));
    }
    zero
}

/// Keeps the loop vectorizer off the enclosing loop, whose rounds are already whole vectors. It would
/// put one chunk in each lane, and spend most of the time on shuffles.
#[inline(always)]
pub(super) fn already_vectorized() {
    // SAFETY: the assembly is empty.
    #[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
    unsafe {
        core::arch::asm!("", options(nomem, nostack, preserves_flags));
    }
}

/// A mask whose first lanes are active. It is a window on a table, and so costs one load.
#[derive(Clone, Copy)]
pub(super) struct FirstLanes(*const i32);

impl FirstLanes {
    /// # Safety
    ///
    /// `count` is at most `MOST_LANES`.
    #[inline(always)]
    pub(super) unsafe fn new(count: usize) -> Self {
        const TABLE: &[[i32; MOST_LANES]; 2] = &[[-1; MOST_LANES], [0; MOST_LANES]];
        // SAFETY: passed on to the caller.
        Self(unsafe { TABLE.as_ptr().cast::<i32>().add(MOST_LANES - count) })
    }

    /// Calls `active` for the active lanes only, and gives `inactive` for the others.
    #[inline(always)]
    pub(super) fn or<T: Copy, const N: usize>(
        self,
        inactive: T,
        active: impl Fn(usize) -> T,
    ) -> [T; N] {
        const { assert!(N <= MOST_LANES) };
        vectorized(
            // SAFETY: the table has `MOST_LANES` entries after the start of any window.
            #[inline(always)]
            |lane| match unsafe { *self.0.add(lane) } < 0 {
                true => active(lane),
                false => inactive,
            },
        )
    }
}

/// Which element of a vector each of `N` lanes gets.
pub trait Positions<const N: usize>: Copy {
    /// The lanes.
    ///
    /// # Safety
    ///
    /// `from` has an element at each of these positions.
    unsafe fn read<T: Copy>(self, from: *const T) -> [T; N];
}

/// The first `N` positions.
#[derive(Clone, Copy, Debug)]
pub struct Whole;

impl<const N: usize> Positions<N> for Whole {
    #[inline(always)]
    unsafe fn read<T: Copy>(self, from: *const T) -> [T; N] {
        // SAFETY: passed on to the caller. An array is aligned as its elements are.
        unsafe { *from.cast() }
    }
}

impl<const N: usize> Positions<N> for &[usize; N] {
    #[inline(always)]
    unsafe fn read<T: Copy>(self, from: *const T) -> [T; N] {
        // SAFETY: passed on to the caller.
        array(|lane| unsafe { *from.add(self[lane]) })
    }
}

/// This many positions, and then the last of them again. The count is at least 1 and less than `N`,
/// which is a chunk's lanes.
#[derive(Clone, Copy)]
pub(super) struct Padded(pub(super) usize);

impl<const N: usize> Positions<N> for Padded {
    #[inline(always)]
    unsafe fn read<T: Copy>(self, from: *const T) -> [T; N] {
        let count = self.0;
        // SAFETY: no lane at or past `count` is read.
        unsafe {
            let last = *from.add(count - 1);
            if N <= 4 {
                array(|lane| *from.add(lane.min(count - 1)))
            } else if size_of::<T>() >= 4 {
                // This becomes a masked load, which the ISAs have only for lanes of 32 bits or more.
                FirstLanes::new(count).or(last, |lane| *from.add(lane))
            } else {
                let mut padded = [last; N];
                copy_short::<T, N>(from, padded.as_mut_ptr(), count);
                padded
            }
        }
    }
}

/// Writes the first `count` lanes.
///
/// # Safety
///
/// `to` has `count` elements, which is at least 1 and less than `N`. `N` is a chunk's lanes.
#[inline(always)]
pub(super) unsafe fn write_first<T: Copy, const N: usize>(to: *mut T, count: usize, lanes: [T; N]) {
    // SAFETY: no lane at or past `count` is written.
    unsafe {
        if N <= 4 {
            // A lane of padding goes first, and the last active lane then overwrites it.
            for lane in (0..N - 1).rev() {
                to.add(lane.min(count - 1)).write(lanes[lane]);
            }
        } else if size_of::<T>() >= 4 && size_of::<[T; N]>() >= 64 {
            // This becomes a masked store. Those of narrower vectors are slow on AMD's CPUs.
            FirstLanes::new(count).or::<(), N>((), |lane| to.add(lane).write(lanes[lane]));
        } else {
            copy_short::<T, N>(lanes.as_ptr(), to, count);
        }
    }
}

/// Copies `count` elements as two pieces of a fixed size, which may overlap. A call of `memcpy` would
/// be slower.
///
/// # Safety
///
/// As for `ptr::copy_nonoverlapping`. `count` is at least 1 and less than `N`, a chunk's lanes.
#[inline(always)]
unsafe fn copy_short<T: Copy, const N: usize>(from: *const T, to: *mut T, count: usize) {
    macro_rules! in_pieces_of {
        ($($size:literal)*) => {$(
            if $size < N && count >= $size {
                for start in [0, count - $size] {
                    // SAFETY: the piece ends within `count`.
                    unsafe { *to.add(start).cast::<[T; $size]>() = *from.add(start).cast() };
                }
                return;
            }
        )*};
    }
    in_pieces_of!(32 16 8 4 2);
    // SAFETY: `count` is 1.
    unsafe { *to = *from };
}
