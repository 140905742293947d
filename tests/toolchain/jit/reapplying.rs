//! A module that meets other mappings than those that were first applied to it.

use kernel_names::library::{Accuracy, Library};
use kernel_names::llvm::{ErrorKind, Mappings};
use kernel_names_tests::jit::{Compiled, avx2, optimize, parse, vectorized};

use crate::support::{assert_bind_refuses, libmvec, module, only, with_sleef};

const ASINH: [&str; 2] = [
    "declare double @asinh(double)",
    "%r = call double @asinh(double %x)",
];

#[test]
fn a_library_that_needs_repairs_cannot_take_anothers_place_after_apply() {
    let module = vectorized(&mut libmvec(), &avx2(), &module(ASINH[0], ASINH[1]));
    assert_bind_refuses(
        &with_sleef(),
        &module,
        ErrorKind::Conflict,
        "add every library before `apply`",
    );
}

#[test]
fn the_last_apply_decides_even_where_a_helper_is_called() {
    let rest = format!("{}\ndeclare void @sincos(double, ptr, ptr)", ASINH[0]);
    let sincos =
        "call void @sincos(double %x, ptr %out.at, ptr %out2.at)\n%r = load double, ptr %out.at";
    let x: Vec<f64> = (0..67)
        .map(|index| {
            if index % 9 == 0 {
                1e200
            } else {
                f64::from(index) * 0.37
            }
        })
        .collect();
    let consistent = |mut mappings: Mappings| {
        mappings.set_consistent(true);
        mappings
    };
    for body in [
        ASINH[1],
        sincos,
        "%r = call double @llvm.pow.f64(double 10.0, double %x)",
    ] {
        let text = module(&rest, body);
        for (mut first, mut last) in [
            (consistent(libmvec()), with_sleef()),
            (with_sleef(), consistent(libmvec())),
        ] {
            let twice = parse(&text);
            first.apply(&twice, &avx2()).unwrap();
            last.apply(&twice, &avx2()).unwrap();
            optimize(&twice, &avx2(), "default<O3>");
            let once = vectorized(&mut last, &avx2(), &text);
            let [twice, once] =
                [twice, once].map(|module| Compiled::new(&last, &module).unwrap().run_on(&x, &x));
            assert_eq!(twice, once, "{body}");
        }
    }
}

#[test]
fn a_variant_that_only_the_earlier_mappings_had_is_named() {
    let mut sleef = only(&Library::sleef(Accuracy::High).unwrap());
    let module = vectorized(&mut sleef, &avx2(), &module(ASINH[0], ASINH[1]));
    assert_bind_refuses(
        &libmvec(),
        &module,
        ErrorKind::MissingSymbol,
        "`Sleef_asinhd4_u10avx2`",
    );
}
