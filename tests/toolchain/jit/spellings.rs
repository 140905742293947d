//! The other ways in which front ends write math, and the calls that stand beside it.

use kernel_names::library::{Accuracy, Library};
use kernel_names::llvm::{Mappings, Reason};
use kernel_names::vfabi::Isa;
use kernel_names_tests::jit::{
    Compiled, Float, assert_same_values, avx2, checked, has_intrinsic, machines, parse, vectorized,
};
use kernel_names_tests::kernel::{if_positive, kernel};

use crate::support::{SIN, assert_calls, libmvec, module, only};

/// A loop that stores `sin(y)` beside what `body` gives.
fn beside_sin(rest: &str, body: &str) -> String {
    let body =
        format!("%sin = call double @sin(double %y)\nstore double %sin, ptr %out2.at\n{body}");
    module(&format!("{SIN}{rest}"), &body)
}

#[test]
fn libms_instructions_keep_no_loop_scalar() {
    let names = [
        (
            1,
            "sqrt fabs floor ceil trunc round roundeven rint nearbyint",
        ),
        (2, "fmin fmax copysign"),
        (3, "fma"),
    ];
    for (arity, name) in names
        .iter()
        .flat_map(|(arity, names)| names.split(' ').map(move |name| (*arity, name)))
    {
        let declaration = format!(
            "declare double @{name}({})",
            ["double"; 3][..arity].join(", ")
        );
        let args = ["double %x", "double %y", "double %x"][..arity].join(", ");
        let text = beside_sin(&declaration, &format!("%r = call double @{name}({args})"));
        let audit = checked::<f64>(&libmvec(), &avx2(), &text);
        assert!(
            audit.is_vectorized("sin") && audit.entries().len() == 1,
            "{name}: {audit}"
        );
    }
}

#[test]
fn a_function_with_an_address_of_its_own_is_not_taken_for_libms() {
    extern "C" fn seven(_: f64) -> f64 {
        7.0
    }
    let mut mappings = libmvec();
    // SAFETY: the module declares it with this type.
    unsafe { mappings.add_address("y0", seven as *const ()).unwrap() };
    let module = parse(&module(
        "declare double @y0(double)",
        "%r = call double @y0(double %x)",
    ));
    mappings.apply(&module, &avx2()).unwrap();
    assert!(!module.to_string().contains("memory(none)"));
    assert_eq!(
        Compiled::new(&mappings, &module).unwrap().run::<f64>(1),
        [7.0, 0.0]
    );
}

#[test]
fn a_pure_function_with_no_variant_goes_lane_by_lane() {
    let divide =
        "define internal double @mine(double %x) noinline memory(none) nounwind willreturn {
          %positive = fcmp ogt double %x, 0.0
          %divisor = zext i1 %positive to i32
          %whole = fptosi double %x to i32
          %traps = sdiv i32 %whole, %divisor
          %r = sitofp i32 %traps to double
          ret double %r
        }";
    for (name, rest, body) in [
        (
            "tgamma",
            "declare double @tgamma(double)",
            "%r = call double @tgamma(double %x)",
        ),
        (
            "j0",
            "declare double @j0(double)",
            "%r = call double @j0(double %x)",
        ),
        (
            "ldexp",
            "declare double @ldexp(double, i32)",
            "%k = fptosi double %y to i32\n%r = call double @ldexp(double %x, i32 %k)",
        ),
        (
            "mine",
            divide,
            &if_positive("%r = call double @mine(double %x)"),
        ),
    ] {
        let audit = checked::<f64>(&libmvec(), &avx2(), &beside_sin(rest, body));
        let entry = audit
            .entries()
            .iter()
            .find(|entry| entry.function() == name);
        assert!(
            audit.is_vectorized("sin") && !audit.is_vectorized(name),
            "{audit}"
        );
        assert!(
            entry.is_some_and(|entry| entry.is_lane_by_lane()),
            "{name}: {audit}"
        );
        assert!(
            audit
                .to_string()
                .contains("lane by lane in a vectorized loop")
        );
        assert_eq!(audit.reason(name), Some(Reason::NoVariant));
    }
}

#[test]
fn frem_is_fmod() {
    let text = module("", "%r = frem double %x, %y");
    for mappings in [libmvec(), only(&Library::sleef(Accuracy::High).unwrap())] {
        let audit = checked::<f64>(&mappings, &avx2(), &text);
        assert_calls(&audit, "fmod", "_ZGV_LLVM_N4vv_fmod");
    }
}

/// A kernel that takes one vector of `lanes` and makes one call.
fn whole<T: Float>(lanes: usize, operation: &str) -> String {
    let suffix = format!("v{lanes}f{}", size_of::<T>() * 8);
    let text = format!(
        "define void @kernel(ptr %xs, ptr %ys, ptr %out, ptr %out2, i64 %n) {{
          %x = load $V, ptr %xs, align 4
          %y = load $V, ptr %ys, align 4
          {operation}
          store $V %r, ptr %out, align 4
          ret void
        }}"
    );
    text.replace("$V", &format!("<{lanes} x {}>", T::IR))
        .replace("$S", &suffix)
        .replace("$T", T::IR)
}

fn check_whole_vectors<T: Float>(suffix: &str) {
    let sincos = "%both = call { $V, $V } @llvm.sincos.$S($V %x)
        %r = extractvalue { $V, $V } %both, 0
        %cos = extractvalue { $V, $V } %both, 1
        store $V %cos, ptr %out2, align 4";
    let operations = [
        ("exp", "%r = call $V @llvm.exp.$S($V %x)"),
        ("pow", "%r = call $V @llvm.pow.$S($V %x, $V %y)"),
        ("pow", "%r = call $V @llvm.pow.$S($V splat ($T 8.0), $V %y)"),
        ("fmod", "%r = frem $V %x, %y"),
        ("sincos", sincos),
    ];
    let mut mappings = only(&Library::sleef(Accuracy::High).unwrap());
    mappings.add(&Library::libmvec().unwrap()).unwrap();
    let (operations, mut rng) = (
        &operations[..4 + usize::from(has_intrinsic("sincos"))],
        fastrand::Rng::with_seed(2),
    );
    for (isa, machine) in machines() {
        for (lanes, (name, operation)) in [1, 3, 16, 24, 33]
            .into_iter()
            .flat_map(|lanes| operations.iter().map(move |operation| (lanes, operation)))
        {
            let text = whole::<T>(lanes, operation);
            let module = parse(&text);
            mappings.apply(&module, &machine).unwrap();
            // It needs no optimization, and so no inlining.
            if rng.bool() {
                kernel_names_tests::jit::optimize(&module, &machine, "default<O2>");
            }
            let (audit, lacks_fma) = (mappings.audit(&module), matches!(isa, Isa::Sse | Isa::Avx));
            assert!(
                audit.is_vectorized(&format!("{name}{suffix}")) || (lacks_fma && *name == "fmod"),
                "{text}\n{audit}"
            );
            let [got, want] = [module, parse(&text)]
                .map(|module| Compiled::new(&mappings, &module).unwrap().run::<T>(lanes));
            let agree = |(got, want): (&f64, &f64)| {
                (got - want).abs() <= 6.0 * T::EPSILON * want.abs()
                    || (got.is_nan() && want.is_nan())
            };
            assert!(
                got.iter().zip(&want).all(agree),
                "{text}\n{got:?}\n{want:?}"
            );
        }
    }
}

#[test]
fn math_on_whole_vectors_of_doubles_calls_variants() {
    check_whole_vectors::<f64>("");
}

#[test]
fn math_on_whole_vectors_of_floats_calls_variants() {
    check_whole_vectors::<f32>("f");
}

#[test]
fn a_vector_intrinsic_that_the_optimizer_made_is_mapped_by_another_apply() {
    let text = kernel("double", "", "%r = call double @llvm.exp.f64(double %x)");
    let module = vectorized(&Mappings::new(), &avx2(), &text);
    let audit = libmvec().audit(&module);
    assert!(
        audit.reason("exp") == Some(Reason::WidenedIntrinsic)
            && audit.to_string().contains("call it again")
    );
    libmvec().apply(&module, &avx2()).unwrap();
    assert_calls(&libmvec().audit(&module), "exp", "_ZGVdN4v_exp");
    assert_same_values::<f64>(&libmvec(), &module, &text);
}
