//! What the body of a function of arrays calls for `array.map(..)` and `from_fn(..)`. Unlike those of
//! `core`, these are always inlined, so their closures get the ISA's features.

use core::any::type_name_of_val;
use core::marker::PhantomData;
use core::mem::needs_drop;

use super::lanes::vectorized;

/// What `map` is called on. Its inherent `kernel_names_get` exists only for an array. For any other
/// type, Rust goes on to [`OtherReceiver`].
pub struct Receiver<T>(pub T);

/// An array with a `map` of our own.
pub struct Array<T, const N: usize>([T; N]);

impl<T, const N: usize> Receiver<[T; N]> {
    /// The array.
    #[inline(always)]
    pub fn kernel_names_get(self) -> Array<T, N> {
        Array(self.0)
    }
}

/// Gives back a receiver that is no array.
pub trait OtherReceiver<T> {
    /// The value, as it was.
    fn kernel_names_get(self) -> T;
}

impl<T> OtherReceiver<T> for Receiver<T> {
    #[inline(always)]
    fn kernel_names_get(self) -> T {
        self.0
    }
}

impl<T, const N: usize> Array<T, N> {
    /// `array.map(function)`.
    #[inline(always)]
    pub fn map<F: FnMut(T) -> U, U>(self, mut function: F) -> [U; N] {
        // `vectorized` would leak such elements in a panic.
        if const { needs_drop::<T>() || needs_drop::<U>() } {
            return self.0.map(function);
        }
        vectorized(
            // SAFETY: each element is moved out once, and the array has nothing to drop.
            #[inline(always)]
            |lane| function(unsafe { (&raw const self.0[lane]).read() }),
        )
    }
}

/// A function that is called `from_fn`, which is `core::array::from_fn` unless the user has another.
///
/// Its inherent `kernel_names_call` exists only where the function has the type of `core`'s. For any other, Rust
/// goes on to [`OtherFromFn`].
pub struct FromFn<W, F, R>(W, PhantomData<fn(F) -> R>);

/// Wraps the function that the body calls.
#[inline(always)]
pub fn from_fn<W: FnOnce(F) -> R, F, R>(written: W) -> FromFn<W, F, R> {
    FromFn(written, PhantomData)
}

impl<W: FnOnce(F) -> [T; N], F, T, const N: usize> FromFn<W, F, [T; N]>
where
    F: FnMut(usize) -> T,
{
    /// Calls the function, or its equivalent if it is `core`'s.
    #[inline(always)]
    pub fn kernel_names_call(self, function: F) -> [T; N] {
        // Another function can have the same signature, and `TypeId` cannot take a closure that borrows.
        let of_core = core::array::from_fn::<T, N, F>;
        if needs_drop::<T>() || type_name_of_val(&self.0) != type_name_of_val(&of_core) {
            return self.0(function);
        }
        vectorized(function)
    }
}

/// Calls a `from_fn` of the user's own.
pub trait OtherFromFn<F, R> {
    /// Calls it with `function`.
    fn kernel_names_call(self, function: F) -> R;
}

impl<W: FnOnce(F) -> R, F, R> OtherFromFn<F, R> for FromFn<W, F, R> {
    #[inline(always)]
    fn kernel_names_call(self, function: F) -> R {
        self.0(function)
    }
}
