//! Every function of every library, with hard values beside ordinary ones in every lane.
//!
//! Each result is held against `long double`. The loops are compiled to object files, so that the
//! same test serves this machine's libraries, other builds of glibc, and AArch64 under qemu.

#![allow(unsafe_code, reason = "loads libraries and calls compiled code")]

mod inputs;
mod jit;
mod judge;
mod platform;
mod slices;
mod subject;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use kernel_names::library::{Accuracy, Library};
use kernel_names::llvm::Mappings;
use kernel_names::vfabi::{Isa, Variant};
use kernel_names_tests::consumer::workspace;
use kernel_names_tests::tools::{library, vector_symbols};

use judge::Mode;
use platform::Platform;
use subject::Subject;

/// `KERNEL_NAMES_SWEEP` asks for everything, where a sample is run otherwise.
fn is_full() -> bool {
    std::env::var_os("KERNEL_NAMES_SWEEP").is_some()
}

/// Describes every fault that these runs show.
fn check(platform: &Platform, runs: &[(Isa, Mode)], subjects: &[&Subject]) -> String {
    let report = |&(isa, mode): &(Isa, Mode)| match platform.run(isa, mode, subjects).report() {
        faults if faults.is_empty() => faults,
        faults => format!("{}, {isa}, {mode:?}:\n{faults}", platform.file.display()),
    };
    runs.iter().map(report).collect()
}

/// Every ISA, and flush-to-zero on one of them, or in full on each.
fn all_runs(platform: &Platform) -> Vec<(Isa, Mode)> {
    let isas = platform.isas();
    let flushed = isas.iter().take(if is_full() { isas.len() } else { 1 });
    let plain = isas.iter().map(|&isa| (isa, Mode::Plain));
    plain
        .chain(flushed.map(|&isa| (isa, Mode::FlushToZero)))
        .collect()
}

fn check_functions(
    platform: &Platform,
    runs: &[(Isa, Mode)],
    names: impl Iterator<Item: AsRef<str>>,
) -> String {
    let subjects: Vec<_> = names.map(|name| Subject::get(name.as_ref())).collect();
    assert!(subjects.len() >= 30);
    check(platform, runs, &subjects)
}

/// Every function that the file has a variant of must be mapped.
fn check_glibc(platform: &Platform) -> String {
    let symbols = vector_symbols(&platform.file, &["--dynamic", "--defined-only"]);
    let variants = symbols.iter().map(|symbol| Variant::parse(symbol).unwrap());
    let names: BTreeSet<_> = variants.map(|variant| variant.scalar_name()).collect();
    check_functions(platform, &all_runs(platform), names.into_iter())
}

/// The builds of glibc that `install-glibc` has unpacked for this architecture.
fn other_glibcs(arch: &str) -> Vec<Platform> {
    let folders = workspace().join("target/glibc").read_dir().unwrap();
    let folders = folders
        .map(Result::unwrap)
        .filter(|it| it.file_name().to_string_lossy().starts_with(arch));
    folders
        .map(|folder| Platform::new(folder.path().join("libmvec.so.1")))
        .collect()
}

fn with_sleef(file: PathBuf, accuracy: Accuracy) -> Platform {
    let mut platform = Platform::new(file);
    // Symbols alone give SLEEF's most accurate functions.
    if accuracy == Accuracy::Fast {
        platform.mappings = Mappings::new();
        platform
            .mappings
            .add(&Library::sleef(accuracy).unwrap())
            .unwrap();
    }
    platform
}

/// Unless `is_thorough`, each library gets one run, and they differ in their ISAs.
fn check_sleef(folder: &Path, accuracies: &[Accuracy], is_thorough: bool) -> String {
    // The system's libraries tell which functions there are.
    // SAFETY: SLEEF's symbols follow the ABI.
    let native = unsafe { Library::open(library("libsleefgnuabi.so.3")).unwrap() };
    let mut all = vec![(Platform::new(folder.join("libsleefgnuabi.so.3")), native)];
    for &accuracy in accuracies {
        let platform = with_sleef(folder.join("libsleef.so.3"), accuracy);
        all.push((platform, Library::sleef(accuracy).unwrap()));
    }
    let report = |(index, (platform, native)): (usize, &(Platform, Library))| {
        let runs = all_runs(platform);
        let runs = if is_thorough {
            &runs[..]
        } else {
            &runs[index..=index]
        };
        check_functions(platform, runs, native.functions())
    };
    all.iter().enumerate().map(report).collect()
}

#[track_caller]
fn assert_no_faults(report: &str) {
    assert!(report.is_empty(), "{report}");
}

#[test]
fn libmvec_is_right_on_x86_64() {
    let mut platforms = other_glibcs("x86_64");
    platforms.push(Platform::new(library("libmvec.so.1")));
    assert_no_faults(&platforms.iter().map(check_glibc).collect::<String>());
}

#[test]
fn libmvec_is_right_on_aarch64() {
    let platforms = other_glibcs("aarch64");
    assert!(!platforms.is_empty(), "run tests/toolchain/install-glibc");
    assert_no_faults(&platforms.iter().map(check_glibc).collect::<String>());
}

#[test]
fn the_systems_sleef_is_right_on_x86_64() {
    let file = library("libsleef.so.3");
    assert_no_faults(&check_sleef(
        file.parent().unwrap(),
        &[Accuracy::High, Accuracy::Fast],
        true,
    ));
}

#[test]
fn sleef_3_9_is_right_on_x86_64() {
    let folder = workspace().join("target/sleef/3.9");
    assert_no_faults(&check_sleef(
        &folder,
        &[Accuracy::High, Accuracy::Fast],
        is_full(),
    ));
}

#[test]
fn sleef_is_right_on_aarch64() {
    let folder = workspace().join("target/sleef/aarch64");
    assert_no_faults(&check_sleef(&folder, &[Accuracy::High], is_full()));
}
