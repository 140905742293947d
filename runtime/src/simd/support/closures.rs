//! What the body of a function of arrays calls for `array.map(..)` and `from_fn(..)`. Unlike those of
//! `core`, these are always inlined, so their closures get the ISA's features.

use core::any::type_name_of_val;
use core::mem::needs_drop;

use super::lanes::vectorized;

/// `array.map(function)`.
#[inline(always)]
pub fn map<T, U, const N: usize>(array: [T; N], mut function: impl FnMut(T) -> U) -> [U; N] {
    // `vectorized` would leak such elements in a panic.
    if const { needs_drop::<T>() || needs_drop::<U>() } {
        return array.map(function);
    }
    vectorized(
        // SAFETY: each element is moved out once, and `array` has nothing to drop.
        #[inline(always)]
        |lane| function(unsafe { (&raw const array[lane]).read() }),
    )
}

/// `written(function)`, where `written` is `core::array::from_fn` unless the user has another `from_fn`.
#[inline(always)]
pub fn from_fn<T, F: FnMut(usize) -> T, const N: usize>(
    written: impl FnOnce(F) -> [T; N],
    function: F,
) -> [T; N] {
    let of_core = core::array::from_fn::<T, N, F>;
    if needs_drop::<T>() || type_name_of_val(&written) != type_name_of_val(&of_core) {
        return written(function);
    }
    vectorized(function)
}
