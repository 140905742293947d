//! What the tests of `Jit` share.

use std::process::Command;

use inkwell::context::Context;
use kernel_names::llvm::{Compiled, Error, Jit};
use kernel_names_tests::jit::{Float, KernelFn, parse_in};
use kernel_names_tests::kernel::kernel;
use kernel_names_tests::process::run;

/// Compiles `text` in a context that is freed before the code runs.
pub(crate) fn compile(jit: &Jit, text: &str) -> Result<Compiled, Error> {
    jit.compile(parse_in(&Context::create(), text))
}

/// A module whose loop calls `double function(double)` on each value.
pub(crate) fn loop_over(function: &str, attributes: &str) -> String {
    let call = format!("%r = call double @{function}(double %x)");
    let kernel = kernel("double", attributes, &call);
    format!("declare double @{function}(double)\n{kernel}")
}

/// Values from 0.01 to 10, of which a vector loop leaves a remainder.
pub(crate) fn inputs() -> Vec<f64> {
    (1..=1003).map(|index| f64::from(index) / 100.0).collect()
}

pub(crate) fn outputs(compiled: &Compiled, x: &[f64]) -> Vec<f64> {
    outputs_of(compiled, x, x)
}

/// The kernel must be over `T`.
pub(crate) fn outputs_of<T: Float>(compiled: &Compiled, x: &[T], y: &[T]) -> Vec<T> {
    let (mut out, mut unused) = (x.to_vec(), x.to_vec());
    assert_eq!(x.len(), y.len());
    // SAFETY: `kernel` writes a function of this type, and the arrays have one length.
    unsafe {
        let kernel = compiled.function::<KernelFn<T>>("kernel").unwrap();
        kernel(
            x.as_ptr(),
            y.as_ptr(),
            out.as_mut_ptr(),
            unused.as_mut_ptr(),
            x.len(),
        );
    }
    out
}

/// Asserts that the kernel gives `function` of each input, to within 6 ulp.
pub(crate) fn assert_computes(compiled: &Compiled, function: impl Fn(f64) -> f64) {
    for (got, x) in outputs(compiled, &inputs()).into_iter().zip(inputs()) {
        let want = function(x);
        let is_close = (got - want).abs() <= 6.0 * f64::EPSILON * want.abs();
        assert!(is_close, "{x} gives {got}, not {want}");
    }
}

/// Runs the calling test again in a process of its own. It is `true` in
/// that process, and `false` in the first one once the other has passed.
pub(crate) fn is_in_own_process() -> bool {
    if std::env::var_os("IS_ALONE").is_some() {
        return true;
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args([
        std::thread::current().name().unwrap(),
        "--exact",
        "--nocapture",
    ]);
    let report = run(again.env("IS_ALONE", "1"));
    println!("{report}");
    assert!(report.contains("1 passed"));
    false
}
