//! Who owns compiled code, and when it is freed.

use inkwell::context::Context;
use inkwell::module::Module;
use kernel_names::llvm::Jit;
use kernel_names_tests::jit::parse;

use crate::support::{assert_computes, compile, is_in_own_process, loop_over};

#[test]
fn threads_share_a_jit_and_its_code_outlives_it() {
    let jit = Jit::host().unwrap();
    let compiled = std::thread::scope(|scope| {
        let spawn = |_| scope.spawn(|| compile(&jit, &loop_over("exp", "")).unwrap());
        [(); 8].map(spawn).map(|thread| thread.join().unwrap())
    });
    drop(jit);
    for compiled in compiled {
        assert_computes(&compiled, f64::exp);
    }
}

/// The process's mapped and resident memory, in KiB.
fn memory() -> [i64; 2] {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    ["VmSize:", "VmRSS:"].map(|key| {
        let line = status.lines().find_map(|line| line.strip_prefix(key));
        line.unwrap().trim_end_matches("kB").trim().parse().unwrap()
    })
}

/// `KERNEL_NAMES_COMPILES` sets how many modules are compiled.
#[test]
fn dropping_compiled_code_frees_its_memory() {
    if !is_in_own_process() {
        return;
    }
    let count = std::env::var("KERNEL_NAMES_COMPILES").map_or(150, |count| count.parse().unwrap());
    // inkwell leaks each text that it parses, so the modules come from bitcode.
    let bitcode = parse(&loop_over("exp", "")).write_bitcode_to_memory();
    let jit = Jit::host().unwrap();
    let compile_and_drop = |count| {
        for _ in 0..count {
            let context = Context::create();
            let module = Module::parse_bitcode_from_buffer(&bitcode, &context).unwrap();
            assert_computes(&jit.compile(module).unwrap(), f64::exp);
        }
        memory()
    };
    let (before, after) = (compile_and_drop(50), compile_and_drop(count));
    println!("KiB mapped and resident: {before:?}, and {after:?} after {count} more compiles");
    // Code that was kept would take two pages of 4 KiB for each compile.
    assert!(after[0] - before[0] < 512 && after[1] - before[1] < 512);
}

#[test]
fn a_kept_function_takes_little_memory() {
    if !is_in_own_process() {
        return;
    }
    let jit = Jit::host().unwrap();
    let keep =
        |count| Vec::from_iter((0..count).map(|_| compile(&jit, "define i64 @f() { ret i64 7 }")));
    let (_first, before) = (keep(50), memory());
    let (_second, after) = (keep(500), memory());
    let each = (after[1] - before[1]) as f64 / 500.0;
    println!("{each:.1} KiB resident for each");
    assert!(each < 40.0);
}
