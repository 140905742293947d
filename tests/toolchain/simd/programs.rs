//! Whole programs, under valgrind, on other CPUs and for other targets.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use kernel_names_tests::consumer::Consumer;
use kernel_names_tests::process::run;
use kernel_names_tests::tools::{Scratch, fixture};

use crate::target::{Target, package, use_cross_rust};

fn source(name: &str) -> String {
    fs::read_to_string(fixture("simd").join(name)).unwrap()
}

fn lengths(name: &str) -> Consumer {
    package(name, "").file("src/main.rs", &source("lengths.rs"))
}

#[test]
fn the_safe_api_is_right_on_each_isa_under_valgrind_and_on_older_cpus() {
    let program = Target::X86_64.build(&lengths("lengths"), &["--", "-Copt-level=3"]);
    let program = program.join("lengths");
    println!("this CPU: {}", run(&mut Command::new(&program)));
    let isas = Target::X86_64.isas().iter().map(|&(isa, _)| isa);
    for isa in isas.filter(|&isa| Target::X86_64.runs(isa)) {
        // Of two limits, the lower one holds.
        let printed = run(Command::new(&program).args([isa.keyword(), "avx512"]));
        assert_eq!(printed, format!("{isa}\n"));
        println!("limited to {isa}");
    }

    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--error-exitcode=1", "--partial-loads-ok=no"]);
    assert_eq!(run(valgrind.arg(&program)), "AVX2\n");

    for (cpu, isa) in [
        ("qemu64", "SSE\n"),
        ("SandyBridge", "AVX\n"),
        ("Haswell,-fma", "AVX\n"),
    ] {
        let mut qemu = Command::new("qemu-x86_64");
        assert_eq!(run(qemu.args(["-cpu", cpu]).arg(&program)), isa, "{cpu}");
    }
}

#[test]
fn the_safe_api_is_right_on_aarch64() {
    let built = Target::Aarch64.build(&lengths("lengths"), &["--", "-Copt-level=3"]);
    let printed = run(&mut Target::Aarch64.command(&built.join("lengths")));
    assert_eq!(printed, "Advanced SIMD\n");
}

#[test]
fn other_targets_compile_with_no_variants() {
    let scratch = Scratch::default();
    let library = source("lengths.rs").replace("fn main", "pub fn main");
    let library = package("elsewhere", "").file("src/lib.rs", &library);
    for triple in ["x86_64-pc-windows-msvc", "wasm32-unknown-unknown"] {
        let emit = format!("--emit=llvm-ir={}", scratch.path(triple).display());
        let mut cargo = library.cargo(&["rustc", "--", &emit]);
        use_cross_rust(&mut cargo, triple);
        run(&mut cargo);
        let ir = fs::read_to_string(scratch.path(triple)).unwrap();
        assert!(ir.contains("float @softsign("), "{triple}");
        // The parser of names has the bare prefix as a string.
        let is_variant = |line: &&str| line.replace("c\"_ZGV\"", "").contains("_ZGV");
        assert_eq!(ir.lines().find(is_variant), None, "{triple}");
    }
}

/// The runtime has to keep LLVM from unrolling a variant's loop too early, and a new LLVM may undo that.
#[test]
fn a_branchy_body_becomes_vector_code_of_the_full_width() {
    let library = package("branchy", "[lib]\ncrate-type = ['cdylib']");
    let library = library.file("src/lib.rs", &source("variants.rs"));
    let built = Target::X86_64.build(&library, &["--", "-Copt-level=3", "-Cdebug-assertions=off"]);
    for (prefix, register) in [("bN4", "%xmm"), ("dN8", "%ymm"), ("eN16", "%zmm")] {
        let mut objdump = Command::new("objdump");
        objdump.arg(format!("--disassemble=_ZGV{prefix}v_rust_pieces"));
        let code = run(objdump.arg(built.join("libbranchy.so")));
        let divides = |line: &str| line.contains("divps") && line.contains(register);
        assert!(
            code.lines().any(divides) && !code.contains("divss"),
            "{code}"
        );
    }
}

/// A closure that LLVM does not inline has no FMA, and calls `fmaf` for each lane.
#[test]
fn every_form_of_a_body_keeps_its_isa_in_map_and_in_a_sum() {
    let manifest = "[lib]
        crate-type = ['cdylib']
        [profile.dev.package.kernel-names]
        debug-assertions = false
        overflow-checks = false";
    let library = package("forms", manifest);
    let library = library.file("src/lib.rs", &source("forms.rs"));
    let built = Target::X86_64.build(&library, &["--", "-Copt-level=3", "-Cdebug-assertions=off"]);
    let mut objdump = Command::new("objdump");
    let code = run(objdump.args(["-dC"]).arg(built.join("libforms.so")));
    for (isa, register) in [("avx2", "%ymm"), ("avx512", "%zmm")] {
        let name = format!("<forms::_::__declare_simd_{isa}>:");
        let loops: Vec<&str> = code.split("\n\n").filter(|it| it.contains(&name)).collect();
        assert_eq!(loops.len(), 8, "a `map` and a `sum` for each form");
        for code in loops {
            let fuses = |line: &str| line.contains("vfmadd") && line.contains(register);
            assert!(code.lines().any(fuses) && !code.contains("call"), "{code}");
        }
    }
}

/// Builds `boundary.c` against `boundary.rs` as a shared library, and gives what it prints.
fn across_the_boundary(target: Target, scratch: &Scratch) -> String {
    let library = package("boundary", "[lib]\ncrate-type = ['cdylib']");
    let built = target.build(&library.file("src/lib.rs", &source("boundary.rs")), &[]);
    fs::copy(built.join("libboundary.so"), scratch.path("boundary.so")).unwrap();
    // Lazily, since the dynamic linker then runs between the caller and the variant.
    let mut gcc = scratch.command(&format!("{} -O1 -z lazy -o program", target.linker()));
    run(gcc
        .arg(fixture("simd/boundary.c"))
        .arg(scratch.path("boundary.so")));

    let program = || target.command(&scratch.path("program"));
    let panicked = program()
        .arg("panic")
        .current_dir(scratch.path(""))
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&panicked.stderr);
    assert!(
        errors.contains("attempt to divide by zero") && errors.contains("cannot unwind"),
        "{errors}"
    );
    assert_eq!(
        (panicked.status.signal(), &*panicked.stdout),
        (Some(6), &[][..])
    );
    run(&mut program())
}

#[test]
fn a_panic_aborts_before_it_reaches_c() {
    let printed = across_the_boundary(Target::X86_64, &Scratch::default());
    assert_eq!(printed, "8 4 2 1\n82486 83586\n");
}

#[test]
fn advanced_simd_variants_keep_their_registers_and_say_so() {
    let scratch = Scratch::default();
    let printed = across_the_boundary(Target::Aarch64, &scratch);
    assert_eq!(
        printed,
        "8 4 2 1\n82486 83586\n2 3, and 16 registers kept\n"
    );
    let symbols =
        run(&mut scratch.command("aarch64-linux-gnu-readelf --wide --dyn-syms boundary.so"));
    let variants: Vec<&str> = symbols.lines().filter(|it| it.contains("_ZGVn")).collect();
    assert_eq!(variants.len(), 3);
    assert!(
        variants.iter().all(|it| it.contains("[VARIANT_PCS]")),
        "{symbols}"
    );
}

/// Rust links libm only if the program calls it, and SLEEF does not link it at all.
#[test]
fn a_faulty_variant_is_avoided_in_a_program_without_libm() {
    let main = r#"
        use kernel_names::library::{Accuracy, Library};
        fn main() {
            let asinh = Library::sleef(Accuracy::High).unwrap().unary::<f64>("asinh").unwrap();
            print!("{:.1}", asinh.lanes([1e200])[0]);
        }"#;
    let built = Target::X86_64.build(&package("no-libm", "").file("src/main.rs", main), &[]);
    let program = built.join("no-libm");
    assert!(!run(Command::new("ldd").arg(&program)).contains("libm.so"));
    assert_eq!(run(&mut Command::new(program)), "461.2");
}
