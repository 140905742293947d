//! Everyday kernels in C: with our built-in math, through our libmvec route, as scalars, and as GCC and clang vectorize them.
//!
//! With `--chart` it also draws `docs/kernels.svg`.

#![allow(unsafe_code, reason = "calls compiled code")]

use inkwell::targets::TargetMachine;
use kernel_names::llvm::Mappings;
use kernel_names_tests::chart;
use kernel_names_tests::jit::{
    Compiled, Float, KernelFn, host_at_each_width, optimize_unmapped, optimized, parse,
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
    libmvec: Compiled<'ctx>,
    scalar: Compiled<'ctx>,
    /// GCC at 256 bits and at the widest, and clang at both.
    built: [libloading::Library; 4],
}

fn main() {
    let widths = host_at_each_width();
    let all = Vec::from_iter(
        widths
            .iter()
            .map(|(bits, machine, cpu)| table(*bits, machine, cpu)),
    );
    if let Some(rows) = all
        .last()
        .filter(|_| std::env::args().any(|arg| arg == "--chart"))
    {
        let rivals = ["kernel-names", "gcc -Ofast", "clang -O3 -fveclib"];
        let rows = rows.map(|(name, [ours, gcc, clang, _])| (name, [ours, gcc, clang]));
        let svg = chart::bars("Speed-up over LLVM's scalar loop", rivals, &rows);
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/kernels.svg");
        std::fs::write(path, svg).unwrap();
    }
}

/// A kernel's name, and our, GCC's, clang's and the libmvec route's speed over the scalar loop.
type Row = (&'static str, [f64; 4]);

/// Prints and gives the rows for vectors of at most `bits`. `cpu` is the C compilers' option for that.
fn table(bits: u32, machine: &TargetMachine, cpu: &str) -> [Row; 12] {
    let (scratch, source) = (Scratch::default(), fixture("kernels.c"));
    let compile = |line: &str| run(scratch.command(line).arg(&source));
    let front_end = format!("clang-22 -O2 {cpu} -Xclang -disable-llvm-passes -emit-llvm -S -o -");
    let texts = ["", "-fno-math-errno"].map(|errno| compile(&format!("{front_end} {errno}")));
    let scalar = parse(&texts[1]);
    optimize_unmapped(&scalar, machine);

    let (gcc, clang) = (
        "gcc -Ofast",
        "clang-22 -O3 -fveclib=libmvec -fno-math-errno",
    );
    let builds = [(gcc, 256), (gcc, bits), (clang, 256), (clang, bits)];
    let built = builds.map(|(compiler, width)| {
        let name = format!("{}{width}", &compiler[..3]);
        if !scratch.path(&format!("{name}.so")).exists() {
            compile(&format!(
                "{compiler} {cpu} -mprefer-vector-width={width} -fPIC -c -o {name}.o"
            ));
            // Linked apart, or GCC would have the whole process flush subnormals to zero.
            run(&mut scratch.command(&format!("gcc -shared {name}.o -o {name}.so -lmvec -lm")));
        }
        // SAFETY: the library has no initializers.
        unsafe { libloading::Library::new(scratch.path(&format!("{name}.so"))).unwrap() }
    });
    let with = |mappings: Mappings, text| {
        Compiled::new(&mappings, &optimized(&mappings, machine, text)).unwrap()
    };
    let rivals = Rivals {
        ours: (texts.each_ref()).map(|text| with(Mappings::builtin(), text)),
        libmvec: with(Mappings::libmvec().unwrap(), &texts[0]),
        scalar: Compiled::new(&Mappings::new(), &scalar).unwrap(),
        built,
    };

    println!("\nUp to {bits} bits, in nanoseconds a value. The ratios take the slower of our two,");
    println!("and each compiler's best width.");
    println!(
        "kernel           calls  intrinsics  scalar     gcc   clang  of scalar     of gcc   of clang of libmvec"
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
    let peers: [(&str, &[usize]); 4] = [
        ("GCC", &[1]),
        ("clang", &[2]),
        ("the faster compiler", &[1, 2]),
        ("our libmvec route", &[3]),
    ];
    for (peer, columns) in peers {
        let best = |speeds: [f64; 4]| columns.iter().map(|&at| speeds[at]).fold(0.0, f64::max);
        let ratios = rows.map(|(_, speeds)| speeds[0] / best(speeds));
        let mean = ratios.iter().product::<f64>().powf(1.0 / rows.len() as f64);
        let least = ratios.into_iter().fold(f64::MAX, f64::min);
        println!("{mean:.2}x {peer} as a geometric mean, and {least:.2}x at worst");
    }
    rows
}

impl Rivals<'_> {
    /// Prints a row, and gives it.
    fn race<T: Float>(&self, name: &'static str, inputs: [Input; 2]) -> Row {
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
                jit(&self.libmvec),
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
        let [calls, intrinsics, libmvec, scalar, built @ ..] = times.map(|time| time / LEN as f64);
        let (ours, gcc, clang) = (
            calls.max(intrinsics),
            built[0].min(built[1]),
            built[2].min(built[3]),
        );
        println!(
            "{name:14}{calls:8.2}{intrinsics:12.2}{scalar:8.2}{gcc:8.2}{clang:8.2}{:10.2}x{:10.2}x{:10.2}x{:10.2}x",
            scalar / ours,
            gcc / ours,
            clang / ours,
            libmvec / ours,
        );
        (name, [ours, gcc, clang, libmvec].map(|time| scalar / time))
    }
}
