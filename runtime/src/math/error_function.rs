//! `erf`.
//!
//! Under 1, erf(x) / x is a polynomial in x². From 1 on, erf(x) = 1 − erfc(x). erfc falls too steeply
//! for a short approximation, but its fourth root does not, so no exponential is needed.

use super::float::{Float, at_most};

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
    let one = T::of(1.0);
    let magnitude = at_most(x.abs(), T::ERF_IS_ONE);
    let near = magnitude * (one + T::erf_tail(magnitude * magnitude));
    let root = T::erfc_root(magnitude - one);
    let far = one - (root * root) * (root * root);
    (if magnitude < one { near } else { far }).copysign(x)
}
