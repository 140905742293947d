//! A slice's length, or an array's.

use super::inputs::Inputs;
use super::job::{Job, collect};

/// How many positions a job has.
pub trait Length: Copy {
    /// The number.
    fn get(self) -> usize;

    /// The number, as the bound of a loop that should be vectorized.
    fn bound(self) -> usize;

    /// Whether choosing an ISA would cost a scalar body more than it gains.
    #[inline(always)]
    fn is_short(self) -> bool {
        false
    }

    /// Gives `job` to the loop of one ISA.
    #[inline(always)]
    fn hand_over<I: Inputs, R: Copy>(job: Job<I, R, Self>, run: impl FnOnce(Job<I, R, Self>)) {
        run(job);
    }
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

    #[inline(always)]
    fn is_short(self) -> bool {
        self < 16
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
    /// vectorizer turns branches into masks. This sum of floats becomes a constant only in the pass
    /// just before it, so the loop lasts until then, and becomes a single round of vector code. If an
    /// LLVM does not fold it, the `& N` still tells it that one round is enough.
    #[inline(always)]
    fn bound(self) -> usize {
        if !matches!(N, 2 | 4 | 8 | 16 | 32 | 64) {
            return N;
        }
        let zero = f64::from(hidden_zero() as u8);
        // SAFETY: the sum is `N`.
        unsafe { (zero + N as f64 - zero).to_int_unchecked::<isize>() as usize & N }
    }

    /// A loop for other features than the caller's is not inlined, and takes its arrays in memory. With
    /// copies of its own, it leaves them in registers for the loop that is inlined.
    #[inline(always)]
    fn hand_over<I: Inputs, R: Copy>(job: Job<I, R, Self>, run: impl FnOnce(Job<I, R, Self>)) {
        if N == 0 {
            return;
        }
        // SAFETY: the job has `N` positions, and so have the copies.
        unsafe {
            let copies = job.inputs.chunk::<N>(0);
            let results = collect(job.inputs.over(&copies), run);
            job.output.cast::<[R; N]>().write(results);
        }
    }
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
