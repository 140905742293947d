//! Short ways to compile and audit a loop over `double`s.

use kernel_names::llvm::{Audit, Mappings};

use crate::jit::{avx2, checked};
use crate::kernel::kernel;

/// The declaration of `sin`.
pub const SIN: &str = "declare double @sin(double)\n";
/// A kernel's body that calls it.
pub const CALL_SIN: &str = "%r = call double @sin(double %x)";

/// The system's.
pub fn libmvec() -> Mappings {
    Mappings::libmvec().unwrap()
}

/// A loop over doubles, after `rest` of the module.
pub fn module(rest: &str, body: &str) -> String {
    format!("{rest}\n{}", kernel("double", "", body))
}

/// The audit of that module under AVX2, whose values are right.
pub fn audit(mappings: &Mappings, rest: &str, body: &str) -> Audit {
    checked::<f64>(mappings, &avx2(), &module(rest, body))
}

/// Asserts that `function` is vectorized, through `symbol` among others.
#[track_caller]
pub fn assert_calls(audit: &Audit, function: &str, symbol: &str) {
    let called = audit.variants(function).any(|variant| variant == symbol);
    assert!(
        audit.is_vectorized(function) && called,
        "expected {symbol}:\n{audit}"
    );
}
