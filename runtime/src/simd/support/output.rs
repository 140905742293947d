//! Where a job's results go: into a slice, or into a sum, a maximum or a minimum.

use core::mem::MaybeUninit;

use super::lanes::{FirstLanes, MOST_LANES, vectorized, write_first};
use super::numbers::Number;

/// A number of positions that no job reaches.
const NEVER: usize = usize::MAX;

/// What a job does with its results.
///
/// Each `unsafe` method needs `output` to be valid as `Job` describes. `N` is a power of two and
/// divides `start`, and the positions that are put lie within the job.
#[allow(clippy::missing_safety_doc, reason = "said once, above")]
pub trait Output<R>: Copy {
    /// After how many positions the same elements of `output` are used again, if they ever are.
    const PERIOD: Option<usize> = None;

    /// At each multiple of how many positions `reach` must be called.
    const BLOCK: usize = NEVER;

    /// Runs the loops of a job of this length, and gives them the pointer to pass to the other methods.
    unsafe fn fill(output: *mut R, length: usize, loops: impl FnOnce(*mut R));

    /// Notes that exactly `count` positions have been put. It is called at most once with each count.
    #[inline(always)]
    unsafe fn reach(_output: *mut R, _count: usize) {}

    /// Takes the results of `N` positions.
    unsafe fn put<const N: usize>(output: *mut R, start: usize, results: [R; N]);

    /// Takes only the first `count` results, which is at least 1 and less than `N`.
    unsafe fn put_first<const N: usize>(
        output: *mut R,
        start: usize,
        count: usize,
        results: [R; N],
    );
}

/// Writes each result to its own position of the output.
#[derive(Clone, Copy, Debug)]
pub struct Store;

impl<R: Copy> Output<R> for Store {
    #[inline(always)]
    unsafe fn fill(output: *mut R, _: usize, loops: impl FnOnce(*mut R)) {
        loops(output);
    }

    #[inline(always)]
    unsafe fn put<const N: usize>(output: *mut R, start: usize, results: [R; N]) {
        // SAFETY: passed on to the caller. An array is aligned as its elements are.
        unsafe { output.add(start).cast::<[R; N]>().write(results) }
    }

    #[inline(always)]
    unsafe fn put_first<const N: usize>(
        output: *mut R,
        start: usize,
        count: usize,
        results: [R; N],
    ) {
        // SAFETY: passed on to the caller.
        unsafe { write_first(output.add(start), count, results) }
    }
}

/// An operator of `reduction(..)`.
pub trait Operator: Copy {
    /// Whether combining two floats can round.
    const ROUNDS: bool;

    /// The result for no values.
    fn of_nothing<R: Number>() -> R;

    /// What any value replaces. A maximum of floats starts as NaN, and stays so if it meets only NaN.
    #[inline(always)]
    fn identity<R: Number>() -> R {
        match R::NAN {
            Some(nan) if !Self::ROUNDS => nan,
            _ => Self::of_nothing(),
        }
    }

    /// `so_far`, combined with one more value.
    fn combine<R: Number>(so_far: R, value: R) -> R;
}

/// Combines all results into the one element of the output, in an order that no ISA changes.
///
/// Position `i` goes into partial result `i % partials`. Then the upper half of the partial results is
/// combined into the lower half, until one is left. A sum of floats does that for each `BLOCK`, and adds
/// the blocks' totals pairwise, so that its error hardly grows with the length. Users are promised this order.
#[derive(Clone, Copy, Debug)]
pub struct Reduce<O>(O);

/// What a reduction keeps while it runs. The alignment keeps each vector within one cache line.
#[repr(C, align(64))]
struct Progress<R> {
    partials: [R; MOST_LANES],
    /// For each bit that is set in the number of finished blocks, the total of that many blocks.
    totals: [MaybeUninit<R>; usize::BITS as usize],
}

impl<R: Number> Progress<R> {
    /// Combines the partial results, and then the totals at these `bits`, the latest first.
    ///
    /// # Safety
    ///
    /// Those totals have been written.
    #[inline(always)]
    unsafe fn total<O: Operator>(&self, mut bits: usize) -> R {
        // Partial results that are not in use still hold the identity.
        let left = self.partials;
        macro_rules! halve {
            ($left:ident to $($half:literal)*) => {$(
                let $left: [R; $half] = vectorized(|at| O::combine($left[at], $left[at + $half]));
            )*};
        }
        halve!(left to 32 16 8 4 2 1);
        let mut total = left[0];
        while bits != 0 {
            // SAFETY: passed on to the caller.
            let earlier = unsafe { self.totals[bits.trailing_zeros() as usize].assume_init() };
            (total, bits) = (O::combine(earlier, total), bits & (bits - 1));
        }
        total
    }
}

/// How many partial results there are: a multiple of the lanes of any chunk of `R`.
const fn partials<R>() -> usize {
    if size_of::<R>() == 8 {
        MOST_LANES / 2
    } else {
        MOST_LANES
    }
}

impl<R: Number, O: Operator> Output<R> for Reduce<O> {
    const PERIOD: Option<usize> = Some(partials::<R>());

    /// A partial result of an `f32` gets 64 values, which keeps its relative error under 2e-6.
    const BLOCK: usize = if O::ROUNDS && R::TYPE.is_float() {
        4096
    } else {
        NEVER
    };

    #[inline(always)]
    unsafe fn fill(output: *mut R, length: usize, loops: impl FnOnce(*mut R)) {
        let mut progress = Progress {
            partials: [O::identity::<R>(); MOST_LANES],
            totals: [const { MaybeUninit::uninit() }; usize::BITS as usize],
        };
        loops((&raw mut progress).cast());
        if length > 0 {
            // SAFETY: passed on to the caller. The loops have reached the end of each whole block.
            unsafe { output.write(progress.total::<O>(length / <Self as Output<R>>::BLOCK)) }
        }
    }

    #[inline(always)]
    unsafe fn reach(output: *mut R, count: usize) {
        let block = <Self as Output<R>>::BLOCK;
        if block != NEVER && count % block == 0 {
            // As a carry does, this block takes in the totals of one block, two, four and so on.
            let bit = (count / block).trailing_zeros() % usize::BITS;
            // SAFETY: `output` is from `fill`, and the earlier blocks have set all lower bits.
            unsafe {
                let progress = &mut *output.cast::<Progress<R>>();
                progress.totals[bit as usize] =
                    MaybeUninit::new(progress.total::<O>((1 << bit) - 1));
                progress.partials = [O::identity(); MOST_LANES];
            }
        }
    }

    #[inline(always)]
    unsafe fn put<const N: usize>(output: *mut R, start: usize, results: [R; N]) {
        const { assert!(N <= partials::<R>()) };
        // SAFETY: `output` is the partial results. `N` divides both their number and `start`.
        unsafe {
            let place = output.add(start % partials::<R>()).cast::<[R; N]>();
            let so_far = place.read();
            place.write(vectorized(|lane| O::combine(so_far[lane], results[lane])));
        }
    }

    #[inline(always)]
    unsafe fn put_first<const N: usize>(
        output: *mut R,
        start: usize,
        count: usize,
        results: [R; N],
    ) {
        // SAFETY: passed on to the caller.
        unsafe {
            let results: [R; N] = FirstLanes::new(count).or(O::identity(), |lane| results[lane]);
            Self::put(output, start, results);
        }
    }
}

macro_rules! operators {
    ($($(#[$doc:meta])* $name:ident, $nothing:ident, $rounds:literal, |$so_far:ident, $value:ident| $combined:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        impl Operator for $name {
            const ROUNDS: bool = $rounds;

            #[inline(always)]
            fn of_nothing<R: Number>() -> R {
                R::$nothing
            }

            #[inline(always)]
            fn combine<R: Number>($so_far: R, $value: R) -> R {
                $combined
            }
        }
    )*};
}

// `f32::max` would not do: which of two zeros it returns depends on the ISA.
operators! {
    /// `+`
    Sum, ZERO, true, |so_far, value| so_far.wrapping_sum(value);
    /// `max`
    Max, LEAST, false, |so_far, value| unless_nan(so_far, value, so_far > value);
    /// `min`
    Min, GREATEST, false, |so_far, value| unless_nan(so_far, value, so_far < value);
}

/// `value`, unless it is NaN or `so_far` is better. A comparison with NaN is false, so a NaN is never
/// better. Written as two choices, this becomes the ISA's own maximum under a mask.
#[inline(always)]
#[allow(clippy::eq_op, reason = "only NaN differs from itself")]
fn unless_nan<R: Number>(so_far: R, value: R, is_better: bool) -> R {
    let better = if is_better { so_far } else { value };
    if value == value { better } else { so_far }
}
