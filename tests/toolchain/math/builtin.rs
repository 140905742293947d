//! `Library::builtin` in a JIT.

use kernel_names::library::Library;
use kernel_names::llvm::Mappings;
use kernel_names::vfabi::Isa;
use kernel_names_tests::jit::{Compiled, Float, machines, vectorized};
use kernel_names_tests::kernel::kernel;

use crate::checksum::{Real, arguments, by_library};
use crate::list;

/// `callee` is what the loop calls: the function that C calls `name` in `f64`, or its intrinsic.
fn check<T: Float + Real>(name: &str, callee: &str) {
    let [x, y] = arguments::<T>().map(|all| all[all.len() - 2001..].to_vec());
    let expected = by_library(name, &x, &y);
    let (types, values) = match list::is_binary(name) {
        true => ("$T, $T", "$T %x, $T %y"),
        false => ("$T", "$T %x"),
    };
    let text = kernel(T::IR, "", &format!("%r = call $T @{callee}({values})"));
    let text = format!("declare $T @{callee}({types})\n{text}").replace("$T", T::IR);
    let name = &list::c_name::<T>(name);
    // The others lack fused multiply-add, and keep the C library's functions.
    let has_fma = |(isa, _): &(Isa, _)| !matches!(isa, Isa::Sse | Isa::Avx);
    for (isa, machine) in machines().into_iter().filter(has_fma) {
        let mut mappings = Mappings::new();
        mappings.add(&Library::builtin()).unwrap();
        let module = vectorized(&mappings, &machine, &text);
        let audit = mappings.audit(&module);
        assert!(audit.is_vectorized(name), "{callee} on {isa}: {audit}");
        let compiled = Compiled::new(&mappings, &module).unwrap();
        // A length of 1 runs only the remainder, and a long one mostly the vector loop.
        for length in [1, 7, x.len()] {
            let pairs = x.chunks(length).zip(y.chunks(length));
            for ((x, y), expected) in pairs.zip(expected.chunks(length)) {
                for (got, &want) in compiled.run_on(x, y).into_iter().zip(expected) {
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
    for name in list::FUSED {
        check::<f64>(name, name);
        check::<f32>(name, &format!("{name}f"));
    }
    check::<f64>("exp", "llvm.exp.f64");
    check::<f32>("log", "llvm.log.f32");
}
