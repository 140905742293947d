//! Every function of libmvec and SLEEF, on each x86 target.

use std::collections::BTreeSet;
use std::path::Path;

use inkwell::targets::TargetMachine;
use kernel_names::library::Library;
use kernel_names::llvm::{Error, ErrorKind, Mappings};
use kernel_names::vfabi::{Lanes, Variant};
use kernel_names_tests::jit::{
    Compiled, Float, avx2, checked, host, machine, machines, parse, vectorized,
};
use kernel_names_tests::kernel::kernel;
use kernel_names_tests::tools::{library, sleef, vector_symbols};

use crate::support::{CALL_SIN, SIN, assert_calls, audit, libmvec, module, with_sleef};

/// Runs each wanted function that the library exports, and gives their names.
fn check_library(
    path: &Path,
    mappings: &Mappings,
    wanted: impl Fn(&str) -> bool,
) -> BTreeSet<String> {
    let symbols = vector_symbols(path, &["--dynamic", "--defined-only"]);
    let variants = symbols.iter().map(|symbol| Variant::parse(symbol).unwrap());
    let variants: Vec<_> = variants
        .filter(|variant| wanted(variant.scalar_name()) && !variant.is_masked())
        .collect();
    for (isa, machine) in machines() {
        for variant in variants.iter().filter(|variant| variant.isa() == isa) {
            let is_float = variant.lanes() == Lanes::Fixed(isa.register_bits().unwrap() / 32);
            let check = if is_float {
                check_variant::<f32>
            } else {
                check_variant::<f64>
            };
            check(mappings, &machine, variant);
        }
    }
    variants
        .iter()
        .map(|variant| variant.scalar_name().into())
        .collect()
}

fn check_variant<T: Float>(mappings: &Mappings, machine: &TargetMachine, variant: &Variant<'_>) {
    let name = variant.scalar_name();
    let (declaration, body) = match variant.params().len() {
        1 => ("$T @f($T)", "%r = call $T @f($T %x)"),
        2 if name.starts_with("modf") => ("$T @f($T, ptr)", "%r = call $T @f($T %x, ptr %out2.at)"),
        2 => ("$T @f($T, $T)", "%r = call $T @f($T %x, $T %y)"),
        _ => (
            "void @f($T, ptr, ptr)",
            "call void @f($T %x, ptr %out.at, ptr %out2.at)\n%r = load $T, ptr %out.at",
        ),
    };
    let text = format!(
        "declare {}\n{}",
        declaration.replace("$T", T::IR),
        kernel(T::IR, "", body)
    );
    let audit = checked::<T>(
        mappings,
        machine,
        &text.replace("@f(", &format!("@{name}(")),
    );
    if name.starts_with("sincos") {
        assert!(audit.is_vectorized(name), "{audit}");
    } else if !name.starts_with("modf") {
        let is_replaced = audit.to_string().contains("wrong for some inputs");
        let is_called = audit.variants(name).eq([variant.vector_name()]);
        assert!(is_called != is_replaced, "{audit}");
        assert!(is_replaced || audit.is_vectorized(name), "{audit}");
    }
}

#[test]
fn every_function_of_libmvec_is_vectorized_and_right() {
    assert!(check_library(&library("libmvec.so.1"), &libmvec(), |_| true).len() >= 54);
}

#[test]
fn every_mapped_function_of_sleef_is_vectorized_and_right() {
    // SAFETY: SLEEF's symbols follow the ABI.
    let library = unsafe { Library::open(sleef()) }.unwrap();
    // glibc before 2.41 has no scalar `sinpi` or `cospi` to compare with.
    let mapped = |name: &str| library.functions().any(|it| it == name) && !name.contains("pi");
    let checked = check_library(&sleef(), &with_sleef(), mapped);
    assert!(
        checked.len() >= 62 && !checked.contains("lgamma"),
        "{checked:?}"
    );
}

#[test]
fn a_later_library_takes_the_place_of_an_earlier_one() {
    let values = |mappings: Mappings| {
        let module = vectorized(&mappings, &avx2(), &module(SIN, CALL_SIN));
        Compiled::new(&mappings, &module).unwrap().run::<f64>(1024)
    };
    let mut only_sleef = Mappings::new();
    // SAFETY: SLEEF's symbols follow the ABI.
    unsafe { only_sleef.add(&Library::open(sleef()).unwrap()).unwrap() };
    assert_eq!(values(with_sleef()), values(only_sleef));
    assert_ne!(values(with_sleef()), values(libmvec()));
}

#[test]
fn llvms_math_intrinsics_are_vectorized() {
    for (name, arity) in [
        ("sin", 1),
        ("cos", 1),
        ("tan", 1),
        ("exp", 1),
        ("exp2", 1),
        ("exp10", 1),
        ("log", 1),
        ("log2", 1),
        ("log10", 1),
        ("tanh", 1),
        ("pow", 2),
    ] {
        if cfg!(feature = "llvm18") && name.starts_with("tan") {
            continue;
        }
        let (params, args) = (
            ["$T", "$T"][..arity].join(", "),
            ["$T %x", "$T %y"][..arity].join(", "),
        );
        let text = |float, suffix| {
            let kernel = kernel(
                float,
                "",
                &format!("%r = call $T @llvm.{name}.{suffix}({args})"),
            );
            format!("declare $T @llvm.{name}.{suffix}({params})\n{kernel}").replace("$T", float)
        };
        let letters = "v".repeat(arity);
        let audit = checked::<f64>(&libmvec(), &avx2(), &text("double", "f64"));
        assert_calls(&audit, name, &format!("_ZGVdN4{letters}_{name}"));
        let audit = checked::<f32>(&libmvec(), &avx2(), &text("float", "f32"));
        assert_calls(
            &audit,
            &format!("{name}f"),
            &format!("_ZGVdN8{letters}_{name}f"),
        );
    }
}

#[test]
#[cfg(not(any(feature = "llvm18", feature = "llvm19")))]
fn the_sincos_intrinsic_is_vectorized() {
    let body = "%both = call { double, double } @llvm.sincos.f64(double %x)
        %r = extractvalue { double, double } %both, 0
        %cos = extractvalue { double, double } %both, 1
        store double %cos, ptr %out2.at";
    let audit = audit(&libmvec(), "", body);
    assert!(
        audit
            .variants("sincos")
            .eq(["_ZGVdN4v_cos", "_ZGVdN4v_sin"])
    );
}

#[test]
fn sincos_into_local_variables_is_vectorized() {
    let helper = "declare void @sincos(double, ptr, ptr)
        define internal double @product(double %x) {
          %s = alloca double
          %c = alloca double
          call void @sincos(double %x, ptr %s, ptr %c)
          %sin = load double, ptr %s
          %cos = load double, ptr %c
          %r = fmul double %sin, %cos
          ret double %r
        }";
    let audit = audit(
        &with_sleef(),
        helper,
        "%r = call double @product(double %x)",
    );
    assert!(audit.is_vectorized("sincos"), "{audit}");
}

#[test]
fn a_loop_that_mixes_float_and_double_is_vectorized() {
    let body = "%narrow = fptrunc double %y to float
        %exp = call float @expf(float %narrow)
        %r = fpext float %exp to double
        %sin = call double @sin(double %x)
        store double %sin, ptr %out2.at";
    let text = module(
        "declare double @sin(double)\ndeclare float @expf(float)",
        body,
    );
    let module = vectorized(&libmvec(), &avx2(), &text);
    let audit = libmvec().audit(&module);
    assert_calls(&audit, "sin", "_ZGVdN4v_sin");
    assert_calls(&audit, "expf", "_ZGVdN8v_expf");

    let run = |module| Compiled::new(&libmvec(), module).unwrap().run::<f64>(1021);
    let scalar = parse(&text);
    for (index, (got, want)) in run(&module).into_iter().zip(run(&scalar)).enumerate() {
        let epsilon = if index < 1021 {
            f32::EPSILON.into()
        } else {
            f64::EPSILON
        };
        assert!(
            (got - want).abs() <= 6.0 * epsilon * want.abs(),
            "value {index}"
        );
    }
}

#[test]
fn a_loop_is_vectorized_with_the_hosts_own_features() {
    let audit = checked::<f64>(&libmvec(), &host(), &module(SIN, CALL_SIN));
    assert!(audit.is_vectorized("sin"), "{audit}");
}

#[test]
fn avx_512_is_called_with_whole_registers() {
    let text = format!(
        "{SIN}{}",
        kernel(
            "double",
            r#""prefer-vector-width"="512" "min-legal-vector-width"="0""#,
            CALL_SIN
        )
    );
    let module = vectorized(&libmvec(), &machine("skylake-avx512", "+avx512f"), &text);
    assert_calls(&libmvec().audit(&module), "sin", "_ZGVeN8v_sin");
    let ir = module.to_string();
    assert!(
        ir.contains("call <8 x double> @_ZGVeN8v_sin(<8 x double>") && !ir.contains("min-legal"),
        "{ir}"
    );
}

#[test]
fn a_missing_library_is_named() {
    // SAFETY: nothing is loaded.
    let error = Error::from(unsafe { Library::open("libnothing-here.so") }.unwrap_err());
    assert_eq!(error.kind(), ErrorKind::Library);
    assert!(
        error
            .to_string()
            .starts_with("cannot load \"libnothing-here.so\""),
        "{error}"
    );
}

#[test]
fn compiled_code_outlives_the_mappings() {
    let mappings = with_sleef();
    let module = vectorized(&mappings, &avx2(), &module(SIN, CALL_SIN));
    let compiled = Compiled::new(&mappings, &module).unwrap();
    let before = compiled.run::<f64>(64);
    drop(mappings);
    assert_eq!(compiled.run::<f64>(64), before);
}
