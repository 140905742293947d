//! A sum without fast-math is added in its source order, whether or not its calls are vectorized.

use kernel_names::llvm::{Jit, Mappings, vectorize_ordered_sums};
use kernel_names_tests::jit::{KernelFn, machines};
use kernel_names_tests::kernel::kernel;

use crate::support::{compile, inputs, is_in_own_process, loop_over, outputs};

/// Asserts that the total is that of the terms, in order, on each ISA and at many lengths.
fn assert_sums_in_order(is_consistent: bool, is_vectorized: bool) {
    let mut mappings = Mappings::libmvec().unwrap();
    mappings.set_consistent(is_consistent);
    let jit = Jit::new(mappings).unwrap();
    let body = "%r = call double @log(double %x)
        %old = load double, ptr %out2
        %new = fadd double %old, %r
        store double %new, ptr %out2";
    let in_register = |text: String| {
        (text.replace("%old = load double, ptr %out2", ""))
            .replace("store double %new, ptr %out2", "")
            .replace(
                "%x.at =",
                "%old = phi double [ 0.1, %entry ], [ %new, %latch ]\n%x.at =",
            )
            .replace("ret void", "store double %new, ptr %out2\nret void")
    };
    // The widest is the one that can run the consistent variant.
    for (_, machine) in machines()
        .into_iter()
        .take(if is_consistent { 1 } else { 4 })
    {
        let (cpu, features) = (machine.get_cpu(), machine.get_feature_string());
        let own = format!(r#""target-cpu"={:?} "target-features"={features:?}"#, &*cpu);
        let own = if is_consistent { "" } else { &own };
        let text = format!(
            "declare double @log(double)\n{}",
            kernel("double", own, body)
        );
        for text in [in_register(text.clone()), text] {
            let compiled = compile(&jit, &text).unwrap();
            let audit = compiled.audit();
            assert_eq!(audit.is_vectorized("log"), is_vectorized, "{own}\n{audit}");
            for len in (1..70).chain([1003]) {
                let (x, mut terms, mut total) = (inputs(), vec![0.0; len], 0.1);
                // SAFETY: that is its type, and it reads and writes `len` values and the total.
                unsafe {
                    let kernel = compiled.function::<KernelFn<f64>>("kernel").unwrap();
                    kernel(x.as_ptr(), x.as_ptr(), terms.as_mut_ptr(), &mut total, len);
                }
                assert_eq!(total, terms.iter().fold(0.1, |sum, term| sum + term));
                assert!((terms[len - 1] - x[len - 1].ln()).abs() < 1e-14);
            }
        }
    }
}

#[test]
fn a_strict_sum_stays_scalar_and_in_order() {
    assert_sums_in_order(false, false);
}

#[test]
fn a_consistent_sum_is_vectorized_and_in_order() {
    assert_sums_in_order(true, true);
}

#[test]
fn consistent_totals_keep_their_order_in_each_form_and_in_a_nest_of_loops() {
    let mut mappings = Mappings::libmvec().unwrap();
    mappings.set_consistent(true);
    let jit = Jit::new(mappings).unwrap();
    type Step = (&'static str, fn(f64, f64) -> f64);
    let steps: [Step; 3] = [
        ("fadd double %term, %old", |old, term| old + term),
        ("fsub double %old, %term", |old, term| old - term),
        (
            "call double @llvm.fmuladd.f64(double %term, double 4.0, double %old)",
            |old, term| old + term * 4.0,
        ),
    ];
    let logs = outputs(&compile(&jit, &loop_over("log", "")).unwrap(), &inputs());
    for ((step, in_rust), count) in steps
        .into_iter()
        .flat_map(|step| [3, 41].map(|count| (step, count)))
    {
        // Each output is the total of the next `count` terms.
        let body = format!(
            "br label %inner
            inner:
              %j = phi i64 [ 0, %body ], [ %j.next, %inner ]
              %old = phi double [ %x, %body ], [ %r, %inner ]
              %at = getelementptr double, ptr %x.at, i64 %j
              %input = load double, ptr %at
              %term = call double @log(double %input)
              %r = {step}
              %j.next = add i64 %j, 1
              %stop = icmp eq i64 %j.next, {count}
              br i1 %stop, label %after, label %inner
            after:"
        );
        let text = format!(
            "declare double @log(double)\n{}",
            kernel("double", "", &body)
        );
        let (compiled, x) = (compile(&jit, &text).unwrap(), inputs());
        assert!(
            count == 3 || compiled.audit().is_vectorized("log"),
            "{}",
            compiled.audit()
        );
        for (at, got) in outputs(&compiled, &x[..900]).into_iter().enumerate() {
            assert_eq!(
                got,
                logs[at..at + count].iter().copied().fold(x[at], in_rust),
                "{step}"
            );
        }
    }
}

#[test]
fn a_strict_sum_is_vectorized_and_in_order_once_ordered_sums_are_on() {
    if is_in_own_process(|test| test) {
        // SAFETY: this process runs no other test.
        unsafe {
            vectorize_ordered_sums();
            vectorize_ordered_sums();
        }
        assert_sums_in_order(false, true);
        assert_sums_in_order(true, true);
    }
}
