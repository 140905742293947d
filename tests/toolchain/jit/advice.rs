//! Each reason that an audit gives is true, and its advice works.

use kernel_names::library::{Accuracy, Library};
use kernel_names::llvm::{Mappings, Reason};
use kernel_names::vfabi::Type::{F64, I64};
use kernel_names_tests::jit::{avx2, checked, machine, optimize, parse, vectorized};
use kernel_names_tests::kernel::kernel;

use crate::support::{
    CALL_SCALE, CALL_SIN, SCALE, SIN, audit, from_gcc, function, host_scale, libmvec, module,
    with_hint,
};

/// Asserts that `text` stays scalar for this reason, and that `cured` does not.
#[track_caller]
fn assert_cures(mappings: Mappings, name: &str, reason: Reason, text: &str, cured: &str) {
    let audit = |text| {
        let module = vectorized(&mappings, &avx2(), text);
        mappings.audit(&module)
    };
    let (before, after) = (audit(text), audit(cured));
    assert!(
        before.reason(name) == Some(reason) && !before.is_vectorized(name),
        "{before}"
    );
    assert!(after.is_vectorized(name), "{after}");
}

#[test]
fn the_audit_blames_a_forced_width_that_no_variant_has() {
    let text = module(SIN, CALL_SIN).replace("sin", "mine");
    let forced = |width| with_hint(&text, "vectorize.width", width);
    for cured in [&text, &forced(4)] {
        let (mut mappings, variant) = (Mappings::new(), function("_ZGVdN4v_mine", F64, &[F64]));
        // SAFETY: nothing is run.
        unsafe { mappings.add_function(variant).unwrap() };
        assert_cures(mappings, "mine", Reason::OtherWidth, &forced(2), cured);
    }
}

#[test]
fn the_audit_blames_a_call_that_is_not_known_to_be_pure() {
    let body = "%m = call double @mine(double %x)\n%r = call double @sin(double %m)";
    let text = |attributes| {
        module(
            &format!("{SIN}declare double @mine(double) {attributes}"),
            body,
        )
    };
    assert_cures(
        libmvec(),
        "sin",
        Reason::OtherCall,
        &text(""),
        &text("memory(none) nounwind willreturn"),
    );
}

#[test]
fn the_audit_blames_a_variant_that_is_too_wide() {
    let text = |bits| {
        format!(
            "{SCALE}{}",
            kernel(
                "double",
                &format!("\"prefer-vector-width\"=\"{bits}\""),
                CALL_SCALE
            )
        )
    };
    assert_cures(
        host_scale("_ZGVdN4vu_scale"),
        "scale",
        Reason::TooWide,
        &text(128),
        &text(256),
    );
}

#[test]
fn the_audit_blames_arguments_that_do_not_fit_the_variants_name() {
    let text = |args| {
        module(
            "declare double @ramp(double, i64, i64)",
            &format!("%r = call double @ramp(double %x, {args})"),
        )
    };
    let ramp = from_gcc("ramp", F64, &[F64, I64, I64], &[]);
    assert_cures(
        ramp,
        "ramp",
        Reason::ArgumentShape,
        &text("i64 %n, i64 %i"),
        &text("i64 %i, i64 %n"),
    );
}

#[test]
fn the_audit_tells_a_strict_sum_from_an_early_exit() {
    let sum = |flags| {
        let body = format!(
            "{CALL_SIN}\n%old = load double, ptr %out2\n%new = fadd {flags} double %old, %r\nstore double %new, ptr %out2"
        );
        module(SIN, &body)
    };
    assert_cures(
        libmvec(),
        "sin",
        Reason::StrictSum,
        &sum(""),
        &sum("reassoc"),
    );
    let exits = format!(
        "{CALL_SIN}\n%stop = fcmp oeq double %r, 0.5\nbr i1 %stop, label %exit, label %on\non:"
    );
    assert_cures(
        libmvec(),
        "sin",
        Reason::LoopNotVectorized,
        &module(SIN, &exits),
        &module(SIN, CALL_SIN),
    );
}

#[test]
fn the_audit_says_that_a_call_is_in_an_outer_loop() {
    let inner = "%s = call double @sin(double %x)
          br label %inner
        inner:
          %j = phi i64 [ 0, %body ], [ %j.next, %inner ]
          %power = phi double [ %s, %body ], [ %r, %inner ]
          %r = fmul double %power, %y
          %j.next = add i64 %j, 1
          %stop = icmp eq i64 %j.next, %n
          br i1 %stop, label %after, label %inner
        after:";
    assert_cures(
        libmvec(),
        "sin",
        Reason::OuterLoop,
        &module(SIN, inner),
        &module(SIN, CALL_SIN),
    );
}

#[test]
fn the_audit_names_a_missing_apply_optimization_library_or_feature() {
    let (mut mappings, module) = (libmvec(), parse(&module(SIN, CALL_SIN)));
    assert_eq!(
        mappings.audit(&module).reason("sin"),
        Some(Reason::NotMarked)
    );
    mappings.apply(&module, &avx2()).unwrap();
    assert_eq!(
        mappings.audit(&module).reason("sin"),
        Some(Reason::LoopNotVectorized)
    );
    optimize(&module, &avx2(), "default<O2>");
    assert!(mappings.audit(&module).is_vectorized("sin"));

    let difference = |mappings: &Mappings| {
        let call = "%r = call double @fdim(double %x, double %y)";
        audit(mappings, "declare double @fdim(double, double)", call)
    };
    assert_eq!(
        difference(&mappings).reason("fdim"),
        Some(Reason::NoVariant)
    );
    mappings
        .add(&Library::sleef(Accuracy::High).unwrap())
        .unwrap();
    assert!(difference(&mappings).is_vectorized("fdim"));

    let (scale, text) = (
        host_scale("_ZGVdN4vu_scale"),
        crate::support::module(SCALE, CALL_SCALE),
    );
    let audit = checked::<f64>(&scale, &machine("haswell", ""), &text);
    assert_eq!(audit.reason("scale"), Some(Reason::NoUsableVariant));
    assert!(checked::<f64>(&scale, &avx2(), &text).is_vectorized("scale"));
}

#[test]
fn two_calls_that_are_paired_in_a_scalar_loop_are_not_vectorized() {
    let rest = "declare double @erf(double)\ndeclare double @lgamma(double)";
    let body = "%g = call double @lgamma(double %x)
        %a0 = fmul double %g, 0.25
        %b0 = fmul double %g, 0.75
        %a1 = fadd double %a0, 1.0
        %b1 = fadd double %b0, 2.0
        %a2 = call double @erf(double %a1)
        %b2 = call double @erf(double %b1)
        %a3 = fmul double %a2, %x
        %b3 = fmul double %b2, %y
        %r = fsub double %a3, %b3";
    let module = vectorized(&libmvec(), &avx2(), &module(rest, body));
    assert!(
        module
            .to_string()
            .contains("call <2 x double> @kernel_names.resize.erf.")
    );
    let audit = libmvec().audit(&module);
    assert!(
        !audit.is_vectorized("erf") && audit.reason("erf") == Some(Reason::OtherCall),
        "{audit}"
    );
}

#[test]
fn a_scalar_call_in_a_vector_loops_body_is_not_taken_for_the_remainder() {
    let body = "%first = call double @scale(double %x, i64 %n)\n%r = call double @scale(double %first, i64 %i)";
    let text = with_hint(&module(SCALE, body), "vectorize.width", 4);
    let audit = checked::<f64>(&host_scale("_ZGVdN4vu_scale"), &avx2(), &text);
    assert!(
        audit.variants("scale").count() == 1 && !audit.is_vectorized("scale"),
        "{audit}"
    );
    assert!(
        audit.entries()[1].is_lane_by_lane()
            && audit.reason("scale") == Some(Reason::ArgumentShape)
    );
}

#[test]
fn nor_is_it_if_the_built_in_fmod_gives_that_body_an_inner_loop() {
    let body = "%first = call double @scale(double %x, i64 %n)
        %second = call double @scale(double %first, i64 %i)
        %r = frem double %second, %y";
    let text = with_hint(&module(SCALE, body), "vectorize.width", 4);
    let mappings = host_scale("_ZGVdN4vu_scale");
    let audit = mappings.optimize(&parse(&text), &avx2()).unwrap();
    assert!(audit.is_vectorized("fmod"), "{audit}");
    assert_eq!(
        audit.reason("scale"),
        Some(Reason::ArgumentShape),
        "{audit}"
    );
}

/// LLVM 19 does not weigh a branch by how seldom it is taken.
#[test]
#[cfg(not(any(feature = "llvm18", feature = "llvm19")))]
fn a_forced_width_vectorizes_a_loop_in_which_llvm_sees_no_gain() {
    let seldom = "%key = fptosi double %x to i32
          switch i32 %key, label %join [ i32 0, label %first i32 1, label %second i32 2, label %third ]
        first:
          %a = call double @sin(double %x)
          br label %join
        second:
          %b = call double @sin(double %y)
          br label %join
        third:
          %c = call double @llvm.cos.f64(double %x)
          br label %join
        join:
          %r = phi double [ %a, %first ], [ %b, %second ], [ %c, %third ], [ 0.0, %body ]";
    let (text, sse) = (module(SIN, seldom), machine("x86-64", "+sse2"));
    let audit = |text: &str| checked::<f64>(&libmvec(), &sse, text);
    assert_eq!(audit(&text).reason("sin"), Some(Reason::LoopNotVectorized));
    assert!(audit(&with_hint(&text, "vectorize.width", 2)).is_vectorized("sin"));
}

#[test]
fn a_call_that_only_the_optimizer_makes_direct_is_vectorized() {
    let rest = format!("{SIN}@pointer = constant ptr @sin");
    let body = "%f = load ptr, ptr @pointer\n%r = call double %f(double %x)";
    assert!(audit(&libmvec(), &rest, body).is_vectorized("sin"));
}

#[test]
fn an_outer_loops_call_is_not_hidden_by_another_loop() {
    let nest = "exit:
          %k = phi i64 [ 0, %latch ], [ %k.next, %after ]
          %seed = load volatile double, ptr %ys
          %s = call double @sin(double %seed)
          br label %inner
        inner:
          %j = phi i64 [ 0, %exit ], [ %j.next, %inner ]
          store volatile double %s, ptr %out2
          %j.next = add i64 %j, 1
          %stop = icmp eq i64 %j.next, %n
          br i1 %stop, label %after, label %inner
        after:
          %k.next = add i64 %k, 1
          %last = icmp eq i64 %k.next, %n
          br i1 %last, label %end, label %exit
        end:";
    let module = vectorized(
        &libmvec(),
        &avx2(),
        &module(SIN, CALL_SIN).replace("exit:", nest),
    );
    assert_eq!(
        libmvec().audit(&module).reason("sin"),
        Some(Reason::OuterLoop)
    );
}
