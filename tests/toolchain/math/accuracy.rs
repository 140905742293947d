//! Each function's error, against the C library's function of a wider type.

use std::process::Command;
use std::{env, fs};

use kernel_names::vfabi::{CpuFeatures, Isa};
use kernel_names_tests::process::run;
use kernel_names_tests::tools::{Scratch, fixture, sleef};

use crate::list::{self, c_name};
use crate::program::X86_64;

/// Whether to try every `f32`, and 50 million other arguments, which takes minutes.
fn is_exhaustive() -> bool {
    env::var_os("KERNEL_NAMES_EXHAUSTIVE").is_some()
}

/// The program reads this variable too.
fn is_chosen(name: &str) -> bool {
    let only = env::var("KERNEL_NAMES_FUNCTIONS").ok();
    only.is_none_or(|only| only.split(',').any(|it| it == name))
}

/// One of the commands of fixtures/math/errors.rs, on the widest ISA.
fn command(scratch: &Scratch, name: &str, number: u32) -> Command {
    let source = fs::read_to_string(fixture("math/reference.c")).unwrap();
    let reference = scratch.shared_library("reference", &source, "-lm");
    let mut isas = [Isa::Avx512, Isa::Avx2].into_iter();
    let isa = isas.find(|&isa| CpuFeatures::host().runs(isa)).unwrap();
    let mut command = Command::new(&*X86_64);
    command.args([name, isa.keyword()]).arg(reference);
    command.arg(number.to_string());
    command
}

/// Checks the worst error that was printed for each function of type `T` that `is_tried`.
fn assert_within_bounds<T>(printed: &str, is_tried: fn(&str) -> bool) {
    for (kind, names) in [("fused", &list::FUSED[..]), ("unfused", &list::UNFUSED)] {
        for name in names.iter().filter(|it| is_tried(it) && is_chosen(it)) {
            let tight = ["cbrt", "exp", "exp10", "exp2", "hypot", "log", "pow"];
            let bound = if tight.contains(name) { 1.0 } else { 3.0 };
            let start = format!("{kind} {} ", c_name::<T>(name));
            let row = printed.lines().find_map(|row| row.strip_prefix(&start));
            let row = row.unwrap_or_else(|| panic!("{start}was not tried"));
            let worst: f64 = row.split(' ').next().unwrap().parse().unwrap();
            assert!(worst < bound, "{start}is off by {row}");
        }
    }
}

#[test]
fn errors_over_the_f32s_are_within_their_bounds() {
    let scratch = Scratch::default();
    // SLEEF's functions, unlike libmvec's, are about as fast for any argument. `-nostartfiles` keeps
    // `-Ofast` from turning on flush-to-zero.
    let options = "-Ofast -march=native -mprefer-vector-width=512 -nostartfiles -shared -fPIC";
    let mut gcc = scratch.command(&format!("gcc {options} -o loops.so"));
    run(gcc.arg(fixture("math/loops.c")).arg(sleef()).arg("-lm"));
    let mut floats = command(&scratch, "floats", if is_exhaustive() { 1 } else { 509 });
    let printed = run(floats.arg(scratch.path("loops.so")));
    print!("{printed}");
    assert_within_bounds::<f32>(&printed, |name| !list::is_binary(name));
}

#[test]
fn errors_at_thresholds_and_random_arguments_are_within_their_bounds() {
    let count = if is_exhaustive() { 50_000_000 } else { 400_000 };
    let printed = run(&mut command(&Scratch::default(), "random", count));
    print!("{printed}");
    assert_within_bounds::<f32>(&printed, list::is_binary);
    assert_within_bounds::<f64>(&printed, |_| true);
}

#[test]
fn flush_to_zero_changes_no_normal_result_of_normal_arguments() {
    let count = if is_exhaustive() { 20_000_000 } else { 400_000 };
    assert_eq!(run(&mut command(&Scratch::default(), "flush", count)), "");
}

/// A JIT calls the functions on inactive lanes too, and many CPUs are slow on subnormal numbers.
#[test]
fn nan_infinities_and_huge_arguments_lead_to_no_subnormal_arithmetic() {
    assert_eq!(run(&mut command(&Scratch::default(), "slow", 0)), "");
}

#[test]
fn the_script_reproduces_the_coefficients() {
    let script = kernel_names_tests::consumer::workspace().join("runtime/src/math/fit.py");
    // The system's own, since it is the one that sees Debian's mpmath.
    run(Command::new("/usr/bin/python3").arg(script).arg("--check"));
}
