//! The audit names the true cause where another would be easy to guess.

use kernel_names::llvm::{Audit, Reason};
use kernel_names_tests::jit::{avx2, checked, machines, optimized};
use kernel_names_tests::kernel::kernel;
use kernel_names_tests::process::run;
use kernel_names_tests::tools::Scratch;

use crate::support::{CALL_SIN, SIN, libmvec};

/// The audits of a C function on each ISA, after `apply` and after `optimize`.
fn audits_of_c(body: &str) -> Vec<Audit> {
    let scratch = Scratch::default();
    let head =
        "void kernel(const double *xs, double *restrict out, double *may_alias, long n, long m)";
    scratch.write(
        "kernel.c",
        &format!("#include <math.h>\n{head} {{ {body} }}"),
    );
    let clang = "clang-22 -O2 -Xclang -disable-llvm-passes -emit-llvm -S -o - kernel.c";
    let text = run(&mut scratch.command(clang));
    // Without clang's attributes the function takes the machine's target, and any LLVM can read it.
    let is_plain = |line: &&str| !line.starts_with("attributes") && !line.contains("llvm.lifetime");
    let text = Vec::from_iter(text.lines().filter(is_plain)).join("\n");
    let mut mappings = libmvec();
    let mut audits = Vec::new();
    for (_, machine) in machines() {
        let applied = kernel_names_tests::jit::vectorized(&mut mappings, &machine, &text);
        let both = [applied, optimized(&mappings, &machine, &text)];
        audits.extend(both.map(|module| mappings.audit(&module)));
    }
    audits
}

#[test]
fn a_short_inner_loop_counts_as_vectorized_once_its_outer_loop_is() {
    let rows = "for (long i = 0; i < n; i++)";
    let three = "for (int j = 0; j < 3; j++)";
    let bodies = [
        format!("{rows} {three} out[3 * i + j] = sin(xs[3 * i + j]);"),
        format!("{rows} {{ double s = 0; {three} s += sin(xs[i] * (j + 1)); out[i] = s; }}"),
        format!("{rows} {{ double s = xs[i]; {three} s = sin(s); out[i] = s; }}"),
        format!("{rows} {{ double s = 0; {three} s += sin(xs[3 * i + j]); out[i] = s; }}"),
        format!(
            "for (long k = 0; k < m; k++, xs += 3 * n, out += 3 * n) {rows} {three} out[3 * i + j] = sin(xs[3 * i + j]);"
        ),
        format!("{rows} {three} out[3 * i + j] = sin(xs[3 * i + j]) + cos(xs[j]);"),
        format!("for (; n > 0; n--, xs += 3, out += 3) {three} out[j] = sin(xs[j]);"),
        format!("for (long i = 0; i < 1001; i++) {three} out[3 * i + j] = sin(xs[3 * i + j]);"),
    ];
    for body in bodies
        .iter()
        .flat_map(|body| [body.clone(), body.replace("out", "may_alias")])
    {
        for audit in audits_of_c(&body) {
            assert!(audit.is_vectorized("sin"), "{body}\n{audit}");
        }
    }
}

#[test]
fn the_odd_calls_that_an_unrolled_inner_loop_leaves_count_as_its_remainder() {
    for count in [3, 5, 7] {
        let row = format!("for (int j = 0; j < {count}; j++) out[i * m + j] = sin(xs[i * m + j]);");
        let audits = audits_of_c(&format!("for (long i = 0; i < n; i++) {row}"));
        assert!(audits.iter().any(|audit| audit.is_vectorized("sin")));
        for audit in audits {
            let calls_variants = audit.variants("sin").next().is_some();
            assert_eq!(audit.is_vectorized("sin"), calls_variants, "{row}\n{audit}");
        }
    }
}

#[test]
fn the_audit_names_both_cures_of_a_strict_sum_in_each_of_its_forms() {
    let steps = [
        "sum += log(xs[i]);",
        "sum -= log(xs[i]);",
        "sum += xs[i] * log(xs[i]);",
        "if (xs[i] > 0) sum += log(xs[i]);",
    ];
    for step in steps {
        let body = format!("double sum = 0; for (long i = 0; i < n; i++) {step} *out = sum;");
        for audit in audits_of_c(&body) {
            assert_eq!(audit.reason("log"), Some(Reason::StrictSum), "{step}");
            let text = audit.to_string();
            assert!(text.contains("`reassoc`") && text.contains("vectorize_ordered_sums"));
        }
    }
}

#[test]
fn a_value_that_each_iteration_takes_from_the_last_is_no_strict_sum() {
    let body = "double x = 1; for (long i = 0; i < n; i++) x += log(x + xs[i]); *out = x;";
    for audit in audits_of_c(body) {
        assert_eq!(audit.reason("log"), Some(Reason::LoopNotVectorized));
    }
}

#[test]
fn the_audit_blames_optnone_for_a_function_that_has_it() {
    let text = format!("{SIN}{}", kernel("double", "noinline optnone", CALL_SIN));
    let audit = checked::<f64>(&mut libmvec(), &avx2(), &text);
    assert_eq!(audit.reason("sin"), Some(Reason::OptNone));
}

#[test]
fn the_audit_blames_a_functions_own_cpu_and_not_the_machine() {
    let own = r#""target-cpu"="haswell""#;
    let text = format!("{SIN}{}", kernel("double", own, CALL_SIN));
    let audit = checked::<f64>(&mut libmvec(), &avx2(), &text).to_string();
    assert!(audit.contains("kernel has a target of its own"), "{audit}");
    assert!(!audit.contains("get_host_cpu_features"), "{audit}");
}
