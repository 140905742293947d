//! A mapped loop beside the scalar one and clang's, other spellings of it, and the time to compile it.

#![allow(unsafe_code, reason = "calls compiled code")]

use std::time::Instant;

use inkwell::OptimizationLevel::Aggressive;
use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use kernel_names::llvm::Mappings;
use kernel_names_tests::jit::{
    Compiled, Float, KernelFn, host, optimize, parse, parse_in, vectorized,
};
use kernel_names_tests::kernel::{if_positive, kernel};
use kernel_names_tests::process::run;
use kernel_names_tests::timing::race;
use kernel_names_tests::tools::Scratch;

const LEN: usize = 4096;

fn main() {
    let mut mappings = Mappings::libmvec().unwrap();
    speed::<f64>(&mut mappings, "sin");
    speed::<f32>(&mut mappings, "expf");
    spellings(&mut mappings);
    compile_time(&mut mappings);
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

/// The nanoseconds a value of two modules' kernels.
fn race_kernels<T: Float>(mappings: &Mappings, modules: [Module<'_>; 2]) -> [f64; 2] {
    let compiled = modules
        .each_ref()
        .map(|module| Compiled::new(mappings, module).unwrap());
    let mut rng = fastrand::Rng::with_seed(1);
    // A multiple of every width.
    let len = 3 * 1024;
    let x: Vec<T> = (0..len).map(|_| T::nearest(rng.f64() * 10.0)).collect();
    let mut out = vec![T::default(); 2 * len];
    let (x, out) = (x.as_ptr(), out.as_mut_ptr());
    // SAFETY: each array holds `len` values.
    let rival = |kernel: KernelFn<T>| move || unsafe { kernel(x, x, out, out.add(len), len) };
    let [mut first, mut second] = compiled
        .each_ref()
        .map(|compiled| rival(compiled.function()));
    race([&mut first, &mut second]).map(|time| time / len as f64)
}

fn spellings(mappings: &mut Mappings) {
    let scalars = kernel("float", "", "%r = call float @llvm.exp.f32(float %x)");
    for lanes in [16, 24] {
        let whole = kernel(
            &format!("<{lanes} x float>"),
            "",
            &format!("%r = call $T @llvm.exp.v{lanes}f32($T %x)"),
        );
        let whole = whole
            .replace("getelementptr inbounds", "getelementptr")
            .replace("i64 %i, 1", &format!("i64 %i, {lanes}"));
        let whole = whole.replace(
            &format!("getelementptr <{lanes} x float>"),
            "getelementptr float",
        );
        let whole = whole
            .replace("ptr %x.at", "ptr %x.at, align 4")
            .replace("ptr %out.at", "ptr %out.at, align 4");
        let modules = [&whole, &scalars].map(|text| vectorized(mappings, &host(), text));
        let [whole, scalars] = race_kernels::<f32>(mappings, modules);
        println!(
            "llvm.exp.v{lanes}f32: {whole:.2} ns: {:.2} of the time of the loop on scalars",
            whole / scalars
        );
    }
    let calls = [
        "2.0, double %x",
        "8.0, double %x",
        "10.0, double %x",
        "%x, double 2.0",
        "%x, double 0.5",
        "%x, double 2.5",
    ];
    let calls = calls.map(|args| format!("%r = call double @llvm.pow.f64(double {args})"));
    let others = [
        "%r = frem double %x, 0.75",
        "call void @sincos(double %x, ptr %out.at, ptr %out2.at)\n%r = load double, ptr %out.at",
    ];
    for body in calls.iter().map(String::as_str).chain(others) {
        let text = format!(
            "declare void @sincos(double, ptr, ptr)\n{}",
            kernel("double", "", body)
        );
        let modules = [&mut *mappings, &mut Mappings::new()]
            .map(|mappings| vectorized(mappings, &host(), &text));
        let [mapped, unmapped] = race_kernels::<f64>(mappings, modules);
        println!(
            "{}: {mapped:.2} ns: {:.2}x unmapped",
            body.lines().next().unwrap(),
            unmapped / mapped
        );
    }
}

/// Our three steps beside LLVM's own, on small kernels, each the median of 101.
fn compile_time(mappings: &mut Mappings) {
    let machine = host();
    let both = "%s = call double @sin(double %x)\n%r = call double @log(double %s)";
    for (name, body) in [
        ("sin, log", both.into()),
        ("the same under an if", if_positive(both)),
    ] {
        let text = format!(
            "declare double @sin(double)\ndeclare double @log(double)\n{}",
            kernel("double", "", &body)
        );
        let rounds: [[f64; 5]; 101] = std::array::from_fn(|_| {
            let context = Context::create();
            let (module, mut last) = (parse_in(&context, &text), Instant::now());
            let mut lap = || {
                std::mem::replace(&mut last, Instant::now())
                    .elapsed()
                    .as_secs_f64()
                    * 1e3
            };
            mappings.apply(&module, &machine).unwrap();
            let apply = lap();
            module
                .run_passes("default<O3>", &machine, PassBuilderOptions::create())
                .unwrap();
            let engine = module.create_jit_execution_engine(Aggressive).unwrap();
            let optimize = lap();
            std::hint::black_box(mappings.audit(&module));
            let audit = lap();
            mappings.bind(&module, &engine).unwrap();
            let bind = lap();
            engine.get_function_address("kernel").unwrap();
            [apply, audit, bind, optimize, lap()]
        });
        let [apply, audit, bind, optimize, generate] = std::array::from_fn(|step| {
            let mut times = rounds.map(|round| round[step]);
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        });
        println!(
            "{name}: apply {apply:.2}, audit {audit:.2} and bind {bind:.2} ms: {:.1}% of O3's {optimize:.2} and code generation's {generate:.2}",
            (apply + audit + bind) / (optimize + generate) * 100.0
        );
    }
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
