//! Default lanes and names, against what the compilers emitted.

use std::collections::BTreeSet;

use kernel_names::vfabi::{Compiler, DeclareSimd, ErrorKind, Isa, Param, Signature, Type, Variant};
use kernel_names_tests::data::{Row, table};

#[test]
fn predicted_names_are_those_that_the_compilers_emitted() {
    let rows = table("compilers.tsv");
    let compared = rows.iter().filter_map(|row| {
        let emitted: BTreeSet<String> = row["names"].split_whitespace().map(String::from).collect();
        assert_eq!(predict(row, &rows)?, emitted, "{row:?}");
        Some(())
    });
    assert!(compared.count() > 200);
}

#[test]
fn lanes_that_cannot_be_known_are_an_error() {
    let signature = Signature::new(Type::F64, &[Type::Ptr]);
    let function = DeclareSimd::new("f", &signature, &[Param::UNIFORM]);
    let refusal = |isa| {
        function
            .lanes(isa, Compiler::Clang)
            .err()
            .map(|error| error.kind())
    };
    assert_eq!(refusal(Isa::AdvSimd), Some(ErrorKind::UnknownPointee));
    assert_eq!(refusal(Isa::Llvm), Some(ErrorKind::UnknownLanes));
    assert_eq!(refusal(Isa::Sse), None);
}

/// `None` for a function or a compiler that is not modelled.
fn predict(row: &Row, rows: &[Row]) -> Option<BTreeSet<String>> {
    let compiler = match (&*row["compiler"], &*row["target"]) {
        ("gcc-15.2", _) | ("gcc-12.2", "x86_64") => Compiler::Gcc,
        ("clang-22.1", _) => Compiler::Clang,
        _ => return None,
    };
    let isas: &[Isa] = match (&*row["target"], compiler) {
        ("aarch64", _) => &[Isa::AdvSimd],
        ("aarch64+sve", Compiler::Gcc) => &[Isa::AdvSimd, Isa::Sve],
        ("aarch64+sve", _) => &[Isa::Sve],
        _ => &[Isa::Sse, Isa::Avx, Isa::Avx2, Isa::Avx512],
    };
    let clauses = &row["clauses"];
    if clauses.contains("simdlen")
        || row["context"].starts_with("member")
        || row["status"] == "error"
    {
        return None;
    }
    let types: Vec<Type> = row["params"]
        .split_terminator(',')
        .map(c_type)
        .collect::<Option<_>>()?;
    let signature = Signature::new(c_type(&row["ret"])?, &types);

    // The clauses are taken from one name; the ISAs, lanes and masks are the prediction.
    let same_case = rows
        .iter()
        .filter(|other| other["case"] == row["case"] && other["compiler"] == "clang-22.1");
    let sample = [row]
        .into_iter()
        .chain(same_case)
        .find_map(|row| row["names"].split_whitespace().next())?;
    let sample = Variant::parse(sample).unwrap();
    let params: Vec<Param<'_>> = sample.params().collect();
    let mut function = DeclareSimd::new(sample.scalar_name(), &signature, &params);
    if clauses.contains("inbranch") {
        function = function.in_branch(!clauses.contains("notinbranch"));
    }
    let mut names = BTreeSet::new();
    for &isa in isas {
        match function.names(isa, compiler) {
            Ok(more) => names.extend(more.map(|name| name.to_string())),
            // Compilers also write steps and alignments that LLVM misreads, which we never write.
            Err(error) if matches!(error.kind(), ErrorKind::Step | ErrorKind::Alignment) => {
                return None;
            }
            Err(error) => panic!("{row:?}: {error}"),
        }
    }
    Some(names)
}

fn c_type(text: &str) -> Option<Type> {
    if let Some(pointee) = text.strip_suffix('*') {
        return Some(Type::PtrTo(Box::leak(Box::new(
            c_type(pointee).unwrap_or(Type::Void),
        ))));
    }
    Some(match text {
        "void" => Type::Void,
        "i8" => Type::I8,
        "i16" => Type::I16,
        "i32" | "u32" => Type::I32,
        "i64" => Type::I64,
        "f16" => Type::F16,
        "f32" => Type::F32,
        "f64" => Type::F64,
        _ => return None,
    })
}
