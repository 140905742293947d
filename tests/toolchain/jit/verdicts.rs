//! The audit names the true cause where another would be easy to guess.

use kernel_names::llvm::{Audit, Mappings, Reason};
use kernel_names_tests::jit::{avx2, checked, machine, machines, optimized};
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
    let mappings = libmvec();
    let mut audits = Vec::new();
    for (_, machine) in machines() {
        let applied = kernel_names_tests::jit::vectorized(&mappings, &machine, &text);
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
fn a_strict_sum_in_each_of_its_forms_is_named_after_apply_and_vectorized_by_optimize() {
    let steps = [
        "sum += log(xs[i]);",
        "sum -= log(xs[i]);",
        "sum += xs[i] * log(xs[i]);",
        "if (xs[i] > 0) sum += log(xs[i]);",
    ];
    for step in steps {
        let body = format!("double sum = 0; for (long i = 0; i < n; i++) {step} *out = sum;");
        for [applied, optimized] in audits_of_c(&body).as_chunks().0 {
            assert_eq!(applied.reason("log"), Some(Reason::StrictSum), "{step}");
            let text = applied.to_string();
            assert!(text.contains("`reassoc`") && text.contains("`optimize`"));
            assert!(optimized.is_vectorized("log"), "{step}\n{optimized}");
        }
    }
}

#[test]
fn the_audit_asks_for_noalias_where_a_loop_gathers_or_reads_a_bitmap() {
    let (indices, bitmap) = (
        "((const int *)xs)[i]",
        "((const char *)xs)[i >> 3] >> (i & 7) & 1",
    );
    for value in [
        format!("sin(xs[{indices}])"),
        format!("{bitmap} ? sin(xs[i]) : 0"),
    ] {
        let each = |out| format!("for (long i = 0; i < n; i++) {out}[i] = {value};");
        // The widest machine comes first, and SSE gains nothing from gathering.
        let [aliased, apart] = ["may_alias", "out"].map(|out| audits_of_c(&each(out)).remove(1));
        assert_eq!(aliased.reason("sin"), Some(Reason::MayAlias), "{aliased}");
        assert!(aliased.to_string().contains("`noalias`"));
        assert!(apart.is_vectorized("sin"), "{apart}");
    }
}

#[test]
fn the_audit_says_when_a_loop_checks_for_overlap_at_run_time() {
    for (out, is_checked) in [("may_alias", true), ("out", false)] {
        let body = format!("for (long i = 0; i < n; i++) {out}[i] = sin(xs[i]);");
        for audit in audits_of_c(&body) {
            let has_note = audit.to_string().contains("if its output is its input");
            assert!(
                audit.is_vectorized("sin") && has_note == is_checked,
                "{audit}"
            );
        }
    }
}

#[test]
fn a_target_without_fma_keeps_the_c_librarys_calls_and_the_audit_says_why() {
    let text = format!("{SIN}{}", kernel("double", "", CALL_SIN));
    let audit = checked::<f64>(&Mappings::builtin(), &machine("sandybridge", "+avx"), &text);
    assert_eq!(audit.reason("sin"), Some(Reason::NoFma), "{audit}");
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
    let audit = checked::<f64>(&libmvec(), &avx2(), &text);
    assert_eq!(audit.reason("sin"), Some(Reason::OptNone));
}

#[test]
fn the_audit_blames_a_functions_own_cpu_and_not_the_machine() {
    let own = r#""target-cpu"="haswell""#;
    let text = format!("{SIN}{}", kernel("double", own, CALL_SIN));
    let audit = checked::<f64>(&libmvec(), &avx2(), &text).to_string();
    assert!(audit.contains("kernel has a target of its own"), "{audit}");
    assert!(!audit.contains("get_host_cpu_features"), "{audit}");
}
