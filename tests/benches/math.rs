//! `math` at each width that the CPU has, beside std's loop and `gcc -Ofast`, whose loops call
//! libmvec. Build it with no `target-cpu`.

#![allow(unsafe_code, reason = "calls C, and code for wider registers")]

use std::f32::consts::FRAC_1_SQRT_2;
use std::hint::black_box;

use kernel_names::declare_simd;
use kernel_names::library::Library;
use kernel_names::math::{erf, exp, exp_m1, ln, ln_1p, tanh};
use kernel_names::vfabi::{CpuFeatures, Isa};
use kernel_names_tests::process::run;
use kernel_names_tests::timing::race;
use kernel_names_tests::tools::{Scratch, fixture};

/// Too many for a branch predictor to learn.
const LENGTH: usize = 32_768;

/// std has no stable `erf`.
mod libm {
    unsafe extern "C" {
        pub(crate) safe fn erf(x: f64) -> f64;
        pub(crate) safe fn erff(x: f32) -> f32;
    }
}

#[declare_simd]
fn silu(x: f32) -> f32 {
    x / (1.0 + exp(-x))
}

#[declare_simd]
fn gelu(x: f32) -> f32 {
    0.5 * x * (1.0 + erf(x * FRAC_1_SQRT_2))
}

#[declare_simd]
fn gelu_tanh(x: f32) -> f32 {
    0.5 * x * (1.0 + tanh(0.797_884_6 * (x + 0.044_715 * x * x * x)))
}

#[declare_simd]
fn mish(x: f32) -> f32 {
    x * tanh(ln_1p(exp(x)))
}

#[declare_simd]
fn softplus(x: f32) -> f32 {
    ln_1p(exp(x))
}

#[declare_simd]
fn guarded_log(x: f32) -> f32 {
    if x > 0.0 { ln(x) } else { 0.0 }
}

trait Real: Copy + Default + Into<f64> {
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

/// Each turns a random number from 0 to 1 into an argument.
type Spread = fn(f64) -> f64;
const AROUND_ZERO: Spread = |random| random * 20.0 - 10.0;
const POSITIVE: Spread = |random| random * 100.0 + 0.01;
const HALF_MASKED: Spread = |random| match random < 0.5 {
    true => f64::NEG_INFINITY,
    false => random * 20.0 - 20.0,
};

type Loop<'a, T> = &'a dyn Fn(&[T], &mut [T]);

#[inline(always)]
fn each<T: Copy>(x: &[T], y: &mut [T], function: impl Fn(T) -> T) {
    for (&x, y) in x.iter().zip(y) {
        *y = function(x);
    }
}

/// One ISA, and GCC's loops for it.
struct Width {
    isa: Isa,
    gcc: libloading::Library,
}

impl Width {
    fn new(isa: Isa, options: &str) -> Self {
        let scratch = Scratch::default();
        // The start files of `-Ofast` would make the whole process flush subnormal numbers to zero.
        let gcc = format!("gcc -Ofast -nostartfiles {options} -shared -fPIC -o loops.so");
        let mut gcc = scratch.command(&gcc);
        run(gcc.arg(fixture("math/loops.c")).args(["-lmvec", "-lm"]));
        // SAFETY: it has no initializers.
        let gcc = unsafe { libloading::Library::new(scratch.path("loops.so")) }.unwrap();
        Self { isa, gcc }
    }

    /// A plain loop over `function`, compiled for this ISA.
    fn vectorized<T: Copy>(&self, x: &[T], y: &mut [T], function: impl Fn(T) -> T) {
        #[target_feature(enable = "avx2,fma")]
        fn avx2<T: Copy>(x: &[T], y: &mut [T], function: impl Fn(T) -> T) {
            each(x, y, function);
        }
        #[target_feature(enable = "avx512f")]
        fn avx512<T: Copy>(x: &[T], y: &mut [T], function: impl Fn(T) -> T) {
            each(x, y, function);
        }
        // SAFETY: `main` has checked that the CPU runs the ISA.
        unsafe {
            match self.isa {
                Isa::Avx512 => avx512(x, y, function),
                Isa::Avx2 => avx2(x, y, function),
                _ => each(x, y, function),
            }
        }
    }

    /// Checks that the three agree. Prints and gives our speed over GCC's loop `name` and over std's.
    fn compare<T: Real>(
        &self,
        [title, name]: [&str; 2],
        spread: Spread,
        ours: Loop<'_, T>,
        by_std: impl Fn(T) -> T,
    ) -> [f64; 2] {
        let symbol = format!("{name}_loop");
        // SAFETY: every loop has this type.
        let gcc: unsafe extern "C" fn(*const T, *mut T, usize) =
            *unsafe { self.gcc.get(symbol.as_bytes()) }.unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let x = (0..LENGTH).map(|_| T::nearest(spread(random.f64())));
        let x: Vec<T> = x.collect();
        let mut outputs = [(); 3].map(|()| vec![T::default(); LENGTH]);
        let [first, second, third] = &mut outputs;
        let times = race([
            &mut || ours(black_box(&x), first),
            // SAFETY: both have that length.
            &mut || unsafe { gcc(x.as_ptr(), second.as_mut_ptr(), LENGTH) },
            &mut || each(black_box(&x), third, &by_std),
        ]);
        for theirs in &outputs[1..] {
            for (&ours, &theirs) in outputs[0].iter().zip(theirs) {
                let (ours, theirs): (f64, f64) = (ours.into(), theirs.into());
                assert!(
                    (ours - theirs).abs() <= 2e-6 * ours.abs().max(1.0),
                    "{title}"
                );
            }
        }
        let ratios = [times[1] / times[0], times[2] / times[0]];
        let time = times[0] / LENGTH as f64;
        println!(
            "{title:<28}{time:>8.2}{:>8.2}x{:>8.1}x",
            ratios[0], ratios[1]
        );
        ratios
    }
}

fn print_mean(rows: &[[f64; 2]]) {
    let mean = |peer: usize| {
        let product: f64 = rows.iter().map(|row| row[peer]).product();
        product.powf(1.0 / rows.len() as f64)
    };
    println!(
        "{:<36}{:>8.2}x{:>8.1}x",
        "  geometric mean",
        mean(0),
        mean(1)
    );
}

fn plain_loops(width: &Width) {
    macro_rules! row {
        ($title:expr, $name:expr, $spread:expr, $ours:path, $by_std:expr) => {{
            let ours = |x: &[_], y: &mut [_]| {
                width.vectorized(
                    x,
                    y,
                    #[inline(always)]
                    |x| $ours(x),
                )
            };
            width.compare([$title, $name], $spread, &ours, $by_std)
        }};
    }
    row!("exp, f32", "expf", AROUND_ZERO, exp, f32::exp);
    row!("ln, f32", "logf", POSITIVE, ln, f32::ln);
    row!("tanh, f32", "tanhf", AROUND_ZERO, tanh, f32::tanh);
    row!("exp_m1, f32", "expm1f", AROUND_ZERO, exp_m1, f32::exp_m1);
    row!("ln_1p, f32", "log1pf", POSITIVE, ln_1p, f32::ln_1p);
    row!("erf, f32", "erff", AROUND_ZERO, erf, |x| libm::erff(x));
    row!("exp, f64", "exp", AROUND_ZERO, exp, f64::exp);
    row!("ln, f64", "log", POSITIVE, ln, f64::ln);
    row!("tanh, f64", "tanh", AROUND_ZERO, tanh, f64::tanh);
    row!("exp_m1, f64", "expm1", AROUND_ZERO, exp_m1, f64::exp_m1);
    row!("ln_1p, f64", "log1p", POSITIVE, ln_1p, f64::ln_1p);
    row!("erf, f64", "erf", AROUND_ZERO, erf, |x| libm::erf(x));
    print_mean(&[
        row!("SiLU", "silu", AROUND_ZERO, silu, by_std::silu),
        row!("GELU", "gelu", AROUND_ZERO, gelu, by_std::gelu),
        row!(
            "GELU by tanh",
            "gelu_tanh",
            AROUND_ZERO,
            gelu_tanh,
            by_std::gelu_tanh
        ),
        row!("mish", "mish", AROUND_ZERO, mish, by_std::mish),
        row!(
            "softplus",
            "softplus",
            AROUND_ZERO,
            softplus,
            by_std::softplus
        ),
    ]);
    row!("exp, f32, half -inf", "expf", HALF_MASKED, exp, f32::exp);
    row!(
        "if x > 0 { ln(x) }, f32",
        "guarded_log",
        AROUND_ZERO,
        guarded_log,
        by_std::guarded_log
    );
}

/// The calls that choose the widest ISA by themselves.
fn dispatched(width: &Width) {
    println!("through `#[declare_simd]`'s `map`");
    print_mean(&[
        width.compare(["SiLU", "silu"], AROUND_ZERO, &silu::map, by_std::silu),
        width.compare(["GELU", "gelu"], AROUND_ZERO, &gelu::map, by_std::gelu),
        width.compare(["mish", "mish"], AROUND_ZERO, &mish::map, by_std::mish),
        width.compare(
            ["softplus"; 2],
            AROUND_ZERO,
            &softplus::map,
            by_std::softplus,
        ),
    ]);
    println!("through `Library::builtin`");
    let expf = Library::builtin().unary("expf").unwrap();
    width.compare(["expf"; 2], AROUND_ZERO, &|x, y| expf.map(x, y), f32::exp);
    let log = Library::builtin().unary("log").unwrap();
    width.compare(["log"; 2], POSITIVE, &|x, y| log.map(x, y), f64::ln);
}

mod by_std {
    use super::{FRAC_1_SQRT_2, libm};

    pub(crate) fn silu(x: f32) -> f32 {
        x / (1.0 + (-x).exp())
    }

    pub(crate) fn gelu(x: f32) -> f32 {
        0.5 * x * (1.0 + libm::erff(x * FRAC_1_SQRT_2))
    }

    pub(crate) fn gelu_tanh(x: f32) -> f32 {
        0.5 * x * (1.0 + (0.797_884_6 * (x + 0.044_715 * x * x * x)).tanh())
    }

    pub(crate) fn mish(x: f32) -> f32 {
        x * x.exp().ln_1p().tanh()
    }

    pub(crate) fn softplus(x: f32) -> f32 {
        x.exp().ln_1p()
    }

    pub(crate) fn guarded_log(x: f32) -> f32 {
        if x > 0.0 { x.ln() } else { 0.0 }
    }
}

fn main() {
    let isas = [
        (Isa::Sse, ""),
        (Isa::Avx2, "-mavx2 -mfma"),
        (Isa::Avx512, "-mavx512f -mfma -mprefer-vector-width=512"),
    ];
    let running = (isas.into_iter()).filter(|&(isa, _)| CpuFeatures::host().runs(isa));
    let widths: Vec<Width> = running.map(|(isa, gcc)| Width::new(isa, gcc)).collect();
    for width in &widths {
        let isa = width.isa.to_string();
        println!("\n{isa:<26}ns a value  libmvec      std");
        plain_loops(width);
    }
    dispatched(widths.last().unwrap());
}
