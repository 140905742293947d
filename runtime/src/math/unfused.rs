//! The six functions that are also offered without fused multiply-add.

use super::float::Float;
use super::functions;
use super::scalar::{Scalar, UNFUSED};

/// eˣ, within 1 ulp.
///
/// ```
/// use kernel_names::math::exp;
///
/// assert_eq!(exp(0.0), 1.0);
/// assert_eq!(exp(f32::NEG_INFINITY), 0.0);
/// assert_eq!(exp(89.0_f32), f32::INFINITY);
/// ```
#[inline(always)]
#[must_use]
pub fn exp<T: Float>(x: T) -> T {
    functions::exp(Scalar::<T, UNFUSED>(x)).0
}

/// eˣ − 1, within 3 ulp. It stays accurate near 0, where `exp(x) - 1.0` does not.
///
/// ```
/// use kernel_names::math::{exp, exp_m1};
///
/// assert_eq!(exp_m1(1e-20), 1e-20);
/// assert_eq!(exp(1e-20) - 1.0, 0.0);
/// ```
#[inline(always)]
#[must_use]
pub fn exp_m1<T: Float>(x: T) -> T {
    functions::exp_m1(Scalar::<T, UNFUSED>(x)).0
}

/// The hyperbolic tangent, within 3 ulp.
///
/// ```
/// use kernel_names::math::tanh;
///
/// assert_eq!([-100.0, 0.0, 100.0].map(tanh), [-1.0, 0.0, 1.0]);
/// ```
#[inline(always)]
#[must_use]
pub fn tanh<T: Float>(x: T) -> T {
    functions::tanh(Scalar::<T, UNFUSED>(x)).0
}

/// The natural logarithm, within 1 ulp.
///
/// ```
/// use kernel_names::math::ln;
///
/// assert_eq!(ln(1.0), 0.0);
/// assert_eq!(ln(0.0), f64::NEG_INFINITY);
/// assert!(ln(-1.0_f32).is_nan());
/// ```
#[inline(always)]
#[must_use]
pub fn ln<T: Float>(x: T) -> T {
    functions::ln(Scalar::<T, UNFUSED>(x)).0
}

/// ln(1 + x), within 3 ulp. It stays accurate near 0, where `ln(1.0 + x)` does not.
///
/// ```
/// use kernel_names::math::{ln, ln_1p};
///
/// assert_eq!(ln_1p(1e-20), 1e-20);
/// assert_eq!(ln(1.0 + 1e-20), 0.0);
/// ```
#[inline(always)]
#[must_use]
pub fn ln_1p<T: Float>(x: T) -> T {
    functions::ln_1p(Scalar::<T, UNFUSED>(x)).0
}

/// The error function, within 3 ulp.
///
/// ```
/// use kernel_names::math::erf;
///
/// let normal_cdf = |x: f64| 0.5 + 0.5 * erf(x / std::f64::consts::SQRT_2);
/// assert!((normal_cdf(1.96) - 0.975).abs() < 1e-5);
/// ```
#[inline(always)]
#[must_use]
pub fn erf<T: Float>(x: T) -> T {
    functions::erf(Scalar::<T, UNFUSED>(x)).0
}
