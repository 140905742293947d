//! A mapped loop beside the scalar one and clang's, and `apply` at two sizes.

#![allow(unsafe_code, reason = "calls compiled code")]

use std::time::Instant;

use inkwell::context::Context;
use kernel_names::llvm::Mappings;
use kernel_names_tests::jit::{
    Compiled, Float, KernelFn, host, optimize, parse, parse_in, vectorized,
};
use kernel_names_tests::kernel::kernel;
use kernel_names_tests::process::run;
use kernel_names_tests::timing::race;
use kernel_names_tests::tools::Scratch;

const LEN: usize = 4096;

fn main() {
    let mut mappings = Mappings::libmvec().unwrap();
    speed::<f64>(&mut mappings, "sin");
    speed::<f32>(&mut mappings, "expf");
    let [small, large] = [1_000, 10_000].map(|sites| apply_time(&mut mappings, sites));
    println!(
        "apply: {small:.2} ms at 1,000 call sites, {large:.2} ms at 10,000: {:.1}x",
        large / small
    );
}

fn speed<T: Float>(mappings: &mut Mappings, name: &str) {
    let float = T::IR;
    let text = format!(
        "declare {float} @{name}({float})\n{}",
        kernel(float, "", &format!("%r = call $T @{name}($T %x)"))
    );
    let mapped = vectorized(mappings, &host(), &text);
    let variant = mappings
        .audit(&mapped)
        .variants(name)
        .next()
        .unwrap()
        .to_owned();
    let unmapped = parse(&text);
    optimize(&unmapped, &host(), "default<O3>");
    let [mapped, unmapped] =
        [mapped, unmapped].map(|module| Compiled::new(mappings, &module).unwrap());

    let scratch = Scratch::default();
    let source = format!(
        "#include <math.h>
        void kernel(const {float} *restrict x, const {float} *y, {float} *restrict out, {float} *out2, long n) {{
          for (long i = 0; i < n; i++) out[i] = {name}(x[i]);
        }}"
    );
    scratch.write("kernel.c", &source);
    run(&mut scratch.command("clang-22 -O3 -fveclib=libmvec -fno-math-errno -march=native -shared -fPIC kernel.c -o kernel.so -lmvec -lm"));
    // SAFETY: the library has no initializers.
    let library = unsafe { libloading::Library::new(scratch.path("kernel.so")).unwrap() };
    // SAFETY: the source above has this type.
    let clangs = *unsafe { library.get::<KernelFn<T>>(b"kernel").unwrap() };

    let mut rng = fastrand::Rng::with_seed(1);
    let x: Vec<T> = (0..LEN)
        .map(|_| T::nearest(rng.f64() * 20.0 - 10.0))
        .collect();
    // Shared, so that all three meet the same cache aliasing.
    let mut out = vec![T::default(); 2 * LEN];
    let (x, out) = (x.as_ptr(), out.as_mut_ptr());
    // SAFETY: each array holds `LEN` values.
    let rival = |kernel: KernelFn<T>| move || unsafe { kernel(x, x, out, out.add(LEN), LEN) };
    let times = race([
        &mut rival(mapped.function()),
        &mut rival(unmapped.function()),
        &mut rival(clangs),
    ]);
    let [ours, scalar, clang] = times.map(|time| time / LEN as f64);
    println!(
        "{name} by {variant}: {ours:.2} ns, scalar {scalar:.2} ns: {:.1}x; clang {clang:.2} ns: {:.3} of its time",
        scalar / ours,
        ours / clang
    );
}

/// The median milliseconds for a module with ten call sites to a function.
fn apply_time(mappings: &mut Mappings, sites: usize) -> f64 {
    let calls: String = (0..10)
        .map(|index| format!("call double @{}(double %x)\n", ["sin", "exp"][index % 2]))
        .collect();
    let function = |index| format!("define void @f{index}(double %x) {{\n{calls}ret void\n}}\n");
    let functions: String = (0..sites / 10).map(function).collect();
    let text = format!("declare double @sin(double)\ndeclare double @exp(double)\n{functions}");
    let machine = host();
    let mut times: [f64; 15] = std::array::from_fn(|_| {
        let context = Context::create();
        let module = parse_in(&context, &text);
        let start = Instant::now();
        mappings.apply(&module, &machine).unwrap();
        start.elapsed().as_secs_f64() * 1e3
    });
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
