//! Modules and functions that several topics use.

use std::arch::x86_64::{__m256d, _mm256_add_pd, _mm256_mul_pd, _mm256_set1_pd};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use kernel_names::library::Library;
use kernel_names::llvm::{ErrorKind, Mappings, PointerUse, VectorFunction};
use kernel_names::vfabi::Type::{F64, I64};
use kernel_names::vfabi::{Isa, Signature, Type, Variant};
pub(crate) use kernel_names_tests::doubles::*;
use kernel_names_tests::jit::Compiled;
use kernel_names_tests::process::run;
use kernel_names_tests::tools::{fixture, sleef, vector_symbols};

/// libmvec, and then SLEEF under the same names.
pub(crate) fn with_sleef() -> Mappings {
    let mut mappings = libmvec();
    // SAFETY: SLEEF's symbols follow the ABI.
    unsafe { mappings.add(&Library::open(sleef()).unwrap()).unwrap() };
    mappings
}

pub(crate) fn only(library: &Library) -> Mappings {
    let mut mappings = Mappings::new();
    mappings.add(library).unwrap();
    mappings
}

/// The module `text`, with a hint such as `vectorize.width` on its kernel's loop.
pub(crate) fn with_hint(text: &str, name: &str, value: u32) -> String {
    let text = text.replace(
        "label %exit, label %body",
        "label %exit, label %body, !llvm.loop !0",
    );
    format!("{text}!0 = distinct !{{!0, !{{!\"llvm.loop.{name}\", i32 {value}}}}}")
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

/// Every variant of `name` that GCC made.
pub(crate) fn from_gcc(
    name: &str,
    result: Type,
    params: &[Type],
    pointers: &[PointerUse],
) -> Mappings {
    let mut mappings = Mappings::new();
    // SAFETY: the library has no initializers.
    unsafe {
        mappings
            .add(&Library::open(&*GCC_LIBRARY).unwrap())
            .unwrap()
    };
    for symbol in vector_symbols(&GCC_LIBRARY, &["--dynamic"]) {
        let variant = Variant::parse(&symbol).unwrap();
        if variant.scalar_name() == name {
            let function =
                VectorFunction::with_pointers(variant, &Signature::new(result, params), pointers);
            assert!(
                function.is_ok() || variant.isa() == Isa::Avx512,
                "{function:?}"
            );
            // SAFETY: GCC made it from a function of this type.
            function
                .into_iter()
                .for_each(|function| unsafe { mappings.add_function(function).unwrap() });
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
