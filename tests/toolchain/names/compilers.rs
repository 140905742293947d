//! The names that compilers emit for random `declare simd` functions.

use std::collections::BTreeSet;

use fastrand::Rng;
use kernel_names::vfabi::{Compiler, DeclareSimd, Isa, Param, Signature, Step, Type};
use kernel_names_tests::names::pick;
use kernel_names_tests::process::run;
use kernel_names_tests::tools::{Scratch, vector_symbols};

const X86: &[Isa] = &[Isa::Sse, Isa::Avx, Isa::Avx2, Isa::Avx512];

const TYPES: [(Type, &str); 8] = [
    (Type::I8, "signed char"),
    (Type::I16, "short"),
    (Type::I32, "int"),
    (Type::I64, "long"),
    (Type::F32, "float"),
    (Type::F64, "double"),
    (Type::PtrTo(&Type::I16), "short *"),
    (Type::PtrTo(&Type::F64), "double *"),
];

#[test]
fn gcc_emits_the_predicted_names() {
    let (source, predicted) = functions(X86, Compiler::Gcc);
    let scratch = Scratch::default();
    scratch.write("f.c", &source);
    run(&mut scratch.command("gcc -fopenmp-simd -c f.c"));
    assert_eq!(
        BTreeSet::from_iter(vector_symbols(&scratch.path("f.o"), &[])),
        predicted
    );
}

#[test]
fn clang_emits_the_predicted_names() {
    for (target, isas) in [
        ("x86_64-linux-gnu", X86),
        ("aarch64-linux-gnu", &[Isa::AdvSimd]),
        ("aarch64-linux-gnu -march=armv8-a+sve", &[Isa::Sve]),
    ] {
        let (source, predicted) = functions(isas, Compiler::Clang);
        let scratch = Scratch::default();
        scratch.write("f.c", &source);
        let ir = run(&mut scratch.command(&format!(
            "clang-22 --target={target} -fopenmp -S -emit-llvm -o - f.c"
        )));
        let emitted = ir
            .split('"')
            .filter(|word| word.starts_with("_ZGV"))
            .map(String::from);
        assert_eq!(BTreeSet::from_iter(emitted), predicted, "{target}");
    }
}

/// C source, and the names that `compiler` should make of it.
fn functions(isas: &[Isa], compiler: Compiler) -> (String, BTreeSet<String>) {
    let mut rng = Rng::with_seed(6);
    let (mut source, mut names) = (String::new(), BTreeSet::new());
    for name in (0..150).map(|index| format!("f{index}")) {
        let (result, c_result) = if rng.u8(..4) == 0 {
            (Type::Void, "void")
        } else {
            pick(&mut rng, &TYPES)
        };
        let (mut types, mut params, mut c_params, mut clauses) =
            (vec![], vec![], vec![], String::new());
        for index in 0..rng.u8(1..4) {
            let (scalar, c_type) = pick(&mut rng, &TYPES);
            let (param, clause) = clause(&mut rng, scalar, &format!("a{index}"));
            types.push(scalar);
            params.push(param);
            c_params.push(format!("{c_type} a{index}"));
            clauses += &clause;
        }
        let mut function = DeclareSimd::new(&name, &Signature::new(result, &types), &params);
        if let Some((in_branch, clause)) = pick(
            &mut rng,
            &[
                None,
                Some((true, " inbranch")),
                Some((false, " notinbranch")),
            ],
        ) {
            function = function.in_branch(in_branch);
            clauses += clause;
        }
        let body = if result == Type::Void {
            ""
        } else {
            "return 0;"
        };
        source += &format!(
            "#pragma omp declare simd{clauses}\n{c_result} {name}({}) {{ {body} }}\n",
            c_params.join(", ")
        );
        for &isa in isas {
            names.extend(
                function
                    .names(isa, compiler)
                    .unwrap()
                    .map(|name| name.to_string()),
            );
        }
    }
    (source, names)
}

fn clause(rng: &mut Rng, scalar: Type, name: &str) -> (Param<'static>, String) {
    let step = pick(rng, &[1, 2, -3]);
    let linear = format!(" linear({name}:{step})");
    match (rng.u8(..4), scalar) {
        (0, _) => (Param::UNIFORM, format!(" uniform({name})")),
        (1, Type::PtrTo(&pointee)) => (Param::linear_pointer(pointee, step), linear),
        (1, Type::I32 | Type::I64) => (Param::linear(Step::Constant(step)), linear),
        (2, Type::PtrTo(_)) => (Param::VECTOR.aligned(32), format!(" aligned({name}:32)")),
        _ => (Param::VECTOR, String::new()),
    }
}
