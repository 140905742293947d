//! A library's functions over slices, chosen by name at run time.

use core::marker::PhantomData;
use core::ptr;
use std::boxed::Box;
use std::format;
use std::string::{String, ToString};
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;

use super::builtin;
use super::call::{Call, Float};
use super::entry::{BlockEntry, VectorEntry};
use super::support::{Address, common_length};
use crate::library::libm::Function;
use crate::library::selection::function_named;
use crate::library::{Error, ErrorKind, Library};
use crate::math::is_builtin;
use crate::vfabi::{Signature, Type, Variant};

/// A library's function of one float, such as `exp`, from [`Library::unary`].
///
/// ```
/// use kernel_names::library::Library;
///
/// let exp = Library::builtin().unary::<f64>("exp")?;
/// let mut y = [0.0; 2];
/// exp.map(&[0.0, f64::NEG_INFINITY], &mut y);
/// assert_eq!(y, [1.0, 0.0]);
/// # Ok::<(), kernel_names::library::Error>(())
/// ```
///
/// It calls the best variant for this CPU, or the scalar function if the CPU runs no variant. Where
/// the library's variant is known to be wrong, the [built-in](Library::builtin) function takes its place,
/// or else the C library's. A result does not depend on its position in the slice, and no call allocates.
#[derive(Clone, Debug)]
pub struct Unary<T>(Resolved<T, 1>);

/// A library's function of two floats, such as `pow`, from [`Library::binary`].
///
/// ```no_run
/// use kernel_names::library::Library;
///
/// let pow = Library::libmvec()?.binary::<f32>("powf")?;
/// let mut x = [2.0, 9.0];
/// pow.map_in_place(&mut x, &[3.0, 0.5]);
/// println!("{x:?}");
/// # Ok::<(), kernel_names::library::Error>(())
/// ```
///
/// It chooses a variant as [`Unary`] does.
#[derive(Clone, Debug)]
pub struct Binary<T>(Resolved<T, 2>);

impl Library {
    /// The function of one `T` that C calls `name`: `"exp"` for `f64`, or `"expf"` for `f32`.
    ///
    /// # Errors
    ///
    /// If the function has another type, or this library does not have it. Also if only the scalar
    /// function is right, and the C library lacks that.
    pub fn unary<T: Float>(&self, name: &str) -> Result<Unary<T>, Error> {
        Resolved::new(self, name).map(Unary)
    }

    /// The function of two `T`s that C calls `name`, such as `"pow"`.
    ///
    /// # Errors
    ///
    /// As for [`unary`](Self::unary).
    pub fn binary<T: Float>(&self, name: &str) -> Result<Binary<T>, Error> {
        Resolved::new(self, name).map(Binary)
    }
}

impl<T: Float> Unary<T> {
    /// Sets each element of `output` to the function of the matching element of `x`.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    #[track_caller]
    pub fn map(&self, x: &[T], output: &mut [T]) {
        let length = common_length([("x", x.len()), ("output", output.len())]);
        // SAFETY: both slices have that length, and `&mut` overlaps nothing.
        unsafe { self.0.call.run([x.as_ptr()], output.as_mut_ptr(), length) }
    }

    /// Replaces each element of `x` by its result.
    pub fn map_in_place(&self, x: &mut [T]) {
        let (length, x) = (x.len(), x.as_mut_ptr());
        // SAFETY: the output is the input.
        unsafe { self.0.call.run([x], x, length) }
    }

    /// The result for each lane of an array of any length.
    #[must_use]
    pub fn lanes<const N: usize>(&self, mut x: [T; N]) -> [T; N] {
        self.map_in_place(&mut x);
        x
    }

    /// The best unmasked variant that this CPU runs, among those of at most `max_register_bits`.
    ///
    /// # Errors
    ///
    /// If there is no such variant that is right for every input. [`block`](Self::block) always works.
    pub fn best_variant(&self, max_register_bits: u32) -> Result<VectorEntry, Error> {
        self.0.best_variant(max_register_bits)
    }

    /// [`map`](Self::map) in C's calling convention, for generated code.
    pub fn block(&self) -> BlockEntry {
        unsafe extern "C" fn entry<T: Float>(
            call: &Call,
            x: *const T,
            output: *mut T,
            length: usize,
        ) {
            // SAFETY: `BlockEntry` tells the caller what to pass.
            unsafe { call.run([x], output, length) }
        }
        self.0.block(entry::<T> as *const ())
    }
}

impl<T: Float> Binary<T> {
    /// Sets each element of `output` to the function of the matching elements of `x` and `y`.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    #[track_caller]
    pub fn map(&self, x: &[T], y: &[T], output: &mut [T]) {
        let length = common_length([("x", x.len()), ("y", y.len()), ("output", output.len())]);
        // SAFETY: all slices have that length, and `&mut` overlaps nothing.
        unsafe {
            self.0
                .call
                .run([x.as_ptr(), y.as_ptr()], output.as_mut_ptr(), length)
        }
    }

    /// Replaces each element of `x` by the function of it and the matching element of `y`.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    #[track_caller]
    pub fn map_in_place(&self, x: &mut [T], y: &[T]) {
        let length = common_length([("x", x.len()), ("y", y.len())]);
        let x = x.as_mut_ptr();
        // SAFETY: both slices have that length, and the output is `x`, which does not overlap `y`.
        unsafe { self.0.call.run([x, y.as_ptr()], x, length) }
    }

    /// The result for each lane of an array of any length.
    #[must_use]
    pub fn lanes<const N: usize>(&self, mut x: [T; N], y: [T; N]) -> [T; N] {
        self.map_in_place(&mut x, &y);
        x
    }

    /// The best unmasked variant that this CPU runs, among those of at most `max_register_bits`.
    ///
    /// # Errors
    ///
    /// As for [`Unary::best_variant`].
    pub fn best_variant(&self, max_register_bits: u32) -> Result<VectorEntry, Error> {
        self.0.best_variant(max_register_bits)
    }

    /// [`map`](Self::map) in C's calling convention, for generated code.
    pub fn block(&self) -> BlockEntry {
        unsafe extern "C" fn entry<T: Float>(
            call: &Call,
            x: *const T,
            y: *const T,
            output: *mut T,
            length: usize,
        ) {
            // SAFETY: `BlockEntry` tells the caller what to pass.
            unsafe { call.run([x, y], output, length) }
        }
        self.0.block(entry::<T> as *const ())
    }
}

/// One of a library's functions, which takes `K` values of `T` and returns one.
#[derive(Clone, Debug)]
struct Resolved<T, const K: usize> {
    name: String,
    /// The variants that are right, by name.
    variants: Vec<(String, Address)>,
    call: Call,
    float: PhantomData<T>,
}

impl<T: Float, const K: usize> Resolved<T, K> {
    fn new(library: &Library, name: &str) -> Result<Self, Error> {
        let mut found = library.variants()?;
        let function = function_named(name)?;
        check_type(function, T::TYPE, K)?;
        let refuse =
            |why: &str| Error::new(ErrorKind::NoVariant, format!("{} {why}", library.name()));
        if !library.functions().any(|known| known == name) {
            return Err(refuse(&format!(
                "has no variant of {name:?}, or it was left out: choose one of its `functions()`, or another library"
            )));
        }
        found.retain(|(export, _)| export.function == function);
        if found.iter().any(|(export, _)| export.is_faulty()) {
            if is_builtin(name) {
                return Self::new(&Library::builtin(), name);
            }
            found.clear();
        }
        let scalar = library.scalar_address(name).map(address);
        let whole = found.iter().filter(|(export, _)| !export.is_narrow);
        let call = (scalar.and_then(builtin::block_of).map(Call::Block))
            .or_else(|| Call::choose(whole.map(|(it, at)| (it.isa, address(*at)))))
            .or(scalar.map(Call::Scalar));
        let call = call.ok_or_else(|| {
            refuse(&format!(
                "cannot give {name:?} for every input here, and the C library has no scalar {name:?}: use a newer C library, or another vector library"
            ))
        })?;
        let variants = found.iter().map(|(it, at)| (it.name.clone(), address(*at)));
        Ok(Self {
            name: name.to_string(),
            variants: variants.collect(),
            call,
            float: PhantomData,
        })
    }

    fn best_variant(&self, max_register_bits: u32) -> Result<VectorEntry, Error> {
        let params = [T::TYPE; K];
        let signature = Signature::new(T::TYPE, &params);
        let variants = self.variants.iter();
        let variants = variants.filter_map(|(name, at)| Some((Variant::parse(name).ok()?, at.0)));
        VectorEntry::best(&self.name, signature, variants, max_register_bits)
    }

    fn block(&self, entry: *const ()) -> BlockEntry {
        let context = ptr::from_ref(intern(self.call)).cast();
        BlockEntry::new(entry, context, &[Type::Ptr; K], T::TYPE)
    }
}

fn address(number: usize) -> Address {
    Address(ptr::with_exposed_provenance(number))
}

/// A copy of `call` that is never freed, since generated code may use it at any time. Equal calls
/// share one copy, so asking again leaks nothing more.
fn intern(call: Call) -> &'static Call {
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
    let problem = if params.len() != count {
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
