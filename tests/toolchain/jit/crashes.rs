//! What would crash, or halve a vector, and can be seen beforehand.

use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Module;
use inkwell::targets::{FileType, TargetMachine};
use kernel_names::llvm::{Catalog, ErrorKind, Mappings, Reason, Target};
use kernel_names_tests::jit::{Compiled, avx2, machine, optimize, parse, parse_in, vectorized};

use crate::support::{
    CALL_SIN, SIN, assert_bind_refuses, assert_calls, libmvec, module, with_hint,
};

#[test]
fn a_function_that_the_process_lacks_is_refused_until_the_engine_or_the_mappings_have_it() {
    extern "C" fn seven(_: f64) -> f64 {
        7.0
    }
    // No glibc has the second, and the tests' is too old for the first.
    for name in ["exp10m1", "nowhere"] {
        let text = module(
            &format!("declare double @{name}(double)"),
            &CALL_SIN.replace("sin", name),
        );
        let module = vectorized(&libmvec(), &avx2(), &text);
        let audit = libmvec().audit(&module);
        assert!(
            audit.missing().eq([name])
                && audit
                    .to_string()
                    .contains(&format!("note: {name} is missing")),
            "{audit}"
        );

        let compiled = Compiled::unbound(&module);
        let error = compiled.bind(&libmvec(), &module).unwrap_err();
        let is_named = error.to_string().contains(&format!("needs `{name}`"));
        assert!(
            error.kind() == ErrorKind::MissingSymbol && is_named,
            "{error}"
        );
        compiled.engine().add_global_mapping(
            &module.get_function(name).unwrap(),
            seven as *const () as usize,
        );
        compiled.bind(&libmvec(), &module).unwrap();
        assert_eq!(compiled.run::<f64>(1), [7.0, 0.0]);

        let mut mappings = libmvec();
        // SAFETY: the module declares it with this type.
        unsafe { mappings.add_address(name, seven as *const ()).unwrap() };
        assert_eq!(mappings.audit(&module).missing().count(), 0);
    }
}

#[test]
fn a_missing_function_is_refused_if_only_its_address_is_taken_and_not_if_another_module_has_it() {
    let context = inkwell::context::Context::create();
    let module = parse_in(
        &context,
        "declare void @later()\n@table = global ptr @later",
    );
    let (mappings, compiled) = (Mappings::builtin(), Compiled::unbound(&module));
    let error = compiled.bind(&mappings, &module).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MissingSymbol);
    let other = parse_in(&context, "define void @later() { ret void }");
    compiled.engine().add_module(&other).unwrap();
    compiled.bind(&mappings, &module).unwrap();
}

#[test]
fn an_intrinsic_that_does_not_exist_is_refused() {
    let module = parse(&module(
        &SIN.replace("sin", "llvm.cbrt.f64"),
        &CALL_SIN.replace("sin", "llvm.cbrt.f64"),
    ));
    let before = module.to_string();
    let error = libmvec().apply(&module, &avx2()).unwrap_err();
    assert!(
        error.kind() == ErrorKind::UnknownFunction && error.to_string().ends_with("call `cbrt`"),
        "{error}"
    );
    assert_eq!(module.to_string(), before);
    assert_bind_refuses(
        &libmvec(),
        &module,
        ErrorKind::UnknownFunction,
        "no such intrinsic",
    );

    let (catalog, target) = (Catalog::new(), Target::new("x86_64", "", "").unwrap());
    let error = catalog.recipe(&target).call("llvm.cbrt.f64").unwrap_err();
    assert!(error.to_string().ends_with("call `cbrt`"), "{error}");
}

#[test]
fn handles_outlive_apply_and_bind() {
    let rest = format!(
        "{SIN}@mine = global i32 1\n@llvm.compiler.used = appending global [1 x ptr] [ptr @mine]"
    );
    let module = parse(&module(
        &rest,
        "%f = frem double %x, %y\n%r = call double @llvm.sin.f64(double %f)",
    ));
    let instructions = || {
        let blocks = module.get_function("kernel").unwrap().get_basic_blocks();
        blocks
            .iter()
            .flat_map(|block| block.get_instructions())
            .collect::<Vec<_>>()
    };
    let (used, before) = (
        module.get_global("llvm.compiler.used").unwrap(),
        instructions(),
    );
    let mappings = crate::support::with_sleef();
    mappings.apply(&module, &avx2()).unwrap();
    mappings.resolve(&module).unwrap();
    // A new global may take a freed one's address, but not its contents.
    assert!(module.get_globals().any(|global| global == used));
    assert_eq!(
        used.get_initializer()
            .unwrap()
            .into_array_value()
            .get_type()
            .len(),
        1
    );
    assert!(
        before
            .iter()
            .all(|instruction| instructions().contains(instruction))
    );
    let section = module.get_global("llvm.compiler.used").unwrap();
    assert_eq!(section.get_section(), Some(c"llvm.metadata"));
}

fn forced_to_8_lanes(machine: &TargetMachine) -> Module<'static> {
    let module = parse(&with_hint(&module(SIN, CALL_SIN), "vectorize.width", 8));
    libmvec().apply(&module, machine).unwrap();
    module
}

#[test]
fn a_512_bit_argument_is_passed_whole() {
    let machine = machine("haswell", "+avx512f");
    let module = forced_to_8_lanes(&machine);
    optimize(&module, &machine, "default<O3>");
    assert_calls(&libmvec().audit(&module), "sin", "_ZGVeN8v_sin");
    let assembly = machine
        .write_to_memory_buffer(&module, FileType::Assembly)
        .unwrap();
    assert!(String::from_utf8_lossy(assembly.as_slice()).contains("%zmm0"));
}

#[test]
fn a_misspelt_feature_offers_no_variant() {
    let module = forced_to_8_lanes(&machine("haswell", "+avx2,+fma,+avx512"));
    assert!(
        module.get_function("_ZGVdN4v_sin").is_some()
            && module.get_function("_ZGVeN8v_sin").is_none()
    );
}

#[test]
fn a_legal_width_that_is_added_later_is_refused_if_it_halves_the_vectors() {
    for (preferred, is_halved) in [("256", true), ("512", false)] {
        let machine = machine("skylake-avx512", "+avx512f");
        let module = forced_to_8_lanes(&machine);
        for (key, value) in [
            ("min-legal-vector-width", "0"),
            ("prefer-vector-width", preferred),
        ] {
            let attribute = module.get_context().create_string_attribute(key, value);
            module
                .get_function("kernel")
                .unwrap()
                .add_attribute(Function, attribute);
        }
        optimize(&module, &machine, "default<O3>");
        let is_refused = || {
            libmvec()
                .resolve(&module)
                .is_err_and(|error| error.kind() == ErrorKind::CallerFeatures)
        };
        let reason = || libmvec().audit(&module).reason("sin");
        assert_eq!(
            (is_refused(), reason()),
            (is_halved, is_halved.then_some(Reason::CallerLacksFeatures))
        );
        // The cure that the error gives.
        libmvec().apply(&module, &machine).unwrap();
        assert_eq!((is_refused(), reason()), (false, None));
    }
}
