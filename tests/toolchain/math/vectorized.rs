//! A plain loop over each function is vectorized, and every way to call it gives the same bits.

use std::path::Path;
use std::process::Command;

use kernel_names::vfabi::{CpuFeatures, Isa};
use kernel_names_tests::process::run;

use crate::checksum::{FUSED, UNFUSED};
use crate::list;
use crate::program::{AARCH64, X86_64};

/// `program` runs the fixture.
fn assert_checksums(mut program: Command, isa: Isa) {
    let has_fma = !matches!(isa, Isa::Sse | Isa::Avx);
    let loops = if has_fma {
        format!("fused {FUSED}\n")
    } else {
        String::new()
    };
    let expected = format!("unfused {UNFUSED}\n{loops}slices {FUSED}\nvariants {FUSED}\n");
    assert_eq!(
        run(program.args(["checksums", isa.keyword()])),
        expected,
        "{isa}"
    );
    println!("ran {isa}");
}

#[test]
fn loops_slices_and_variants_on_each_x86_isa_give_the_recorded_checksums() {
    for isa in [Isa::Sse, Isa::Avx, Isa::Avx2, Isa::Avx512] {
        if CpuFeatures::host().runs(isa) {
            assert_checksums(Command::new(&*X86_64), isa);
        }
    }
}

#[test]
fn x86_cpus_without_fma_give_the_recorded_checksums() {
    for (cpu, isa) in [("Nehalem", Isa::Sse), ("SandyBridge", Isa::Avx)] {
        let mut qemu = Command::new("qemu-x86_64");
        qemu.args(["-cpu", cpu]).arg(&*X86_64);
        assert_checksums(qemu, isa);
    }
}

#[test]
fn loops_slices_and_variants_on_aarch64_give_the_recorded_checksums() {
    let mut qemu = Command::new("qemu-aarch64");
    qemu.args(["-L", "/usr/aarch64-linux-gnu"]).arg(&*AARCH64);
    assert_checksums(qemu, Isa::AdvSimd);
}

/// Asserts that each loop whose symbol starts with `prefix` calls nothing, and multiplies whole registers.
fn assert_vectorized(objdump: &str, program: &Path, prefix: &str, is_wide: impl Fn(&str) -> bool) {
    let is_fused = prefix.starts_with("fused");
    for name in if is_fused {
        &list::FUSED[..]
    } else {
        &list::UNFUSED
    } {
        for suffix in ["f", ""] {
            let symbol = format!("--disassemble={prefix}_{name}{suffix}");
            let code = run(Command::new(objdump).arg(symbol).arg(program));
            let multiplies =
                |line: &&str| ["mul", "fml", "madd"].iter().any(|it| line.contains(it));
            let wide = code.lines().filter(multiplies).filter(|line| is_wide(line));
            assert!(wide.count() >= 4, "{code}");
            let is_call = |word| matches!(word, "call" | "bl" | "blr");
            assert!(!code.split_whitespace().any(is_call), "{code}");
        }
    }
}

#[test]
fn rustc_vectorizes_every_function_on_each_x86_isa() {
    for (prefix, register) in [
        ("math_sse", "xmm"),
        // AVX has no 256-bit integer instructions, so LLVM may choose either width.
        ("math_avx", "mm"),
        ("math_avx2", "ymm"),
        ("math_avx512", "zmm"),
        ("fused_avx2", "ymm"),
        ("fused_avx512", "zmm"),
    ] {
        assert_vectorized("objdump", &X86_64, prefix, |line| {
            (line.contains("ps ") || line.contains("pd ")) && line.contains(register)
        });
    }
}

#[test]
fn rustc_vectorizes_every_function_on_aarch64() {
    for prefix in ["math_advsimd", "fused_advsimd"] {
        let wide = |line: &str| line.contains(".4s") || line.contains(".2d");
        assert_vectorized("aarch64-linux-gnu-objdump", &AARCH64, prefix, wide);
    }
}
