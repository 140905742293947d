//! Calls under a condition.

use inkwell::targets::TargetMachine;
use kernel_names::library::Library;
use kernel_names::llvm::PointerUse::Writes;
use kernel_names::llvm::{Mappings, Reason};
use kernel_names::vfabi::Isa;
use kernel_names::vfabi::Type::{F32, Ptr};
use kernel_names_tests::jit::{
    Compiled, assert_same_values, avx2, checked, machines, optimize, optimized, parse, vectorized,
};
use kernel_names_tests::kernel::if_positive;
use kernel_names_tests::tools::{Scratch, fixture};

use crate::support::{SIN, assert_calls, from_gcc, libmvec, module, with_hint};

const LOG: &str = "declare double @log(double)";

#[test]
fn no_inactive_lane_reaches_a_library() {
    let scratch = Scratch::default();
    let path = scratch.shared_library(
        "watchful",
        &format!("#include {:?}", fixture("watchful.c")),
        "-lm",
    );
    // SAFETY: the library has no initializers, and its functions have these types.
    let (library, loaded) = unsafe {
        (
            Library::open(&path).unwrap(),
            libloading::Library::new(&path).unwrap(),
        )
    };
    // SAFETY: as above.
    let take = |name: &str| unsafe {
        loaded
            .get::<extern "C" fn() -> i64>(name.as_bytes())
            .unwrap()()
    };
    let mut mappings = Mappings::new();
    mappings.add(&library).unwrap();

    let rest = format!(
        "{LOG}\ndefine internal double @inner(double %x) {{ %r = call double @log(double %x) ret double %r }}"
    );
    let selected = "%log = call double @llvm.log.f64(double %x)
        %twice = fadd double %log, %log
        %bad = fcmp ule double %x, 0.0
        %r = select i1 %bad, double -1.0, double %twice";
    let branches = ["log", "llvm.log.f64", "inner"]
        .map(|name| if_positive(&format!("%r = call double @{name}(double %x)")));
    for (isa, machine) in machines() {
        for body in branches.iter().map(String::as_str).chain([selected]) {
            let text = module(&rest, body);
            // Only `optimize` finds the condition of a `select`.
            let applied = (body != selected).then(|| vectorized(&mappings, &machine, &text));
            for module in applied
                .into_iter()
                .chain([optimized(&mappings, &machine, &text)])
            {
                assert_same_values::<f64>(&mappings, &module, &text);
                let audit = mappings.audit(&module);
                let is_called = take("take_calls") > 0;
                assert!(audit.is_vectorized("log") && is_called, "{audit}");
                assert_eq!(take("take_slow_lanes"), 0, "{isa}: {body}");
            }
        }
        let module = vectorized(&mappings, &machine, &module(LOG, &branches[0]));
        let compiled = Compiled::new(&mappings, &module).unwrap();
        assert_eq!(compiled.run_on(&[-2.0; 64], &[0.0; 64])[..64], [-1.0; 64]);
        assert_eq!(take("take_calls"), 0, "no lane is active");
        assert!(
            mappings.audit(&module).is_vectorized("log"),
            "after bind too"
        );
    }
}

#[test]
fn a_call_that_is_the_same_in_each_iteration_leaves_the_loop() {
    let rest = format!("{LOG}\ndeclare double @exp(double)");
    let body = "%rate = uitofp i64 %n to double
        %small = fmul double %rate, 0.0078125
        %e = call double @exp(double %small)
        %two = call double @log(double 2.0)
        %l = call double @log(double %x)
        %scaled = fmul double %l, %e
        %r = fdiv double %scaled, %two";
    let module = optimized(&libmvec(), &avx2(), &module(&rest, &if_positive(body)));
    let audit = libmvec().audit(&module);
    assert_calls(&audit, "log", "_ZGVdN4v_log");
    assert_eq!(
        (audit.reason("exp"), audit.variants("exp").count()),
        (Some(Reason::NotInLoop), 0)
    );

    let selected = "%rate = uitofp i64 %n to double
        %e = call double @exp(double %rate)
        %positive = fcmp ogt double %x, 0.0
        %r = select i1 %positive, double %e, double %x";
    let module = vectorized(
        &libmvec(),
        &avx2(),
        &crate::support::module(&rest, selected),
    );
    assert_eq!(
        libmvec().audit(&module).reason("exp"),
        Some(Reason::NotInLoop)
    );
}

/// LLVM 22 gets each of these wrong, or crashes, if the vector call returns a struct.
#[test]
fn several_results_are_right_under_a_mask_and_at_a_forced_width() {
    let rest = "declare void @sincos(double, ptr, ptr)\ndeclare float @split(float, ptr)\ndeclare double @exp(double)";
    let sincos =
        "call void @sincos(double %x, ptr %out.at, ptr %out2.at)\n%r = load double, ptr %out.at";
    let split = "%f = fptrunc double %x to float
        %first = call float @split(float %f, ptr %rest)
        %second = load float, ptr %rest
        %sum = fadd float %first, %second
        %wide = fpext float %sum to double
        %r = call double @exp(double %wide)";
    let mut with_split = from_gcc("split", F32, &[F32, Ptr], &[Writes(F32)]);
    with_split.add(&Library::libmvec().unwrap()).unwrap();
    for (isa, machine) in machines() {
        for (mappings, name, body) in [
            (libmvec(), "sincos", sincos),
            (with_split.clone(), "exp", split),
        ] {
            let text =
                module(rest, &if_positive(body)).replace("entry:", "entry:\n%rest = alloca float");
            let audit = checked::<f64>(&mappings, &machine, &text);
            // SSE has no masked store, so LLVM makes the call beside each lane's store.
            assert!(audit.is_vectorized(name) || isa == Isa::Sse, "{audit}");
            for width in [2, 8] {
                let audit = checked::<f64>(
                    &mappings,
                    &machine,
                    &with_hint(&text, "vectorize.width", width),
                );
                assert!(
                    audit.is_vectorized(name) || width == 8 || isa == Isa::Sse,
                    "{audit}"
                );
            }
        }
    }
}

#[test]
fn helpers_that_no_loop_calls_are_not_compiled() {
    let compiled_helpers = |machine: &TargetMachine, module: &inkwell::module::Module<'_>| {
        let assembly = machine
            .write_to_memory_buffer(module, inkwell::targets::FileType::Assembly)
            .unwrap();
        let lines = String::from_utf8_lossy(assembly.as_slice()).into_owned();
        lines
            .lines()
            .filter(|line| line.starts_with("kernel_names.") && line.ends_with(':'))
            .count()
    };
    let (mappings, text) = (
        libmvec(),
        module(SIN, &if_positive("%r = call double @sin(double %x)")),
    );
    let module = parse(&text);
    mappings.apply(&module, &avx2()).unwrap();
    // They are still wanted until the vectorizer has run.
    mappings.resolve(&module).unwrap();
    optimize(&module, &avx2(), "default<O3>");
    assert_eq!(compiled_helpers(&avx2(), &module.clone()), 4);
    mappings.resolve(&module).unwrap();
    // What is left is the guard, and the scalar call for the remainder.
    assert_eq!(compiled_helpers(&avx2(), &module.clone()), 2);
    optimize(&module, &avx2(), "default<O3>");
    assert_same_values::<f64>(&mappings, &module, &text);
}
