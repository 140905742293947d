//! Random loops, cross-compiled to object files, linked with SLEEF and GCC's variants, and run
//! under qemu beside the same IR unmapped.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;
use inkwell::OptimizationLevel;
use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::targets::{
    FileType, InitializationConfig, RelocMode, Target, TargetMachine, TargetMachineOptions,
    TargetTriple,
};
use kernel_names::llvm::Mappings;
use kernel_names_tests::consumer::workspace;
use kernel_names_tests::jit::{optimize, parse_in};
use kernel_names_tests::kernel::{if_positive, kernel};
use kernel_names_tests::process::run;
use kernel_names_tests::tools::{Scratch, fixture, vector_symbols};

use crate::functions::catalog;
use crate::generate::{Loop, random_loop};

fn machine(cpu: &str, features: &str) -> TargetMachine {
    Target::initialize_aarch64(&InitializationConfig::default());
    let triple = TargetTriple::create("aarch64-unknown-linux-gnu");
    let options = TargetMachineOptions::new()
        .set_cpu(cpu)
        .set_features(features);
    let options = options
        .set_level(OptimizationLevel::Default)
        .set_reloc_mode(RelocMode::PIC);
    Target::from_triple(&triple)
        .unwrap()
        .create_target_machine_from_options(&triple, options)
        .unwrap()
}

/// Loops that must call these variants, under Advanced SIMD.
fn chosen_loops() -> [(Loop, &'static str); 3] {
    let case = |declaration: &str, body: &str| Loop {
        has_strict_sum: false,
        is_forced: false,
        text: format!("declare {declaration}\n{}", kernel("double", "", body)),
        has_floats: false,
    };
    let scale = "%k = trunc i64 %n to i32\n%r = call double @masked_scale(double %x, i32 %k)";
    let widen = "%f = fptrunc double %x to float\n%r = call double @masked_widen(float %f)";
    // Beyond SLEEF's range, and with values that must survive the call in registers.
    let asinh = "%huge = fmul double %x, 1.0e200\n%a = call double @asinh(double %huge)\n%r = fadd double %a, %y";
    [
        (
            case("double @masked_scale(double, i32)", &if_positive(scale)),
            "masked_scale",
        ),
        (
            case("double @masked_widen(float)", &if_positive(widen)),
            "masked_widen",
        ),
        (case("double @asinh(double)", asinh), "asinh"),
    ]
}

fn check(library: &str, cpu: &str, features: &str, qemu_cpus: &[&str]) {
    let (scratch, machine) = (Scratch::default(), machine(cpu, features));
    let folder = workspace().join("target/sleef/aarch64");
    let mut gcc = std::process::Command::new(
        workspace().join("target/cross/bin/aarch64-conda-linux-gnu-gcc"),
    );
    run(gcc
        .args([
            "-O2",
            "-w",
            "-fopenmp-simd",
            "-ffp-contract=off",
            "-fPIC",
            "-c",
            "-o",
        ])
        .arg(scratch.path("own.o"))
        .arg(fixture("simd.c")));
    let own = vector_symbols(&scratch.path("own.o"), &[]);
    let mappings = Mappings::from(catalog(Some(&folder.join(library)), &own));

    let random = (0..16).map(|seed| {
        let float = ["double", "float"][seed % 2];
        (
            random_loop(
                &mut Rng::with_seed((seed + 100 * library.len() + cpu.len()) as u64),
                float,
            ),
            float,
            None,
        )
    });
    let is_scalable = features.contains("sve");
    let chosen = chosen_loops()
        .map(|(chosen, name)| (chosen, "double", Some(name).filter(|_| !is_scalable)));
    let (mut checks, mut objects, mut called) = (String::new(), String::new(), BTreeSet::new());
    for (index, (case, float, wanted)) in random.chain(chosen).enumerate() {
        let context = Context::create();
        let mut emit = |module: &Module<'_>, name: String| {
            module
                .get_function("kernel")
                .unwrap()
                .as_global_value()
                .set_name(&name);
            machine
                .write_to_file(
                    module,
                    FileType::Object,
                    &scratch.path(&format!("{name}.o")),
                )
                .unwrap();
            write!(objects, " {name}.o").unwrap();
        };
        let module = parse_in(&context, &case.text);
        mappings.apply(&module, &machine).unwrap();
        // The second run inlines the helpers.
        optimize(
            &module,
            &machine,
            ["default<O3>,default<O3>", "default<O3>"][index / 2 % 2],
        );
        let audit = mappings.audit(&module);
        assert!(
            wanted.is_none_or(|name| audit.is_vectorized(name)),
            "{audit}"
        );
        called.extend(
            audit
                .entries()
                .iter()
                .filter_map(|entry| entry.variant().map(String::from)),
        );
        emit(&module, format!("mapped{index}"));
        emit(&parse_in(&context, &case.text), format!("unmapped{index}"));
        let tolerance = if case.has_floats { "1e-4" } else { "1e-12" };
        writeln!(checks, "CHECK({index}, {float}, {tolerance})").unwrap();
    }
    println!("{library} on {cpu}: {called:?}");
    let is_scalable_variant =
        |symbol: &String| symbol.starts_with("_ZGVs") || symbol.ends_with("sve");
    assert!(called.len() >= 8 && called.iter().any(is_scalable_variant) == is_scalable);

    scratch.write("checks.inc", &checks);
    let mut link = scratch.command(&format!(
        "aarch64-linux-gnu-gcc -O1 -I. -o program own.o{objects}"
    ));
    run(link
        .arg(fixture("compare.c"))
        .arg(folder.join(library))
        .arg("-lm"));
    for qemu_cpu in qemu_cpus {
        let mut qemu = scratch.command(&format!(
            "qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu {qemu_cpu} -E"
        ));
        let printed = run(qemu
            .arg(format!("LD_LIBRARY_PATH={}", folder.display()))
            .arg("./program"));
        assert_eq!(printed, "19 loops compared\n", "{library} on {qemu_cpu}");
    }
}

const LIBRARIES: [&str; 2] = ["libsleefgnuabi.so.3", "libsleef.so.3"];

#[test]
fn advanced_simd() {
    LIBRARIES
        .iter()
        .for_each(|library| check(library, "generic", "+neon", &["cortex-a72"]));
}

#[test]
fn sve_at_two_register_widths() {
    let cpus = [
        "max,sve-default-vector-length=16",
        "max,sve-default-vector-length=64",
    ];
    LIBRARIES
        .iter()
        .for_each(|library| check(library, "neoverse-v1", "+sve", &cpus));
}
