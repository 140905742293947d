//! Calls a library's variant whose address is known only at run time, and repairs its wrong lanes.

use core::mem::{transmute, transmute_copy};
use core::ops::Mul;

use super::support::{Address, Job, Number, Register, Vector, by_target};
use crate::library::limits::Limit;
use crate::vfabi::Isa;

/// `f32` or `f64`.
pub trait Float: Sealed {}

/// What the calls need of a float. It cannot be named outside this crate.
#[allow(unreachable_pub, unnameable_types)]
pub trait Sealed: Number + PartialOrd + Mul<Output = Self> + Send + Sync + 'static {
    fn narrowed(value: f64) -> Self;
    fn magnitude(self) -> Self;
}

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Float for $float {}

        impl Sealed for $float {
            #[inline(always)]
            fn narrowed(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn magnitude(self) -> Self {
                self.abs()
            }
        }
    )*};
}
floats!(f32 f64);

/// How to compute one of a library's functions on this CPU.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Call {
    /// An unmasked variant whose vectors each fill a register of an ISA that this CPU runs.
    pub(super) variant: Option<(Isa, Address)>,
    /// Null only if there is a variant, and it needs no repair.
    pub(super) scalar: Address,
    pub(super) limits: &'static [Limit],
    /// An argument of greater magnitude, or a NaN, would change the last bit of the other lanes. So
    /// the variant gets a zero in its place, and the scalar function gets the argument.
    pub(super) withheld_above: Option<f64>,
}

type Floats<T, const K: usize> = Job<[Vector<T>; K], T>;

/// Defines `Call::run`, with a loop for each ISA.
macro_rules! loops {
    ($($isa:ident $name:ident $bytes:literal $($features:literal)?;)*) => {
        pub(super) const HAS_VARIANTS: bool = !<[Isa]>::is_empty(&[$(Isa::$isa),*]);

        impl Call {
            /// # Safety
            ///
            /// The function takes `K` values of `T`, one or two, and returns one.
            #[inline]
            pub(super) unsafe fn run<T: Float, const K: usize>(&self, job: Floats<T, K>) {
                // SAFETY: the CPU runs the ISA, and the lanes fill its register.
                unsafe {
                    match self.variant {
                        $(Some((Isa::$isa, at)) if size_of::<T>() == 4 => $name::<T, K, { $bytes / 4 }>(self, at, job),
                        Some((Isa::$isa, at)) => $name::<T, K, { $bytes / 8 }>(self, at, job),)*
                        _ => job.each(|lane| self.scalar(lane)),
                    }
                }
            }
        }

        $($(#[target_feature(enable = $features)])?
        #[allow(improper_ctypes_definitions, reason = "vectors are passed as in C")]
        unsafe fn $name<T: Float, const K: usize, const N: usize>(call: &Call, at: Address, job: Floats<T, K>) {
            type R = Register<$bytes>;
            // SAFETY: the variant takes `K` registers, each of `N` lanes, and returns one.
            let variant = |arguments: [[T; N]; K], _| -> [T; N] { unsafe {
                let register = |param: usize| transmute_copy::<_, R>(&arguments[param]);
                transmute_copy(&match K {
                    1 => transmute::<Address, unsafe extern "C" fn(R) -> R>(at)(register(0)),
                    _ => transmute::<Address, unsafe extern "C" fn(R, R) -> R>(at)(register(0), register(1)),
                })
            }};
            if call.needs_repair() {
                // SAFETY: so there is a scalar function.
                let repaired = |arguments, count| unsafe {
                    call.repair(arguments, variant(call.withhold(arguments), count))
                };
                job.whole_chunks(repaired);
                job.rest_padded(repaired);
            } else {
                job.whole_chunks(variant);
                job.rest_padded(variant);
            }
        })*
    };
}

by_target! {
    x86_64 {
        loops! {
            Avx512 avx512 64 "avx512f";
            Avx2 avx2 32 "avx2,fma";
            Avx avx 32 "avx";
            Sse sse 16;
        }
    }
    aarch64 { loops! { AdvSimd advsimd 16; } }
    other { loops! {} }
}

impl Call {
    pub(super) fn needs_repair(&self) -> bool {
        !self.limits.is_empty() || self.withheld_above.is_some()
    }

    #[inline(always)]
    fn is_withheld<T: Float>(&self, argument: T) -> bool {
        let is_within = |most| argument.magnitude() <= T::narrowed(most);
        !self.withheld_above.is_none_or(is_within)
    }

    #[inline(always)]
    fn withhold<T: Float, const K: usize, const N: usize>(
        &self,
        mut arguments: [[T; N]; K],
    ) -> [[T; N]; K] {
        for argument in &mut arguments[0] {
            if self.is_withheld(*argument) {
                *argument = T::narrowed(0.0);
            }
        }
        arguments
    }

    /// # Safety
    ///
    /// As for `run`, and there is a scalar function.
    #[inline(always)]
    unsafe fn scalar<T: Float, const K: usize>(&self, lane: [T; K]) -> T {
        let at = self.scalar;
        // SAFETY: passed on to the caller.
        unsafe {
            match K {
                1 => transmute::<Address, unsafe extern "C" fn(T) -> T>(at)(lane[0]),
                _ => {
                    transmute::<Address, unsafe extern "C" fn(T, T) -> T>(at)(lane[0], lane[K - 1])
                }
            }
        }
    }

    /// The results, with the scalar function's in the lanes that were withheld or are past a limit.
    ///
    /// # Safety
    ///
    /// As for `scalar`.
    #[inline(always)]
    unsafe fn repair<T: Float, const K: usize, const N: usize>(
        &self,
        arguments: [[T; N]; K],
        results: [T; N],
    ) -> [T; N] {
        let mut any_past = false;
        for &argument in &arguments[0] {
            any_past |= self.is_withheld(argument);
        }
        for &limit in self.limits {
            for (lane, &result) in results.iter().enumerate() {
                any_past |= is_past(limit, arguments[0][lane], arguments[K - 1][lane], result);
            }
        }
        if any_past {
            // SAFETY: passed on to the caller.
            unsafe { self.recompute(arguments, results) }
        } else {
            results
        }
    }

    /// # Safety
    ///
    /// As for `scalar`.
    #[cold]
    #[inline(never)]
    unsafe fn recompute<T: Float, const K: usize, const N: usize>(
        &self,
        arguments: [[T; N]; K],
        mut results: [T; N],
    ) -> [T; N] {
        for (lane, result) in results.iter_mut().enumerate() {
            let lane = arguments.map(|vector| vector[lane]);
            let is_past = |&limit: &Limit| is_past(limit, lane[0], lane[K - 1], *result);
            if self.is_withheld(lane[0]) || self.limits.iter().any(is_past) {
                // SAFETY: passed on to the caller.
                *result = unsafe { self.scalar(lane) };
            }
        }
        results
    }
}

#[inline(always)]
fn is_past<T: Float>(limit: Limit, first: T, last: T, result: T) -> bool {
    match limit {
        Limit::Argument(most) => first.magnitude() > T::narrowed(most),
        Limit::Ratio(most) => {
            (first.magnitude() > T::narrowed(most) * last.magnitude()) & (last != T::narrowed(0.0))
        }
        Limit::Result(most) => result.magnitude() > T::narrowed(most),
        Limit::Zero => result == T::narrowed(0.0),
    }
}
