//! Each slip that gives wrong values or a crash with no diagnostic: prevented, or reported.

use kernel_names::llvm::{ErrorKind, Mappings, Reason};
use kernel_names::vfabi::Type::{F64, I64};
use kernel_names::vfabi::{CpuFeatures, Isa};
use kernel_names_tests::consumer::{Consumer, runtime_path};
use kernel_names_tests::jit::{Compiled, avx2, checked, machine, optimize, parse, vectorized};
use kernel_names_tests::kernel::{if_positive, kernel};
use kernel_names_tests::process::try_run;

use crate::support::{
    CALL_SCALE, CALL_SIN, GCC_LIBRARY, SCALE, SIN, assert_bind_refuses, assert_calls, audit,
    from_gcc, function, libmvec, module,
};

/// The recipe done by hand, as far as the verifier asks.
fn by_hand(attributes: &str, name: &str, declaration: &str) -> inkwell::module::Module<'static> {
    let call =
        format!("{CALL_SIN} memory(none) nounwind \"vector-function-abi-variant\"=\"{name}\"");
    let module = parse(&format!(
        "{SIN}declare {declaration}
        @llvm.compiler.used = appending global [1 x ptr] [ptr @{name}], section \"llvm.metadata\"
        {}",
        kernel("double", attributes, &call)
    ));
    module.verify().unwrap();
    module
        .run_passes(
            "default<O3>",
            &avx2(),
            inkwell::passes::PassBuilderOptions::create(),
        )
        .unwrap();
    module
}

#[test]
fn a_caller_with_no_target_features_gets_them() {
    assert_calls(&audit(&libmvec(), SIN, CALL_SIN), "sin", "_ZGVdN4v_sin");

    let natural = by_hand(
        "",
        "_ZGVdN4v_sin",
        "<4 x double> @_ZGVdN4v_sin(<4 x double>)",
    );
    assert_eq!(
        libmvec().audit(&natural).reason("sin"),
        Some(Reason::CallerLacksFeatures)
    );
    assert_bind_refuses(
        &libmvec(),
        &natural,
        ErrorKind::CallerFeatures,
        "`kernel` calls `_ZGVdN4v_sin`",
    );
}

#[test]
fn a_function_that_a_call_is_inlined_into_gets_target_features() {
    let helper = |attributes| {
        format!(
            "{SIN}define internal double @helper(double %x) {attributes} {{ {CALL_SIN} ret double %r }}\n"
        )
    };
    let call = "%r = call double @helper(double %x)";
    assert_calls(
        &audit(
            &libmvec(),
            &helper(r#""target-features"="+avx2,+fma""#),
            call,
        ),
        "sin",
        "_ZGVdN4v_sin",
    );

    // A caller's own lesser features keep the helper out, whichever half of them it gives.
    for own in [r#""target-features"="+sse2""#, r#""target-cpu"="x86-64""#] {
        let audit = checked::<f64>(
            &libmvec(),
            &avx2(),
            &(helper("") + &kernel("double", own, call)),
        );
        // The helper is then no part of the loop, so the one call is scalar.
        assert_eq!(audit.variants("sin").next(), None);
        assert_eq!(audit.reason("sin"), Some(Reason::NotInLoop), "{audit}");

        let alike = helper(own) + &kernel("double", own, call);
        let audit = checked::<f64>(&libmvec(), &avx2(), &alike);
        assert_calls(&audit, "sin", "_ZGVdN4v_sin");
        assert_eq!(audit.entries().len(), 1, "{audit}");
    }

    // Up to LLVM 22 `alwaysinline` overrides that, and a forced width then picks a variant that
    // cannot be called.
    let forced = kernel("double", r#""target-features"="+sse2""#, call).replace(
        "label %exit, label %body",
        "label %exit, label %body, !llvm.loop !0",
    );
    let text = format!(
        "{}{forced}!0 = distinct !{{!0, !1}}\n!1 = !{{!\"llvm.loop.vectorize.width\", i32 4}}",
        helper("alwaysinline")
    );
    if inkwell::support::get_llvm_version().0 >= 23 {
        let audit = checked::<f64>(&libmvec(), &avx2(), &text);
        return assert_eq!(audit.reason("sin"), Some(Reason::NotInLoop), "{audit}");
    }
    let module = vectorized(&libmvec(), &avx2(), &text);
    assert_bind_refuses(
        &libmvec(),
        &module,
        ErrorKind::CallerFeatures,
        "`kernel` lacks its target features",
    );
}

/// How many inputs that are not positive reach `name` in a loop that calls it only for the others.
fn inactive_lanes_seen_by(name: &str, symbol: &str) -> i64 {
    let mappings = from_gcc(name, F64, &[F64], &[]);
    let text = module(
        &format!("declare double @{name}(double)"),
        &if_positive(&format!("%r = call double @{name}(double %x)")),
    );
    assert_calls(&checked::<f64>(&mappings, &avx2(), &text), name, symbol);
    // SAFETY: the library has no initializers, and the function has this type.
    unsafe {
        libloading::Library::new(&*GCC_LIBRARY)
            .unwrap()
            .get::<extern "C" fn() -> i64>(b"take_negatives")
            .unwrap()()
    }
}

#[test]
fn a_hardware_mask_is_made_by_a_shim() {
    assert_eq!(inactive_lanes_seen_by("masked", "_ZGVdM4v_masked"), 0);

    let features = r#""target-features"="+avx2,+fma""#;
    let unshimmed = by_hand(
        features,
        "_ZGVdM4v_sin",
        "<4 x double> @_ZGVdM4v_sin(<4 x double>, <4 x i1>)",
    );
    assert_bind_refuses(&libmvec(), &unshimmed, ErrorKind::Shape, "`<N x i1>` mask");
}

#[test]
fn an_unmasked_variant_never_sees_inactive_lanes() {
    assert_eq!(inactive_lanes_seen_by("unmasked", "_ZGVdN4v_unmasked"), 0);

    let body = if_positive("%r = call double @ramp(double %x, i64 %i, i64 %n)");
    let linear = audit(
        &from_gcc("ramp", F64, &[F64, I64, I64], &[]),
        "declare double @ramp(double, i64, i64)",
        &body,
    );
    // No lane can stand in for another there, so the call goes lane by lane.
    assert!(linear.entries()[0].is_lane_by_lane(), "{linear}");
}

#[test]
fn a_declaration_that_disagrees_with_its_name_is_refused() {
    let wrong = "<4 x float> @_ZGVdN4v_sin(<4 x float>)";
    let module = parse(&module(&format!("{SIN}declare {wrong}"), CALL_SIN));
    let before = module.to_string();
    let error = libmvec().apply(&module, &avx2()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Conflict);
    assert!(
        error
            .to_string()
            .contains("needs `<4 x double> (<4 x double>)`"),
        "{error}"
    );
    assert_eq!(module.to_string(), before);
}

/// No check can see a function's real convention, so registering one takes `unsafe`.
#[test]
fn a_host_function_that_takes_an_array_cannot_be_registered_in_safe_code() {
    let manifest = format!(
        "edition = '2024'\n[dependencies]
        kernel-names = {{ {}, default-features = false, features = ['inkwell'] }}
        inkwell = {{ version = '0.11', default-features = false, features = ['llvm22-1-no-llvm-linking'] }}",
        runtime_path()
    );
    let main = "fn by_array(x: [f64; 4]) -> [f64; 4] { x }
        fn main() { _ = kernel_names::llvm::Mappings::new().add_address(\"f\", by_array as *const ()); }";
    let consumer = Consumer::new("safe-registration", &manifest).file("src/main.rs", main);
    let errors = try_run(&mut consumer.cargo(&["check"])).unwrap_err();
    assert!(
        errors.contains("error[E0133]") && errors.contains("add_address"),
        "{errors}"
    );
}

#[test]
fn a_symbol_that_is_not_loaded_is_named() {
    let mut mappings = Mappings::new();
    // SAFETY: nothing is run.
    unsafe {
        mappings
            .add_function(function("_ZGVdN4vu_scale", F64, &[F64, I64]))
            .unwrap()
    };
    for missing in ["scale", "_ZGVdN4vu_scale"] {
        let module = vectorized(&mappings, &avx2(), &module(SCALE, CALL_SCALE));
        assert_bind_refuses(
            &mappings,
            &module,
            ErrorKind::MissingSymbol,
            &format!("`{missing}`, which this process does not export"),
        );
        // SAFETY: a null address is refused, and nothing is run.
        unsafe {
            assert!(mappings.add_address(missing, std::ptr::null()).is_err());
            mappings.add_address(missing, std::ptr::dangling()).unwrap();
        }
    }
    let unmapped = by_hand(
        r#""target-features"="+avx2,+fma""#,
        "_ZGVdN4v_sin",
        "<4 x double> @_ZGVdN4v_sin(<4 x double>)",
    );
    assert_bind_refuses(
        &Mappings::new(),
        &unmapped,
        ErrorKind::MissingSymbol,
        "`_ZGVdN4v_sin`",
    );
}

#[test]
fn an_isa_that_the_cpu_lacks_is_not_offered_and_not_bound() {
    let module = parse(&module(SIN, CALL_SIN));
    libmvec()
        .apply(&module, &machine("sandybridge", "+avx"))
        .unwrap();
    let ir = module.to_string();
    assert!(
        ir.contains("_ZGVcN4v_sin") && !ir.contains("_ZGVd") && !ir.contains("_ZGVe"),
        "{ir}"
    );

    let call = "%wide = call <2 x double> @_ZGVnN2v_sin(<2 x double> zeroinitializer)\n%r = extractelement <2 x double> %wide, i32 0";
    let for_arm = parse(&crate::support::module(
        "declare <2 x double> @_ZGVnN2v_sin(<2 x double>)",
        call,
    ));
    assert_bind_refuses(
        &libmvec(),
        &for_arm,
        ErrorKind::HostFeatures,
        "this CPU cannot run",
    );

    for width in [256, 512] {
        let text = format!(
            "{SIN}{}",
            kernel(
                "double",
                &format!("\"prefer-vector-width\"=\"{width}\""),
                CALL_SIN
            )
        );
        let module = vectorized(&libmvec(), &machine("skylake-avx512", "+avx512f"), &text);
        let refusal = Compiled::new(&libmvec(), &module)
            .err()
            .map(|error| error.kind());
        assert_eq!(
            refusal,
            (!CpuFeatures::host().runs(Isa::Avx512)).then_some(ErrorKind::HostFeatures)
        );
    }
}

#[test]
fn a_call_that_writes_through_a_pointer_is_not_deleted() {
    let text = "declare void @sincos(double, ptr, ptr)
        define void @kernel(ptr %xs, ptr %ys, ptr %out, ptr %out2, i64 %n) {
          call void @sincos(double 0.0, ptr %out, ptr %out2)
          ret void
        }";
    let module = parse(text);
    libmvec().apply(&module, &avx2()).unwrap();
    optimize(&module, &avx2(), "default<O3>");
    assert_eq!(
        Compiled::new(&libmvec(), &module).unwrap().run::<f64>(1),
        [0.0, 1.0]
    );
}
