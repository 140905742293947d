//! The loops that take a function over any number of positions.

use core::marker::PhantomData;

use super::inputs::Inputs;
use super::lanes::{FirstLanes, MOST_LANES, Padded, Whole, already_vectorized, vectorized};
use super::numbers::Number;
use super::output::{Operator, Output, Reduce, Store};

/// One call of `map`, `lanes` or a reduction: its inputs, its length, and where its results go.
#[derive(Clone, Copy, Debug)]
pub struct Job<I, R, L = usize, O = Store> {
    pub(super) inputs: I,
    pub(super) output: *mut R,
    length: L,
    kind: PhantomData<O>,
}

/// How many positions a job has: a slice's length, or an array's.
pub trait Length<R, O>: Copy {
    /// The number of positions.
    fn get(self) -> usize;

    /// Gives `job` to the loop of one ISA.
    #[inline(always)]
    fn hand_over<I: Inputs>(job: Job<I, R, Self, O>, run: impl FnOnce(Job<I, R, Self, O>)) {
        run(job);
    }
}

impl<R, O> Length<R, O> for usize {
    #[inline(always)]
    fn get(self) -> usize {
        self
    }
}

impl<I, R, L> Job<I, R, L> {
    /// A job that stores its results.
    ///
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
            kind: PhantomData,
        }
    }
}

/// Combines the results of `length` positions by the operator `O`.
///
/// # Safety
///
/// Each vector has `length` elements, and `run` does the whole job.
#[inline(always)]
pub unsafe fn reduce<O: Operator, I, R: Number>(
    inputs: I,
    length: usize,
    run: impl FnOnce(Job<I, R, usize, Reduce<O>>),
) -> R {
    let mut result = O::of_nothing();
    run(Job {
        inputs,
        output: &raw mut result,
        length,
        kind: PhantomData,
    });
    result
}

/// The loops. Each public method does the whole job.
impl<I: Inputs, R: Copy, L: Length<R, O>, O: Output<R>> Job<I, R, L, O> {
    /// Calls a scalar function once for each position, in a plain loop.
    #[inline(always)]
    pub fn each(self, function: impl Fn(I::Lane) -> R) {
        self.with_output(
            #[inline(always)]
            |job| job.one_by_one(0, function),
        );
    }

    /// Calls a scalar function once for each position, as one vector of `N` lanes at a time.
    ///
    /// LLVM's own vector loop would leave up to 31 positions to scalar code, and all of them if the
    /// output is an input. With `MASKS_REST`, the last few positions take one more round, under a mask.
    #[inline(always)]
    pub fn each_in_chunks<const N: usize, const MASKS_REST: bool>(
        self,
        function: impl Fn(I::Lane) -> R,
    ) where
        R: Default,
    {
        self.with_output(
            #[inline(always)]
            |job| {
                job.whole_chunks::<N>(
                    #[inline(always)]
                    |start| {
                        vectorized(
                            // SAFETY: the chunk is within the length.
                            #[inline(always)]
                            |lane| function(unsafe { job.inputs.lane(start + lane) }),
                        )
                    },
                );
                if MASKS_REST {
                    job.rest_masked::<N>(function);
                } else {
                    job.one_by_one(job.rest::<N>().0, function);
                }
            },
        );
    }

    /// Calls `whole` on every chunk of `N` positions, and `rest` on the positions that are left. Each
    /// also takes the number of active lanes.
    ///
    /// The other lanes of `rest` repeat the last position. So every position goes through vector code,
    /// and `rest` must either mask those lanes or have no effect but its result.
    #[inline(always)]
    pub fn in_chunks<const N: usize>(
        self,
        whole: impl Fn(I::Lanes<N>, usize) -> [R; N],
        rest: impl Fn(I::Lanes<N>, usize) -> [R; N],
    ) {
        self.with_output(
            #[inline(always)]
            |job| {
                job.whole_arrays(whole);
                let (start, count) = job.rest::<N>();
                if count > 0 {
                    // SAFETY: `count` positions are left, and `count` is less than `N`.
                    unsafe {
                        let results = rest(job.inputs.skip(start).lanes(Padded(count)), count);
                        O::put_first(job.output, start, count, results);
                    }
                }
            },
        );
    }

    /// Like `in_chunks`, but gives the positions that are left to a scalar function.
    #[inline(always)]
    pub fn in_chunks_then_each<const N: usize>(
        self,
        whole: impl Fn(I::Lanes<N>, usize) -> [R; N],
        rest: impl Fn(I::Lane) -> R,
    ) {
        self.with_output(
            #[inline(always)]
            |job| {
                job.whole_arrays(whole);
                job.one_by_one(job.rest::<N>().0, rest);
            },
        );
    }

    /// Prepares the output, lets `loops` call the methods below, and completes the output.
    #[inline(always)]
    fn with_output(self, loops: impl FnOnce(Self)) {
        // SAFETY: the job's maker has promised a valid output.
        unsafe {
            O::fill(
                self.output,
                self.length.get(),
                #[inline(always)]
                |output| loops(Self { output, ..self }),
            );
        }
    }

    /// `results` takes the first position of a chunk.
    #[inline(always)]
    fn whole_chunks<const N: usize>(self, results: impl Fn(usize) -> [R; N]) {
        let (end, _) = self.rest::<N>();
        let mut start = 0;
        if let Some(period) = O::PERIOD {
            while end - start >= period {
                let block_end = start + O::BLOCK.min((end - start) / period * period);
                // LLVM unrolls the inner loop of a cheap body, and then keeps the partial results in registers.
                while start < block_end {
                    for chunk in 0..period / N {
                        // SAFETY: the chunk is within the length, and `period` divides `start`.
                        unsafe { O::put(self.output, chunk * N, results(start + chunk * N)) };
                        already_vectorized();
                    }
                    start += period;
                }
                // SAFETY: every position before `start` has been put.
                unsafe { O::reach(self.output, start) };
            }
        }
        while start < end {
            // SAFETY: the chunk is within the length.
            unsafe { O::put(self.output, start, results(start)) };
            already_vectorized();
            start += N;
        }
    }

    #[inline(always)]
    fn whole_arrays<const N: usize>(self, function: impl Fn(I::Lanes<N>, usize) -> [R; N]) {
        self.whole_chunks(
            // SAFETY: the chunk is within the length.
            #[inline(always)]
            |start| function(unsafe { self.inputs.skip(start).lanes(Whole) }, N),
        );
    }

    /// Calls a scalar function on the positions after the whole chunks, and on no other lane.
    #[inline(always)]
    fn rest_masked<const N: usize>(self, function: impl Fn(I::Lane) -> R)
    where
        R: Default,
    {
        let (start, count) = self.rest::<N>();
        // SAFETY: `count` positions are left, and `count` is less than `N`.
        unsafe {
            if count < 2 || count < N / 4 {
                for at in start..start + count {
                    O::put(self.output, at, [function(self.inputs.lane(at))]);
                    already_vectorized();
                }
            } else {
                let rest = self.inputs.skip(start);
                let chunk = rest.lanes::<N>(Padded(count));
                let results: [R; N] = FirstLanes::new(count).or(
                    R::default(),
                    #[inline(always)]
                    |lane| function(rest.over(&chunk).lane(lane)),
                );
                O::put_first(self.output, start, count, results);
            }
        }
    }

    /// The first position after the whole chunks, and how many positions are left there.
    #[inline(always)]
    fn rest<const N: usize>(self) -> (usize, usize) {
        const { assert!(N.is_power_of_two() && N <= MOST_LANES) };
        let length = self.length.get();
        (length / N * N, length % N)
    }

    #[inline(always)]
    fn one_by_one(self, start: usize, function: impl Fn(I::Lane) -> R) {
        for at in start..self.length.get() {
            // SAFETY: the position is within the length, and those before it have been put.
            unsafe {
                O::put(self.output, at, [function(self.inputs.lane(at))]);
                O::reach(self.output, at + 1);
            }
        }
    }
}

/// The common length of these named slices.
///
/// # Panics
///
/// If two lengths differ.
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
