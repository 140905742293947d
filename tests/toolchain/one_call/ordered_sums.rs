//! A sum without fast-math has its calls vectorized, and its terms added in their source order.

use kernel_names::llvm::Jit;
use kernel_names::math::fused::ln;
use kernel_names_tests::jit::KernelFn;
use kernel_names_tests::kernel::kernel;

use crate::support::{compile, inputs, outputs};

/// Instructions that give `%new` from `%old`, `%x` and `%r`, which is `log(x)`, and the same in Rust.
type Step = (&'static str, fn(f64, f64, f64) -> f64);

const STEPS: [Step; 9] = [
    ("%new = fadd double %r, %old", |old, _, r| old + r),
    ("%new = fsub double %old, %r", |old, _, r| old - r),
    (
        "%new = call double @llvm.fmuladd.f64(double %r, double 4.0, double %old)",
        |old, _, r| old + r * 4.0,
    ),
    (
        "%half = fadd double %old, %r\n%new = fadd double %half, %x",
        |old, x, r| old + r + x,
    ),
    (
        "%less = fmul double %old, 0.75\n%new = fadd double %less, %r",
        |old, _, r| old * 0.75 + r,
    ),
    (
        "%near = fmul double %r, 0.0078125\n%by = fadd double %near, 1.0\n%new = fdiv double %old, %by",
        |old, _, r| old / (r * 0.0078125 + 1.0),
    ),
    (
        "%wanted = fcmp ogt double %r, -2.0
         %more = fadd double %old, %r
         %new = select i1 %wanted, double %more, double %old",
        |old, _, r| if r > -2.0 { old + r } else { old },
    ),
    (
        "%wanted = fcmp ogt double %x, 0.25
         br i1 %wanted, label %then, label %join
         then:
           %again = call double @log(double %y)
           %half = fadd double %old, %again
           %more = fsub double %half, %x
           br label %join
         join:
           %new = phi double [ %more, %then ], [ %old, %body ]",
        |old, x, r| if x > 0.25 { old + r - x } else { old },
    ),
    (
        "%wanted = fcmp ogt double %x, 0.25
         %more = fadd double %old, %r
         %less = fsub double %old, %x
         %new = select i1 %wanted, double %more, double %less",
        |old, x, r| if x > 0.25 { old + r } else { old - x },
    ),
];

/// Hints, of which all but the first would let LLVM reorder the sum.
const HINTS: [&str; 3] = [
    "",
    r#", !{!"llvm.loop.vectorize.enable", i1 true}"#,
    r#", !{!"llvm.loop.vectorize.width", i32 4}, !{!"llvm.loop.interleave.count", i32 4}"#,
];

#[test]
fn a_total_in_each_form_is_vectorized_and_in_order_whatever_its_hints() {
    let (jit, x) = (Jit::host().unwrap(), inputs());
    for ((step, in_rust), hints) in STEPS
        .into_iter()
        .flat_map(|it| HINTS.map(|hints| (it, hints)))
    {
        let body = format!(
            "%r = call double @log(double %x)
             %old = load double, ptr %out2
             {step}
             store double %new, ptr %out2"
        );
        let text = kernel("double", "", &body)
            .replace("%exit, label %body", "%exit, label %body, !llvm.loop !0");
        let text = format!("declare double @log(double)\n{text}!0 = distinct !{{!0{hints}}}");
        let compiled = compile(&jit, &text).unwrap();
        assert!(
            compiled.audit().is_vectorized("log"),
            "{step}{hints}\n{}",
            compiled.audit()
        );
        for len in (1..70).chain([1003]) {
            let (mut terms, mut total) = (vec![0.0; len], 0.1);
            // SAFETY: that is its type, and it reads and writes `len` values and the total.
            unsafe {
                let kernel = compiled.function::<KernelFn<f64>>("kernel").unwrap();
                kernel(x.as_ptr(), x.as_ptr(), terms.as_mut_ptr(), &mut total, len);
            }
            let in_order = x[..len].iter().fold(0.1, |old, &x| in_rust(old, x, ln(x)));
            assert_eq!(total, in_order, "{step}{hints}, {len} values");
        }
    }
}

#[test]
fn a_forced_sum_keeps_its_order_with_no_call_and_in_any_precision() {
    for float in ["float", "half"] {
        let body = "%r = fneg double %x
            %term = fptrunc double %x to $F
            %old = load $F, ptr %out2
            %new = fadd $F %old, %term
            store $F %new, ptr %out2";
        let text = kernel("double", "", &body.replace("$F", float));
        let total = |text: &str| {
            let compiled = compile(&Jit::host().unwrap(), text).unwrap();
            let (x, mut terms, mut total) = (inputs(), inputs(), 0.0);
            // SAFETY: that is its type, and it reads and writes that many values and the total.
            unsafe {
                let kernel = compiled.function::<KernelFn<f64>>("kernel").unwrap();
                kernel(
                    x.as_ptr(),
                    x.as_ptr(),
                    terms.as_mut_ptr(),
                    &mut total,
                    x.len(),
                );
            }
            total.to_bits()
        };
        let forced = text.replace("%exit, label %body", "%exit, label %body, !llvm.loop !0");
        assert_eq!(
            total(&format!("{forced}!0 = distinct !{{!0{}}}", HINTS[2])),
            total(&text)
        );
    }
}

#[test]
fn a_total_keeps_its_order_in_a_nest_of_loops() {
    let (jit, x) = (Jit::host().unwrap(), inputs());
    for count in [3, 41, 100] {
        // Each output is the total of the next `count` terms.
        let body = format!(
            "br label %inner
            inner:
              %j = phi i64 [ 0, %body ], [ %j.next, %inner ]
              %old = phi double [ %x, %body ], [ %r, %inner ]
              %at = getelementptr double, ptr %x.at, i64 %j
              %input = load double, ptr %at
              %term = call double @log(double %input)
              %r = fadd double %old, %term
              %j.next = add i64 %j, 1
              %stop = icmp eq i64 %j.next, {count}
              br i1 %stop, label %after, label %inner
            after:"
        );
        let text = format!(
            "declare double @log(double)\n{}",
            kernel("double", "", &body)
        );
        let compiled = compile(&jit, &text).unwrap();
        assert!(
            compiled.audit().is_vectorized("log"),
            "{}",
            compiled.audit()
        );
        for (at, got) in outputs(&compiled, &x[..900]).into_iter().enumerate() {
            assert_eq!(
                got,
                x[at..at + count].iter().fold(x[at], |sum, &x| sum + ln(x))
            );
        }
    }
}
