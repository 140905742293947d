//! Compiles one built-in function for each ISA: as a scalar function, as variants, and over slices.

#![allow(improper_ctypes_definitions, reason = "vectors are passed as in C")]

use core::cell::Cell;
use core::mem::transmute_copy;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use super::Block;
use crate::math::Float;
use crate::math::scalar::{FUSED, HOPEFUL};
use crate::simd::support::{Address, Job, Vector, active_lanes, by_target};
use crate::vfabi::Isa;

/// One of the functions, which takes `K` floats.
pub(super) trait Function<const K: usize> {
    const HAS_RARE_PATH: bool;
    fn call<T: Float, const MODE: u8>(arguments: [T; K]) -> T;
}

/// The code of one function for one type.
pub(super) struct Entries {
    /// The scalar function, and then the variants.
    pub(super) symbols: Vec<(String, Address)>,
    pub(super) block: Address,
}

type Code = *const ();
/// An ISA, a number of lanes, and the unmasked variant for those.
type Variant = (Isa, usize, Code);

impl Entries {
    /// `X`, `Y` and `Z` are how many `T`s fit in 128, 256 and 512 bits.
    pub(super) fn of<F, T, const K: usize, const X: usize, const Y: usize, const Z: usize>(
        name: &str,
    ) -> Self
    where
        F: Function<K>,
        T: Float,
    {
        let block: Block<T, K> = block::<F, T, K, X, Y, Z>;
        let (scalar, variants) = (
            scalar::address::<F, T, K, 1>(),
            variants::<F, T, K, X, Y, Z>(),
        );
        Self::new(name, K, scalar, block as Code, &variants)
    }

    fn new(name: &str, count: usize, scalar: Code, block: Code, variants: &[Variant]) -> Self {
        let mut symbols = vec![(name.to_string(), Address(scalar))];
        for &(isa, lanes, code) in variants {
            let symbol = format!("_ZGV{}N{lanes}{}_{name}", isa.token(), "v".repeat(count));
            symbols.push((symbol, Address(code)));
        }
        let block = Address(block);
        Self { symbols, block }
    }
}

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

/// Defines the module `$name`, with the code for one ISA. The caller of each function checks the features.
macro_rules! vector_code {
    ($name:ident $($features:literal)?) => {
        mod $name {
            use super::*;

            /// One vector of results. The rare paths run only if the usual one has left a NaN.
            #[inline(always)]
            pub(super) unsafe fn inlined<F: Function<K>, T: Float, const K: usize, const N: usize>(arguments: [[T; N]; K]) -> [T; N] {
                $(#[target_feature(enable = $features)])?
                #[inline(never)]
                unsafe fn careful<F: Function<K>, T: Float, const K: usize, const N: usize>(arguments: [[T; N]; K]) -> [T; N] {
                    lanes::<F, T, K, N, FUSED>(&arguments).0
                }
                match lanes::<F, T, K, N, HOPEFUL>(&arguments) {
                    // SAFETY: passed on to the caller.
                    (_, true) if const { F::HAS_RARE_PATH } => unsafe { careful::<F, T, K, N>(arguments) },
                    (results, _) => results,
                }
            }

            $(#[target_feature(enable = $features)])?
            #[inline(never)]
            pub(super) unsafe fn called<F: Function<K>, T: Float, const K: usize, const N: usize>(arguments: [[T; N]; K]) -> [T; N] {
                // SAFETY: passed on to the caller.
                unsafe { inlined::<F, T, K, N>(arguments) }
            }

            $(#[target_feature(enable = $features)])?
            pub(super) unsafe fn block<F: Function<K>, T: Float, const K: usize, const N: usize>(job: Job<[Vector<T>; K], T>) {
                // SAFETY: passed on to the caller.
                unsafe {
                    job.in_chunks(#[inline(always)] |it, _| inlined::<F, T, K, N>(it), |it, _| called::<F, T, K, N>(it));
                }
            }
        }
    };
}

/// Defines the module `$name`, whose `address` is that of `$function` in C's convention. There, `N`
/// lanes travel as one `$type`.
macro_rules! c_function {
    ($name:ident $($features:literal)?: $type:ty => $($function:ident)::+) => {
        mod $name {
            use super::*;

            $(#[target_feature(enable = $features)])?
            pub(super) unsafe extern "C" fn one<F: Function<K>, T: Float, const K: usize, const N: usize>(x: $type) -> $type {
                // SAFETY: the sizes match, and the caller has checked the features.
                unsafe { transmute_copy(&$($function)::+::<F, T, K, N>(transmute_copy(&[x; K]))) }
            }

            $(#[target_feature(enable = $features)])?
            pub(super) unsafe extern "C" fn two<F: Function<K>, T: Float, const K: usize, const N: usize>(x: $type, y: $type) -> $type {
                // SAFETY: as above.
                unsafe { transmute_copy(&$($function)::+::<F, T, K, N>(transmute_copy(&[x, y]))) }
            }

            #[allow(dead_code, reason = "AArch64 has a trampoline in between")]
            pub(super) fn address<F: Function<K>, T: Float, const K: usize, const N: usize>() -> Code {
                if const { K == 1 } { one::<F, T, K, N> as Code } else { two::<F, T, K, N> as Code }
            }
        }
    };
}

c_function!(scalar: T => on_any_cpu);

#[cfg(target_arch = "x86_64")]
vector_code!(avx2 "avx2,fma");
#[cfg(target_arch = "x86_64")]
vector_code!(avx512 "avx512f");

/// Without FMA each multiply-add is a call, so even SSE's code uses it where the CPU has it.
#[cfg(target_arch = "x86_64")]
#[inline(never)]
fn on_any_cpu<F: Function<K>, T: Float, const K: usize, const N: usize>(
    arguments: [[T; N]; K],
) -> [T; N] {
    if std::is_x86_feature_detected!("fma") && std::is_x86_feature_detected!("avx2") {
        // SAFETY: the CPU has the features.
        unsafe { avx2::called::<F, T, K, N>(arguments) }
    } else if const { N == 1 } {
        lanes::<F, T, K, N, FUSED>(&arguments).0
    } else {
        core::array::from_fn(|lane| on_any_cpu::<F, T, K, 1>(arguments.map(|it| [it[lane]]))[0])
    }
}

#[cfg(target_arch = "x86_64")]
unsafe fn block<
    F: Function<K>,
    T: Float,
    const K: usize,
    const X: usize,
    const Y: usize,
    const Z: usize,
>(
    job: Job<[Vector<T>; K], T>,
) {
    let (host, narrow) = (crate::simd::support::Host::get(), |it, _| {
        on_any_cpu::<F, T, K, X>(it)
    });
    // SAFETY: the CPU runs the ISA.
    unsafe {
        if host.runs(Isa::Avx512) {
            avx512::block::<F, T, K, Z>(job);
        } else if host.runs(Isa::Avx2) {
            avx2::block::<F, T, K, Y>(job);
        } else {
            job.in_chunks(narrow, narrow);
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
vector_code!(baseline);
#[cfg(not(target_arch = "x86_64"))]
use baseline::called as on_any_cpu;

#[cfg(not(target_arch = "x86_64"))]
unsafe fn block<
    F: Function<K>,
    T: Float,
    const K: usize,
    const X: usize,
    const Y: usize,
    const Z: usize,
>(
    job: Job<[Vector<T>; K], T>,
) {
    // SAFETY: it needs no feature. Two registers at a time keep more of the CPU busy than one.
    unsafe { baseline::block::<F, T, K, Y>(job) }
}

by_target! {
    definitions
    x86_64 {
        use crate::simd::support::Register;

        c_function!(sse_variant: Register<16> => on_any_cpu);
        c_function!(avx_variant "avx": Register<32> => on_any_cpu);
        c_function!(avx2_variant "avx2,fma": Register<32> => avx2::inlined);
        c_function!(avx512_variant "avx512f": Register<64> => avx512::inlined);

        fn variants<F: Function<K>, T: Float, const K: usize, const X: usize, const Y: usize, const Z: usize>() -> [Variant; 4] {
            [
                (Isa::Sse, X, sse_variant::address::<F, T, K, X>()),
                (Isa::Avx, Y, avx_variant::address::<F, T, K, Y>()),
                (Isa::Avx2, Y, avx2_variant::address::<F, T, K, Y>()),
                (Isa::Avx512, Z, avx512_variant::address::<F, T, K, Z>()),
            ]
        }
    }
    aarch64 {
        use crate::simd::support::{Register, trampoline};

        c_function!(ordinary: Register<16> => baseline::inlined);

        fn variants<F: Function<K>, T: Float, const K: usize, const X: usize, const Y: usize, const Z: usize>() -> [Variant; 1] {
            #[unsafe(naked)]
            unsafe extern "C" fn one<F: Function<K>, T: Float, const K: usize, const N: usize>() {
                trampoline!(one::<F, T, K, N>, ordinary::one::<F, T, K, N>, 0)
            }
            #[unsafe(naked)]
            unsafe extern "C" fn two<F: Function<K>, T: Float, const K: usize, const N: usize>() {
                trampoline!(two::<F, T, K, N>, ordinary::two::<F, T, K, N>, 0)
            }
            [(Isa::AdvSimd, X, if const { K == 1 } { one::<F, T, K, X> as Code } else { two::<F, T, K, X> as Code })]
        }
    }
    other {
        fn variants<F: Function<K>, T: Float, const K: usize, const X: usize, const Y: usize, const Z: usize>() -> [Variant; 0] {
            []
        }
    }
}
