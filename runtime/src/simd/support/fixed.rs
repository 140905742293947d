//! Jobs over arrays, whose length is known when they are compiled.

use core::mem::MaybeUninit;

use super::inputs::Inputs;
use super::job::{Job, Length};
use super::lanes::Whole;
use super::output::Store;

/// A length in a type, so that each length gets code of its own.
#[derive(Clone, Copy, Debug)]
pub struct Fixed<const N: usize>;

impl<R: Copy, const N: usize> Length<R, Store> for Fixed<N> {
    #[inline(always)]
    fn get(self) -> usize {
        N
    }

    /// A loop for other features than the caller's is not inlined, and takes its arrays in memory. Each
    /// loop gets its own copies, so that the arrays stay in registers for the one loop that is inlined.
    #[inline(always)]
    fn hand_over<I: Inputs>(job: Job<I, R, Self>, run: impl FnOnce(Job<I, R, Self>)) {
        if N == 0 {
            return;
        }
        // SAFETY: the job has `N` positions, and so have the copies.
        unsafe {
            let copies = job.inputs.lanes::<N>(Whole);
            let results = collect(job.inputs.over(&copies), run);
            job.output.cast::<[R; N]>().write(results);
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
