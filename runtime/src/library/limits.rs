//! Where SLEEF is wrong. It states its accuracy for part of each function's range only.

use super::libm::Function;
use crate::vfabi::Type;

/// A test that picks out lanes whose results cannot be trusted. A NaN passes none of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Limit {
    /// The first argument's magnitude is over this.
    Argument(f64),
    /// It is over this many times the second's, which is not zero.
    Ratio(f64),
    /// The result's magnitude is over this: it may have overflowed too early, or too late.
    Result(f64),
    /// The result is zero, perhaps of the wrong sign.
    Zero,
}

/// The lanes of `function` that the scalar function must compute again, in SLEEF 3.5 to 3.9.
pub(crate) fn of_sleef(function: Function) -> &'static [Limit] {
    use {Limit::*, Type::*};
    // Powers of two, so that each is exact in its type.
    const fn two_to(power: u64) -> f64 {
        f64::from_bits((1023 + power) << 52)
    }
    match (function.base, function.float) {
        ("acosh" | "asinh" | "cosh" | "exp" | "hypot" | "log1p" | "pow" | "sinh", F64) => {
            const { &[Result(two_to(1023))] }
        }
        ("acosh" | "asinh" | "cosh" | "hypot" | "log1p" | "pow" | "sinh", _) => {
            const { &[Result(two_to(127))] }
        }
        ("fmod" | "remainder", F64) => const { &[Ratio(two_to(960))] },
        ("fmod" | "remainder", _) => const { &[Ratio(two_to(100))] },
        ("cospi" | "sinpi", F64) => &[Argument(2.5e8), Zero],
        ("cospi" | "sinpi", _) => &[Argument(8e6), Zero],
        ("tgamma", F64) => &[Argument(168.0)],
        ("tgamma", _) => &[Argument(32.0)],
        _ => &[],
    }
}

/// SLEEF reduces an angle in one way for all lanes, which it picks by the largest. This is the
/// magnitude up to which it always picks the same.
pub(crate) fn shared_path_above(function: Function) -> Option<f64> {
    let is_trigonometric = matches!(function.base, "sin" | "cos" | "tan" | "sincos");
    is_trigonometric.then_some(if function.float == Type::F32 {
        62.0
    } else {
        14.0
    })
}
