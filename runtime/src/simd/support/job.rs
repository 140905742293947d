//! The loops that take a function over any number of positions.

use core::mem::MaybeUninit;

use super::inputs::{Inputs, array};
use super::length::{Fixed, Length};

/// Inputs, and room for the results.
#[derive(Clone, Copy, Debug)]
pub struct Job<I, R, L = usize> {
    pub(super) inputs: I,
    pub(super) output: *mut R,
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

    /// See [`Length::is_short`].
    #[inline(always)]
    pub fn is_short(self) -> bool {
        self.length.is_short()
    }

    /// Calls a scalar function once for each position.
    #[inline(always)]
    pub fn each(self, function: impl Fn(I::Lane) -> R) {
        let end = self.length.bound();
        // LLVM's vector loop is for an output that overlaps no input, unless it can see that the two
        // are the very same.
        let in_place = self.inputs.in_place(self.output.cast());
        // With no result, `output` leads to nothing, whatever address it shares.
        match in_place.filter(|_| size_of::<R>() > 0) {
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
