//! Loops are vectorized and right, with libmvec and without.

use kernel_names::library::Library;
use kernel_names::llvm::{Jit, Mappings};
use kernel_names::math;
use kernel_names_tests::jit::machines;
use kernel_names_tests::tools::Scratch;

use crate::support::{assert_computes, compile, inputs, is_in_own_process, loop_over, outputs};

type Function = (&'static str, fn(f64) -> f64);

#[test]
fn a_loop_is_vectorized_and_right_on_each_isa() {
    let jit = Jit::host().unwrap();
    let functions: [Function; 3] = [("sin", f64::sin), ("log", f64::ln), ("tanh", f64::tanh)];
    let own_targets = machines().into_iter().map(|(_, machine)| {
        let (cpu, features) = (machine.get_cpu(), machine.get_feature_string());
        format!(r#""target-cpu"={:?} "target-features"={features:?}"#, &*cpu)
    });
    for attributes in own_targets.chain([String::new()]) {
        for (name, function) in functions {
            let compiled = compile(&jit, &loop_over(name, &attributes)).unwrap();
            let audit = compiled.audit();
            assert!(audit.is_vectorized(name), "{attributes}\n{audit}");
            assert!(audit.to_string().contains("libmvec"), "{audit}");
            assert_computes(&compiled, function);
        }
    }
}

#[test]
fn the_host_jit_uses_the_built_in_math_where_libmvec_cannot_be_loaded() {
    let broken = Scratch::default();
    broken.write("libmvec.so.1", "not a library");
    let mut folders = vec![broken.path("")];
    folders.extend(
        std::env::var_os("LD_LIBRARY_PATH")
            .iter()
            .flat_map(std::env::split_paths),
    );
    let folders = std::env::join_paths(folders).unwrap();
    if !is_in_own_process(|test| test.env("LD_LIBRARY_PATH", folders)) {
        return;
    }
    assert!(Library::libmvec().is_err());
    let jit = Jit::host().unwrap();
    let functions: [Function; 6] = [
        ("exp", math::exp),
        ("log", math::ln),
        ("expm1", math::exp_m1),
        ("log1p", math::ln_1p),
        ("tanh", math::tanh),
        ("erf", math::erf),
    ];
    for (name, function) in functions {
        let compiled = compile(&jit, &loop_over(name, "")).unwrap();
        assert!(compiled.audit().is_vectorized(name), "{}", compiled.audit());
        // Short loops run only the remainder, which must give the same bits.
        for x in inputs().chunks(3).chain([&*inputs()]) {
            let want: Vec<_> = x.iter().copied().map(function).collect();
            assert_eq!(outputs(&compiled, x), want, "{name}");
        }
    }
    assert_computes(&compile(&jit, &loop_over("sin", "")).unwrap(), f64::sin);
}

#[test]
fn a_jit_with_empty_mappings_calls_no_variant() {
    let jit = Jit::new(Mappings::new()).unwrap();
    let compiled = compile(&jit, &loop_over("sin", "")).unwrap();
    assert_eq!(compiled.audit().variants("sin").count(), 0);
    let want: Vec<_> = inputs().into_iter().map(f64::sin).collect();
    assert_eq!(outputs(&compiled, &inputs()), want);
}
