//! Each slip that silently leaves a loop scalar or slow: prevented, or reported.

use kernel_names::llvm::PointerUse::Writes;
use kernel_names::llvm::{Mappings, Reason, VectorFunction};
use kernel_names::vfabi::Type::{F64, I64, Ptr};
use kernel_names::vfabi::{Signature, Variant};
use kernel_names_tests::jit::{
    assert_same_values, avx2, checked, machine, optimize, parse, vectorized,
};
use kernel_names_tests::kernel::{if_positive, kernel};

use crate::support::{
    CALL_SCALE, CALL_SIN, SCALE, SIN, assert_calls, audit, from_gcc, function, host_scale, libmvec,
    module,
};

#[test]
fn declarations_and_purity_are_added_and_nobuiltin_and_o1_are_reported() {
    assert_calls(&audit(&libmvec(), SIN, CALL_SIN), "sin", "_ZGVdN4v_sin");
    assert_eq!(
        audit(&libmvec(), SIN, &format!("{CALL_SIN} nobuiltin")).reason("sin"),
        Some(Reason::NoBuiltin)
    );

    let module = parse(&module(SIN, CALL_SIN));
    let unapplied = libmvec().audit(&module);
    assert_eq!(unapplied.reason("sin"), Some(Reason::NotMarked));
    assert!(!unapplied.to_string().contains("note:"), "{unapplied}");
    libmvec().apply(&module, &avx2()).unwrap();
    optimize(&module, &avx2(), "default<O1>");
    assert_eq!(
        libmvec().audit(&module).reason("sin"),
        Some(Reason::LoopNotVectorized)
    );
}

#[test]
fn an_intrinsic_is_mapped_under_its_own_name() {
    let (declaration, call) = (
        SIN.replace("@sin", "@llvm.sin.f64"),
        CALL_SIN.replace("@sin", "@llvm.sin.f64"),
    );
    assert_calls(
        &audit(&libmvec(), &declaration, &call),
        "sin",
        "_ZGVdN4v_sin",
    );

    let unmapped = vectorized(&Mappings::new(), &avx2(), &module(&declaration, &call));
    assert_eq!(
        libmvec().audit(&unmapped).reason("sin"),
        Some(Reason::WidenedIntrinsic)
    );
}

#[test]
fn the_optimizer_does_not_rewrite_a_call_away_from_its_variants() {
    let declarations = ["sin", "cos", "log", "exp2"]
        .map(|name| SIN.replace("sin", name))
        .concat()
        + "declare double @pow(double, double)";
    let positive_log = if_positive("%r = call double @log(double %x)");
    for (name, body) in [
        ("pow", "%r = call double @pow(double 2.0, double %x)"),
        ("pow", "%r = call double @pow(double 10.0, double %x)"),
        (
            "sin",
            "%v = fneg double %x\n%r = call double @sin(double %v)",
        ),
        (
            "cos",
            "%v = fneg double %x\n%r = call double @cos(double %v)",
        ),
        (
            "exp2",
            "%k = fptosi double %x to i32\n%v = sitofp i32 %k to double\n%r = call double @exp2(double %v)",
        ),
        ("log", &positive_log),
    ] {
        let audit = audit(&libmvec(), &declarations, body);
        assert!(audit.is_vectorized(name), "{body}\n{audit}");
    }
}

#[test]
fn an_intrinsic_that_the_optimizer_rewrites_keeps_its_variants() {
    let text = module(
        "declare double @llvm.sin.f64(double)",
        "%v = fneg double %x\n%r = call double @llvm.sin.f64(double %v)",
    );
    let audit = checked::<f64>(&libmvec(), &avx2(), &text);
    assert_calls(&audit, "sin", "_ZGVdN4v_sin");

    let module = parse(&text);
    optimize(&module, &avx2(), "default<O1>");
    libmvec().apply(&module, &avx2()).unwrap();
    optimize(&module, &avx2(), "default<O3>");
    assert_calls(&libmvec().audit(&module), "sin", "_ZGVdN4v_sin");
    assert_same_values::<f64>(&libmvec(), &module, &text);
}

#[test]
fn the_call_that_keeps_a_loop_scalar_is_named() {
    let body = "%log = call double @lgamma(double %x)\n%r = call double @sin(double %log)";
    let audit = audit(
        &libmvec(),
        &format!("{SIN}declare double @lgamma(double)"),
        body,
    );
    assert_eq!(audit.reason("sin"), Some(Reason::OtherCall));
    assert!(
        audit
            .to_string()
            .contains("note: lgamma keeps its loop scalar"),
        "{audit}"
    );
}

#[test]
fn a_scalar_that_the_module_defines_is_not_inlined_or_changed() {
    let definition = "define internal double @scale(double %x, i64 %k) alwaysinline {
          %factor = sitofp i64 %k to double
          %product = fmul double %x, %factor
          %r = fadd double %product, 1.0
          ret double %r
        }";
    let audit = audit(
        &host_scale("_ZGVdN4vu_scale"),
        definition,
        &CALL_SCALE.replace("%n", "3"),
    );
    assert_calls(&audit, "scale", "_ZGVdN4vu_scale");
}

#[test]
fn the_best_variant_of_a_width_is_listed_first() {
    let mut mappings = Mappings::new();
    for name in ["_ZGVdN4v_f", "_ZGVbN2v_f", "_ZGVdM4v_f", "_ZGVcN4v_f"] {
        // SAFETY: nothing is run.
        unsafe { mappings.add_function(function(name, F64, &[F64])).unwrap() };
    }
    let module = vectorized(
        &mappings,
        &avx2(),
        &module(
            "declare double @f(double)",
            "%r = call double @f(double %x)",
        ),
    );
    assert_calls(&mappings.audit(&module), "f", "_ZGVdN4v_f");
}

#[test]
fn a_list_with_a_space_after_its_comma_is_replaced() {
    let call = format!(r#"{CALL_SIN} "vector-function-abi-variant"="_ZGVbN2v_sin, _ZGVdN4v_sin""#);
    let module = vectorized(&libmvec(), &avx2(), &module(SIN, &call));
    assert_calls(&libmvec().audit(&module), "sin", "_ZGVdN4v_sin");
}

#[test]
fn a_pointer_step_in_elements_is_refused() {
    let variant = Variant::parse("_ZGVdN4vl_f").unwrap();
    let error =
        VectorFunction::with_pointers(variant, &Signature::new(F64, &[F64, Ptr]), &[Writes(F64)])
            .unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("a pointer's step is in bytes: write `l8`"),
        "{error}"
    );
}

#[test]
fn pointer_arguments_with_honest_attributes_are_vectorized() {
    let body =
        "call void @sincos(double %x, ptr %out.at, ptr %out2.at)\n%r = load double, ptr %out.at";
    let audit = audit(
        &libmvec(),
        "declare void @sincos(double, ptr, ptr) memory(argmem: write)",
        body,
    );
    assert!(audit.is_vectorized("sincos"), "{audit}");
}

#[test]
fn a_variant_wider_than_the_preferred_width_is_reported() {
    let text = format!(
        "{SCALE}{}",
        kernel("double", r#""prefer-vector-width"="128""#, CALL_SCALE)
    );
    let audit = checked::<f64>(&host_scale("_ZGVdN4vu_scale"), &avx2(), &text);
    assert_eq!(audit.reason("scale"), Some(Reason::TooWide), "{audit}");
}

#[test]
fn a_cpus_name_alone_counts_for_no_features_and_the_audit_says_so() {
    let audit = checked::<f64>(&libmvec(), &machine("haswell", ""), &module(SIN, CALL_SIN));
    assert_calls(&audit, "sin", "_ZGVbN2v_sin");
    assert!(
        audit
            .to_string()
            .contains("note: the target lists no features"),
        "{audit}"
    );
}

#[test]
fn the_audit_names_the_rarer_reasons_for_a_scalar_call() {
    let reason = |mappings: Mappings, name, rest: &str, body: &str| {
        audit(&mappings, rest, body).reason(name)
    };
    let tgamma = reason(
        libmvec(),
        "tgamma",
        "declare double @tgamma(double)",
        "%r = call double @tgamma(double %x)",
    );
    assert_eq!(tgamma, Some(Reason::NoVariant));
    let beside =
        format!("%g = call double @lgamma(double %y)\nstore double %g, ptr %out2.at\n{CALL_SIN}");
    assert_eq!(
        reason(
            libmvec(),
            "sin",
            &format!("{SIN}declare double @lgamma(double)"),
            &beside
        ),
        Some(Reason::OtherCall)
    );
    let invariant = "%v = uitofp i64 %n to double\n%r = call double @sin(double %v)";
    assert_eq!(
        reason(libmvec(), "sin", SIN, invariant),
        Some(Reason::NotInLoop)
    );
    let ramp = from_gcc("ramp", F64, &[F64, I64, I64], &[]);
    let swapped = "%r = call double @ramp(double %x, i64 %n, i64 %i)";
    assert_eq!(
        reason(
            ramp,
            "ramp",
            "declare double @ramp(double, i64, i64)",
            swapped
        ),
        Some(Reason::ArgumentShape)
    );

    let sse2 = checked::<f64>(
        &host_scale("_ZGVdN4vu_scale"),
        &machine("x86-64", "+sse2"),
        &module(SCALE, CALL_SCALE),
    );
    assert_eq!(sse2.reason("scale"), Some(Reason::NoUsableVariant));
}

#[test]
fn one_scalar_loop_is_not_hidden_by_a_vectorized_one() {
    let second_loop = "exit:
          %j = phi i64 [ 0, %latch ], [ %j.next, %exit ]
          %chain = phi double [ %x, %latch ], [ %again, %exit ]
          %again = call double @sin(double %chain)
          %j.next = add i64 %j, 1
          %stop = icmp eq i64 %j.next, %n
          br i1 %stop, label %end, label %exit
        end:
          store double %again, ptr %out2";
    let module = vectorized(
        &libmvec(),
        &avx2(),
        &module(SIN, CALL_SIN).replace("exit:", second_loop),
    );
    let audit = libmvec().audit(&module);
    assert!(!audit.is_vectorized("sin"));
    let table = audit.to_string();
    assert!(table.starts_with("function  in      outcome\nsin       kernel  _ZGVdN4v_sin\nsin       kernel  scalar: the loop was not"), "{table}");
}
