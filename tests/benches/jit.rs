//! Loops of many shapes through `Mappings::optimize`, each beside the same IR unmapped at O3.
//!
//! An argument runs only the rows whose labels hold it.

#![allow(unsafe_code, reason = "calls compiled code")]

use kernel_names::llvm::Mappings;
use kernel_names_tests::jit::{Compiled, Float, host, optimize_unmapped, optimized, parse};
use kernel_names_tests::process::run;
use kernel_names_tests::timing::{is_chosen, race};
use kernel_names_tests::tools::Scratch;

const LONG: usize = 4096;
/// Makes clang write IR as a front end does.
const UNOPTIMIZED: &str = "-Xclang -disable-llvm-passes";

fn main() {
    let plain = Bench::new(Mappings::builtin(), UNOPTIMIZED);
    for function in ["sin", "exp", "log", "tanh", "erf", "asin", "cbrt"] {
        plain.map::<f64>(&format!("{function}(x)"));
        plain.map::<f32>(&format!("{function}f(x)"));
    }
    for len in [1, 2, 3, 7, 15, 31, 100] {
        plain.race::<f64>(&format!("sin(x), {len} values"), &each("sin(x)"), len);
        plain.race::<f32>(&format!("expf(x), {len} values"), &each("expf(x)"), len);
    }
    let others = [
        "pow(2, x)",
        "pow(8, x)",
        "pow(10, x)",
        "pow(x, 2)",
        "pow(x, 0.5)",
        "pow(x, 2.5)",
        "pow(x, 5)",
        "fmod(x, 0.75)",
        "modf(x, &w) + w",
        "log(frexp(x, &e)) + e",
        "(sincos(x, &v, &w), v + w)",
    ];
    others.into_iter().for_each(|value| plain.map::<f64>(value));
    let half = "for (long i = 0; i < n; i++) ((_Float16 *)out)[i] = __builtin_expf16(xs[i]);";
    let no_errno = format!("{UNOPTIMIZED} -fno-math-errno");
    Bench::new(plain.mappings.clone(), &no_errno).race::<f32>("exp on half", half, LONG);

    let fast = Bench::new(
        plain.mappings.clone(),
        &format!("{UNOPTIMIZED} -ffast-math"),
    );
    for value in ["log(exp(x))", "log(pow(x, y))", "exp(x) * exp(y)"] {
        fast.race::<f64>(&format!("{value}, fast-math"), &each(value), LONG);
    }

    let unrolled = Bench::new(plain.mappings.clone(), "-O3 -fno-math-errno -fno-vectorize");
    let widened = Bench::new(plain.mappings.clone(), "-O3 -fno-math-errno");
    let optimized = Bench::new(plain.mappings.clone(), "-O3");
    for value in ["sin(x)", "exp(x)", "erf(x)"] {
        let pragma = "_Pragma(\"unroll 4\")";
        unrolled.race::<f64>(&format!("{value}, unrolled by LLVM"), &each(value), LONG);
        optimized.race::<f64>(
            &format!("{value}, unrolled by a pragma"),
            &format!("{pragma} {}", each(value)),
            LONG,
        );
        widened.race::<f64>(&format!("{value}, after O3"), &each(value), LONG);
        let step = |k| format!("x = xs[i + {k}]; out[i + {k}] = {value};");
        let steps: String = (0..8).map(step).collect();
        let by_hand = format!("for (long i = 0; i < n; i += 8) {{ T x; {steps} }}");
        plain.race::<f64>(&format!("{value}, unrolled by hand"), &by_hand, LONG);
    }

    for term in ["exp(x)", "log(x)", "x > 0.5 ? log(x) : 0"] {
        let each = format!("for (long i = 0; i < n; i++) {{ T x = xs[i]; sum += {term}; }}");
        let sum = format!("T sum = 0; {each} *out = sum;");
        plain.race::<f64>(&format!("a strict sum of {term}"), &sum, LONG);
    }
    // The first loop keeps its values apart, and in the second each call waits for the last.
    for call in ["exp(x)", "log(x)", "sin(x)", "tanh(x)", "pow(x, y)"] {
        let pragma = "_Pragma(\"clang loop vectorize(disable) interleave(disable)\")";
        let apart = format!("{pragma} {}", each(call));
        plain.race::<f64>(&format!("{call}, kept scalar"), &apart, LONG);
        let step = format!("T x = xs[i] + last / 64, y = ys[i]; out[i] = last = fabs({call});");
        let chained = format!("T last = 0; for (long i = 0; i < n; i++) {{ {step} }}");
        plain.race::<f64>(&format!("{call}, in a chain"), &chained, LONG);
    }
}

/// A loop in C that stores `value` for each `x` and `y`.
fn each(value: &str) -> String {
    format!(
        "for (long i = 0; i < n; i++) {{ T x = xs[i], y = ys[i], v, w; int e; out[i] = {value}; }}"
    )
}

struct Bench {
    mappings: Mappings,
    clang_flags: String,
}

impl Bench {
    fn new(mappings: Mappings, clang_flags: &str) -> Self {
        let clang_flags = clang_flags.into();
        Self {
            mappings,
            clang_flags,
        }
    }

    fn map<T: Float>(&self, value: &str) {
        self.race::<T>(value, &each(value), LONG);
    }

    /// Prints a row for the C function with this `body`, which is called on `len` values at a time.
    fn race<T: Float>(&self, label: &str, body: &str, len: usize) {
        if !is_chosen(label) {
            return;
        }
        let scratch = Scratch::default();
        let source = format!(
            "#define _GNU_SOURCE\n#include <math.h>\ntypedef {} T;
            void kernel(const T *xs, const T *ys, T *restrict out, T *out2, long n) {{ {body} }}",
            T::IR
        );
        scratch.write("kernel.c", &source);
        let flags = &self.clang_flags;
        let line = format!("clang-22 -O2 -march=native {flags} -emit-llvm -S -o - kernel.c");
        let text = run(&mut scratch.command(&line));
        let modules = [optimized(&self.mappings, &host(), &text), parse(&text)];
        optimize_unmapped(&modules[1], &host());
        let compiled = (modules.each_ref()).map(|it| Compiled::new(&self.mappings, it).unwrap());

        // Within the domain of every function above.
        let mut rng = fastrand::Rng::with_seed(1);
        let inputs = Vec::from_iter((0..LONG + 1).map(|_| T::nearest(0.01 + 0.98 * rng.f64())));
        // Shared, so that both meet the same cache aliasing.
        let mut out = vec![T::default(); LONG];
        let (x, out) = (inputs.as_ptr(), out.as_mut_ptr());
        let [mut ours, mut unmapped] = compiled.each_ref().map(|compiled| {
            let kernel = compiled.function::<T>();
            move || {
                for at in (0..LONG / len).map(|call| call * len) {
                    // SAFETY: each array has `len` more values there, and no kernel uses `out2`.
                    unsafe { kernel(x.add(at), x.add(at + 1), out.add(at), out, len) };
                }
            }
        });
        let [ours, unmapped] = race([&mut ours, &mut unmapped]);
        let each = ours / (LONG / len * len) as f64;
        println!("{label:40}{each:7.2} ns a value{:7.2}x", unmapped / ours);
    }
}
