//! A plain loop over each function is vectorized, and gives the same bits on every ISA.

use std::path::Path;
use std::process::Command;

use kernel_names::vfabi::{CpuFeatures, Isa};
use kernel_names_tests::process::run;

use crate::checksum::{EXPECTED, NAMES};
use crate::program::{AARCH64, X86_64};

#[test]
fn loops_on_each_x86_isa_give_the_recorded_checksum() {
    let isas = [Isa::Sse, Isa::Avx, Isa::Avx2, Isa::Avx512].into_iter();
    let running = isas.filter(|&isa| CpuFeatures::host().runs(isa));
    let expected: String = running
        .map(|isa| format!("{} {EXPECTED}\n", isa.keyword()))
        .collect();
    println!("ISAs run:\n{expected}");
    assert_eq!(run(&mut Command::new(&*X86_64)), expected);
}

#[test]
fn loops_on_aarch64_give_the_recorded_checksum() {
    let mut qemu = Command::new("qemu-aarch64");
    let printed = run(qemu.args(["-L", "/usr/aarch64-linux-gnu"]).arg(&*AARCH64));
    assert_eq!(printed, format!("advsimd {EXPECTED}\n"));
}

/// Asserts that each of the ISA's loops calls nothing, and multiplies whole registers.
///
/// Each pair is an instruction and its kind of register: the first for `f32`, the second for `f64`.
fn assert_vectorized(objdump: &str, program: &Path, isa: &str, multiplies: [[&str; 2]; 2]) {
    for name in NAMES {
        for (suffix, [instruction, register]) in ["f", ""].into_iter().zip(multiplies) {
            let symbol = format!("--disassemble={isa}_{name}{suffix}");
            let code = run(Command::new(objdump).arg(symbol).arg(program));
            let is_wide = |line: &&str| line.contains(instruction) && line.contains(register);
            // The shortest function, `ln_1p` of an `f32`, has this many multiplications.
            assert!(code.lines().filter(is_wide).count() >= 7, "{code}");
            let is_call = |word| matches!(word, "call" | "bl" | "blr");
            assert!(!code.split_whitespace().any(is_call), "{code}");
        }
    }
}

#[test]
fn rustc_vectorizes_all_twelve_functions_on_each_x86_isa() {
    for (isa, register) in [
        ("sse", "xmm"),
        // AVX has no 256-bit integer instructions, so LLVM may choose either width.
        ("avx", "mm"),
        ("avx2", "ymm"),
        ("avx512", "zmm"),
    ] {
        let multiplies = [["mulps", register], ["mulpd", register]];
        assert_vectorized("objdump", &X86_64, isa, multiplies);
    }
}

#[test]
fn rustc_vectorizes_all_twelve_functions_on_aarch64() {
    let multiplies = [["fmul", ".4s"], ["fmul", ".2d"]];
    assert_vectorized("aarch64-linux-gnu-objdump", &AARCH64, "advsimd", multiplies);
}
