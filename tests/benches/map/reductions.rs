//! A softmax, a log-likelihood and a dot product, beside `gcc -Ofast` and plain loops.

#![allow(unsafe_code, reason = "calls C")]

use std::hint::black_box;

use kernel_names::declare_simd;
use kernel_names::math::{exp, ln_1p};
use kernel_names::simd::current_isa;
use kernel_names::vfabi::Isa;
use kernel_names_tests::process;
use kernel_names_tests::timing::race;
use kernel_names_tests::tools::{Scratch, fixture};

use crate::values;

const LENGTH: usize = 4096;

#[declare_simd(reduction(+, max))]
fn value(x: f32) -> f32 {
    x
}

#[declare_simd(uniform(top))]
fn shifted(x: f32, top: f32) -> f32 {
    exp(x - top)
}

#[declare_simd(uniform(by))]
fn scaled(x: f32, by: f32) -> f32 {
    x * by
}

/// Of one observation in a logistic regression.
#[declare_simd(reduction(+))]
fn log_likelihood(logit: f32, label: f32) -> f32 {
    label * logit - ln_1p(exp(logit))
}

#[declare_simd(reduction(+))]
fn product(x: f32, y: f32) -> f32 {
    x * y
}

/// Each kernel reads `x`, reads or writes `y`, and returns a number that the rivals must agree on.
type Kernel<'a> = &'a dyn Fn(&[f32], &mut [f32]) -> f32;

fn softmax(x: &[f32], y: &mut [f32]) -> f32 {
    shifted::map(x, value::max(x), y);
    scaled::map_in_place(y, 1.0 / value::sum(y));
    y[0]
}

fn plain_softmax(x: &[f32], y: &mut [f32]) -> f32 {
    let top = x.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let mut sum = 0.0;
    for (x, y) in x.iter().zip(&mut *y) {
        *y = (x - top).exp();
        sum += *y;
    }
    y.iter_mut().for_each(|y| *y *= 1.0 / sum);
    y[0]
}

fn plain_sum(x: &[f32], y: &[f32], term: impl Fn(f32, f32) -> f32) -> f32 {
    x.iter().zip(y).map(|(&x, &y)| term(x, y)).sum()
}

pub(crate) fn run() {
    let scratch = Scratch::default();
    let target = match current_isa() {
        Some(Isa::Avx512) => "-march=native -mprefer-vector-width=512",
        Some(Isa::Avx2) => "-march=haswell -mtune=native",
        Some(Isa::Avx) => "-mavx",
        _ => "",
    };
    // The start files of `-Ofast` would make the whole process flush subnormal numbers to zero.
    let gcc = format!("gcc -Ofast -nostartfiles -shared -fPIC -o reductions.so {target}");
    let mut gcc = scratch.command(gcc.trim_end());
    process::run(
        gcc.arg(fixture("simd/reductions.c"))
            .args(["-lmvec", "-lm"]),
    );
    // SAFETY: it has no initializers.
    let library = unsafe { libloading::Library::new(scratch.path("reductions.so")) }.unwrap();

    let kernels: [(&str, Kernel<'_>, Kernel<'_>); 3] = [
        ("softmax", &softmax, &plain_softmax),
        (
            "log_likelihood",
            &|x, y| log_likelihood::sum(x, y),
            &|x, y| plain_sum(x, y, |x, y| y * x - x.exp().ln_1p()),
        ),
        ("dot_product", &|x, y| product::sum(x, y), &|x, y| {
            plain_sum(x, y, |x, y| x * y)
        }),
    ];
    let x = values(LENGTH);
    let labels: Vec<f32> = x.iter().map(|&x| f32::from(x > 1.0)).collect();
    for (name, ours, plain) in kernels {
        type InC = unsafe extern "C" fn(*const f32, *mut f32, usize) -> f32;
        // SAFETY: every kernel has this type.
        let in_c: InC = *unsafe { library.get(name.as_bytes()) }.unwrap();
        // SAFETY: the slices have one length.
        let gcc = |x: &[f32], y: &mut [f32]| unsafe { in_c(x.as_ptr(), y.as_mut_ptr(), x.len()) };
        let rivals: [Kernel<'_>; 3] = [ours, &gcc, plain];
        let results = rivals.map(|rival| rival(&x, &mut labels.clone()));
        let agrees = |result: &f32| (result / results[0] - 1.0).abs() < 1e-4;
        assert!(results.iter().all(agrees), "{name}: {results:?}");

        // The rivals share their output, since its alignment changes the time.
        let (x, y) = (&x, &std::cell::RefCell::new(labels.clone()));
        let mut turns = rivals.map(|rival| move || _ = black_box(rival)(x, &mut y.borrow_mut()));
        let [ours, gcc, plain] = race(turns.each_mut().map(|turn| turn as &mut dyn FnMut()));
        println!(
            "{name:<16}{:>6.2} ns a value: {:.2}x GCC, {:.1}x a plain loop",
            ours / LENGTH as f64,
            gcc / ours,
            plain / ours
        );
    }
}
