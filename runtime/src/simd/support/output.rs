//! Where a job's results go: into a slice, or into a sum, a maximum or a minimum.

use super::lanes::{FirstLanes, MOST_LANES, vectorized, write_first};
use super::numbers::Number;

/// What a job does with its results.
///
/// Each `unsafe` method needs `output` to be valid as `Job` describes. `N` is a power of two and
/// divides `start`, and the positions that are put lie within the job.
#[allow(clippy::missing_safety_doc, reason = "said once, above")]
pub trait Output<R>: Copy {
    /// After how many positions the same elements of `output` are used again, if they ever are.
    const PERIOD: Option<usize> = None;

    /// Runs a job's loops, and gives them the pointer to pass to the other methods.
    unsafe fn fill(output: *mut R, loops: impl FnOnce(*mut R));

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
    unsafe fn fill(output: *mut R, loops: impl FnOnce(*mut R)) {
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
    /// The result for no values.
    fn identity<R: Number>() -> R;

    /// `so_far`, combined with one more value.
    fn combine<R: Number>(so_far: R, value: R) -> R;
}

/// Combines all results into the one element of the output, in an order that no ISA changes.
///
/// Position `i` goes into partial result `i % partials`. Then the upper half of the partial results is
/// combined into the lower half, until one is left. Users are promised this order.
#[derive(Clone, Copy, Debug)]
pub struct Reduce<O>(O);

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

    #[inline(always)]
    unsafe fn fill(output: *mut R, loops: impl FnOnce(*mut R)) {
        /// The alignment keeps each vector within one cache line.
        #[repr(align(64))]
        struct Partials<R>([R; MOST_LANES]);

        let mut all = Partials([O::identity::<R>(); MOST_LANES]);
        loops(all.0.as_mut_ptr());
        // Partial results that are not in use still hold the identity.
        let left = all.0;
        macro_rules! halve {
            ($left:ident to $($half:literal)*) => {$(
                let $left: [R; $half] = vectorized(|at| O::combine($left[at], $left[at + $half]));
            )*};
        }
        halve!(left to 32 16 8 4 2 1);
        // SAFETY: passed on to the caller.
        unsafe { output.write(left[0]) }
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
            let active = FirstLanes::new(count);
            let results: [R; N] = vectorized(|lane| {
                let result = results[lane];
                if active.contains(lane) {
                    result
                } else {
                    O::identity()
                }
            });
            Self::put(output, start, results);
        }
    }
}

macro_rules! operators {
    ($($(#[$doc:meta])* $name:ident, $identity:ident, |$so_far:ident, $value:ident| $combined:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        impl Operator for $name {
            #[inline(always)]
            fn identity<R: Number>() -> R {
                R::$identity
            }

            #[inline(always)]
            fn combine<R: Number>($so_far: R, $value: R) -> R {
                $combined
            }
        }
    )*};
}

// A comparison with NaN is false, so a NaN never replaces `so_far`. `f32::max` would not do: which of
// two zeros it returns depends on the ISA.
operators! {
    /// `+`
    Sum, ZERO, |so_far, value| so_far.wrapping_sum(value);
    /// `max`
    Max, LEAST, |so_far, value| if value > so_far { value } else { so_far };
    /// `min`
    Min, GREATEST, |so_far, value| if value < so_far { value } else { so_far };
}
