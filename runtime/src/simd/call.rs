//! Calls a library's variant whose address is known only at run time.

use core::mem::transmute;

use super::builtin::Block;
use super::support::{Address, Host, Job, Number, Vector, by_target};
use crate::vfabi::Isa;

/// `f32` or `f64`: the types that a library's functions take.
pub trait Float: Sealed {}

/// What the calls need of a float. This trait cannot be named outside this crate.
#[allow(unreachable_pub, unnameable_types)]
pub trait Sealed: Number + Send + Sync + 'static {}

impl Float for f32 {}
impl Float for f64 {}
impl Sealed for f32 {}
impl Sealed for f64 {}

/// How to compute one of a library's functions on this CPU.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Call {
    /// The `builtin::Block` of a built-in function, which has its own loop for each ISA.
    Block(Address),
    Variant(VariantCall),
    /// The scalar function, once for each element.
    Scalar(Address),
}

/// An unmasked variant whose vectors each fill a register of an ISA that this CPU runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct VariantCall {
    isa: Isa,
    variant: Address,
}

impl Call {
    /// The best of these variants that this CPU runs. Each is unmasked, and fills a register.
    pub(super) fn choose(variants: impl Iterator<Item = (Isa, Address)>) -> Option<Self> {
        let is_callable = |&(isa, _): &_| ISAS_WITH_LOOPS.contains(&isa) && Host::get().runs(isa);
        let (isa, variant) = variants
            .filter(is_callable)
            .max_by_key(|(isa, _)| isa.rank())?;
        Some(Self::Variant(VariantCall { isa, variant }))
    }

    /// # Safety
    ///
    /// The function takes `K` values of `T`, one or two, and returns one. The pointers are valid as
    /// `Job::new` asks.
    #[inline]
    pub(super) unsafe fn run<T: Float, const K: usize>(
        &self,
        inputs: [*const T; K],
        output: *mut T,
        length: usize,
    ) {
        // SAFETY: passed on to the caller.
        unsafe {
            let job = Job::new(inputs.map(Vector), output, length);
            match *self {
                Self::Block(at) => transmute::<Address, Block<T, K>>(at)(job),
                Self::Variant(ref call) => call.run(job),
                Self::Scalar(at) => job.each(|lane| call_scalar(at, lane)),
            }
        }
    }
}

type Floats<T, const K: usize> = Job<[Vector<T>; K], T>;

/// Defines `VariantCall::run`, with a loop for each ISA.
macro_rules! loops {
    ($($isa:ident $name:ident $bytes:literal $($features:literal)?;)*) => {
        const ISAS_WITH_LOOPS: &[Isa] = &[$(Isa::$isa),*];

        impl VariantCall {
            /// # Safety
            ///
            /// As for `Call::run`.
            #[inline]
            #[allow(unused_unsafe, unused_variables, reason = "some platforms have no such ISA")]
            unsafe fn run<T: Float, const K: usize>(&self, job: Floats<T, K>) {
                // SAFETY: the CPU runs the ISA, and the lanes fill its register.
                unsafe {
                    match self.isa {
                        $(Isa::$isa if size_of::<T>() == 4 => $name::<T, K, { $bytes / 4 }>(self, job),
                        Isa::$isa => $name::<T, K, { $bytes / 8 }>(self, job),)*
                        _ => unreachable!("`Call::choose` takes no other ISA"),
                    }
                }
            }
        }

        $($(#[target_feature(enable = $features)])?
        #[allow(improper_ctypes_definitions, reason = "vectors are passed as in C")]
        unsafe fn $name<T: Float, const K: usize, const N: usize>(call: &VariantCall, job: Floats<T, K>) {
            use core::mem::transmute_copy;
            type R = super::support::Register<$bytes>;
            let at = call.variant;
            // SAFETY: the variant takes `K` registers, each of `N` lanes, and returns one.
            let variant = |arguments: [[T; N]; K], _| -> [T; N] { unsafe {
                let register = |param: usize| transmute_copy::<_, R>(&arguments[param]);
                transmute_copy(&match K {
                    1 => transmute::<Address, unsafe extern "C" fn(R) -> R>(at)(register(0)),
                    _ => transmute::<Address, unsafe extern "C" fn(R, R) -> R>(at)(register(0), register(1)),
                })
            }};
            job.in_chunks(variant, variant);
        })*
    };
}

kernel_names_macros::for_each_isa!(loops);

/// Calls a scalar function.
///
/// # Safety
///
/// The function takes `K` values of `T`, one or two, and returns one.
#[inline(always)]
unsafe fn call_scalar<T: Float, const K: usize>(at: Address, lane: [T; K]) -> T {
    // SAFETY: passed on to the caller.
    unsafe {
        match K {
            1 => transmute::<Address, unsafe extern "C" fn(T) -> T>(at)(lane[0]),
            _ => transmute::<Address, unsafe extern "C" fn(T, T) -> T>(at)(lane[0], lane[K - 1]),
        }
    }
}
