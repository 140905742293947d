//! Each function, written once over [`Real`](super::real::Real). docs/math.md has their measured errors.

#[rustfmt::skip]
mod coefficients;
mod error_function;
mod exponential;
mod hyperbolic;
#[cfg(feature = "std")]
mod inverse;
mod logarithm;
mod pairs;
#[cfg(feature = "std")]
mod power;
#[cfg(feature = "std")]
mod roots;
mod trigonometric;

pub(crate) use {error_function::*, exponential::*, hyperbolic::*, logarithm::*, trigonometric::*};
#[cfg(feature = "std")]
pub(crate) use {inverse::*, power::*, roots::*};

/// Gives a macro every function: its name in C, its name and parameters in Rust, whether it has a rare
/// path, and its description.
#[cfg(feature = "std")]
macro_rules! for_each_function {
    ($callback:ident) => {
        $callback! {
            acos acos(x) false "The arccosine, from 0 to π, within 3 ulp.";
            acosh acosh(x) true "The inverse hyperbolic cosine, within 3 ulp.";
            asin asin(x) false "The arcsine, from −π/2 to π/2, within 3 ulp.";
            asinh asinh(x) true "The inverse hyperbolic sine, within 3 ulp.";
            atan atan(x) false "The arctangent, from −π/2 to π/2, within 3 ulp.";
            atan2 atan2(y, x) false "The angle of the point (x, y), from −π to π, within 3 ulp.";
            atanh atanh(x) true "The inverse hyperbolic tangent, within 3 ulp.";
            cbrt cbrt(x) true "The cube root, within 1 ulp.";
            cos cos(x) true "The cosine of any angle in radians, within 3 ulp.";
            cosh cosh(x) false "The hyperbolic cosine, within 3 ulp.";
            erf erf(x) false "The error function, within 3 ulp.";
            erfc erfc(x) false "1 − erf(x), within 3 ulp. It stays accurate for a large x.";
            exp exp(x) false "eˣ, within 1 ulp.";
            exp10 exp10(x) false "10ˣ, within 1 ulp.";
            exp2 exp2(x) false "2ˣ, within 1 ulp.";
            expm1 exp_m1(x) false "eˣ − 1, within 3 ulp. It stays accurate near 0.";
            hypot hypot(x, y) true "√(x² + y²), within 1 ulp, even where the squares would overflow or underflow.";
            log ln(x) true "The natural logarithm, within 1 ulp.";
            log10 log10(x) true "The logarithm to base 10, within 3 ulp.";
            log1p ln_1p(x) true "ln(1 + x), within 3 ulp. It stays accurate near 0.";
            log2 log2(x) true "The logarithm to base 2, within 3 ulp.";
            pow powf(x, y) true "xʸ, within 1 ulp. It is fastest where y is a constant: ½, or a whole number from −15 to 15.";
            sin sin(x) true "The sine of any angle in radians, within 3 ulp.";
            sinh sinh(x) false "The hyperbolic sine, within 3 ulp.";
            tan tan(x) true "The tangent of any angle in radians, within 3 ulp.";
            tanh tanh(x) false "The hyperbolic tangent, within 3 ulp.";
        }
    };
}
#[cfg(feature = "std")]
pub(crate) use for_each_function;
