//! With the default settings, one input gives one result: that of `math::fused`.

use kernel_names::llvm::{Compiled, Jit, Mappings};
use kernel_names_tests::fused::{self, Function};
use kernel_names_tests::jit::{Float, has_intrinsic, machines};
use kernel_names_tests::kernel::kernel;

use crate::support::{compile, inputs, loop_over, outputs, outputs_of};

fn assert_bits<T: Float>(compiled: &Compiled, function: impl Fn(T, T) -> T, label: &str) {
    let [x, y] = [1, 2].map(|seed| fused::arguments::<T>(seed, 1003));
    // The short lengths run only the remainder.
    for len in [1, 3, 7, 1003] {
        for (x, y) in x.chunks(len).zip(y.chunks(len)).take(60) {
            for ((got, &x), &y) in outputs_of(compiled, x, y).into_iter().zip(x).zip(y) {
                let [got, wanted, x, y] = [got, function(x, y), x, y].map(Into::into);
                assert!(
                    fused::is_same(got, wanted),
                    "{label}({x:e}, {y:e}) is {got:e}, not {wanted:e}"
                );
            }
        }
    }
}

/// The attributes that give a function each ISA of this CPU, whether or not that has FMA.
fn own_targets() -> Vec<String> {
    let attributes = machines().into_iter().map(|(_, machine)| {
        let (cpu, features) = (machine.get_cpu(), machine.get_feature_string());
        format!(r#""target-cpu"={:?} "target-features"={features:?}"#, &*cpu)
    });
    attributes.collect()
}

fn check_every_function<T: Float + kernel_names::math::Float>() {
    let (jit, targets) = (Jit::host().unwrap(), own_targets());
    for (
        index,
        Function {
            name,
            is_binary,
            call,
        },
    ) in fused::functions::<T>().into_iter().enumerate()
    {
        let args = if is_binary { "$T %x, $T %y" } else { "$T %x" };
        let body = format!("%r = call $T @{name}({args})");
        for attributes in ["", &targets[index % targets.len()]] {
            let text = format!("declare $T @{name}({args})\n").replace("$T", T::IR);
            let compiled = compile(&jit, &(text + &kernel(T::IR, attributes, &body))).unwrap();
            let audit = compiled.audit();
            assert!(audit.is_vectorized(&name), "{attributes}\n{audit}");
            assert_eq!(audit.entries()[0].library(), Some("built-in math"));
            assert_bits(&compiled, |x, y| call(x, y), &name);
        }
    }
}

#[test]
fn every_function_of_doubles_is_vectorized_and_has_the_bits_of_fused() {
    check_every_function::<f64>();
}

#[test]
fn every_function_of_floats_is_vectorized_and_has_the_bits_of_fused() {
    check_every_function::<f32>();
}

#[test]
fn fmod_and_frem_are_vectorized_and_exact() {
    let jit = Jit::host().unwrap();
    for attributes in own_targets() {
        let text = |float| kernel(float, &attributes, "%r = frem $T %x, %y");
        let [doubles, floats] = ["double", "float"].map(|it| compile(&jit, &text(it)).unwrap());
        assert!(doubles.audit().is_vectorized("fmod") && floats.audit().is_vectorized("fmodf"));
        assert_bits(&doubles, |x: f64, y| x % y, "fmod");
        assert_bits(&floats, |x: f32, y| x % y, "fmodf");
        // Subnormal divisors, and quotients of every size.
        let mut rng = fastrand::Rng::with_seed(1);
        let mut any = |_| f64::from_bits(rng.u64(..) >> rng.u32(..64).saturating_sub(32));
        let [x, y] = [(); 2].map(|()| Vec::from_iter((0..20_000).map(&mut any)));
        for (got, (x, y)) in outputs_of(&doubles, &x, &y)
            .into_iter()
            .zip(x.iter().zip(&y))
        {
            assert!(fused::is_same(got, x % y), "{x:e} % {y:e} is {got:e}");
        }
    }
}

#[test]
fn pow_with_a_constant_argument_has_the_bits_of_a_variable_pow() {
    let jit = Jit::host().unwrap();
    let pow = kernel_names::math::fused::powf::<f64>;
    for constant in [-3.0, -1.0, 0.0, 0.5, 1.5, 2.0, 5.0, 8.0, 10.0, 16.0_f64] {
        let compiled = |args| {
            let body = format!("%r = call double @llvm.pow.f64({args})");
            compile(&jit, &kernel("double", "", &body)).unwrap()
        };
        let exponent = compiled(format!("double %x, double {constant:?}"));
        assert_bits(&exponent, |x, _| pow(x, constant), "pow");
        let base = compiled(format!("double {constant:?}, double %x"));
        assert_bits(&base, |x, _| pow(constant, x), "pow");
    }
}

/// Each way to write `f(x)`, where `x` is `value` in every row. The module has these declarations.
fn ways_to_call(name: &str, value: f64) -> Vec<String> {
    let (constant, call) = (
        format!("0x{:016X}", value.to_bits()),
        format!("call double @{name}"),
    );
    let mut bodies = vec![
        format!("%r = {call}(double %x)"),
        format!("%r = {call}(double {constant})"),
        format!("%first = load double, ptr %xs\n%r = {call}(double %first)"),
        format!("fence seq_cst\n%r = {call}(double %x)"),
        format!("%f = load volatile ptr, ptr @pointer\n%r = call double %f(double %x)"),
        kernel_names_tests::kernel::if_positive(&format!("%r = {call}(double %x)")),
    ];
    if has_intrinsic(name) {
        bodies.push(format!(
            "%r = call double @llvm.{name}.f64(double {constant})"
        ));
        bodies.push(format!(
            "%one = insertelement <3 x double> zeroinitializer, double %x, i32 2
             %all = call <3 x double> @llvm.{name}.v3f64(<3 x double> %one)
             %r = extractelement <3 x double> %all, i32 2"
        ));
    }
    let rest = format!("declare double @{name}(double)\n@pointer = global ptr @{name}\n");
    Vec::from_iter(
        bodies
            .iter()
            .map(|body| rest.clone() + &kernel("double", "", body)),
    )
}

#[test]
fn every_way_to_call_a_function_gives_one_result_with_each_library() {
    let mut sleef = Mappings::new();
    let accuracy = kernel_names::library::Accuracy::Fast;
    sleef
        .add(&kernel_names::library::Library::sleef(accuracy).unwrap())
        .unwrap();
    for mappings in [Mappings::builtin(), Mappings::libmvec().unwrap(), sleef] {
        let jit = Jit::new(mappings).unwrap();
        for name in ["exp", "log", "tgamma"] {
            // An input on which this math and the C library's differ, if there is one.
            let in_loop = outputs(&compile(&jit, &loop_over(name, "")).unwrap(), &inputs());
            let plain = compile(&Jit::new(Mappings::new()).unwrap(), &loop_over(name, ""));
            let plain = outputs(&plain.unwrap(), &inputs());
            let at = (0..plain.len()).find(|&at| plain[at] != in_loop[at]);
            assert!(at.is_some() || name == "tgamma");
            let (value, wanted) = (inputs()[at.unwrap_or(7)], in_loop[at.unwrap_or(7)]);
            for text in ways_to_call(name, value) {
                let got = outputs(&compile(&jit, &text).unwrap(), &[value; 99]);
                assert_eq!(got, [wanted; 99], "{text}");
            }
        }
    }
}

#[test]
fn a_jit_with_empty_mappings_calls_no_variant() {
    let jit = Jit::new(Mappings::new()).unwrap();
    let compiled = compile(&jit, &loop_over("sin", "")).unwrap();
    assert_eq!(compiled.audit().variants("sin").count(), 0);
    let want: Vec<_> = inputs().into_iter().map(f64::sin).collect();
    assert_eq!(outputs(&compiled, &inputs()), want);
}
