//! `mappings.add(&f::SIMD)`. It is a program of its own since it links libmvec, which the other
//! JIT tests must not find in their process.

#![allow(unsafe_code, reason = "imports and exports functions")]

use kernel_names::declare_simd;
use kernel_names::llvm::{ErrorKind, Mappings, PointerUse};
use kernel_names::simd::Declared;
use kernel_names::vfabi::{CpuFeatures, Isa, Type};
use kernel_names_tests::jit::{
    Compiled, assert_same_values, avx2, checked, machine, machines, optimized, parse, vectorized,
};
use kernel_names_tests::kernel::if_positive;

use kernel_names_tests::doubles::{CALL_SIN, SIN, assert_calls, audit, libmvec, module};

fn mapping(function: &Declared) -> Mappings {
    let mut mappings = Mappings::new();
    mappings.add(function).unwrap();
    mappings
}

#[declare_simd(uniform(n))]
fn softsign(x: f64, n: i64) -> f64 {
    n as f64 * x / (1.0 + x.abs())
}

#[declare_simd(unsafe(export_name = "jit_cube"))]
fn cube<const N: usize>(x: [f64; N]) -> [f64; N] {
    x.map(|x| x * x * x)
}

#[test]
fn each_form_of_declared_function_is_called_on_every_isa() {
    #[declare_simd(notinbranch)]
    #[link(name = "mvec")]
    unsafe extern "C" {
        safe fn sin(x: f64) -> f64;
    }
    let cases = [
        (
            softsign::SIMD,
            "declare double @softsign(double, i64)",
            "%r = call double @softsign(double %x, i64 %n)",
        ),
        (
            cube::SIMD,
            "declare double @jit_cube(double)",
            "%r = call double @jit_cube(double %x)",
        ),
        (sin::SIMD, SIN, CALL_SIN),
    ];
    let machines = [
        (Isa::Sse, "x86-64", "+sse2"),
        (Isa::Avx, "sandybridge", "+avx"),
        (Isa::Avx2, "haswell", "+avx2,+fma"),
        (Isa::Avx512, "znver4", "+avx512f,+evex512"),
    ];
    for (isa, cpu, features) in machines {
        if !CpuFeatures::host().runs(isa) {
            continue;
        }
        println!("{isa}");
        for (function, declaration, call) in &cases {
            let text = module(declaration, call);
            let audit = checked::<f64>(&mapping(function), &machine(cpu, features), &text);
            let (best, _) = function.variants().find(|(it, _)| it.isa() == isa).unwrap();
            assert_calls(&audit, function.name(), best.as_str());
        }
    }
}

#[test]
fn a_call_under_a_condition_does_not_run_for_the_other_lanes() {
    #[declare_simd]
    fn root(x: f64) -> f64 {
        assert!(x > 0.0);
        x.sqrt()
    }
    let body = &if_positive("%r = call double @root(double %x)");
    let audit = audit(&mapping(&root::SIMD), "declare double @root(double)", body);
    assert_calls(&audit, "root", "_ZGVdM4v_root");
}

#[test]
fn a_small_integer_need_not_be_extended() {
    #[declare_simd]
    fn widen(x: u8) -> f64 {
        x.into()
    }
    let call = "%bits = bitcast double %x to i64
        %low = trunc i64 %bits to i8
        %wide = call double @widen(i8 %low)
        %expected = uitofp i8 %low to double
        %r = fsub double %wide, %expected";
    let (mappings, text) = (
        mapping(&widen::SIMD),
        module("declare double @widen(i8)", call),
    );
    let module = vectorized(&mappings, &machine("x86-64", "+sse2"), &text);
    assert_eq!(
        Compiled::new(&mappings, &module).unwrap().run::<f64>(9),
        [0.0; 18]
    );
}

#[test]
fn the_later_of_two_functions_with_one_name_wins_whole() {
    #[declare_simd(uniform(_n), simdlen(2), inbranch)]
    fn softsign(_x: f64, _n: i64) -> f64 {
        7.0
    }
    let mut mappings = mapping(&self::softsign::SIMD);
    mappings.add(&softsign::SIMD).unwrap();
    let text = module(
        "declare double @softsign(double, i64)",
        "%r = call double @softsign(double %x, i64 %n)",
    );
    let module = vectorized(&mappings, &machine("haswell", "+avx2,+fma"), &text);
    assert_eq!(
        Compiled::new(&mappings, &module).unwrap().run::<f64>(67)[..67],
        [7.0; 67]
    );
}

#[test]
fn a_call_with_another_type_is_refused() {
    #[declare_simd(uniform(table))]
    unsafe fn first(_x: f64, table: *const f64) -> f64 {
        // SAFETY: passed on to the caller.
        unsafe { *table }
    }
    let no_count = "%r = call double @softsign(double %x)";
    let cases = [
        (softsign::SIMD, "declare double @softsign(double)", no_count),
        (
            softsign::SIMD,
            "declare double @softsign(double, i64)",
            no_count,
        ),
        // It has no variant that LLVM can call.
        (
            first::SIMD,
            "declare double @first(double)",
            "%r = call double @first(double %x)",
        ),
    ];
    for (function, declaration, call) in cases {
        let (mappings, module) = (mapping(&function), parse(&module(declaration, call)));
        let sse = machine("x86-64", "+sse2");
        module.set_triple(&sse.get_triple());
        let words = format!(
            "is called as `double (double)`, and its type is `{}`",
            function.signature()
        );
        for error in [
            mappings.apply(&module, &sse).unwrap_err(),
            mappings.resolve(&module).unwrap_err(),
        ] {
            assert!(
                error.kind() == ErrorKind::Conflict && error.to_string().contains(&words),
                "{error}"
            );
        }
    }
}

#[test]
fn a_function_with_a_name_of_libm_wins_whatever_its_type() {
    #[declare_simd]
    fn sin(x: f32) -> f32 {
        x + 1.0
    }
    let mut mappings = libmvec();
    mappings.add(&sin::SIMD).unwrap();
    let body = "%one = call float @sin(float 0.0)
        %narrow = fptrunc double %x to float
        %own = call float @sin(float %narrow)
        %sum = fadd float %own, %one
        %r = fpext float %sum to double";
    let module = vectorized(
        &mappings,
        &avx2(),
        &module("declare float @sin(float)", body),
    );
    assert!(mappings.audit(&module).is_vectorized("sin"));
    let compiled = Compiled::new(&mappings, &module).unwrap();
    assert_eq!(compiled.run_on(&[3.0; 67], &[0.0; 67])[..67], [5.0; 67]);
}

#[test]
fn a_function_with_a_linear_parameter_is_not_run_on_inactive_lanes() {
    #[declare_simd(linear(index), notinbranch)]
    fn at(x: f64, index: i64) -> f64 {
        assert!(x > 0.0);
        x + index as f64
    }
    let body = if_positive("%r = call double @at(double %x, i64 %i)");
    let (mappings, text) = (
        mapping(&at::SIMD),
        module("declare double @at(double, i64)", &body),
    );
    for (_, machine) in machines() {
        checked::<f64>(&mappings, &machine, &text);
        assert_same_values::<f64>(&mappings, &optimized(&mappings, &machine, &text), &text);
    }
}

#[declare_simd(linear(rest))]
unsafe fn split(x: f64, rest: *mut f64) -> f64 {
    // SAFETY: the loop passes an element of its output.
    unsafe { *rest = x.fract() };
    x.trunc()
}

#[test]
fn a_pointer_keeps_a_call_scalar_until_its_use_is_given() {
    let declaration = "declare double @split(double, ptr)";
    let call = "%r = call double @split(double %x, ptr %out2.at)";
    let mut mappings = mapping(&split::SIMD);
    // The values include what it writes, which would be lost if the call were taken to be pure.
    assert!(!audit(&mappings, declaration, call).is_vectorized("split"));

    // SAFETY: these uses are refused, and the last is the true one.
    unsafe {
        let error = mappings.add_with_pointers(&split::SIMD, &[]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Shape);
        (mappings.add_with_pointers(&split::SIMD, &[PointerUse::Writes(Type::F64)])).unwrap();
    }
    assert_calls(
        &audit(&mappings, declaration, call),
        "split",
        "_ZGVdN4vl8_split",
    );
}
