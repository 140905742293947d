//! `Library::builtin` in a JIT.

use kernel_names::library::Library;
use kernel_names::llvm::Mappings;
use kernel_names_tests::jit::{Compiled, Float, machines, vectorized};
use kernel_names_tests::kernel::kernel;

use crate::checksum::{NAMES, arguments};

/// `callee` is what the loop calls: the C function `name`, or its intrinsic.
fn check<T: Float + kernel_names::simd::Float>(name: &str, callee: &str, x: &[T]) {
    let mut expected = x.to_vec();
    let function = Library::builtin().unary(name).unwrap();
    function.map_in_place(&mut expected);
    let text = kernel(T::IR, "", &format!("%r = call $T @{callee}($T %x)"));
    let text = format!("declare {0} @{callee}({0})\n{text}", T::IR);
    for (isa, machine) in machines() {
        let mut mappings = Mappings::new();
        mappings.add(&Library::builtin()).unwrap();
        let module = vectorized(&mut mappings, &machine, &text);
        let audit = mappings.audit(&module);
        assert!(audit.is_vectorized(name), "{callee} on {isa}: {audit}");
        let compiled = Compiled::new(&mappings, &module).unwrap();
        // A length of 1 runs only the remainder, and a long one mostly the vector loop.
        for length in [1, 7, x.len()] {
            for (x, expected) in x.chunks(length).zip(expected.chunks(length)) {
                for (got, &want) in compiled.run_on(x, x).into_iter().zip(expected) {
                    let want: f64 = want.into();
                    let same = got.to_bits() == want.to_bits() || (got.is_nan() && want.is_nan());
                    assert!(
                        same,
                        "{callee} on {isa} at length {length}: {got}, not {want}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_jit_loop_and_its_remainder_give_the_bits_of_math() {
    let (floats, doubles) = arguments();
    let (floats, doubles) = (&floats[..2001], &doubles[..2001]);
    for name in NAMES {
        check(name, name, doubles);
        check(&format!("{name}f"), &format!("{name}f"), floats);
    }
    check("exp", "llvm.exp.f64", doubles);
    check("logf", "llvm.log.f32", floats);
}
