//! What `Mappings::optimize` does beyond `apply` and O3.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use kernel_names::library::{Accuracy, Library};
use kernel_names::llvm::{AuditEntry, ErrorKind, Mappings, Reason};
use kernel_names::vfabi::Isa;
use kernel_names_tests::jit::{
    Compiled, Float, assert_same_values, avx2, machine, machines, optimized, parse, vectorized,
};
use kernel_names_tests::kernel::kernel;

use crate::support::{CALL_SIN, SIN, libmvec, module, only, with_hint};

#[test]
fn fast_math_folds_calls_away_before_they_are_mapped() {
    let body = "%e = call fast double @exp(double %x)\n%r = call fast double @log(double %e)";
    let text = module(
        "declare double @exp(double)\ndeclare double @log(double)\n",
        body,
    );
    let (mappings, module) = (libmvec(), optimized(&libmvec(), &avx2(), &text));
    // LLVM 19 leaves a dead call of `log`, which goes only once it is known to be pure.
    let audit = mappings.audit(&module);
    let is_gone = |entry: &AuditEntry| entry.reason() == Some(Reason::CallsGone);
    assert!(audit.entries().iter().all(is_gone), "{audit}");
    let x = [0.5, 800.0, -3.0];
    assert_eq!(
        Compiled::new(&mappings, &module).unwrap().run_on(&x, &x)[..3],
        x
    );
}

#[test]
fn llvm_does_not_rewrite_pow_into_a_less_accurate_exponential() {
    let body = "%r = call double @pow(double 8.0, double %y.wide)";
    let body = format!("%y.wide = fmul double %x, 80.0\n{body}");
    let text = module("declare double @pow(double, double)\n", &body);
    for (_, machine) in machines() {
        assert_same_values::<f64>(&libmvec(), &optimized(&libmvec(), &machine, &text), &text);
    }
}

#[test]
fn an_intel_cpu_with_avx_512_gets_512_bits_unless_the_function_has_chosen() {
    let intel = machine("skylake-avx512", "+avx512f");
    for (attributes, variant) in [
        ("", "_ZGV_LLVM_N8v_sin"),
        (r#""prefer-vector-width"="256""#, "_ZGV_LLVM_N4v_sin"),
    ] {
        let text = format!("{SIN}{}", kernel("double", attributes, CALL_SIN));
        let audit = Mappings::builtin().optimize(&parse(&text), &intel).unwrap();
        assert_eq!(audit.variants("sin").next(), Some(variant));
    }
}

#[test]
fn a_remainder_is_one_masked_call_and_is_right_at_every_length() {
    let (mappings, text) = (libmvec(), module(SIN, CALL_SIN));
    for (_, machine) in machines().into_iter().filter(|(isa, _)| *isa != Isa::Sse) {
        let module = optimized(&mappings, &machine, &text);
        assert!(mappings.audit(&module).is_vectorized("sin"));
        let has_scalar_call = module.to_string().contains("call double @");
        assert!(!has_scalar_call, "{}", module.to_string());
        let compiled = Compiled::new(&mappings, &module).unwrap();
        for len in 1..70 {
            let x = Vec::from_iter((0..len).map(|index| index as f64));
            let out = compiled.run_on(&x, &x);
            let is_close = |(x, got): (&f64, &f64)| (x.sin() - got).abs() < 1e-15;
            assert!(x.iter().zip(&out).all(is_close), "{len}: {out:?}");
            // The second output lies right behind the first.
            assert!(out[len..].iter().all(|&beyond| beyond == 0.0));
        }
    }
}

#[test]
fn a_loop_with_hints_of_its_own_is_left_as_apply_leaves_it() {
    let text = with_hint(&module(SIN, CALL_SIN), "vectorize.width", 2);
    let mappings = libmvec();
    let applied = vectorized(&mappings, &avx2(), &text);
    let module = optimized(&mappings, &avx2(), &text);
    assert_eq!(
        mappings.audit(&module).entries(),
        mappings.audit(&applied).entries()
    );
    assert!(!module.to_string().contains("masked"));
}

#[test]
fn an_invalid_module_is_refused_before_any_pass_runs() {
    let module = parse(&module(SIN, CALL_SIN));
    let kernel = module.get_function("kernel").unwrap();
    module
        .get_context()
        .append_basic_block(kernel, "unfinished");
    let error = libmvec().optimize(&module, &avx2()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Llvm);
    assert!(
        error.to_string().contains("does not have terminator"),
        "{error}"
    );
}

#[test]
fn modf_and_frexp_become_instructions_with_the_bits_of_libm() {
    let mut rng = fastrand::Rng::with_seed(1);
    let hard = [
        0.0,
        0.5,
        1.0,
        2.5,
        f64::INFINITY,
        f64::NAN,
        5e-324,
        1e-45,
        f64::MAX,
    ];
    let hard = hard.into_iter().flat_map(|x| [x, -x]);
    let doubles = (0..3000).map(|_| f64::from_bits(rng.u64(..) >> (12 * rng.u32(..2))));
    let doubles = Vec::from_iter(hard.clone().chain(doubles));
    let floats = (0..3000).map(|_| f32::from_bits(rng.u32(..) >> (9 * rng.u32(..2))));
    let floats = Vec::from_iter(hard.map(|x| x as f32).chain(floats));
    assert_bit_functions(&doubles, "", "f64");
    assert_bit_functions(&floats, "f", "f32");
}

fn assert_bit_functions<T: Float>(x: &[T], suffix: &str, overload: &str) {
    let to_float = "%wide = sitofp i32 %power to $T\nstore $T %wide, ptr %out2.at";
    let bodies = [
        format!("%r = call $T @modf{suffix}($T %x, ptr %out2.at)"),
        format!(
            "%r = call $T @frexp{suffix}($T %x, ptr %out.at)\n%power = load i32, ptr %out.at\n{to_float}"
        ),
        format!(
            "%both = call {{ $T, i32 }} @llvm.frexp.{overload}.i32($T %x)
             %r = extractvalue {{ $T, i32 }} %both, 0
             %power = extractvalue {{ $T, i32 }} %both, 1\n{to_float}"
        ),
    ];
    let declarations =
        format!("declare $T @modf{suffix}($T, ptr)\ndeclare $T @frexp{suffix}($T, ptr)\n");
    let bits = |mappings: &Mappings, module| {
        let values = Compiled::new(mappings, &module).unwrap().run_on(x, x);
        Vec::from_iter(
            values
                .into_iter()
                .map(|it| (!it.is_nan()).then(|| it.to_bits())),
        )
    };
    for body in bodies {
        let text = declarations.replace("$T", T::IR) + &kernel(T::IR, "", &body);
        let want = bits(&Mappings::new(), parse(&text));
        for mappings in [libmvec(), only(&Library::sleef(Accuracy::High).unwrap())] {
            for (_, machine) in machines() {
                let module = optimized(&mappings, &machine, &text);
                assert_eq!(mappings.audit(&module).entries(), [], "{body}");
                assert_eq!(bits(&mappings, module), want, "{body}");
            }
        }
    }
}

#[test]
fn whole_vectors_stay_consistent_in_a_function_with_fewer_features_than_the_machine() {
    let own = r#""target-cpu"="x86-64" "target-features"="+sse2""#;
    let mappings = only(&Library::sleef(Accuracy::Fast).unwrap());
    for (whole, scalar) in [
        (
            "frem <2 x double> %pair, splat (double 0.75)",
            "frem double %x, 0.75",
        ),
        (
            "call <2 x double> @llvm.sin.v2f64(<2 x double> %pair)",
            "call double @llvm.sin.f64(double %x)",
        ),
    ] {
        let whole = format!(
            "%pair = insertelement <2 x double> zeroinitializer, double %x, i32 1
             %both = {whole}
             %r = extractelement <2 x double> %both, i32 1"
        );
        let texts = [
            kernel("double", own, &whole),
            kernel("double", "", &format!("%r = {scalar}")),
        ];
        for (_, machine) in machines() {
            let [got, want] = texts.each_ref().map(|text| {
                let module = vectorized(&mappings, &machine, text);
                Compiled::new(&mappings, &module).unwrap().run::<f64>(200)
            });
            assert_eq!(got, want, "{scalar}");
        }
    }
}

const SINCOS: &str = "declare void @sincos(double, ptr, ptr)";
const CALL_SINCOS: &str = "call void @sincos(double %x, ptr %out.at, ptr %out2.at)
    %r = load double, ptr %out.at";

#[test]
fn sincos_in_a_vector_loop_is_one_call_each_of_sin_and_cos() {
    let (mappings, text) = (libmvec(), module(SINCOS, CALL_SINCOS));
    for (_, machine) in machines() {
        let module = optimized(&mappings, &machine, &text);
        let audit = mappings.audit(&module);
        let is_part = |variant: &str| variant.ends_with("_sin") || variant.ends_with("_cos");
        assert!(
            audit.is_vectorized("sincos") && audit.variants("sincos").all(is_part),
            "{audit}"
        );
        assert_same_values::<f64>(&mappings, &module, &text);
    }
}

#[test]
fn a_sincos_of_the_users_is_called_once_for_each_value() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    extern "C" fn counted(x: f64, sin: &mut f64, cos: &mut f64) {
        CALLS.fetch_add(1, Relaxed);
        (*sin, *cos) = x.sin_cos();
    }
    let mut mappings = libmvec();
    // SAFETY: it has the type of `sincos`.
    unsafe {
        mappings
            .add_address("sincos", counted as *const ())
            .unwrap()
    };
    let text = with_hint(&module(SINCOS, CALL_SINCOS), "vectorize.width", 1);
    let text = text.replace("%r = load", "fence seq_cst\n%r = load");
    let module = optimized(&mappings, &avx2(), &text);
    let out = Compiled::new(&mappings, &module)
        .unwrap()
        .run_on(&[1.0; 100], &[1.0; 100]);
    assert_eq!((out[99], out[199]), 1.0_f64.sin_cos());
    assert_eq!(CALLS.load(Relaxed), 100);
}
