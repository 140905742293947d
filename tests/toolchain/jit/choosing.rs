//! Which library gives each function.

use inkwell::context::Context;
use kernel_names::library::{self, Accuracy, Library};
use kernel_names::llvm::{ErrorKind, Mappings, Reason};
use kernel_names::vfabi::Type::F64;
use kernel_names_tests::jit::{
    Compiled, KernelFn, avx2, machine, machines, optimized, parse_in, vectorized,
};
use kernel_names_tests::kernel::if_positive;
use kernel_names_tests::tools::{Scratch, sleef};

use crate::support::{CALL_SIN, SIN, assert_calls, audit, function, libmvec, module, only};

const BOTH: &str = "declare double @sin(double)\ndeclare double @log(double)";
const CALL_BOTH: &str = "%s = call double @sin(double %y)\nstore double %s, ptr %out2.at\n%r = call double @log(double %x)";

#[test]
fn the_later_library_wins_function_by_function_and_is_named() {
    let (libmvec, fast) = (
        Library::libmvec().unwrap(),
        Library::sleef(Accuracy::Fast).unwrap(),
    );
    for body in [CALL_BOTH.into(), if_positive(CALL_BOTH)] {
        for later in [fast.only(&["log", "logf"]), fast.without(&["sin"])] {
            let mut mappings = only(&libmvec);
            mappings.add(&later).unwrap();
            let audit = audit(&mappings, BOTH, &body);
            assert_calls(&audit, "sin", "_ZGVdN4v_sin");
            assert_calls(&audit, "log", "Sleef_logd4_u35avx2");
            assert_eq!(audit.entries()[0].library(), Some(fast.name()));
            assert!(
                audit
                    .to_string()
                    .ends_with("from libmvec: sin\nfrom libsleef (SLEEF u35): log"),
                "{audit}"
            );
        }
    }
}

#[test]
fn each_accuracy_of_sleef_calls_its_own_symbols() {
    for (accuracy, name, symbol) in [
        (Accuracy::High, "atan", "Sleef_atand4_u10avx2"),
        (Accuracy::Fast, "atan", "Sleef_atand4_u35avx2"),
        (Accuracy::Fast, "erf", "Sleef_erfd4_u10avx2"),
        (Accuracy::High, "erfc", "Sleef_erfcd4_u15avx2"),
    ] {
        let mappings = only(&Library::sleef(accuracy).unwrap());
        assert_calls(
            &audit(
                &mappings,
                &SIN.replace("sin", name),
                &CALL_SIN.replace("sin", name),
            ),
            name,
            symbol,
        );
    }
}

#[test]
fn a_faulty_variant_gives_way_to_the_built_in_function_or_else_to_the_c_library() {
    let mappings = only(&Library::sleef(Accuracy::High).unwrap());
    let sin = audit(&mappings, SIN, CALL_SIN);
    assert_calls(&sin, "sin", "_ZGV_LLVM_N4v_sin");
    let note = "note: Sleef_sind4_u10avx2 is known to be wrong";
    assert!(sin.to_string().contains(note), "{sin}");
    let [declaration, call] = [SIN, CALL_SIN].map(|text| text.replace("sin", "tgamma"));
    let gamma = audit(&mappings, &declaration, &call);
    assert_eq!(gamma.reason("tgamma"), Some(Reason::FaultyVariant));
}

#[test]
fn the_built_in_library_is_written_into_the_module_like_the_built_in_mappings() {
    let text = module(BOTH, CALL_BOTH);
    let [added, builtin] = [only(&Library::builtin()), Mappings::builtin()]
        .map(|mappings| vectorized(&mappings, &avx2(), &text).to_string());
    assert_eq!(added, builtin);
    let mut mixed = libmvec();
    mixed.add(&Library::builtin().only(&["log"])).unwrap();
    let audit = audit(&mixed, BOTH, CALL_BOTH);
    assert_calls(&audit, "sin", "_ZGVdN4v_sin");
    assert_calls(&audit, "log", "_ZGV_LLVM_N4v_log");
}

#[test]
fn two_modules_in_one_engine_each_call_their_own_library() {
    // SAFETY: SLEEF's symbols follow the ABI.
    let both = [libmvec(), only(&unsafe { Library::open(sleef()) }.unwrap())];
    let (context, text) = (Context::create(), module(BOTH, CALL_BOTH));
    let modules = [0, 1].map(|index| {
        let module = parse_in(
            &context,
            &text.replace("@kernel", &format!("@kernel{index}")),
        );
        both[index].optimize(&module, &avx2()).unwrap();
        module
    });
    let shared = Compiled::new(&both[0], &modules[0]).unwrap();
    shared.engine().add_module(&modules[1]).unwrap();
    shared.bind(&both[1], &modules[1]).unwrap();
    let x = Vec::from_iter((1..1024).map(|index| f64::from(index) / 300.0));
    let logs = [0, 1].map(|index| {
        let (mut got, mut sines) = (x.clone(), x.clone());
        // SAFETY: that is the kernel's type, and the arrays have one length.
        unsafe {
            let name = format!("kernel{index}");
            let kernel = shared
                .engine()
                .get_function::<KernelFn<f64>>(&name)
                .unwrap();
            let (input, len) = (x.as_ptr(), x.len());
            kernel.call(input, input, got.as_mut_ptr(), sines.as_mut_ptr(), len);
        }
        let alone = Compiled::new(&both[index], &optimized(&both[index], &avx2(), &text));
        assert_eq!(got, alone.unwrap().run_on(&x, &x)[..x.len()]);
        got
    });
    assert_ne!(logs[0], logs[1]);
}

#[test]
fn two_libraries_with_the_same_names_each_give_their_own_functions() {
    // SAFETY: SLEEF's symbols follow the ABI.
    let (libmvec, sleef) = (
        Library::libmvec().unwrap(),
        unsafe { Library::open(sleef()) }.unwrap(),
    );
    let values = |mappings: Mappings| {
        let module = vectorized(&mappings, &avx2(), &module(BOTH, CALL_BOTH));
        let values = Compiled::new(&mappings, &module).unwrap().run::<f64>(1024);
        values.into_iter().map(f64::to_bits).collect::<Vec<_>>()
    };
    let mut mixed = only(&libmvec);
    mixed.add(&sleef.only(&["log"])).unwrap();
    let [mixed, libmvec, sleef] = [mixed, only(&libmvec), only(&sleef)].map(values);
    assert!(mixed[..1024] == sleef[..1024] && mixed[1024..] == libmvec[1024..] && mixed != sleef);
}

#[test]
fn the_later_library_wins_under_an_if_too() {
    // SAFETY: SLEEF's symbols follow the ABI.
    let mut mappings = only(&unsafe { Library::open(sleef()) }.unwrap());
    mappings.add(&Library::libmvec().unwrap()).unwrap();
    let module = vectorized(
        &mappings,
        &machine("x86-64", "+avx512f"),
        &module(SIN, &if_positive(CALL_SIN)),
    );
    let audit = mappings.audit(&module);
    assert_calls(&audit, "sin", "_ZGVeN8v_sin");
    assert!(
        audit
            .entries()
            .iter()
            .all(|entry| entry.library() == Some("libmvec")),
        "{audit}"
    );
}

#[test]
fn the_users_own_variant_wins_even_if_it_is_narrower_and_came_first() {
    let mut mappings = Mappings::new();
    // SAFETY: the module defines it with this type.
    unsafe {
        mappings
            .add_function(function("_ZGV_LLVM_N2v_sin(mine)", F64, &[F64]))
            .unwrap()
    };
    mappings.add(&Library::libmvec().unwrap()).unwrap();
    let rest = format!(
        "{SIN}define <2 x double> @mine(<2 x double> %x) {{ ret <2 x double> splat (double 7.0) }}"
    );
    for (_, machine) in machines() {
        for body in [CALL_SIN.into(), if_positive(CALL_SIN)] {
            let module = vectorized(&mappings, &machine, &module(&rest, &body));
            assert!(mappings.audit(&module).variants("sin").eq(["mine"]));
            assert_eq!(
                Compiled::new(&mappings, &module)
                    .unwrap()
                    .run_on(&[1.0; 64], &[1.0; 64])[..64],
                [7.0; 64]
            );
        }
    }
}

#[test]
fn an_unknown_name_is_an_error_wherever_the_selection_is_used() {
    let libmvec = Library::libmvec().unwrap();
    for (selection, words) in [
        (libmvec.without(&["sine"]), "\"sine\" is not a function"),
        (
            libmvec.only(&["log, logf"]).without(&["exp"]),
            "write one C name",
        ),
        (libmvec.only(&["sincos"]), "name those"),
        (libmvec.only(&["sqrt"]), "it is an instruction"),
        (libmvec.only(&["lgammaf"]), "it writes `signgam`"),
    ] {
        let error = Mappings::new().add(&selection).unwrap_err();
        assert!(
            error.kind() == ErrorKind::UnknownFunction && error.to_string().contains(words),
            "{error}"
        );
        assert_eq!(
            selection.unary::<f64>("log").unwrap_err().kind(),
            library::ErrorKind::UnknownFunction
        );
    }
}

#[test]
fn a_library_is_not_credited_with_its_dependencies() {
    let scratch = Scratch::default();
    let source = "typedef double two __attribute__((vector_size(16)));
        two _ZGVbN2v_sin(two);
        two _ZGVbN2v_tgamma(two x) { return _ZGVbN2v_sin(x); }";
    // SAFETY: the library has no initializers, and nothing is run.
    let library =
        unsafe { Library::open(scratch.shared_library("user", source, "-lmvec")) }.unwrap();
    assert!(library.functions().eq(["tgamma"]));
}

#[test]
fn a_change_to_one_threads_mappings_reaches_no_other() {
    let shared = libmvec();
    std::thread::scope(|scope| {
        for (accuracy, symbol) in [
            (Accuracy::High, "Sleef_logd4_u10avx2"),
            (Accuracy::Fast, "Sleef_logd4_u35avx2"),
        ] {
            let mut mappings = shared.clone();
            scope.spawn(move || {
                mappings.add(&Library::sleef(accuracy).unwrap()).unwrap();
                assert_calls(&audit(&mappings, BOTH, CALL_BOTH), "log", symbol);
            });
        }
    });
    assert_calls(
        &audit(&shared.clone(), SIN, CALL_SIN),
        "sin",
        "_ZGVdN4v_sin",
    );
}
