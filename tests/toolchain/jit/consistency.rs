//! With a library too, one input gives one result.

use std::collections::HashMap;

use kernel_names::library::{Accuracy, Library};
use kernel_names::llvm::{Mappings, Reason};
use kernel_names_tests::jit::{Compiled, Float, has_intrinsic, machines, vectorized};
use kernel_names_tests::kernel::{if_positive, kernel};

use crate::support::{libmvec, only, with_hint, with_sleef};

/// How many of some inputs give more than one result, over several kernels, lengths and orders.
fn inconsistent_inputs<T: Float>(
    mappings: &Mappings,
    name: &str,
    machine: &inkwell::targets::TargetMachine,
) -> usize {
    let (float, suffix) = (T::IR, if T::IR == "float" { "f" } else { "" });
    let call = format!("%r = call $T @{name}{suffix}($T %x)");
    let intrinsic = format!("%r = call $T @llvm.{name}.f{}($T %x)", size_of::<T>() * 8);
    let in_loop = |body: &str| kernel(float, "", body);
    let once = in_loop(&call).replace("icmp eq i64 %next, %n", "icmp eq i64 0, 0");
    let texts = [
        in_loop(&call),
        in_loop(&if_positive(if has_intrinsic(name) {
            &intrinsic
        } else {
            &call
        })),
        with_hint(&in_loop(&call), "vectorize.width", 4),
        once,
    ];

    let mut rng = fastrand::Rng::with_seed(5);
    // SLEEF picks its method by the largest lane, so the sizes are mixed.
    let mut inputs: Vec<T> = (0..301)
        .map(|_| T::nearest((0.1 + rng.f64()) * 4_f64.powi(rng.i32(0..10))))
        .collect();
    let mut results = HashMap::<u64, Vec<u64>>::new();
    for (index, text) in texts.iter().enumerate() {
        let module = vectorized(
            mappings,
            machine,
            &format!("declare {float} @{name}{suffix}({float})\n{text}"),
        );
        // Without FMA, the C library takes the place of a faulty variant.
        let reason = mappings.audit(&module).reason(&format!("{name}{suffix}"));
        let expected = [None, Some(Reason::NotInLoop), Some(Reason::FaultyVariant)];
        assert!(index > 0 || expected.contains(&reason), "{reason:?}");
        let compiled = Compiled::new(mappings, &module).unwrap();
        for len in if index == 3 { [1, 1, 1] } else { [301, 37, 5] } {
            rng.shuffle(&mut inputs);
            for part in inputs.chunks(len) {
                for (&input, result) in part.iter().zip(compiled.run_on(part, part)) {
                    results
                        .entry(input.into().to_bits())
                        .or_default()
                        .push(result.to_bits());
                }
            }
        }
    }
    results
        .values()
        .filter(|seen| seen.iter().any(|result| *result != seen[0]))
        .count()
}

#[test]
fn one_input_gives_the_same_bits_everywhere() {
    for (isa, machine) in machines() {
        let fast_sleef = only(&Library::sleef(Accuracy::Fast).unwrap());
        for (index, mappings) in [libmvec(), fast_sleef, with_sleef()]
            .into_iter()
            .enumerate()
        {
            let counts = [
                inconsistent_inputs::<f32>(&mappings, "sin", &machine),
                inconsistent_inputs::<f64>(&mappings, ["cos", "atan", "log"][index], &machine),
            ];
            assert_eq!(counts, [0, 0], "library {index} on {isa}");
        }
    }
}
