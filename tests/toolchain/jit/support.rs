//! Modules and functions that several topics use.

use std::arch::x86_64::{__m256d, _mm256_add_pd, _mm256_mul_pd, _mm256_set1_pd};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use kernel_names::llvm::{Audit, ErrorKind, Mappings, PointerUse, VectorFunction};
use kernel_names::vfabi::Type::{F64, I64};
use kernel_names::vfabi::{Isa, Signature, Type, Variant};
use kernel_names_tests::jit::{Compiled, avx2, checked};
use kernel_names_tests::kernel::kernel;
use kernel_names_tests::process::run;
use kernel_names_tests::tools::{fixture, vector_symbols};

pub(crate) const SIN: &str = "declare double @sin(double)\n";
pub(crate) const CALL_SIN: &str = "%r = call double @sin(double %x)";

pub(crate) fn libmvec() -> Mappings {
    Mappings::libmvec().unwrap()
}

/// A loop over doubles, after `rest` of the module.
pub(crate) fn module(rest: &str, body: &str) -> String {
    format!("{rest}\n{}", kernel("double", "", body))
}

/// The audit of that module under AVX2, whose values are right.
pub(crate) fn audit(mappings: &mut Mappings, rest: &str, body: &str) -> Audit {
    checked::<f64>(mappings, &avx2(), &module(rest, body))
}

#[track_caller]
pub(crate) fn assert_calls(audit: &Audit, function: &str, symbol: &str) {
    let called = audit.variants(function).any(|variant| variant == symbol);
    assert!(
        audit.is_vectorized(function) && called,
        "expected {symbol}:\n{audit}"
    );
}

#[track_caller]
pub(crate) fn assert_bind_refuses(
    mappings: &Mappings,
    module: &inkwell::module::Module<'_>,
    kind: ErrorKind,
    words: &str,
) {
    let error = Compiled::new(mappings, module).err().expect("a refusal");
    assert!(
        error.kind() == kind && error.to_string().contains(words),
        "{error:?}"
    );
}

pub(crate) fn function(name: &str, result: Type, params: &[Type]) -> VectorFunction {
    VectorFunction::new(
        Variant::parse(name).unwrap(),
        &Signature::new(result, params),
    )
    .unwrap()
}

/// GCC's build of `fixtures/simd.c`.
pub(crate) static GCC_LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("simd.so");
    let mut gcc = Command::new("gcc");
    gcc.args([
        "-O2",
        "-fopenmp-simd",
        "-ffp-contract=off",
        "-shared",
        "-fPIC",
        "-o",
    ]);
    run(gcc.arg(&path).arg(fixture("simd.c")));
    path
});

/// Every variant of `name` that GCC made, up to AVX2.
pub(crate) fn from_gcc(
    name: &str,
    result: Type,
    params: &[Type],
    pointers: &[PointerUse],
) -> Mappings {
    let mut mappings = Mappings::new();
    // SAFETY: the library has no initializers.
    unsafe { mappings.add_library(&*GCC_LIBRARY).unwrap() };
    for symbol in vector_symbols(&GCC_LIBRARY, &["--dynamic"]) {
        let variant = Variant::parse(&symbol).unwrap();
        if variant.scalar_name() == name && variant.isa() != Isa::Avx512 {
            let function =
                VectorFunction::with_pointers(variant, &Signature::new(result, params), pointers);
            // SAFETY: GCC made it from a function of this type.
            unsafe { mappings.add_function(function.unwrap()).unwrap() };
        }
    }
    mappings
}

extern "C" fn scale(x: f64, k: i64) -> f64 {
    x * k as f64 + 1.0
}

#[target_feature(enable = "avx")]
#[allow(improper_ctypes_definitions, reason = "vectors are passed as in C")]
extern "C" fn scale4(x: __m256d, k: i64) -> __m256d {
    _mm256_add_pd(
        _mm256_mul_pd(x, _mm256_set1_pd(k as f64)),
        _mm256_set1_pd(1.0),
    )
}

pub(crate) const SCALE: &str = "declare double @scale(double, i64)\n";
pub(crate) const CALL_SCALE: &str = "%r = call double @scale(double %x, i64 %n)";

/// The Rust functions above, with the vector one under `name`, whose parameters are `vu`.
pub(crate) fn host_scale(name: &str) -> Mappings {
    let variant = Variant::parse(name).unwrap();
    let mut mappings = Mappings::new();
    // SAFETY: both are pure, and have these types.
    unsafe {
        mappings
            .add_function(function(name, F64, &[F64, I64]))
            .unwrap();
        mappings
            .add_address(variant.scalar_name(), scale as *const ())
            .unwrap();
        mappings
            .add_address(variant.vector_name(), scale4 as *const ())
            .unwrap();
    }
    mappings
}
