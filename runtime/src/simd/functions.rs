//! A library's functions over slices, chosen by name at run time.

use core::marker::PhantomData;
use core::ptr;
use std::boxed::Box;
use std::format;
use std::string::{String, ToString};
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;

use super::call::{Call, Float, HAS_VARIANTS};
use super::support::{Address, Host, Job, Vector, common_length};
use super::{BlockEntry, VectorEntry};
use crate::library::libm::Function;
use crate::library::selection::function_named;
use crate::library::{Error, ErrorKind, Library};
use crate::vfabi::{Lanes, Signature, Type, Variant, preference};

/// A library's function of one float, such as `exp`, from [`Library::unary`].
///
/// It uses the best variant for this CPU, or the scalar function if the CPU runs none. Lanes in which
/// the library is wrong are computed again by the scalar function. One input gives one result
/// wherever it stands, and no call allocates.
#[derive(Clone, Debug)]
pub struct Unary<T>(Chosen<T, 1>);

/// A library's function of two floats, such as `pow`, from [`Library::binary`]. It works as
/// [`Unary`] does.
#[derive(Clone, Debug)]
pub struct Binary<T>(Chosen<T, 2>);

impl Library {
    /// The function of one `T` that C calls `name`: `"exp"` for `f64`, or `"expf"` for `f32`.
    ///
    /// It is an error if the function has another type, or if this library does not have it.
    pub fn unary<T: Float>(&self, name: &str) -> Result<Unary<T>, Error> {
        Chosen::new(self, name).map(Unary)
    }

    /// The function of two `T`s that C calls `name`, with the errors of [`unary`](Self::unary).
    pub fn binary<T: Float>(&self, name: &str) -> Result<Binary<T>, Error> {
        Chosen::new(self, name).map(Binary)
    }
}

impl<T: Float> Unary<T> {
    /// Sets each element of `output` to the function of that of `x`.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    #[track_caller]
    pub fn map(&self, x: &[T], output: &mut [T]) {
        let length = common_length([("x", x.len()), ("output", output.len())]);
        // SAFETY: both have that length, and `&mut` overlaps nothing.
        unsafe { self.0.run([x.as_ptr()], output.as_mut_ptr(), length) }
    }

    /// Replaces each element of `x` by the function of it.
    pub fn map_in_place(&self, x: &mut [T]) {
        let (length, x) = (x.len(), x.as_mut_ptr());
        // SAFETY: the output is the input.
        unsafe { self.0.run([x], x, length) }
    }

    /// The function of each lane.
    #[must_use]
    pub fn lanes<const N: usize>(&self, mut x: [T; N]) -> [T; N] {
        self.map_in_place(&mut x);
        x
    }

    /// The best unmasked variant that this CPU runs, among those of at most `max_register_bits`.
    ///
    /// It is an error if there is none, or if the library is wrong on part of the function's range,
    /// since a direct call would not be repaired. [`block`](Self::block) serves in both cases.
    pub fn best_variant(&self, max_register_bits: u32) -> Result<VectorEntry, Error> {
        self.0.best_variant(max_register_bits)
    }

    /// [`map`](Self::map) in C's convention.
    pub fn block(&self) -> BlockEntry {
        unsafe extern "C" fn entry<T: Float>(
            call: &Call,
            x: *const T,
            output: *mut T,
            length: usize,
        ) {
            // SAFETY: `BlockEntry` tells the caller what to pass.
            unsafe { call.run(Job::new([Vector(x)], output, length)) }
        }
        self.0.block(entry::<T> as *const ())
    }
}

impl<T: Float> Binary<T> {
    /// Sets each element of `output` to the function of those of `x` and `y`.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    #[track_caller]
    pub fn map(&self, x: &[T], y: &[T], output: &mut [T]) {
        let length = common_length([("x", x.len()), ("y", y.len()), ("output", output.len())]);
        // SAFETY: all have that length, and `&mut` overlaps nothing.
        unsafe { (self.0).run([x.as_ptr(), y.as_ptr()], output.as_mut_ptr(), length) }
    }

    /// Replaces each element of `x` by the function of it and that of `y`.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    #[track_caller]
    pub fn map_in_place(&self, x: &mut [T], y: &[T]) {
        let length = common_length([("x", x.len()), ("y", y.len())]);
        let x = x.as_mut_ptr();
        // SAFETY: both have that length, and the output is `x`, which does not overlap `y`.
        unsafe { self.0.run([x, y.as_ptr()], x, length) }
    }

    /// The function of each lane.
    #[must_use]
    pub fn lanes<const N: usize>(&self, mut x: [T; N], y: [T; N]) -> [T; N] {
        self.map_in_place(&mut x, &y);
        x
    }

    /// As [`Unary::best_variant`].
    pub fn best_variant(&self, max_register_bits: u32) -> Result<VectorEntry, Error> {
        self.0.best_variant(max_register_bits)
    }

    /// [`map`](Self::map) in C's convention.
    pub fn block(&self) -> BlockEntry {
        unsafe extern "C" fn entry<T: Float>(
            call: &Call,
            x: *const T,
            y: *const T,
            output: *mut T,
            length: usize,
        ) {
            // SAFETY: `BlockEntry` tells the caller what to pass.
            unsafe { call.run(Job::new([Vector(x), Vector(y)], output, length)) }
        }
        self.0.block(entry::<T> as *const ())
    }
}

/// A function that takes `K` values of `T`, and returns one.
#[derive(Clone, Debug)]
struct Chosen<T, const K: usize> {
    name: String,
    /// The unmasked variants that need no repair, by name.
    variants: Vec<(String, Address)>,
    call: Call,
    float: PhantomData<T>,
}

impl<T: Float, const K: usize> Chosen<T, K> {
    fn new(library: &Library, name: &str) -> Result<Self, Error> {
        let mut found = library.variants()?;
        let function = function_named(name)?;
        check_type(function, T::TYPE, K)?;
        found.retain(|(export, _)| export.function == function);
        let refuse =
            |why: &str| Error::new(ErrorKind::NoVariant, format!("{} {why}", library.name()));
        if found.is_empty() {
            return Err(refuse(&format!(
                "has no variant of {name:?}, or it was left out: choose one of its `functions()`, or another library"
            )));
        }
        let unmasked = found.iter().filter_map(|(export, at)| {
            let variant = Variant::parse(&export.name).ok()?;
            (!variant.is_masked()).then_some((export, variant, address(*at)))
        });
        let fills_a_register = |variant: &Variant<'_>| {
            let lanes = (variant.isa().register_bits()).map(|bits| bits / 8 / T::TYPE.size());
            lanes.map(Lanes::Fixed) == Some(variant.lanes())
        };
        let runs = |isa| HAS_VARIANTS && Host::get().runs(isa);
        let best = (unmasked.clone())
            .filter(|(_, variant, _)| fills_a_register(variant) && runs(variant.isa()))
            .filter(|(export, ..)| export.repairs(true).is_some())
            .min_by_key(|(export, variant, _)| {
                (
                    preference(variant.isa(), variant),
                    !export.has_independent_lanes(),
                )
            });
        let scalar = library.scalar_address(name);
        let call = Call {
            variant: best.map(|(_, variant, at)| (variant.isa(), at)),
            scalar: address(scalar.unwrap_or(0)),
            repairs: (best.and_then(|(export, ..)| export.repairs(true))).unwrap_or_default(),
        };
        if scalar.is_none() && (call.variant.is_none() || call.repairs.needs_scalar()) {
            return Err(refuse(&format!(
                "cannot give {name:?} for every input here, and the C library has no scalar {name:?} to do the rest: use a newer C library, or another vector library"
            )));
        }
        let variants = unmasked
            .filter(|(export, ..)| export.repairs(false).is_some_and(|it| it.is_empty()))
            .map(|(export, _, at)| (export.name.clone(), at))
            .collect();
        Ok(Self {
            name: name.to_string(),
            variants,
            call,
            float: PhantomData,
        })
    }

    /// # Safety
    ///
    /// As for `Job::new`.
    #[inline]
    unsafe fn run(&self, inputs: [*const T; K], output: *mut T, length: usize) {
        // SAFETY: passed on to the caller, and `new` has checked the function's type.
        unsafe { self.call.run(Job::new(inputs.map(Vector), output, length)) }
    }

    fn best_variant(&self, max_register_bits: u32) -> Result<VectorEntry, Error> {
        let name = &self.name;
        if self.variants.is_empty() {
            let message = format!(
                "this library's {name:?} is wrong on part of its range: use its block entry, which repairs those lanes"
            );
            return Err(Error::new(ErrorKind::NoVariant, message));
        }
        let params = [T::TYPE; K];
        let signature = Signature::new(T::TYPE, &params);
        let variants = self.variants.iter();
        let variants = variants.filter_map(|(name, at)| Some((Variant::parse(name).ok()?, at.0)));
        VectorEntry::best(name, signature, variants, max_register_bits)
    }

    fn block(&self, entry: *const ()) -> BlockEntry {
        let context = ptr::from_ref(lasting(self.call)).cast();
        BlockEntry::new(entry, context, &[Type::Ptr; K], T::TYPE)
    }
}

fn address(number: usize) -> Address {
    Address(ptr::with_exposed_provenance(number))
}

/// A copy that is never freed, since nothing tells when generated code has made its last call. There
/// is one for each function of each library, however often it is asked for.
fn lasting(call: Call) -> &'static Call {
    static ALL: Mutex<Vec<&Call>> = Mutex::new(Vec::new());
    let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
    let known = all.iter().copied().find(|&known| *known == call);
    known.unwrap_or_else(|| {
        let new = Box::leak(Box::new(call));
        all.push(new);
        new
    })
}

fn check_type(function: Function, float: Type, count: usize) -> Result<(), Error> {
    let (name, params) = (function.name(), function.params());
    let rust = if function.float == Type::F32 {
        "f32"
    } else {
        "f64"
    };
    let problem = if params.iter().any(|param| param.is_pointer()) {
        "writes through a pointer: get each result by itself, as \"sin\" and \"cos\" for \"sincos\""
            .to_string()
    } else if params.len() != count {
        let (takes, method) = match params.len() {
            1 => ("one value", "unary"),
            _ => ("two values", "binary"),
        };
        format!("takes {takes}: use `{method}::<{rust}>`")
    } else if function.float != float {
        let mut other = function;
        other.float = float;
        format!(
            "is for `{rust}`: use that type, or the name {:?}",
            other.name()
        )
    } else {
        return Ok(());
    };
    Err(Error::new(
        ErrorKind::WrongType,
        format!("{name:?} {problem}"),
    ))
}
