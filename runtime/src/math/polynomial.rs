//! The polynomials that the functions are built on, and how they are evaluated.

/// Approximations over short ranges. fit.py makes their coefficients, for each type.
pub(crate) trait Fitted {
    /// (eʳ − 1 − r) / r², for |r| ≤ ln 2 / 2.
    fn exp_tail(r: Self) -> Self;
    /// (2 atanh(s) / s − 2) / z, where z = s² and |s| ≤ 0.18.
    fn ln_tail(z: Self) -> Self;
    /// erf(x) / x − 1, where z = x² and |x| ≤ 1.
    fn erf_tail(z: Self) -> Self;
    /// The fourth root of erfc(1 + t), from t = 0 until erf rounds to 1.
    fn erfc_root(t: Self) -> Self;
}

/// The polynomial in `x` with these coefficients, the constant term first.
///
/// Estrin's scheme adds the terms in pairs, which leaves a polynomial in x² of half the length. The
/// pairs do not wait for one another, as the steps of Horner's rule do.
macro_rules! polynomial {
    ($x:expr; $constant:expr, $linear:expr) => { $constant + $linear * $x };
    ($x:expr; $($even:expr, $odd:expr),+) => {{
        let x = $x;
        polynomial!(x * x; $($even + $odd * x),+)
    }};
    ($x:expr; $constant:expr, $($rest:expr),+) => {{
        let x = $x;
        $constant + x * polynomial!(x; $($rest),+)
    }};
}
pub(super) use polynomial;
