//! The IR text route, through `opt`, `llc` and qemu.

use kernel_names::llvm::PointerUse::Writes;
use kernel_names::llvm::{Catalog, Target, VectorFunction};
use kernel_names::vfabi::Type::{F32, F64, Ptr, Void};
use kernel_names::vfabi::{Signature, Type, Variant};
use kernel_names_tests::kernel::{if_positive, kernel};
use kernel_names_tests::process::run;
use kernel_names_tests::tools::{Scratch, fixture, opt};

fn add(catalog: &mut Catalog, name: &str, float: Type) {
    let function = VectorFunction::new(
        Variant::parse(name).unwrap(),
        &Signature::new(float, &[float]),
    );
    catalog.add(function.unwrap()).unwrap();
}

/// The optimized loop that `fixtures/aarch64.c` checks: a function with two results, and `halve` under an `if`.
fn aarch64_loop(cpu: &str, features: &str) -> String {
    let mut catalog = Catalog::new();
    for name in ["_ZGVnN2vl8l8_both", "_ZGVsMxvl8l8_both"] {
        let (variant, signature) = (Variant::parse(name), Signature::new(Void, &[F64, Ptr, Ptr]));
        let function =
            VectorFunction::with_pointers(variant.unwrap(), &signature, &[Writes(F64); 2]);
        catalog.add(function.unwrap()).unwrap();
    }
    add(&mut catalog, "_ZGVnM2v_halve", F64);
    add(&mut catalog, "_ZGVsMxv_halve", F64);
    let triple = "aarch64-unknown-linux-gnu";
    let target = Target::new(triple, cpu, features).unwrap();
    let mut recipe = catalog.recipe(&target);
    let (sincos, halve) = (recipe.call("both").unwrap(), recipe.call("halve").unwrap());
    let body = format!(
        "call void {}(double %y, ptr %s, ptr %c) {}
        %sin = load double, ptr %s
        %cos = load double, ptr %c
        %difference = fsub double %sin, %cos
        store double %difference, ptr %out2.at
        {}",
        sincos.callee(),
        sincos.attributes(),
        if_positive(&format!(
            "%r = call double {}(double %x) {}",
            halve.callee(),
            halve.attributes()
        )),
    );
    let kernel = kernel("double", &recipe.function_attributes(), &body)
        .replace("entry:", "entry:\n%s = alloca double\n%c = alloca double");
    opt(&format!("target triple = \"{triple}\"\n{kernel}{recipe}")).unwrap()
}

fn run_under_qemu(module: &str, cpu: &str) -> String {
    let scratch = Scratch::default();
    scratch.write("kernel.ll", module);
    run(&mut scratch.command("llc-22 -O3 -filetype=obj kernel.ll"));
    let mut link =
        scratch.command("aarch64-linux-gnu-gcc -O1 -march=armv8-a+sve -static -o program kernel.o");
    run(link.arg(fixture("aarch64.c")).arg("-lm"));
    run(&mut scratch.command(&format!("qemu-aarch64 -cpu {cpu} ./program")))
}

#[test]
fn an_advanced_simd_loop_runs_with_the_vector_calling_convention() {
    let module = aarch64_loop("generic", "+neon");
    let calls: Vec<_> = module
        .lines()
        .filter(|line| line.contains("call ") && line.contains("@_ZGV"))
        .collect();
    assert!(
        calls.len() == 3
            && calls
                .iter()
                .all(|call| call.contains("call aarch64_vector_pcs")),
        "{module}"
    );
    assert_eq!(
        run_under_qemu(&module, "max"),
        "0 wrong, 0 inactive, 1530 vector calls\n"
    );
}

#[test]
fn an_sve_loop_runs_at_each_register_width() {
    let module = aarch64_loop("neoverse-v1", "+sve");
    assert!(
        module.contains("call <vscale x 2 x double> @_ZGVsMxv_halve("),
        "{module}"
    );
    for bytes in [16, 32, 64] {
        let printed = run_under_qemu(&module, &format!("max,sve-default-vector-length={bytes}"));
        let calls = printed
            .strip_prefix("0 wrong, 0 inactive, ")
            .expect(&printed);
        let calls: usize = calls.split(' ').next().unwrap().parse().unwrap();
        // One call for each result and each register of doubles, give or take the remainder.
        assert!(
            (calls / 3 * bytes / 8).abs_diff(1021) <= 32,
            "{bytes} bytes: {printed}"
        );
    }
}

#[test]
fn an_avx_512_mask_is_passed_as_bits() {
    let mut catalog = Catalog::new();
    add(&mut catalog, "_ZGVeM16v_f", F32);
    let triple = "x86_64-unknown-linux-gnu";
    let target = Target::new(triple, "x86-64", "+avx512f").unwrap();
    let mut recipe = catalog.recipe(&target);
    let call = recipe.call("f").unwrap();
    let body = if_positive(&format!(
        "%r = call float {}(float %x) {}",
        call.callee(),
        call.attributes()
    ));
    let kernel = kernel("float", &recipe.function_attributes(), &body);
    let module = opt(&format!("target triple = \"{triple}\"\n{kernel}{recipe}")).unwrap();
    for expected in [
        "call <16 x float> @kernel_names.shim.f.",
        "bitcast <16 x i1> %mask to i16",
        "@_ZGVeM16v_f(<16 x float> %a0, i32 ",
    ] {
        assert!(module.contains(expected), "{expected} in\n{module}");
    }
}

#[test]
fn a_modules_own_declarations_and_used_globals_are_respected() {
    let mut catalog = Catalog::new();
    catalog.add_libm(|symbol| symbol == "_ZGVbN2v_sin");
    let target = Target::new("x86_64-unknown-linux-gnu", "x86-64", "").unwrap();
    let mut recipe = catalog.recipe(&target);
    recipe.call("sin").unwrap();
    recipe.omit("sin");
    recipe.keep("my \"own\"");
    let module = opt(&format!(
        "declare double @sin(double)\n@\"my \\22own\\22\" = internal global i8 7\n{recipe}"
    ))
    .unwrap();
    assert!(module.contains("internal global i8 7"), "{module}");
}

#[test]
fn whole_vectors_of_fixed_and_scalable_widths_need_no_scalar_call() {
    let (catalog, triple) = (Catalog::builtin(), "aarch64-unknown-linux-gnu");
    let target = Target::new(triple, "generic", "+sve").unwrap();
    for (suffix, vector, instruction) in [
        ("v5f64", "<5 x double>", "fmla\tv"),
        ("nxv2f64", "<vscale x 2 x double>", "p0/m, z"),
    ] {
        let mut recipe = catalog.recipe(&target);
        let call = recipe.call(&format!("llvm.exp.{suffix}")).unwrap();
        let module = format!(
            "target triple = \"{triple}\"
            define {vector} @f({vector} %x) {} {{
              %y = call {vector} {}({vector} %x) {}
              ret {vector} %y
            }}
            {recipe}",
            recipe.function_attributes(),
            call.callee(),
            call.attributes(),
        );
        let scratch = Scratch::default();
        scratch.write("f.ll", &opt(&module).unwrap());
        let assembly = run(&mut scratch.command("llc-22 -o - f.ll"));
        assert!(
            assembly.contains(instruction) && !assembly.contains("\texp\n"),
            "{assembly}"
        );
    }
}
