//! A user's own variants: in Rust, built by GCC, and defined in the module.

use kernel_names::llvm::PointerUse::{Constant, Reads, Writes};
use kernel_names::llvm::{ErrorKind, Mappings};
use kernel_names::vfabi::Isa;
use kernel_names::vfabi::Type::{F32, F64, I32, I64, Ptr, Void};
use kernel_names_tests::jit::{Compiled, Float, avx2, checked, machines, vectorized};
use kernel_names_tests::kernel::{if_positive, kernel};

use crate::support::{
    CALL_SCALE, SCALE, assert_bind_refuses, assert_calls, audit, from_gcc, function, host_scale,
    module,
};

/// Checks the values on each ISA, and gives the prefixes of the variants called under AVX2, AVX and
/// SSE2.
fn on_each_target<T: Float>(mappings: Mappings, declaration: &str, body: &str) -> [String; 3] {
    let text = format!("{declaration}\n{}", kernel(T::IR, "", body));
    let called = machines().into_iter().filter_map(|(isa, machine)| {
        let audit = checked::<T>(&mappings, &machine, &text);
        let variant = audit.entries()[0].variant();
        assert!(isa != Isa::Avx512 || variant.is_some(), "{audit}");
        let prefix = variant.map_or("scalar", |symbol| symbol[4..].split('_').next().unwrap());
        (isa != Isa::Avx512).then(|| prefix.to_owned())
    });
    called.collect::<Vec<_>>().try_into().unwrap()
}

#[test]
fn a_rust_variant_with_a_uniform_parameter_is_called() {
    assert_calls(
        &audit(&host_scale("_ZGVcN4vu_scale"), SCALE, CALL_SCALE),
        "scale",
        "_ZGVcN4vu_scale",
    );
    assert_calls(
        &audit(
            &host_scale("_ZGV_LLVM_N4vu_scale(scale4)"),
            SCALE,
            CALL_SCALE,
        ),
        "scale",
        "scale4",
    );
}

#[test]
fn an_odd_function_name_stays_text_in_the_ir() {
    let mappings = host_scale("_ZGV_LLVM_N4vu_\"a\\41é;#0(0}\"b)");
    let odd = r#"@"\22a\5C41é;#0""#;
    let body = if_positive(&CALL_SCALE.replace("@scale", odd));
    assert_calls(
        &audit(&mappings, &SCALE.replace("@scale", odd), &body),
        "\"a\\41é;#0",
        "0}\"b",
    );
}

#[test]
fn a_masked_variant_is_called_under_an_if_and_outside_one() {
    for wrap in [if_positive, |body: &str| body.into()] {
        let mappings = from_gcc("masked", F64, &[F64], &[]);
        let called = on_each_target::<f64>(
            mappings,
            "declare double @masked(double)",
            &wrap("%r = call double @masked(double %x)"),
        );
        assert_eq!(called, ["dM4v", "cM4v", "bM2v"]);

        let mappings = from_gcc("masked_float", F32, &[F32], &[]);
        let called = on_each_target::<f32>(
            mappings,
            "declare float @masked_float(float)",
            &wrap("%r = call float @masked_float(float %x)"),
        );
        assert_eq!(called, ["dM8v", "cM8v", "bM4v"]);

        let body = "%whole = fptosi float %x to i32
            %k = trunc i64 %n to i32
            %int = call i32 @masked_int(i32 %whole, i32 %k)
            %r = sitofp i32 %int to float";
        let mappings = from_gcc("masked_int", I32, &[I32, I32], &[]);
        let called =
            on_each_target::<f32>(mappings, "declare i32 @masked_int(i32, i32)", &wrap(body));
        assert_eq!(called, ["dM8vu", "cM4vu", "bM4vu"]);
    }
}

#[test]
fn a_variant_with_a_linear_integer_is_called() {
    let mappings = from_gcc("ramp", F64, &[F64, I64, I64], &[]);
    let called = on_each_target::<f64>(
        mappings,
        "declare double @ramp(double, i64, i64)",
        "%r = call double @ramp(double %x, i64 %i, i64 %n)",
    );
    assert_eq!(called, ["dN4vlu", "cN4vlu", "bN2vlu"]);
}

#[test]
fn an_argument_that_gcc_splits_over_registers_is_passed_so() {
    let body = "%wide = fpext float %x to double\n%r = call float @narrow(double %wide)";
    let called = on_each_target::<f32>(
        from_gcc("narrow", F32, &[F64], &[]),
        "declare float @narrow(double)",
        body,
    );
    // Four doubles cross the vectorizer's call in one register, which takes AVX.
    assert_eq!(called, ["bN4v", "bN4v", "scalar"]);
}

#[test]
fn an_argument_that_fills_half_a_register_is_passed_rightly() {
    let body = "%narrow = fptrunc double %x to float
        %k = fptosi double %y to i32
        %r = call double @widen(float %narrow, i32 %k)";
    let called = on_each_target::<f64>(
        from_gcc("widen", F64, &[F32, I32], &[]),
        "declare double @widen(float, i32)",
        body,
    );
    assert_eq!(called, ["dN4vv", "cN4vv", "bN2vv"]);
}

#[test]
fn a_variant_reads_and_writes_through_its_pointers() {
    let pointers = [Reads(F64), Writes(F64)];
    let through = |body: &str| {
        on_each_target::<f64>(
            from_gcc("through", F64, &[Ptr, Ptr], &pointers),
            "declare double @through(ptr, ptr)",
            body,
        )
    };
    let body = "%r = call double @through(ptr %y.at, ptr %out2.at)";
    assert_eq!(through(body), ["dN4l8l8", "cN4l8l8", "bN2l8l8"]);
    assert_eq!(through(&if_positive(body))[0], "dM4l8l8");

    let body = "call void @scattered(ptr %y.at, ptr %out2.at)\n%r = fneg double %x";
    let called = on_each_target::<f64>(
        from_gcc("scattered", Void, &[Ptr, Ptr], &pointers),
        "declare void @scattered(ptr, ptr)",
        body,
    );
    assert_eq!(called, ["dN4vv", "cN2vv", "bN2vv"]);
}

#[test]
fn a_variant_reads_a_constant_table() {
    let rest = "@table = private constant [2 x double] [double 3.0, double 5.0]\ndeclare double @lookup(ptr, double)";
    let called = on_each_target::<f64>(
        from_gcc("lookup", F64, &[Ptr, F64], &[Constant]),
        rest,
        "%r = call double @lookup(ptr @table, double %x)",
    );
    assert_eq!(called, ["dN4uv", "cN4uv", "bN2uv"]);
}

#[test]
fn a_masked_llvm_variant_must_be_defined_in_the_module() {
    let mut mappings = Mappings::new();
    // SAFETY: the module defines both functions with these types, or is not run.
    unsafe {
        mappings
            .add_function(function("_ZGV_LLVM_M4v_twice(twice4)", F64, &[F64]))
            .unwrap()
    };
    let scalar =
        "define internal double @twice(double %x) { %r = fadd double %x, %x ret double %r }\n";
    let vector = "define internal <4 x double> @twice4(<4 x double> %x, <4 x i1> %m) {
          %r = fadd <4 x double> %x, %x
          %masked = select <4 x i1> %m, <4 x double> %r, <4 x double> zeroinitializer
          ret <4 x double> %masked
        }";
    let body = if_positive("%r = call double @twice(double %x)");
    assert_calls(
        &audit(&mappings, &format!("{scalar}{vector}"), &body),
        "twice",
        "twice4",
    );

    let external = vectorized(&mappings, &avx2(), &module(scalar, &body));
    assert_bind_refuses(&mappings, &external, ErrorKind::Shape, "name its ISA");
}

#[test]
fn an_address_is_bound_even_if_its_function_has_no_variant() {
    extern "C" fn seven(_: f64) -> f64 {
        7.0
    }
    let mut mappings = Mappings::new();
    // SAFETY: the module declares it with this type.
    unsafe { mappings.add_address("seven", seven as *const ()).unwrap() };
    let text = module(
        "declare double @seven(double)",
        "%r = call double @seven(double %x)",
    );
    let module = vectorized(&mappings, &avx2(), &text);
    assert_eq!(
        Compiled::new(&mappings, &module).unwrap().run::<f64>(1),
        [7.0, 0.0]
    );
}
