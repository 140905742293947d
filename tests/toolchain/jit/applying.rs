//! What `apply` changes in a module, and what it leaves alone.

use inkwell::context::Context;
use inkwell::targets::TargetTriple;
use kernel_names::llvm::{ErrorKind, Mappings, Reason};
use kernel_names_tests::jit::{
    Compiled, assert_same_values, avx2, checked, machine, optimize, parse, parse_in, vectorized,
};
use kernel_names_tests::kernel::kernel;

use crate::support::{CALL_SIN, SIN, assert_bind_refuses, assert_calls, audit, libmvec, module};

#[test]
fn a_second_apply_changes_nothing() {
    let body = format!("call void @sincos(double %y, ptr %out.at, ptr %out2.at)\n{CALL_SIN}");
    let text = module(
        &format!("{SIN}declare void @sincos(double, ptr, ptr)"),
        &body,
    );
    let (mappings, module) = (libmvec(), parse(&text));
    mappings.apply(&module, &avx2()).unwrap();
    let once = module.to_string();
    mappings.apply(&module, &avx2()).unwrap();
    assert_eq!(module.to_string(), once);

    for _ in 0..2 {
        optimize(&module, &avx2(), "default<O3>");
        mappings.apply(&module, &avx2()).unwrap();
    }
    assert_same_values::<f64>(&mappings, &module, &text);
}

#[test]
fn one_mappings_serves_many_modules() {
    let (mappings, context) = (libmvec(), Context::create());
    for name in ["sin", "exp", "sin"] {
        let text = module(SIN, CALL_SIN).replace("@sin", &format!("@{name}"));
        let module = parse_in(&context, &text);
        mappings.apply(&module, &avx2()).unwrap();
        optimize(&module, &avx2(), "default<O3>");
        let audit = mappings.audit(&module);
        assert!(
            audit.is_vectorized(name) && audit.entries().len() == 1,
            "{audit}"
        );
        assert_same_values::<f64>(&mappings, &module, &text);
    }
}

#[test]
fn llvm_compiler_used_is_merged_and_handles_stay_valid() {
    let rest = "declare extern_weak double @sin(double)
        @mine = internal global i32 1
        @llvm.compiler.used = appending global [1 x ptr] [ptr @mine]";
    let module = parse(&module(rest, CALL_SIN));
    let sin = module.get_function("sin");
    libmvec().apply(&module, &avx2()).unwrap();
    assert_eq!(module.get_function("sin"), sin);
    let ir = module.to_string();
    assert!(
        ir.contains("[ptr @mine, ptr @_ZGVdN4v_sin, ptr @kernel_names."),
        "{ir}"
    );
    assert!(
        ir.contains("extern_weak double @sin") && ir.matches("llvm.compiler.used").count() == 1,
        "{ir}"
    );
}

#[test]
fn a_call_of_libm_with_another_type_is_refused_with_the_right_name() {
    for (declaration, call, cure) in [
        ("float @sin(float)", "float @sin(float 1.0)", "call `sinf`"),
        (
            "double @sin(double)",
            "float @sin(float 1.0)",
            "call `sinf`",
        ),
        (
            "double @logf(double)",
            "double @logf(double 1.0)",
            "call `log`",
        ),
        (
            "float @floor(float)",
            "float @floor(float 1.0)",
            "call `floorf`",
        ),
        (
            "x86_fp80 @exp(x86_fp80)",
            "x86_fp80 @exp(x86_fp80 poison)",
            "call `expl`",
        ),
        ("void @log(ptr)", "void @log(ptr null)", "`add_address`"),
    ] {
        let text = format!("declare {declaration}\ndefine void @f() {{ call {call}\n ret void }}");
        let errors = [
            libmvec().apply(&parse(&text), &avx2()).unwrap_err(),
            Mappings::new().resolve(&parse(&text)).unwrap_err(),
        ];
        for error in errors {
            assert_eq!(error.kind(), ErrorKind::Conflict);
            assert!(error.to_string().contains(cure), "{error}");
        }
    }
}

#[test]
fn what_is_not_plainly_libms_is_left_alone() {
    let own = "define double @sin(double %x) noinline { %r = fadd double %x, 1.0 ret double %r }";
    let left_alone = |text: &str, reason| {
        let module = parse(text);
        libmvec().apply(&module, &avx2()).unwrap();
        let ir = module.to_string();
        assert!(!ir.contains("_ZGV") && !ir.contains("memory(none)"), "{ir}");
        assert_eq!(libmvec().audit(&module).reason("sin"), Some(reason));
    };
    left_alone(&module(own, CALL_SIN), Reason::DefinedInModule);
    left_alone(
        &module(
            "declare fastcc double @sin(double)",
            "%r = call fastcc double @sin(double %x)",
        ),
        Reason::OtherType,
    );
    left_alone(
        &module("declare double @sin(double) nobuiltin", CALL_SIN),
        Reason::NoBuiltin,
    );
    left_alone(
        &format!(
            "{SIN}{}",
            kernel("double", "strictfp", &format!("{CALL_SIN} strictfp"))
        ),
        Reason::StrictFp,
    );
}

#[test]
fn indirect_calls_and_odd_values_are_passed_over() {
    let rest = format!(
        "{SIN}@table = global ptr @sin
        define void @0(ptr %f) {{
          call void %f(ptr @sin)
          call void asm sideeffect \"\", \"\"()
          ret void
        }}"
    );
    assert_calls(&audit(&libmvec(), &rest, CALL_SIN), "sin", "_ZGVdN4v_sin");
}

#[test]
fn a_caller_with_fewer_features_than_the_machine_gets_the_machines_variant() {
    for own in ["+sse2", "+avx2", "+avx2,+fma,-avx"] {
        let attributes = format!("\"target-features\"=\"{own}\"");
        let text = format!("{SIN}{}", kernel("double", &attributes, CALL_SIN));
        let audit = checked::<f64>(&libmvec(), &avx2(), &text);
        assert_calls(&audit, "sin", "_ZGVdN4v_sin");
    }
}

#[test]
fn a_variable_under_a_variants_name_and_another_triple_are_refused() {
    let refusal = |module| libmvec().apply(&module, &avx2()).unwrap_err().kind();
    assert_eq!(
        refusal(parse(&module(
            &format!("{SIN}@_ZGVdN4v_sin = global i8 0"),
            CALL_SIN
        ))),
        ErrorKind::Conflict
    );
    let for_arm = parse(&module(SIN, CALL_SIN));
    for_arm.set_triple(&TargetTriple::create("aarch64-unknown-linux-gnu"));
    assert_eq!(refusal(for_arm), ErrorKind::Target);
}

#[test]
fn an_invalid_module_is_not_bound() {
    let module = parse(&module("", "%r = fadd double %r, %x"));
    assert_bind_refuses(
        &libmvec(),
        &module,
        ErrorKind::Llvm,
        "the module is invalid",
    );
}

#[test]
fn the_engine_may_be_made_first() {
    let (mappings, text) = (libmvec(), module(SIN, CALL_SIN));
    let module = parse(&text);
    let compiled = Compiled::new(&mappings, &module).unwrap();
    mappings.apply(&module, &avx2()).unwrap();
    optimize(&module, &avx2(), "default<O3>");
    assert_calls(&mappings.audit(&module), "sin", "_ZGVdN4v_sin");
    compiled.bind(&mappings, &module).unwrap();
    let usual = vectorized(&mappings, &avx2(), &text);
    assert_eq!(
        compiled.run::<f64>(64),
        Compiled::new(&mappings, &usual).unwrap().run::<f64>(64)
    );
}

#[test]
fn a_variant_that_the_module_writes_lane_by_lane_is_not_made_to_call_itself() {
    let rest = "declare double @sin(double)
        define <2 x double> @_ZGVbN2v_sin(<2 x double> %x) {
          %x0 = extractelement <2 x double> %x, i32 0
          %x1 = extractelement <2 x double> %x, i32 1
          %y0 = call double @sin(double %x0)
          %y1 = call double @sin(double %x1)
          %low = insertelement <2 x double> poison, double %y0, i32 0
          %both = insertelement <2 x double> %low, double %y1, i32 1
          ret <2 x double> %both
        }";
    let (machine, text) = (machine("x86-64", "+sse2"), module(rest, CALL_SIN));
    let module = vectorized(&libmvec(), &machine, &text);
    optimize(&module, &machine, "slp-vectorizer");
    assert_calls(&libmvec().audit(&module), "sin", "_ZGVbN2v_sin");
    assert_same_values::<f64>(&libmvec(), &module, &text);
}
