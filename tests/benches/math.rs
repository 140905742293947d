//! `math` at each width that the CPU has, beside libmvec and std. Build it with no `target-cpu`.
//!
//! libmvec is called from loops that `gcc -Ofast` has vectorized. Each ratio is the peer's time over ours.
//! An argument chooses the rows whose names contain it.

#![allow(unsafe_code, reason = "calls C")]

#[macro_use]
#[path = "../tests/math/list.rs"]
#[allow(dead_code)]
mod list;

use std::f32::consts::FRAC_1_SQRT_2;
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use kernel_names::declare_simd;
use kernel_names::library::Library;
use kernel_names::math::{self, fused};
use kernel_names::simd::{Float, limit_isa};
use kernel_names::vfabi::{CpuFeatures, Isa};
use kernel_names_tests::process::run;
use kernel_names_tests::timing::is_chosen;
use kernel_names_tests::tools::{Scratch, fixture};

/// Too many for a branch predictor to learn, and few enough for the second cache.
const LENGTH: usize = 16_384;
const ROUNDS: usize = 101;

/// Each width's ISA, and GCC's options for it.
const WIDTHS: [(Isa, &str); 3] = [
    (Isa::Sse, ""),
    (Isa::Avx2, "-mavx2 -mfma"),
    (Isa::Avx512, "-mavx512f -mfma -mprefer-vector-width=512"),
];

trait Real: Float + Copy + Default + Into<f64> {
    fn nearest(value: f64) -> Self;
}

impl Real for f32 {
    fn nearest(value: f64) -> Self {
        value as f32
    }
}

impl Real for f64 {
    fn nearest(value: f64) -> Self {
        value
    }
}

/// The range of a row's arguments, in which libmvec takes no slow path.
fn range(name: &str) -> [f64; 2] {
    match name {
        "acos" | "asin" | "atanh" => [-0.999, 0.999],
        "acosh" => [1.0, 100.0],
        "erf" | "erfc" => [-4.0, 4.0],
        "log" | "log10" | "log1p" | "log2" => [0.01, 100.0],
        "pow" => [0.01, 10.0],
        _ => [-10.0, 10.0],
    }
}

/// Sets the third slice from the first two. A function of one argument ignores the second.
type Loop<'a, T> = &'a dyn Fn(&[T], &[T], &mut [T]);

/// Checks that the loops agree, and gives the least nanoseconds for a value of each.
///
/// `timing::race` takes a second for each row, and there are over 200.
fn times<T: Real, const N: usize>(name: &str, loops: [Loop<'_, T>; N]) -> [f64; N] {
    let ([low, high], mut random) = (range(name), fastrand::Rng::with_seed(1));
    // The slices start on cache lines, at different places in their pages.
    let stride = LENGTH + 256;
    let all = (0..4 * stride).map(|_| T::nearest(low + (high - low) * random.f64()));
    let mut all: Vec<T> = all.collect();
    let start = all.as_ptr().align_offset(64);
    let mut slices = all[start..].chunks_mut(stride);
    let [x, y, output] = [(); 3].map(|()| &mut slices.next().unwrap()[..LENGTH]);

    loops[0](x, y, output);
    let ours = output.to_vec();
    for other in &loops[1..] {
        other(x, y, output);
        for (&ours, &theirs) in ours.iter().zip(&*output) {
            let (ours, theirs): (f64, f64) = (ours.into(), theirs.into());
            // std's `atanh` of an `f32` is off by dozens of ulp near −1.
            let is_close = (ours - theirs).abs() <= 2e-5 * ours.abs().max(1.0);
            assert!(is_close, "{name}: {ours} and {theirs}");
        }
    }
    let mut least = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (rival, least) in loops.iter().zip(&mut least) {
            // Intel's CPUs run wide vectors slowly at first, so each rival runs twice in a row.
            for _ in 0..2 {
                let start = Instant::now();
                rival(black_box(x), y, output);
                *least = least.min(start.elapsed().as_secs_f64() * 1e9 / LENGTH as f64);
            }
        }
    }
    least
}

/// Prints rows of a time and some ratios, and then a summary of each column of ratios.
struct Table {
    columns: &'static [&'static str],
    rows: Vec<(String, Vec<f64>)>,
}

impl Table {
    fn new(title: &str, columns: &'static [&'static str]) -> Self {
        println!("\n| {title} | ns a value | {} |", columns.join(" | "));
        println!("|---|---|{}", "---|".repeat(columns.len()));
        let rows = Vec::new();
        Self { columns, rows }
    }

    fn row(&mut self, label: String, time: f64, ratios: &[f64]) {
        let cells: String = ratios.iter().map(|it| format!(" {it:5.2}x |")).collect();
        println!("| {label:<14} | {time:5.2} |{cells}");
        self.rows.push((label, ratios.to_vec()));
    }

    fn finish(self) {
        let (mut means, mut worsts) = (String::new(), String::new());
        for column in 0..self.columns.len() {
            let cells = self.rows.iter().map(|(label, row)| (row[column], label));
            let Some((worst, label)) = cells.clone().min_by(|a, b| a.0.total_cmp(&b.0)) else {
                return;
            };
            let sum: f64 = cells.map(|(ratio, _)| ratio.ln()).sum();
            means += &format!(" {:5.2}x |", (sum / self.rows.len() as f64).exp());
            worsts += &format!(" {worst:5.2}x, {label} |");
        }
        println!("| Geometric mean |       |{means}\n| Worst          |       |{worsts}");
    }
}

/// GCC's loops for one width.
struct Gcc(libloading::Library);

impl Gcc {
    fn new(options: &str) -> Self {
        let scratch = Scratch::default();
        // The start files of `-Ofast` would make the whole process flush subnormal numbers to zero.
        let gcc = format!("gcc -Ofast -nostartfiles {options} -shared -fPIC -o loops.so");
        let mut gcc = scratch.command(&gcc);
        run(gcc.arg(fixture("math/loops.c")).args(["-lmvec", "-lm"]));
        // SAFETY: it has no initializers.
        Self(unsafe { libloading::Library::new(scratch.path("loops.so")) }.unwrap())
    }

    fn get<T>(&self, name: &str) -> impl Fn(&[T], &[T], &mut [T]) + use<'_, T> {
        // SAFETY: every loop has this type.
        let code: unsafe extern "C" fn(*const T, *const T, *mut T, usize) =
            *unsafe { self.0.get(format!("{name}_loop").as_bytes()) }.unwrap();
        // SAFETY: `times` gives slices of this length.
        move |x, y, output| unsafe { code(x.as_ptr(), y.as_ptr(), output.as_mut_ptr(), LENGTH) }
    }
}

/// The `Loop` of a `#[declare_simd]` function with this body.
macro_rules! declared {
    ($float:ident, |$x:ident $(, $y:ident)?| $body:expr) => {{
        #[declare_simd(notinbranch)]
        fn kernel($x: $float $(, $y: $float)?) -> $float {
            $body
        }
        &|$x: &[$float], _second: &[$float], output: &mut [$float]| {
            $(let $y = _second;)?
            kernel::map($x, $($y,)? output)
        }
    }};
}

/// The `Loop` that calls a function for one value at a time.
macro_rules! plain {
    ($float:ident, |$x:ident $(, $y:ident)?| $body:expr) => {
        &|xs: &[$float], ys: &[$float], output: &mut [$float]| {
            for ((&$x, &_second), output) in xs.iter().zip(ys).zip(output) {
                $(let $y = _second;)?
                *output = $body;
            }
        }
    };
}

/// The functions that std lacks, as methods beside its own.
trait Libm {
    fn erf_of(self) -> Self;
    fn erfc_of(self) -> Self;
    fn exp10_of(self) -> Self;
}

macro_rules! libm {
    ($float:ident: $($method:ident $symbol:ident),*) => {
        impl Libm for $float {
            $(fn $method(self) -> Self {
                unsafe extern "C" {
                    safe fn $symbol(x: $float) -> $float;
                }
                $symbol(self)
            })*
        }
    };
}
libm!(f32: erf_of erff, erfc_of erfcf, exp10_of exp10f);
libm!(f64: erf_of erf, erfc_of erfc, exp10_of exp10);

#[rustfmt::skip]
macro_rules! by_std {
    (erf($x:ident)) => { $x.erf_of() };
    (erfc($x:ident)) => { $x.erfc_of() };
    (exp10($x:ident)) => { $x.exp10_of() };
    ($name:ident($x:ident $(, $y:ident)?)) => { $x.$name($($y)?) };
}

fn fused_functions(gcc: &Gcc, bits: u32) {
    fn row<T: Real>(table: &mut Table, gcc: &Gcc, name: &str, [body, std]: [Loop<'_, T>; 2]) {
        let label = list::c_name::<T>(name);
        if !is_chosen(&label) {
            return;
        }
        let library = Library::builtin();
        let (unary, binary) = (library.unary(&label), library.binary(&label));
        let builtin = |x: &[T], y: &[T], output: &mut [T]| match &unary {
            Ok(unary) => unary.map(x, output),
            Err(_) => binary.as_ref().unwrap().map(x, y, output),
        };
        let [builtin, libmvec, body, std] = times(name, [&builtin, &gcc.get(&label), body, std]);
        let ratios = [libmvec / builtin, std / builtin, libmvec / body, std / body];
        table.row(label, builtin, &ratios);
    }
    let columns = &[
        "`Library::builtin()` over libmvec",
        "over std",
        "`#[declare_simd]` body over libmvec",
        "over std",
    ];
    let mut table = Table::new(&format!("`math::fused`, {bits} bits"), columns);
    macro_rules! rows {
        ($float:ident $($c_name:ident $name:ident($($argument:ident),*)),*) => {$(
            row(&mut table, gcc, stringify!($c_name), [
                declared!($float, |$($argument),*| fused::$name($($argument),*)),
                plain!($float, |$($argument),*| by_std!($name($($argument),*))),
            ]);
        )*};
    }
    for_each_fused!(rows f32);
    for_each_fused!(rows f64);
    table.finish();
}

/// Adds a row for the first loop, beside GCC's loop `symbol` and the second.
fn compare<T: Real>(
    table: &mut Table,
    gcc: &Gcc,
    [name, symbol]: [&str; 2],
    loops: [Loop<'_, T>; 2],
) {
    if is_chosen(symbol) {
        let [ours, libmvec, std] = times(name, [loops[0], &gcc.get(symbol), loops[1]]);
        table.row(symbol.to_string(), ours, &[libmvec / ours, std / ours]);
    }
}

fn unfused_functions(gcc: &Gcc, bits: u32) {
    let columns = &["`#[declare_simd]` body over libmvec", "over std"];
    let mut table = Table::new(&format!("`math`, {bits} bits"), columns);
    macro_rules! rows {
        ($float:ident $($c_name:ident $name:ident($x:ident)),*) => {$(
            let name = stringify!($c_name);
            compare(&mut table, gcc, [name, &list::c_name::<$float>(name)], [
                declared!($float, |$x| math::$name($x)),
                plain!($float, |$x| by_std!($name($x))),
            ]);
        )*};
    }
    for_each_unfused!(rows f32);
    for_each_unfused!(rows f64);
    table.finish();
}

fn activations(gcc: &Gcc, bits: u32) {
    let columns = &["`#[declare_simd]` body over `gcc -Ofast`", "over std"];
    let mut table = Table::new(&format!("Activations, {bits} bits"), columns);
    macro_rules! rows {
        ($($name:literal: |$x:ident| $body:expr;)*) => {$(
            let ours: Loop<'_, f32> = {
                #[allow(unused_imports)]
                use fused::{erf, exp, ln_1p, tanh};
                declared!(f32, |$x| $body)
            };
            compare(&mut table, gcc, [$name; 2], [ours, plain!(f32, |$x| $body)]);
        )*};
    }
    #[rustfmt::skip]
    mod with_std {
        pub(super) fn erf(x: f32) -> f32 { super::Libm::erf_of(x) }
        pub(super) fn exp(x: f32) -> f32 { x.exp() }
        pub(super) fn ln_1p(x: f32) -> f32 { x.ln_1p() }
        pub(super) fn tanh(x: f32) -> f32 { x.tanh() }
    }
    use with_std::{erf, exp, ln_1p, tanh};
    rows! {
        "silu": |x| x / (1.0 + exp(-x));
        "gelu": |x| 0.5 * x * (1.0 + erf(x * FRAC_1_SQRT_2));
        "gelu_tanh": |x| 0.5 * x * (1.0 + tanh(0.797_884_6 * (x + 0.044_715 * x * x * x)));
        "mish": |x| x * tanh(ln_1p(exp(x)));
        "softplus": |x| ln_1p(exp(x));
    }
    table.finish();
}

fn main() {
    const WIDTH: &str = "KERNEL_NAMES_WIDTH";
    let running = WIDTHS.into_iter();
    let running = running.filter(|&(isa, _)| CpuFeatures::host().runs(isa));
    let chosen = std::env::var(WIDTH).ok();
    for (isa, options) in running {
        let bits = isa.register_bits().unwrap();
        if chosen.is_none() {
            // A process can limit its ISA only once.
            let mut child = Command::new(std::env::current_exe().unwrap());
            child.args(std::env::args().skip(1));
            assert!(
                child
                    .env(WIDTH, bits.to_string())
                    .status()
                    .unwrap()
                    .success()
            );
        } else if chosen == Some(bits.to_string()) {
            limit_isa(isa).unwrap();
            let gcc = Gcc::new(options);
            fused_functions(&gcc, bits);
            unfused_functions(&gcc, bits);
            // Without FMA, the activations would be written with `math`.
            if isa != Isa::Sse {
                activations(&gcc, bits);
            }
        }
    }
}
