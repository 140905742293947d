//! `{:#}` and the `explain` example.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use kernel_names::vfabi::Variant;
use kernel_names_tests::consumer::example;

#[test]
fn a_variant_describes_itself() {
    let words = |name| format!("{:#}", Variant::parse(name).unwrap());
    assert_eq!(
        words("_ZGVr2Mxua16Rs0Ln2_f(g)"),
        "f for RISC-V V with LMUL 2, scalable lanes, masked (uniform aligned to 16 bytes, \
         linear ref with its step in parameter 0, linear val with step -2), implemented by g"
    );
    assert_eq!(
        words("_ZGVbN1_f"),
        "f for SSE, 1 lane, unmasked (no parameters)"
    );
}

fn explain(arguments: &[&str], input: &[u8], close_output: bool) -> Output {
    let mut command = Command::new(example("explain"));
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    if close_output {
        child.stdout = None;
    }
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn explain_turns_the_output_of_nm_into_a_table() {
    let nm = b"0000000000007530 i _ZGVdN4vl8l8_sincos@@GLIBC_2.22\r\n U caf\xe9\r\n\r\n\
        01 V _ZGVZ1fvE1x\r\n02 T __ZGVsMxv_f\r\n";
    let output = explain(&[], nm, false);
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "NAME                 FUNCTION  ISA   LANES     MASK      PARAMETERS\n\
         _ZGVdN4vl8l8_sincos  sincos    AVX2  4         unmasked  vector, linear with step 8, linear with step 8\n\
         _ZGVsMxv_f           f         SVE   scalable  masked    vector\n"
    );
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn explain_reports_a_bad_argument_and_explains_the_rest() {
    let output = explain(&["sin", "_ZGV_LLVM_M8vs"], b"", false);
    assert!(String::from_utf8_lossy(&output.stdout).contains("vector, XLA scalar"));
    assert!(
        String::from_utf8_lossy(&output.stderr).starts_with("sin: at byte 0: not a vector variant")
    );
    assert!(!output.status.success());
}

#[test]
fn explain_succeeds_when_its_output_pipe_is_closed() {
    let output = explain(&[], "0 T _ZGVbN2v_sin\n".repeat(10_000).as_bytes(), true);
    assert!(output.status.success() && output.stderr.is_empty());
}
