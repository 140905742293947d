//! 26 functions of libm that vectorize, for code that is compiled with fused multiply-add (FMA).
//!
//! ```
//! use kernel_names::math::fused::{cbrt, powf, sin};
//!
//! assert_eq!(cbrt(27.0_f32), 3.0);
//! assert_eq!(powf(10.0, -3.0), 0.001);
//! assert_eq!(sin(std::f64::consts::FRAC_PI_2), 1.0);
//! ```
//!
//! Like std's `mul_add`, these are right on every CPU, and fast only where the compiler may use FMA:
//! in a `#[declare_simd]` function, on AArch64, or with `-C target-cpu=x86-64-v3`. In other x86-64 code,
//! each multiply-add is a call, and a function takes several times as long as std's.
//!
//! The results have the bits that `Library::builtin()` and the JIT give. The [parent module](super)
//! says what else holds for them.

use super::float::Float;
use super::functions::{self, for_each_function};
use super::scalar::{FUSED, Scalar};

macro_rules! public_functions {
    ($($c_name:ident $name:ident($($argument:ident),*) $has_rare_path:literal $doc:literal;)*) => {$(
        #[doc = $doc]
        #[inline(always)]
        #[must_use]
        pub fn $name<T: Float>($($argument: T),*) -> T {
            functions::$name($(Scalar::<T, FUSED>($argument)),*).0
        }
    )*};
}
for_each_function!(public_functions);
