//! `#[declare_simd]` beside GCC, `wide` and scalar loops. Build it with no `target-cpu`.

#![allow(unsafe_code, reason = "calls C, and compiled code")]

#[path = "../examples/cranelift/kernel.rs"]
mod kernel;

use std::array::from_fn;
use std::fs;
use std::hint::black_box;

use kernel::{Callee, Kernel};
use kernel_names::declare_simd;
use kernel_names::library::{Accuracy, Library};
use kernel_names_tests::consumer::{Consumer, runtime_path};
use kernel_names_tests::process::run;
use kernel_names_tests::timing::race;
use kernel_names_tests::tools::{Scratch, fixture};
use wide::{f32x8, f64x4};

/// Too many for a branch predictor to learn.
const LENGTH: usize = 65_536;

#[declare_simd(notinbranch)]
#[link(name = "mvec")]
unsafe extern "C" {
    safe fn exp(x: f64) -> f64;
    safe fn sin(x: f64) -> f64;
    safe fn tanhf(x: f32) -> f32;
}

fn gelu_inner(x: f32) -> f32 {
    0.797_884_6 * (x + 0.044_715 * x * x * x)
}

#[declare_simd]
fn gelu<const N: usize>(x: [f32; N]) -> [f32; N] {
    let tanh = tanhf::lanes(x.map(gelu_inner));
    from_fn(|i| 0.5 * x[i] * (1.0 + tanh[i]))
}

/// With the fused operations that `-Ofast` gives GCC, and that Rust makes only where they are written.
#[declare_simd]
fn fused_gelu<const N: usize>(x: [f32; N]) -> [f32; N] {
    let tanh = tanhf::lanes(x.map(|x| 0.797_884_6 * (0.044_715 * x).mul_add(x * x, x)));
    from_fn(|i| (0.5 * x[i]).mul_add(tanh[i], 0.5 * x[i]))
}

#[declare_simd]
fn softsign(x: f32) -> f32 {
    2.0 * x / (1.0 + x.abs())
}

trait Float: Copy + Default + Into<f64> {
    fn nearest(value: f64) -> Self;
}

impl Float for f32 {
    fn nearest(value: f64) -> Self {
        value as f32
    }
}

impl Float for f64 {
    fn nearest(value: f64) -> Self {
        value
    }
}

type Rival<'a, T> = (&'a str, &'a dyn Fn(&[T], &mut [T]));

/// Checks that the rivals agree, and prints the first one's speed over each other's. Each call takes
/// `each` values.
fn compare<T: Float, const N: usize>(title: &str, each: usize, rivals: [Rival<'_, T>; N]) {
    let mut random = fastrand::Rng::with_seed(1);
    let x: Vec<T> = (0..LENGTH)
        .map(|_| T::nearest(random.f64() * 20.0 - 10.0))
        .collect();
    let mut outputs = [(); N].map(|()| vec![T::default(); LENGTH]);
    let mut turns = rivals.iter().zip(&mut outputs).map(|((_, rival), y)| {
        let (x, rival) = (&x, black_box(rival));
        move || (x.chunks(each).zip(y.chunks_mut(each))).for_each(|(x, y)| rival(x, y))
    });
    let mut turns: [_; N] = from_fn(|_| turns.next().unwrap());
    let times = race(turns.each_mut().map(|turn| turn as &mut dyn FnMut()));

    print!("{title:<22} {:>6.2} ns a value:", times[0] / LENGTH as f64);
    for (((name, _), theirs), time) in rivals.iter().zip(&outputs).zip(times).skip(1) {
        for (&ours, &theirs) in outputs[0].iter().zip(theirs) {
            let (ours, theirs): (f64, f64) = (ours.into(), theirs.into());
            assert!(
                (ours - theirs).abs() <= 1e-5 * ours.abs().max(100.0),
                "{title}, {name}"
            );
        }
        print!("  {:.2}x {name}", time / times[0]);
    }
    println!();
}

fn scalar<T: Float>(function: impl Fn(T) -> T) -> impl Fn(&[T], &mut [T]) {
    move |x, y| x.iter().zip(y).for_each(|(&x, y)| *y = function(x))
}

fn chunked<T: Float, const N: usize>(
    function: impl Fn([T; N]) -> [T; N],
) -> impl Fn(&[T], &mut [T]) {
    move |x, y| {
        let chunks = x.as_chunks().0.iter().zip(y.as_chunks_mut().0);
        chunks.for_each(|(&x, y)| *y = function(x));
    }
}

/// A shared library of `loops.c`, built at the width that `map` uses.
struct Loops(libloading::Library);

impl Loops {
    fn build(scratch: &Scratch, options: &str, libraries: &str) -> Self {
        let bits = exp::SIMD.best_variant(512).unwrap().lanes() * 64;
        let gcc = format!(
            "gcc {options} -march=native -mprefer-vector-width={bits} -fopenmp-simd -shared -fPIC"
        );
        let mut gcc = scratch.command(&format!("{gcc} -o loops.so"));
        run(gcc.arg(fixture("simd/loops.c")).args(libraries.split(' ')));
        // SAFETY: it has no initializers.
        Self(unsafe { libloading::Library::new(scratch.path("loops.so")) }.unwrap())
    }

    fn get<T>(&self, name: &str) -> impl Fn(&[T], &mut [T]) {
        type Loop<T> = unsafe extern "C" fn(*const T, *mut T, usize);
        // SAFETY: every loop has this type.
        let function: Loop<T> = *unsafe { self.0.get(format!("{name}_loop").as_bytes()) }.unwrap();
        // SAFETY: `compare` passes slices of one length.
        move |x, y| unsafe { function(x.as_ptr(), y.as_mut_ptr(), x.len()) }
    }
}

fn maps() {
    let scratch = Scratch::default();
    // The start files of `-Ofast` would make the whole process flush subnormal numbers to zero.
    let gcc = Loops::build(&scratch, "-Ofast -nostartfiles", "-lmvec -lm");
    let libmvec = Library::libmvec().unwrap();
    macro_rules! row {
        ($name:ident, $scalar:path, $wide:ident, $method:ident) => {
            let name = stringify!($name);
            let (by_name, gcc) = (libmvec.unary(name).unwrap(), gcc.get(name));
            let wide = chunked(|x| $wide::from_array(x).$method().to_array());
            let (map, scalar) = (&$name::map, &scalar($scalar));
            compare(
                name,
                LENGTH,
                [
                    ("", map),
                    ("GCC", &gcc),
                    ("scalar", scalar),
                    ("wide", &wide),
                ],
            );
            let by_name = &|x: &[_], y: &mut [_]| by_name.map(x, y);
            compare("  by name", LENGTH, [("", by_name), ("GCC", &gcc)]);
            compare("  8 values", 8, [("", map), ("scalar", scalar)]);
            compare(
                "  8 values, by name",
                8,
                [("", by_name), ("scalar", scalar)],
            );
        };
    }
    row!(exp, f64::exp, f64x4, exp);
    row!(sin, f64::sin, f64x4, sin);
    row!(tanhf, f32::tanh, f32x8, tanh);

    let by_scalar = scalar(|x| 0.5 * x * (1.0 + gelu_inner(x).tanh()));
    compare(
        "GELU",
        LENGTH,
        [
            ("", &gelu::map),
            ("GCC", &gcc.get("gelu")),
            ("scalar", &by_scalar),
        ],
    );
    compare(
        "  with mul_add",
        LENGTH,
        [("", &fused_gelu::map), ("GCC", &gcc.get("gelu"))],
    );
    compare("  8 values", 8, [("", &gelu::map), ("scalar", &by_scalar)]);
    compare(
        "softsign",
        LENGTH,
        [("", &softsign::map), ("scalar", &scalar(softsign))],
    );
    compare(
        "  8 values",
        8,
        [("", &softsign::map), ("scalar", &scalar(softsign))],
    );

    let sleef = Library::sleef(Accuracy::High).unwrap();
    let tanh = sleef.unary::<f64>("tanh").unwrap();
    compare(
        "SLEEF tanh",
        LENGTH,
        [("", &|x, y| tanh.map(x, y)), ("scalar", &scalar(f64::tanh))],
    );
}

/// One loop of GCC's calls our variant, and another its own.
fn variants() {
    let manifest = format!(
        "edition = '2024'
        [lib]
        crate-type = ['staticlib']
        [dependencies]
        kernel-names = {{ {}, default-features = false, features = ['simd'] }}",
        runtime_path()
    );
    let source = fs::read_to_string(fixture("simd/variants.rs")).unwrap();
    let ours = Consumer::new("variants", &manifest).file("src/lib.rs", &source);
    run(&mut ours.cargo(&["build", "--release"]));
    let ours = Consumer::target_dir().join("release/libvariants.a");

    let scratch = Scratch::default();
    run(scratch
        .command("gcc -O3 -fopenmp-simd -fPIC -c")
        .arg(fixture("simd/variants.c")));
    let libraries = format!("variants.o {}", ours.display());
    let loops = Loops::build(&scratch, "-O3 -DOF_VARIANTS", &libraries);
    for name in ["softsign", "polynomial", "huber", "pieces"] {
        let [ours, gccs] = ["rust", "gcc"].map(|maker| format!("{maker}_{name}"));
        let rivals = [
            ("", &loops.get::<f32>(&ours) as _),
            ("GCC's", &loops.get(&gccs) as _),
        ];
        compare(&format!("variant of {name}"), LENGTH, rivals);
    }
}

fn cranelift() {
    let by_name = Library::libmvec().unwrap().unary::<f64>("sin").unwrap();
    let [block, variant, scalar] = [
        Callee::Block(by_name.block()),
        Callee::Variant(by_name.best_variant(128).unwrap()),
        Callee::Scalar(sin::SIMD.address()),
    ]
    .map(|callee| {
        let kernel = Kernel::compile(&callee).unwrap();
        move |x: &[f64], y: &mut [f64]| kernel.run(x, y)
    });
    compare(
        "Cranelift, block",
        LENGTH,
        [("", &block), ("scalar", &scalar)],
    );
    compare(
        "Cranelift, 128 bits",
        LENGTH,
        [("", &variant), ("scalar", &scalar)],
    );
}

fn main() {
    println!("{}", exp::SIMD.best_variant(512).unwrap().isa());
    maps();
    variants();
    cranelift();
}
