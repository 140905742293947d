//! Math functions that vectorize, and give the same bits on every platform.
//!
//! `x.exp()` is a call into the C library, so a loop that has one stays scalar. These functions are
//! plain arithmetic, which rustc inlines and vectorizes. Each takes `f32` or `f64`.
//!
//! | Your loop is | Use |
//! |---|---|
//! | In a `#[declare_simd]` function, or built for AArch64 or `x86-64-v3` | `math::fused`, which has 26 functions and needs `std` |
//! | Any other, or `no_std` | The six functions of this module |
//!
//! ```
//! use kernel_names::math::{exp, ln_1p, tanh};
//!
//! fn mish(values: &mut [f32]) {
//!     for x in values {
//!         *x *= tanh(ln_1p(exp(*x)));
//!     }
//! }
//!
//! let mut values = [0.0, 20.0];
//! mish(&mut values);
//! assert_eq!(values, [0.0, 20.0]);
//! ```
//!
//! # Results
//!
//! Each function states its largest error in ulp (units in the last place), which holds for every
//! argument, subnormal ones included. Infinities, NaN and the sign of zero are as in C. Nothing panics
//! or sets `errno`, and the floating-point exception flags mean nothing after a call.
//!
//! Within one release of this crate, a function gives **the same bits on every CPU and OS, in scalar
//! and in vector code**. Only the sign and payload of a NaN may differ. Another release keeps the error
//! bounds, and may change the bits. `exp` and `fused::exp` are different functions in this sense.
//!
//! Flush-to-zero changes a result only if an argument or the result is subnormal. The functions need
//! the default rounding mode. They do not support the `i586` targets, whose x87 arithmetic does not
//! round as IEEE 754 asks.
//!
//! # Speed
//!
//! Outside a loop, std's methods are often faster. Inside one, give `#[inline(always)]` to each function
//! of yours that stands between the loop and these, and build with `opt-level` 2 or 3.

mod float;
#[cfg_attr(not(feature = "std"), allow(dead_code, unused_imports))]
pub(crate) mod functions;
#[cfg(feature = "std")]
pub mod fused;
#[cfg_attr(not(feature = "std"), allow(dead_code))]
pub(crate) mod real;
#[cfg_attr(not(feature = "std"), allow(dead_code))]
pub(crate) mod scalar;
mod unfused;

pub use float::Float;
pub use unfused::{erf, exp, exp_m1, ln, ln_1p, tanh};

/// Whether [`fused`] has the function that C calls `name`.
#[cfg(any(feature = "llvm", feature = "simd"))]
pub(crate) fn is_builtin(name: &str) -> bool {
    macro_rules! is_named {
        ($($c_name:ident $name:ident $arguments:tt $($rest:literal)*;)*) => {
            matches!(name, $(stringify!($c_name) | concat!(stringify!($c_name), "f"))|*)
        };
    }
    functions::for_each_function!(is_named)
}
