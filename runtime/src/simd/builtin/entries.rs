//! The ways into a built-in function's code: its scalar function, its variants, and its block.

#![allow(improper_ctypes_definitions, reason = "vectors are passed as in C")]

use core::marker::PhantomData;
use core::mem::transmute_copy;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use super::{Block, Floats, Function, vectors};
use crate::math::Float;
use crate::simd::support::{Address, by_target};
use crate::vfabi::Isa;

/// The addresses of one function for one type.
pub(super) struct Entries {
    /// The scalar function, and then the variants.
    pub(super) symbols: Vec<(String, Address)>,
    pub(super) block: Address,
}

/// An ISA, a number of lanes, and the unmasked variant for those.
type Variant = (Isa, usize, *const ());

fn symbols(
    name: &str,
    count: usize,
    scalar: *const (),
    variants: &[Variant],
) -> Vec<(String, Address)> {
    let mut symbols = vec![(name.to_string(), Address(scalar))];
    for &(isa, lanes, code) in variants {
        let symbol = format!("_ZGV{}N{lanes}{}_{name}", isa.token(), "v".repeat(count));
        symbols.push((symbol, Address(code)));
    }
    symbols
}

/// The function `F` of `K` values of `T`. `X`, `Y`, `Z` and `W` of those fill 128, 256, 512 and 1024 bits.
pub(super) struct Code<
    F,
    T,
    const K: usize,
    const X: usize,
    const Y: usize,
    const Z: usize,
    const W: usize,
>(PhantomData<(F, T)>);

/// Gives `Code` these methods.
macro_rules! methods {
    ($($methods:tt)*) => {
        impl<F: Function<K>, T: Float, const K: usize, const X: usize, const Y: usize, const Z: usize, const W: usize> Code<F, T, K, X, Y, Z, W> {
            $($methods)*
        }
    };
}

/// Defines `$one` and `$two`, which are `$function` in C's convention, for one argument and for two.
macro_rules! c_functions {
    ($($one:ident $two:ident $($features:literal)?: $type:ty => $function:expr;)*) => {
        methods! {$(
            $(#[target_feature(enable = $features)])?
            unsafe extern "C" fn $one(x: $type) -> $type {
                // SAFETY: the type is as large as the lanes, and the caller has checked the features.
                unsafe { transmute_copy(&$function(transmute_copy(&[x; K]))) }
            }

            $(#[target_feature(enable = $features)])?
            unsafe extern "C" fn $two(x: $type, y: $type) -> $type {
                // SAFETY: as above.
                unsafe { transmute_copy(&$function(transmute_copy(&[x, y]))) }
            }
        )*}
    };
}

/// The address of whichever of two methods takes `K` arguments.
macro_rules! address {
    ($one:ident, $two:ident) => {
        if const { K == 1 } {
            Self::$one as *const ()
        } else {
            Self::$two as *const ()
        }
    };
}

methods! {
    pub(super) fn entries(name: &str) -> Entries {
        Entries {
            symbols: symbols(name, K, address!(scalar_1, scalar_2), &Self::variants()),
            block: Address(Self::block as Block<T, K> as *const ()),
        }
    }
}

c_functions! { scalar_1 scalar_2: T => Self::on_any_cpu::<1>; }

#[cfg(target_arch = "x86_64")]
#[inline(never)]
fn lane_by_lane<T: Float, const K: usize, const M: usize>(
    arguments: [[T; M]; K],
    function: fn([T; K]) -> T,
) -> [T; M] {
    core::array::from_fn(|lane| function(arguments.map(|it| it[lane])))
}

#[cfg(target_arch = "x86_64")]
methods! {
    /// Without FMA each multiply-add is a call, so even SSE's code uses it where the CPU has it.
    #[inline(always)]
    fn on_any_cpu<const M: usize>(arguments: [[T; M]; K]) -> [T; M] {
        if std::is_x86_feature_detected!("fma") && std::is_x86_feature_detected!("avx2") {
            // SAFETY: the CPU has the features.
            return unsafe { vectors::avx2::register::<F, T, K, Y, M>(arguments) };
        }
        lane_by_lane(arguments, Self::without_fma)
    }

    fn without_fma(arguments: [T; K]) -> T {
        F::call::<T, { crate::math::scalar::FUSED }>(arguments)
    }

    fn block(job: Floats<T, K>) {
        let host = crate::simd::support::Host::get();
        if host.runs(Isa::Avx512) {
            // SAFETY: the CPU runs the ISA.
            unsafe { vectors::avx512::block::<F, T, K, Z, W>(job) }
        } else if host.runs(Isa::Avx2) {
            // SAFETY: as above.
            unsafe { vectors::avx2::block::<F, T, K, Y, Z>(job) }
        } else {
            let vector = |chunk, _| Self::on_any_cpu::<X>(chunk);
            job.in_chunks(vector, vector);
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
methods! {
    fn on_any_cpu<const M: usize>(arguments: [[T; M]; K]) -> [T; M] {
        // SAFETY: it needs no feature.
        unsafe { vectors::baseline::register::<F, T, K, X, M>(arguments) }
    }

    fn block(job: Floats<T, K>) {
        // SAFETY: as above.
        unsafe { vectors::baseline::block::<F, T, K, X, Y>(job) }
    }
}

by_target! {
    definitions
    x86_64 {
        use crate::simd::support::Register;

        c_functions! {
            sse_1 sse_2: Register<16> => Self::on_any_cpu::<X>;
            avx_1 avx_2 "avx": Register<32> => Self::on_any_cpu::<Y>;
            avx2_1 avx2_2 "avx2,fma": Register<32> => vectors::avx2::register::<F, T, K, Y, Y>;
            avx512_1 avx512_2 "avx512f": Register<64> => vectors::avx512::register::<F, T, K, Z, Z>;
        }

        methods! {
            fn variants() -> [Variant; 4] {
                [
                    (Isa::Sse, X, address!(sse_1, sse_2)),
                    (Isa::Avx, Y, address!(avx_1, avx_2)),
                    (Isa::Avx2, Y, address!(avx2_1, avx2_2)),
                    (Isa::Avx512, Z, address!(avx512_1, avx512_2)),
                ]
            }
        }
    }
    aarch64 {
        use crate::simd::support::{Register, trampoline};

        c_functions! { ordinary_1 ordinary_2: Register<16> => Self::on_any_cpu::<X>; }

        methods! {
            #[unsafe(naked)]
            unsafe extern "C" fn advsimd_1() {
                trampoline!(Self::advsimd_1, Self::ordinary_1, 0)
            }

            #[unsafe(naked)]
            unsafe extern "C" fn advsimd_2() {
                trampoline!(Self::advsimd_2, Self::ordinary_2, 0)
            }

            fn variants() -> [Variant; 1] {
                [(Isa::AdvSimd, X, address!(advsimd_1, advsimd_2))]
            }
        }
    }
    other { methods! { fn variants() -> [Variant; 0] { [] } } }
}
