//! Each function's error, against the C library's function of a wider type.

use std::f64::consts::LN_2;
use std::hint::black_box;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use fastrand::Rng;
use kernel_names::math::{Float, erf, exp, exp_m1, ln, ln_1p, tanh};
use kernel_names_tests::process::run;
use kernel_names_tests::tools::{Scratch, fixture};

use crate::checksum::{NAMES, arguments};
use crate::program::X86_64;

/// The promised error in ulp, in the order of `NAMES`.
const BOUNDS: [f64; 6] = [3.0, 1.0, 3.0, 1.0, 3.0, 3.0];

/// In the order of `NAMES`.
fn functions<T: Float>() -> [fn(T) -> T; 6] {
    [erf, exp, exp_m1, ln, ln_1p, tanh]
}

/// Whether to try every `f32`, and 50 times as many `f64`s, which takes minutes.
fn is_exhaustive() -> bool {
    env::var_os("KERNEL_NAMES_EXHAUSTIVE").is_some()
}

fn from_c<T: Copy>(symbol: &str) -> T {
    static REFERENCE: LazyLock<libloading::Library> = LazyLock::new(|| {
        let source = fs::read_to_string(fixture("math/reference.c")).unwrap();
        let scratch = Scratch::default();
        let file = scratch.shared_library("reference", &source, "-lm");
        // SAFETY: the library has no initializers.
        unsafe { libloading::Library::new(file) }.unwrap()
    });
    // SAFETY: each caller names the function's type.
    *unsafe { REFERENCE.get(symbol.as_bytes()) }.unwrap()
}

#[test]
fn f32_errors_are_within_their_bounds() {
    let step = if is_exhaustive() { "1" } else { "251" };
    let printed = run(Command::new(&*X86_64).arg(step));
    print!("{printed}");
    for (name, bound) in NAMES.into_iter().zip(BOUNDS) {
        let start = format!("{name}f ");
        let row = printed.lines().find_map(|row| row.strip_prefix(&start));
        let worst: f64 = row.unwrap().split(' ').next().unwrap().parse().unwrap();
        assert!(worst < bound, "{name}f is off by {worst} ulp");
    }
}

/// Every argument at which a function changes its method or its result changes its kind, of either sign.
fn thresholds() -> impl Iterator<Item = f64> {
    let powers_of_two = (0..52)
        .map(|bit| 1 << bit)
        .chain((1..2047).map(|e| e << 52));
    let binades = powers_of_two.map(f64::from_bits).flat_map(|power| {
        let logarithm_steps = power * (89.0 / 64.0);
        [power, logarithm_steps, logarithm_steps - 1.0]
    });
    // At these, `exp` and `tanh` step to the next power of two, overflow and underflow.
    let exponential_steps = (0..4400).map(|quarters| f64::from(quarters) * LN_2 / 4.0);
    let limits = [0.0, 1e-17, 6.0, 20.0, 40.0, 2046.0 * LN_2, f64::MAX];
    let all = binades.chain(exponential_steps).chain(limits);
    all.flat_map(|x| [x, -x])
}

/// The arguments around each threshold, and then random ones.
fn doubles(random_count: usize) -> impl Iterator<Item = f64> {
    let around = |x: f64| (-3..=3).map(move |by| x.to_bits().wrapping_add_signed(by));
    let mut rng = Rng::with_seed(3);
    let random = (0..random_count).map(move |index| {
        let unit = rng.f64() * 2.0 - 1.0;
        match index % 7 {
            0 => f64::from_bits(rng.u64(..)),
            1 => unit * 2_f64.powi(rng.i32(-60..0)),
            2 => unit * 750.0,
            3 => unit * 7.0,
            4 => unit + 1.0,
            // Rounding costs `erf` the most near 1.
            5 => unit / 8.0 + 1.0,
            _ => unit,
        }
    });
    let near_thresholds = thresholds().flat_map(around).map(f64::from_bits);
    near_thresholds.chain(random)
}

#[test]
fn f64_errors_are_within_their_bounds() {
    let count = if is_exhaustive() { 50 } else { 1 } * 1_000_000;
    for ((name, function), bound) in NAMES.into_iter().zip(functions()).zip(BOUNDS) {
        let error: extern "C" fn(f64, f64) -> f64 = from_c(&format!("{name}_error"));
        let errors = doubles(count).map(|x| (error(x, function(x)), x));
        let (worst, at) = errors.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        println!("{name} {worst:.4} ulp at {at:e}");
        assert!(worst < bound, "{name}({at:e}) is off by {worst} ulp");
    }
}

#[test]
fn flush_to_zero_changes_no_normal_result_of_a_normal_argument() {
    fn check<T: Float>(x: Vec<T>, is_normal: fn(T) -> bool) {
        let flush_to_zero: extern "C" fn(i32) = from_c("flush_to_zero");
        for (name, function) in NAMES.into_iter().zip(functions::<T>()) {
            let results = || Vec::from_iter(black_box(&x).iter().map(|&x| function(x)));
            let usual = results();
            flush_to_zero(1);
            let flushed = black_box(results());
            flush_to_zero(0);
            let underflowed = usual.iter().zip(&flushed).any(|(a, b)| a > b);
            assert!(underflowed || name != "exp", "the mode is not in effect");
            for ((&x, usual), flushed) in x.iter().zip(usual).zip(flushed) {
                if is_normal(x) && is_normal(usual) {
                    assert_eq!(flushed, usual, "{name}({x:?})");
                }
            }
        }
    }
    check(doubles(100_000).collect(), f64::is_normal);
    let spread = (0..=u32::MAX).step_by(20_011).map(f32::from_bits);
    check(spread.chain(arguments().0).collect(), f32::is_normal);
}
