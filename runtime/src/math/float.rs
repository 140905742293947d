//! The trait that lets each function take `f32` or `f64`.

use core::fmt::Debug;
use core::ops::{Add, Div, Mul, Neg, Sub};

use super::scalar::Format;

/// `f32` or `f64`. No other type can implement it.
///
/// It brings arithmetic and comparison, and no methods, so it can stand beside a bound such as
/// `num_traits::Float`. For constants, add `From<f32>`:
///
/// ```
/// use kernel_names::math::{Float, exp};
///
/// #[inline(always)]
/// fn sigmoid<T: Float + From<f32>>(x: T) -> T {
///     T::from(1.0) / (T::from(1.0) + exp(-x))
/// }
///
/// assert_eq!((sigmoid(0.0_f32), sigmoid(0.0_f64)), (0.5, 0.5));
/// ```
#[allow(private_bounds, reason = "the private bound seals the trait")]
#[diagnostic::on_unimplemented(
    message = "the functions of `kernel_names::math` take `f32` or `f64`, not `{Self}`",
    note = "dereference a reference, convert an integer, or give a type parameter the bound `kernel_names::math::Float`"
)]
pub trait Float:
    Format
    + Copy
    + Debug
    + Default
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Send
    + Sync
    + 'static
{
}

impl Float for f32 {}
impl Float for f64 {}
