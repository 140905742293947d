//! Engines other than MCJIT: ORC, object files, and IR that a recipe wrote.

use std::ffi::CString;
use std::ptr::null_mut;

use inkwell::llvm_sys::orc2::lljit::*;
use inkwell::llvm_sys::orc2::*;
use inkwell::module::Module;
use inkwell::targets::{FileType, RelocMode, Target, TargetMachine, TargetMachineOptions};
use kernel_names::library::Library;
use kernel_names::llvm::{self, Catalog, ErrorKind, Mappings};
use kernel_names_tests::jit::{
    Compiled, KernelFn, assert_same_values, avx2, machine, machines, optimize, parse, vectorized,
};
use kernel_names_tests::kernel::{if_positive, kernel};
use kernel_names_tests::process::run;
use kernel_names_tests::tools::{Scratch, fixture, library, sleef, vector_symbols};
use libloading::os::unix::{RTLD_GLOBAL, RTLD_NOW};

use crate::support::{CALL_SIN, SIN, assert_calls, libmvec, module, only};

/// Compiles `module` with an LLJIT that is never freed, and gives its kernel.
fn with_orc(module: Module<'static>, addresses: &[(String, *const ())]) -> KernelFn<f64> {
    // SAFETY: each call is as LLVM's C API asks, and is checked. The module's context is never
    // freed or used again, and the kernel has this type.
    unsafe {
        let mut jit = null_mut();
        assert!(LLVMOrcCreateLLJIT(&mut jit, null_mut()).is_null());
        let dylib = LLVMOrcLLJITGetMainJITDylib(jit);
        let pair = |(name, address): &(String, *const ())| LLVMOrcCSymbolMapPair {
            Name: LLVMOrcLLJITMangleAndIntern(jit, CString::new(&**name).unwrap().as_ptr()),
            Sym: LLVMJITEvaluatedSymbol {
                Address: address.addr() as u64,
                Flags: LLVMJITSymbolFlags {
                    GenericFlags: 0,
                    TargetFlags: 0,
                },
            },
        };
        let mut pairs: Vec<_> = addresses.iter().map(pair).collect();
        assert!(
            LLVMOrcJITDylibDefine(
                dylib,
                LLVMOrcAbsoluteSymbols(pairs.as_mut_ptr(), pairs.len())
            )
            .is_null()
        );
        let module = std::mem::ManuallyDrop::new(module).as_mut_ptr();
        let module = LLVMOrcCreateNewThreadSafeModule(module, LLVMOrcCreateNewThreadSafeContext());
        assert!(LLVMOrcLLJITAddLLVMIRModule(jit, dylib, module).is_null());
        let mut address = 0;
        assert!(LLVMOrcLLJITLookup(jit, &mut address, c"kernel".as_ptr()).is_null());
        std::mem::transmute::<usize, KernelFn<f64>>(address as usize)
    }
}

/// In a process of its own, since a library that is loaded globally stays so.
#[test]
fn orc_calls_the_mapped_library_and_not_another_that_is_loaded_globally() {
    if std::env::var_os("IS_ALONE").is_none() {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        return assert!(
            run(again.arg("engines::orc_calls").env("IS_ALONE", "1")).contains("1 passed")
        );
    }
    // SAFETY: both are the system's own.
    let (_global, sleef) = unsafe {
        let global =
            libloading::os::unix::Library::open(Some("libmvec.so.1"), RTLD_NOW | RTLD_GLOBAL);
        (global.unwrap(), Library::open(sleef()).unwrap())
    };
    let (text, x) = (
        module(SIN, &if_positive(CALL_SIN)).replace("@sin", "@log"),
        Vec::from_iter((0..1003).map(|index| f64::from(index) / 300.0 - 0.5)),
    );
    let by_mcjit = |mappings: Mappings| {
        let module = vectorized(&mappings, &avx2(), &text);
        Compiled::new(&mappings, &module).unwrap().run_on(&x, &x)
    };
    let by_orc = || {
        let mappings = only(&sleef);
        let module = vectorized(&mappings, &avx2(), &text);
        let addresses = mappings.resolve(&module).unwrap();
        let mut out = vec![0.0; 2 * x.len()];
        // SAFETY: the arrays are long enough, and the kernel does not use `out2`.
        unsafe {
            with_orc(module, &addresses)(
                x.as_ptr(),
                x.as_ptr(),
                out.as_mut_ptr(),
                null_mut(),
                x.len(),
            )
        };
        out
    };
    assert_ne!(by_mcjit(only(&sleef)), by_mcjit(libmvec()));
    assert_eq!(by_orc(), by_mcjit(only(&sleef)));
}

#[test]
fn resolve_refuses_what_bind_refuses() {
    let text = module(SIN, CALL_SIN);
    let module = vectorized(&libmvec(), &avx2(), &text);
    assert_eq!(
        Mappings::new().resolve(&module).unwrap_err().kind(),
        ErrorKind::MissingSymbol
    );
    let kernel = module.get_function("kernel").unwrap();
    kernel.remove_string_attribute(
        inkwell::attributes::AttributeLoc::Function,
        "target-features",
    );
    assert_eq!(
        libmvec().resolve(&module).unwrap_err().kind(),
        ErrorKind::CallerFeatures
    );
}

fn catalog(path: &std::path::Path) -> Catalog {
    let (symbols, mut catalog) = (vector_symbols(path, &["--dynamic"]), Catalog::new());
    catalog.add_libm(|symbol| symbols.iter().any(|its| its == symbol));
    catalog
}

#[test]
fn an_object_file_is_emitted_linked_and_run() {
    let (scratch, triple) = (Scratch::default(), avx2().get_triple());
    let options = TargetMachineOptions::new()
        .set_cpu("haswell")
        .set_features("+avx2,+fma")
        .set_reloc_mode(RelocMode::PIC);
    let machine: TargetMachine = Target::from_triple(&triple)
        .unwrap()
        .create_target_machine_from_options(&triple, options)
        .unwrap();
    let rest = format!("{SIN}declare double @tgamma(double)");
    let text = module(
        &rest,
        &if_positive("%g = call double @tgamma(double %x)\n%r = call double @sin(double %g)"),
    );
    let mappings = Mappings::from(catalog(&library("libmvec.so.1")));
    let mapped = vectorized(&mappings, &machine, &text);
    assert_calls(&mappings.audit(&mapped), "sin", "_ZGVdN4v_sin");
    for (name, module) in [("mapped0", mapped), ("unmapped0", parse(&text))] {
        module
            .get_function("kernel")
            .unwrap()
            .as_global_value()
            .set_name(name);
        machine
            .write_to_file(
                &module,
                FileType::Object,
                &scratch.path(&format!("{name}.o")),
            )
            .unwrap();
    }
    scratch.write("checks.inc", "CHECK(0, double, 1e-14)");
    run(scratch
        .command("gcc -I. -o program mapped0.o unmapped0.o")
        .arg(fixture("compare.c"))
        .args(["-lmvec", "-lm"]));
    assert_eq!(run(&mut scratch.command("./program")), "1 loops compared\n");
}

#[test]
fn a_recipe_gives_the_same_loops_as_apply() {
    let target = llvm::Target::new("x86_64-unknown-linux-gnu", "haswell", "+avx2,+fma").unwrap();
    let huge = "%h = fmul double %x, 1.0e200\n%r = call double @asinh(double %h) #";
    let negated = "%v = fneg double %x\n%r = call double @llvm.sin.f64(double %v) #";
    let beside = "%a = call double @sqrt(double %x) #\n%b = call double @j0(double %a) #\n%r = call double @log(double %b) #";
    let sincos =
        "call void @sincos(double %x, ptr %out.at, ptr %out2.at) #\n%r = load double, ptr %out.at";
    for path in [library("libmvec.so.1"), sleef()] {
        // SAFETY: its symbols follow the ABI.
        let (catalog, mappings) = (
            catalog(&path),
            only(&unsafe { Library::open(&path) }.unwrap()),
        );
        for (name, body) in [
            ("asinh", huge),
            ("sin", negated),
            ("log", beside),
            ("sincos", sincos),
        ] {
            let mut recipe = catalog.recipe(&target);
            let write = |line: &str| {
                let Some((_, rest)) = line.split_once('@') else {
                    return line.to_owned();
                };
                let function = rest.split_once('(').unwrap().0;
                let call = recipe.call(function).unwrap();
                line.replace(&format!("@{function}"), &call.callee())
                    .replace('#', &call.attributes())
            };
            let mapped = body.lines().map(write).collect::<Vec<_>>().join("\n");
            let module = parse(&format!(
                "{}{recipe}",
                kernel(
                    "double",
                    &recipe.function_attributes(),
                    &if_positive(&mapped)
                )
            ));
            module.set_triple(&avx2().get_triple());
            optimize(&module, &machine("x86-64", ""), "default<O3>");
            assert!(
                mappings.audit(&module).is_vectorized(name),
                "{}",
                mappings.audit(&module)
            );
            let plain = kernel("double", "", &if_positive(&body.replace('#', "")));
            assert_same_values::<f64>(&mappings, &module, &format!("{plain}{recipe}"));
        }
    }
}

#[test]
fn a_loop_keeps_its_wide_vectors_on_an_aligned_stack() {
    let body = "%sin = call double @sin(double %x)\n%r = fadd double %sin, %x";
    for (isa, machine) in machines() {
        let mappings = libmvec();
        let module = vectorized(&mappings, &machine, &module(SIN, body));
        mappings.resolve(&module).unwrap();
        let assembly = machine.write_to_memory_buffer(&module, FileType::Assembly);
        let assembly = String::from_utf8_lossy(assembly.unwrap().as_slice()).into_owned();
        let register = format!(
            "{}mm",
            ["x", "y", "z"][isa.register_bits().unwrap() as usize / 256]
        );
        let is_spill = |line: &&str| {
            line.contains(&register) && line.ends_with("(%rsp)") && !line.contains("movsd")
        };
        let spills: Vec<_> = assembly.lines().filter(is_spill).collect();
        let are_aligned = spills.iter().all(|spill| spill.contains("movap"));
        assert!(!spills.is_empty() && are_aligned, "{assembly}");
    }
}
