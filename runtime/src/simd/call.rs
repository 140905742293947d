//! Calls a library's variant whose address is known only at run time, and repairs its wrong lanes.

use core::mem::{transmute, transmute_copy};

use super::support::{Address, Job, Number, Register, Vector, by_target};
use crate::library::repairs::{Lane, Repairs};
use crate::vfabi::Isa;

/// `f32` or `f64`.
pub trait Float: Sealed {}

/// What the calls need of a float. It cannot be named outside this crate.
#[allow(unreachable_pub, unnameable_types)]
pub trait Sealed: Number + Lane + Send + Sync + 'static {}

impl Float for f32 {}
impl Float for f64 {}
impl Sealed for f32 {}
impl Sealed for f64 {}

/// How to compute one of a library's functions on this CPU.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Call {
    /// An unmasked variant whose vectors each fill a register of an ISA that this CPU runs.
    pub(super) variant: Option<(Isa, Address)>,
    /// Null only if there is a variant, and its repairs need no scalar function.
    pub(super) scalar: Address,
    pub(super) repairs: Repairs,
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
            if !call.repairs.is_empty() {
                let repaired = |arguments, count| {
                    // SAFETY: there is a scalar function if the repairs need one.
                    let scalar = |lane| unsafe { call.scalar(lane) };
                    call.repairs.call(arguments, |given| variant(given, count), scalar)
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
}
