//! The functions of `math`, for the tests, the programs that they build, and the benchmark.

use kernel_names::math::{self, Float, fused};

/// Gives a macro each function of `math::fused`: its C name, and its Rust name and parameters.
macro_rules! for_each_fused {
    ($callback:ident $($first:tt)*) => {
        $callback! {
            $($first)*
            acos acos(x), acosh acosh(x), asin asin(x), asinh asinh(x), atan atan(x), atan2 atan2(x, y),
            atanh atanh(x), cbrt cbrt(x), cos cos(x), cosh cosh(x), erf erf(x), erfc erfc(x), exp exp(x),
            exp10 exp10(x), exp2 exp2(x), expm1 exp_m1(x), hypot hypot(x, y), log ln(x), log10 log10(x),
            log1p ln_1p(x), log2 log2(x), pow powf(x, y), sin sin(x), sinh sinh(x), tan tan(x), tanh tanh(x)
        }
    };
}

/// The same for the functions of `math` itself.
macro_rules! for_each_unfused {
    ($callback:ident $($first:tt)*) => {
        $callback! {
            $($first)*
            erf erf(x), exp exp(x), expm1 exp_m1(x), log ln(x), log1p ln_1p(x), tanh tanh(x)
        }
    };
}

macro_rules! names {
    ($($c_name:ident $name:ident $parameters:tt),*) => { [$(stringify!($c_name)),*] };
}

/// The C names for `f64`.
pub(crate) const FUSED: [&str; 26] = for_each_fused!(names);
pub(crate) const UNFUSED: [&str; 6] = for_each_unfused!(names);

pub(crate) fn is_binary(name: &str) -> bool {
    matches!(name, "atan2" | "hypot" | "pow")
}

/// The C name of a function for `T`, given its name for `f64`.
pub(crate) fn c_name<T>(name: &str) -> String {
    format!("{name}{}", if size_of::<T>() == 4 { "f" } else { "" })
}

macro_rules! by_name {
    ($module:ident $wanted:ident $($c_name:ident $name:ident($x:ident $(, $y:ident)?)),*) => {
        match $wanted {
            $(stringify!($c_name) => |$x, _second| {
                $(let $y = _second;)?
                $module::$name($x $(, $y)?)
            },)*
            _ => panic!("there is no function {}", $wanted),
        }
    };
}

/// The function of `math::fused` that C calls `name` in `f64`. One of one argument ignores the second.
pub(crate) fn fused<T: Float>(name: &str) -> fn(T, T) -> T {
    for_each_fused!(by_name fused name)
}

/// The same for `math` itself.
pub(crate) fn unfused<T: Float>(name: &str) -> fn(T, T) -> T {
    for_each_unfused!(by_name math name)
}
