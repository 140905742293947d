//! The loops that take a function over any number of positions.

use core::mem::MaybeUninit;

use super::inputs::{Inputs, array};

/// How many positions a job has.
pub trait Length: Copy {
    /// The number.
    fn get(self) -> usize;

    /// The number, as the bound of a loop that should be vectorized.
    fn bound(self) -> usize;
}

impl Length for usize {
    #[inline(always)]
    fn get(self) -> usize {
        self
    }

    #[inline(always)]
    fn bound(self) -> usize {
        self
    }
}

/// A length in a type, so that each one gets code of its own.
#[derive(Clone, Copy, Debug)]
pub struct Fixed<const N: usize>;

impl<const N: usize> Length for Fixed<N> {
    #[inline(always)]
    fn get(self) -> usize {
        N
    }

    /// LLVM unrolls a short loop with a constant bound before its loop vectorizer runs, and only that
    /// vectorizer turns branches into masks. This way LLVM knows that the bound is `N` or 0, so
    /// the loop stays one, and becomes a single round of vector code.
    #[inline(always)]
    fn bound(self) -> usize {
        if N > 1 && N.is_power_of_two() {
            hidden(N) & N
        } else {
            N
        }
    }
}

/// `core::hint::black_box`, without its trip through memory.
#[inline(always)]
fn hidden(#[allow(unused_mut)] mut number: usize) -> usize {
    // SAFETY: the assembly is a comment.
    #[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
    unsafe {
        core::arch::asm!("/* {} */", inout(reg) number, options(pure, nomem, nostack, preserves_flags));
    }
    number
}

/// Inputs, and room for the results.
#[derive(Clone, Copy, Debug)]
pub struct Job<I, R, L = usize> {
    inputs: I,
    output: *mut R,
    length: L,
}

impl<I: Inputs, R: Copy, L: Length> Job<I, R, L> {
    /// # Safety
    ///
    /// While the job is in use, each vector can be read and `output` written for `length` elements.
    /// `output` is one of the vectors, or else overlaps none.
    #[inline(always)]
    pub unsafe fn new(inputs: I, output: *mut R, length: L) -> Self {
        Self {
            inputs,
            output,
            length,
        }
    }

    /// Calls a scalar function once for each position.
    #[inline(always)]
    pub fn each(self, function: impl Fn(I::Lane) -> R) {
        let end = self.length.bound();
        // LLVM's vector loop is for an output that overlaps no input, unless it can see that the two
        // are the very same.
        match self.inputs.in_place(self.output.cast()) {
            Some(inputs) => Self { inputs, ..self }.one_by_one(0, end, function),
            None => self.one_by_one(0, end, function),
        }
    }

    /// Calls a function of `N` lanes, which also takes how many are active, on every whole chunk.
    #[inline(always)]
    pub fn whole_chunks<const N: usize>(self, function: impl Fn(I::Lanes<N>, usize) -> [R; N]) {
        let mut start = 0;
        while start < self.rest_start::<N>() {
            // SAFETY: the chunk is within the length.
            unsafe {
                let results = function(self.inputs.chunk(start), N);
                self.output.add(start).cast::<[R; N]>().write(results);
            }
            start += N;
        }
    }

    /// Calls it on what is left after those chunks, padded with the last position's arguments. So
    /// every position goes through the same code, and none has arguments that the caller did not give.
    #[inline(always)]
    pub fn rest_padded<const N: usize>(self, function: impl Fn(I::Lanes<N>, usize) -> [R; N]) {
        let (start, count) = (self.rest_start::<N>(), self.length.get() % N);
        if count == 0 {
            return;
        }
        let positions = array(|lane| start + lane.min(count - 1));
        // SAFETY: the positions are within the length.
        let results = function(unsafe { self.inputs.pick(&positions) }, count);
        // A lane of padding goes first, and the lane that it repeats then overwrites it.
        for lane in (0..N).rev() {
            // SAFETY: as above.
            unsafe { self.output.add(positions[lane]).write(results[lane]) };
        }
    }

    /// Calls a scalar function on what is left after those chunks.
    #[inline(always)]
    pub fn rest_one_by_one<const N: usize>(self, function: impl Fn(I::Lane) -> R) {
        self.one_by_one(self.rest_start::<N>(), self.length.get(), function);
    }

    #[inline(always)]
    fn rest_start<const N: usize>(self) -> usize {
        self.length.get() / N * N
    }

    #[inline(always)]
    fn one_by_one(self, start: usize, end: usize, function: impl Fn(I::Lane) -> R) {
        for at in start..end {
            // SAFETY: no caller's `end` is over the length.
            unsafe { self.output.add(at).write(function(self.inputs.lane(at))) };
        }
    }
}

/// The results of a job of `N` positions.
///
/// # Safety
///
/// Each vector has `N` elements, and `run` does the whole job.
#[inline(always)]
pub unsafe fn collect<I: Inputs, R: Copy, const N: usize>(
    inputs: I,
    run: impl FnOnce(Job<I, R, Fixed<N>>),
) -> [R; N] {
    let mut results = MaybeUninit::<[R; N]>::uninit();
    // SAFETY: passed on to the caller.
    unsafe {
        run(Job::new(inputs, results.as_mut_ptr().cast(), Fixed));
        results.assume_init()
    }
}

/// The one length of slices with these names.
#[inline(always)]
#[track_caller]
pub fn common_length<const K: usize>(slices: [(&str, usize); K]) -> usize {
    let (first, length) = slices[0];
    for (other, other_length) in slices {
        if other_length != length {
            lengths_differ(first, length, other, other_length);
        }
    }
    length
}

#[cold]
#[track_caller]
fn lengths_differ(first: &str, length: usize, other: &str, other_length: usize) -> ! {
    panic!(
        "the slices differ in length: `{first}` has {length} elements, and `{other}` {other_length}"
    )
}
