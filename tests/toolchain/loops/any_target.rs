//! Object files for other systems and CPUs need no math symbol, and give the bits of `math::fused`.

use inkwell::OptimizationLevel;
use inkwell::targets::{
    FileType, InitializationConfig, RelocMode, Target, TargetMachineOptions, TargetTriple,
};
use kernel_names::llvm::Mappings;
use kernel_names_tests::fused::{self, Function};
use kernel_names_tests::jit::{Float, parse};
use kernel_names_tests::kernel::kernel;
use kernel_names_tests::process::run;
use kernel_names_tests::tools::{Scratch, fixture};

/// Odd, so that each vector loop leaves a remainder.
const COUNT: usize = 1501;

/// The built-in functions, and `fmod`.
fn functions<T: kernel_names::math::Float + Float>() -> Vec<Function<T>> {
    extern "C" fn fmod<T: Float>(x: T, y: T) -> T {
        T::nearest(x.into() % y.into())
    }
    let mut functions = fused::functions();
    functions.push(Function {
        name: format!("fmod{}", fused::suffix::<T>()),
        is_binary: true,
        call: fmod,
    });
    functions
}

/// Each function's name, its loop, and the results that it must give.
fn cases<T: kernel_names::math::Float + Float>(
    [x, y]: &[Vec<T>; 2],
) -> Vec<(String, String, Vec<f64>)> {
    let case = |Function {
                    name,
                    is_binary,
                    call,
                }: Function<T>| {
        let args = if is_binary { "$T %x, $T %y" } else { "$T %x" };
        let kernel = kernel(T::IR, "", &format!("%r = call $T @{name}({args})"));
        let text = format!("declare $T @{name}({args})\n{kernel}").replace("$T", T::IR);
        let results = x.iter().zip(y).map(|(&x, &y)| call(x, y).into());
        let text = text.replace("@kernel", &format!("@kernel_{name}"));
        (name, text, results.collect())
    };
    functions().into_iter().map(case).collect()
}

/// `variant` starts the names of the variants that the loops must call, and each of the `runners`
/// starts a command line.
fn check([triple, cpu, features]: [&str; 3], variant: &str, gcc: &str, runners: &[&str]) {
    let doubles = [1, 2].map(|seed| fused::arguments::<f64>(seed, COUNT));
    let floats = [3, 4].map(|seed| fused::arguments::<f32>(seed, COUNT));
    let cases = [cases(&doubles), cases(&floats)].concat();
    let table = Vec::from_iter(cases.iter().map(|(name, ..)| format!("ptr @kernel_{name}")));
    let (count, table) = (table.len(), table.join(", "));
    let kernels = String::from_iter(cases.iter().map(|(_, text, _)| &**text));
    let module = parse(&format!(
        "{kernels}@kernels = constant [{count} x ptr] [{table}]"
    ));

    let (scratch, config) = (Scratch::default(), InitializationConfig::default());
    Target::initialize_x86(&config);
    Target::initialize_aarch64(&config);
    Target::initialize_riscv(&config);
    let abi = if triple.starts_with("riscv") {
        "lp64d"
    } else {
        ""
    };
    let options = TargetMachineOptions::new()
        .set_cpu(cpu)
        .set_features(features)
        .set_abi(abi);
    let options = options
        .set_level(OptimizationLevel::Less)
        .set_reloc_mode(RelocMode::PIC);
    let triple = TargetTriple::create(triple);
    let target = Target::from_triple(&triple).unwrap();
    let machine = target
        .create_target_machine_from_options(&triple, options)
        .unwrap();
    let audit = Mappings::builtin().optimize(&module, &machine).unwrap();
    for (name, ..) in &cases {
        let is_called = audit.variants(name).any(|it| it.starts_with(variant));
        assert!(audit.is_vectorized(name) && is_called, "{name}:\n{audit}");
    }
    let object = scratch.path("kernels.o");
    machine
        .write_to_file(&module, FileType::Object, &object)
        .unwrap();
    let undefined =
        run(&mut scratch.command("llvm-nm-22 --undefined-only --just-symbol-name kernels.o"));
    assert!(undefined.lines().all(|it| it == "_fltused"), "{undefined}");

    let input = doubles.iter().flatten().flat_map(|it| it.to_le_bytes());
    let input = input.chain(floats.iter().flatten().flat_map(|it| it.to_le_bytes()));
    std::fs::write(scratch.path("in"), Vec::from_iter(input)).unwrap();
    let link = format!("{gcc} -static -DCOUNT={COUNT} -DKERNELS={count} -o program.exe kernels.o");
    run(scratch.command(&link).arg(fixture("any_target.c")));
    for runner in runners {
        let mut command = scratch.command(&format!("{runner} ./program.exe"));
        let wine = [
            ("WINEDEBUG", "-all"),
            ("WINEDLLOVERRIDES", "mscoree,mshtml="),
        ];
        run(command
            .envs(wine)
            .env("WINEPREFIX", concat!(env!("CARGO_TARGET_TMPDIR"), "/wine")));
        let output = std::fs::read(scratch.path("out")).unwrap();
        let (wide, narrow) = output.split_at(count / 2 * COUNT * 8);
        let wide = wide.as_chunks().0.iter().map(|&it| f64::from_le_bytes(it));
        let narrow = narrow
            .as_chunks()
            .0
            .iter()
            .map(|&it| f32::from_le_bytes(it).into());
        let results = Vec::from_iter(wide.chain(narrow));
        assert_eq!(results.len(), count * COUNT);
        for ((name, _, wanted), got) in cases.iter().zip(results.chunks(COUNT)) {
            let wrong = (0..COUNT).find(|&at| !fused::is_same(got[at], wanted[at]));
            assert_eq!(
                wrong.map(|at| (at, got[at], wanted[at])),
                None,
                "{name}, {runner}"
            );
        }
    }
}

#[test]
fn windows_under_wine() {
    let target = ["x86_64-w64-windows-gnu", "haswell", "+avx2,+fma"];
    check(
        target,
        "_ZGV_LLVM_",
        "x86_64-w64-mingw32-gcc-win32",
        &["wine"],
    );
}

#[test]
fn advanced_simd_under_qemu() {
    let target = ["aarch64-unknown-linux-gnu", "generic", "+neon"];
    check(
        target,
        "_ZGV_LLVM_",
        "aarch64-linux-gnu-gcc",
        &["qemu-aarch64 -cpu cortex-a72"],
    );
}

#[test]
fn sve_under_qemu_at_two_register_widths() {
    let runners =
        [16, 64].map(|bytes| format!("qemu-aarch64 -cpu max,sve-default-vector-length={bytes}"));
    let target = ["aarch64-unknown-linux-gnu", "neoverse-v1", "+sve"];
    check(
        target,
        "_ZGVs",
        "aarch64-linux-gnu-gcc",
        &runners.each_ref().map(String::as_str),
    );
}

#[test]
fn risc_v_under_qemu() {
    let target = [
        "riscv64-unknown-linux-gnu",
        "generic-rv64",
        "+m,+a,+f,+d,+c,+v",
    ];
    let runner = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../target/qemu/qemu-riscv64 -cpu rv64,v=true,vlen=256,vext_spec=v1.0"
    );
    check(target, "_ZGV", "riscv64-linux-gnu-gcc", &[runner]);
}
