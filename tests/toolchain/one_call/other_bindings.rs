//! Programs on another inkwell and on llvm-sys, built with the dependency lines in the manual.

use std::fs::read_to_string;

use kernel_names_tests::consumer::{Consumer, runtime_path, workspace};
use kernel_names_tests::process::run;
use kernel_names_tests::tools::fixture;

/// Runs the program `name` on the manual's IR, with the dependencies that mention `dependency`.
fn output(name: &str, dependency: &str) -> String {
    let manual = read_to_string(workspace().join("docs/jit.md")).unwrap();
    let ir = manual.split("const IR: &str = \"").nth(1).unwrap();
    let mut tables = manual
        .split("```")
        .filter_map(|block| block.strip_prefix("toml"));
    let table = tables.find(|table| table.contains(dependency)).unwrap();
    let table = table.replace(r#"path = "../kernel-names/runtime""#, &runtime_path());
    let source = read_to_string(fixture(&format!("users/{name}.rs"))).unwrap();
    let user = Consumer::new(&format!("on-{name}"), &format!("edition = '2024'\n{table}"))
        .file("src/main.rs", &source)
        .file("kernel.ll", ir.split('"').next().unwrap());
    run(&mut user.cargo(&["run", "--", "kernel.ll"]))
}

#[test]
fn a_program_on_inkwell_0_9_gets_a_vectorized_loop() {
    let output = output("inkwell", r#"inkwell = { version = "0.9""#);
    assert_eq!(output, "Jit is right\nbind_raw is right\n");
}

#[test]
fn a_program_on_bare_llvm_sys_gets_a_vectorized_loop() {
    let output = output("llvm_sys", "llvm-sys =");
    assert_eq!(output, "Jit is right\nresolve_raw is right\n");
}
