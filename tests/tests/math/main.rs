//! `math` and `Library::builtin`, on any platform. The toolchain checks measure their errors.

mod builtin;
mod checksum;
mod functions;

use kernel_names::math::{Float, erf, exp, exp_m1, ln, ln_1p, tanh};

/// The function of `math` that stands for the C function `name`, of either type.
fn named<T: Float>(name: &str) -> fn(T) -> T {
    match name {
        "erf" | "erff" => erf,
        "exp" | "expf" => exp,
        "expm1" | "expm1f" => exp_m1,
        "log" | "logf" => ln,
        "log1p" | "log1pf" => ln_1p,
        "tanh" | "tanhf" => tanh,
        _ => panic!("`math` has no {name}"),
    }
}
