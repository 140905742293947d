//! Everyday kernels in C: through our mappings, as scalars, and as GCC and clang vectorize them.
//!
//! With `--chart` it also draws `docs/kernels.svg`.

#![allow(unsafe_code, reason = "calls compiled code")]

use inkwell::module::Module;
use kernel_names::llvm::Mappings;
use kernel_names_tests::chart;
use kernel_names_tests::jit::{
    Compiled, Float, KernelFn, host, optimize_unmapped, optimized, parse,
};
use kernel_names_tests::process::run;
use kernel_names_tests::timing::race;
use kernel_names_tests::tools::{Scratch, fixture};

/// Too long for a branch predictor to learn.
const LEN: usize = 65_536;

/// From a uniform value between 0 and 1, an `x` or a `y`.
type Input = fn(f64) -> f64;

struct Rivals<'ctx> {
    /// With `errno` and without it, and so with libm's calls and with intrinsics.
    ours: [Compiled<'ctx>; 2],
    consistent: Compiled<'ctx>,
    scalar: Compiled<'ctx>,
    /// GCC at 256 and at 512 bits, and clang at both.
    built: [libloading::Library; 4],
}

fn main() {
    let (scratch, source) = (Scratch::default(), fixture("kernels.c"));
    let compile = |line: &str| run(scratch.command(line).arg(&source));
    let front_end = "clang-22 -O2 -march=native -Xclang -disable-llvm-passes -emit-llvm -S -o -";
    let texts = ["", "-fno-math-errno"].map(|errno| compile(&format!("{front_end} {errno}")));
    let mappings = Mappings::libmvec().unwrap();
    let mut consistent = mappings.clone();
    consistent.set_consistent(true);
    let scalar = parse(&texts[1]);
    optimize_unmapped(&scalar, &host());

    let (gcc, clang) = (
        "gcc -Ofast",
        "clang-22 -O3 -fveclib=libmvec -fno-math-errno",
    );
    let built = [(gcc, 256), (gcc, 512), (clang, 256), (clang, 512)].map(|(compiler, bits)| {
        let name = format!("{}{bits}", &compiler[..3]);
        compile(&format!(
            "{compiler} -march=native -mprefer-vector-width={bits} -fPIC -c -o {name}.o"
        ));
        // Linked apart, or GCC would have the whole process flush subnormals to zero.
        run(&mut scratch.command(&format!("gcc -shared {name}.o -o {name}.so -lmvec -lm")));
        // SAFETY: the library has no initializers.
        unsafe { libloading::Library::new(scratch.path(&format!("{name}.so"))).unwrap() }
    });
    let bound = |module: &Module<'static>| Compiled::new(&mappings, module).unwrap();
    let rivals = Rivals {
        ours: (texts.each_ref()).map(|text| bound(&optimized(&mappings, &host(), text))),
        consistent: bound(&optimized(&consistent, &host(), &texts[0])),
        scalar: bound(&scalar),
        built,
    };

    println!(
        "Nanoseconds a value. The ratios take the slower of our two, and each compiler's best width."
    );
    println!(
        "kernel           calls  intrinsics  scalar     gcc   clang  of scalar     of gcc   of clang  consistent"
    );
    let rows = [
        rivals.race::<f64>("black_scholes", [|u| 50.0 + 100.0 * u, |u| 0.1 + 2.0 * u]),
        rivals.race::<f64>("haversine", [|u| 3.0 * u - 1.5, |u| 6.0 * u - 3.0]),
        rivals.race::<f64>("box_muller", [|u| 1.0 - u, |u| u]),
        rivals.race::<f32>("gelu", [|u| 8.0 * u - 4.0; 2]),
        rivals.race::<f32>("sigmoid", [|u| 16.0 * u - 8.0; 2]),
        rivals.race::<f64>("decibels", [|u| -60.0 * u, |u| u]),
        rivals.race::<f64>("case_log", [|u| 200.0 * u - 100.0; 2]),
        // Half of the probabilities are 0.
        rivals.race::<f32>("entropy", [|u| (2.0 * u - 1.0).max(0.0); 2]),
        rivals.race::<f32>("elu", [|u| 8.0 * u - 4.0; 2]),
        rivals.race::<f32>("softplus", [|u| 60.0 * u - 30.0; 2]),
        rivals.race::<f32>("srgb", [|u| u; 2]),
        rivals.race::<f64>("safe_acos", [|u| 3.0 * u - 1.5; 2]),
    ];
    for (index, compiler) in [(1, "GCC"), (2, "clang")] {
        let ratios = rows.map(|(_, speedups)| speedups[0] / speedups[index]);
        let mean = ratios.iter().product::<f64>().powf(1.0 / rows.len() as f64);
        let least = ratios.into_iter().fold(f64::MAX, f64::min);
        println!("{mean:.2}x {compiler} as a geometric mean, and {least:.2}x at worst");
    }
    if std::env::args().any(|arg| arg == "--chart") {
        let rivals = ["kernel-names", "gcc -Ofast", "clang -O3 -fveclib"];
        let svg = chart::bars("Speed-up over LLVM's scalar loop", rivals, &rows);
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/kernels.svg");
        std::fs::write(path, svg).unwrap();
    }
}

impl Rivals<'_> {
    /// Prints a row, and gives our, GCC's and clang's speed over the scalar loop.
    fn race<T: Float>(&self, name: &'static str, inputs: [Input; 2]) -> (&'static str, [f64; 3]) {
        let mut rng = fastrand::Rng::with_seed(1);
        let [x, y] = inputs.map(|input| {
            (0..LEN)
                .map(|_| T::nearest(input(rng.f64())))
                .collect::<Vec<_>>()
        });
        // SAFETY: every kernel has this type.
        let kernels: [KernelFn<T>; 8] = unsafe {
            let jit =
                |compiled: &Compiled<'_>| compiled.engine().get_function(name).unwrap().as_raw();
            let built = |library: &libloading::Library| *library.get(name.as_bytes()).unwrap();
            [
                jit(&self.ours[0]),
                jit(&self.ours[1]),
                jit(&self.consistent),
                jit(&self.scalar),
                built(&self.built[0]),
                built(&self.built[1]),
                built(&self.built[2]),
                built(&self.built[3]),
            ]
        };
        // Shared, so that all meet the same cache aliasing.
        let mut results = vec![T::default(); LEN];
        let (x, y, out) = (x.as_ptr(), y.as_ptr(), results.as_mut_ptr());
        // SAFETY: each array holds `LEN` values, and no kernel uses `out2`.
        let mut rivals = kernels.map(|kernel| move || unsafe { kernel(x, y, out, out, LEN) });
        let values = rivals.each_mut().map(|rival| {
            rival();
            results
                .iter()
                .map(|&value| value.into())
                .collect::<Vec<f64>>()
        });
        let is_close =
            |(got, want): (&f64, &f64)| (got - want).abs() <= 1e4 * T::EPSILON * (1.0 + want.abs());
        assert!(
            values
                .iter()
                .all(|got| got.iter().zip(&values[3]).all(is_close)),
            "{name} is wrong"
        );

        let times = race(rivals.each_mut().map(|rival| rival as &mut dyn FnMut()));
        let [calls, intrinsics, consistent, scalar, built @ ..] =
            times.map(|time| time / LEN as f64);
        let (ours, gcc, clang) = (
            calls.max(intrinsics),
            built[0].min(built[1]),
            built[2].min(built[3]),
        );
        println!(
            "{name:14}{calls:8.2}{intrinsics:12.2}{scalar:8.2}{gcc:8.2}{clang:8.2}{:10.2}x{:10.2}x{:10.2}x{:+11.0}%",
            scalar / ours,
            gcc / ours,
            clang / ours,
            (consistent / calls - 1.0) * 100.0,
        );
        (name, [ours, gcc, clang].map(|time| scalar / time))
    }
}
