//! The machine code of a built-in function, for each ISA that has fused multiply-add.
//!
//! `F` is the function, `T` its type, and `K` its number of arguments. A register holds `N` lanes.
//! Each copy of the arithmetic costs compile time, so the rare paths have only one for each ISA.

use core::cell::Cell;

use super::{Floats, Function};
use crate::math::Float;
use crate::math::scalar::{FUSED, HOPEFUL};
use crate::simd::support::{Vector, active_lanes};

/// The result for each lane, and whether any is NaN.
#[inline(always)]
fn lanes<F: Function<K>, T: Float, const K: usize, const N: usize, const MODE: u8>(
    arguments: &[[T; N]; K],
) -> ([T; N], bool) {
    let mut inputs = [Vector(arguments[0].as_ptr()); K];
    inputs[K - 1] = Vector(arguments[K - 1].as_ptr());
    let has_nan = Cell::new(false);
    // SAFETY: each vector has `N` elements.
    let results = unsafe {
        active_lanes(
            inputs,
            None,
            #[inline(always)]
            |lane| {
                let result = F::call::<T, MODE>(lane);
                has_nan.set(has_nan.get() | result.partial_cmp(&result).is_none());
                result
            },
        )
    };
    (results, has_nan.get())
}

/// Calls a function of `N` lanes for the first `count` of `M`. If `M` is the smaller, zeros fill the rest.
///
/// # Safety
///
/// The CPU has the function's features.
#[inline(always)]
unsafe fn in_pieces<T: Float, const K: usize, const N: usize, const M: usize>(
    arguments: [[T; M]; K],
    count: usize,
    function: unsafe fn([[T; N]; K]) -> [T; N],
) -> [T; M] {
    let (mut results, mut piece) = ([T::default(); M], [[T::default(); N]; K]);
    let (mut start, length) = (0, N.min(M));
    while start < count.min(M) {
        piece[0][..length].copy_from_slice(&arguments[0][start..][..length]);
        piece[K - 1][..length].copy_from_slice(&arguments[K - 1][start..][..length]);
        // SAFETY: passed on to the caller.
        results[start..][..length].copy_from_slice(&unsafe { function(piece) }[..length]);
        start += N;
    }
    results
}

/// Defines the module `$name`, for one ISA. The caller of each function must have checked the features.
macro_rules! isa {
    ($(#[$cfg:meta])? $name:ident $($features:literal)?) => {
        $(#[$cfg])?
        pub(super) mod $name {
            use super::*;

            /// Computes the rare paths in every lane.
            $(#[target_feature(enable = $features)])?
            #[inline(never)]
            unsafe fn careful<F: Function<K>, T: Float, const K: usize, const N: usize>(arguments: [[T; N]; K]) -> [T; N] {
                lanes::<F, T, K, N, FUSED>(&arguments).0
            }

            /// `M` lanes. The rare paths run only if the usual one has left a NaN.
            #[inline(always)]
            unsafe fn hopeful<F: Function<K>, T: Float, const K: usize, const N: usize, const M: usize>(arguments: [[T; M]; K]) -> [T; M] {
                let (results, has_nan) = lanes::<F, T, K, M, HOPEFUL>(&arguments);
                if const { F::HAS_RARE_PATH } && has_nan {
                    // SAFETY: passed on to the caller.
                    return unsafe { in_pieces(arguments, M, careful::<F, T, K, N>) };
                }
                results
            }

            /// `M` lanes that fit in one register.
            $(#[target_feature(enable = $features)])?
            #[inline(never)]
            pub(in super::super) unsafe fn register<F: Function<K>, T: Float, const K: usize, const N: usize, const M: usize>(arguments: [[T; M]; K]) -> [T; M] {
                // SAFETY: passed on to the caller.
                unsafe { hopeful::<F, T, K, N, M>(arguments) }
            }

            /// A whole job. `M` lanes fill two registers, which share one test for NaN.
            $(#[target_feature(enable = $features)])?
            pub(in super::super) unsafe fn block<F: Function<K>, T: Float, const K: usize, const N: usize, const M: usize>(job: Floats<T, K>) {
                // SAFETY: passed on to the caller.
                unsafe {
                    job.in_chunks(
                        #[inline(always)]
                        |chunk, _| hopeful::<F, T, K, N, M>(chunk),
                        |chunk, count| in_pieces(chunk, count, register::<F, T, K, N, N>),
                    );
                }
            }
        }
    };
}

isa!(#[cfg(target_arch = "x86_64")] avx2 "avx2,fma");
isa!(#[cfg(target_arch = "x86_64")] avx512 "avx512f");
isa!(
    #[cfg(not(target_arch = "x86_64"))]
    baseline
);
