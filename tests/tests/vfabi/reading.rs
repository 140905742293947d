//! Names that real tools write.

use kernel_names::vfabi::{ErrorKind, Isa, Lanes, Param, Prefix, Step, Variant};
use kernel_names_tests::data::table;
use kernel_names_tests::names::assert_agrees_with_llvm;

fn params(name: &str) -> Vec<Param<'_>> {
    Variant::parse(name).unwrap().params().collect()
}

#[test]
fn library_symbols_read_as_they_do_in_llvm() {
    for row in table("symbols.tsv") {
        let variant = Variant::parse(&row["name"]).unwrap();
        assert_eq!(variant.to_string(), row["name"]);
        assert_agrees_with_llvm(&variant, &row);
    }
}

#[test]
fn compilers_names_read_except_for_clang_14s_steps() {
    let mut refused = 0;
    for row in table("compilers.tsv") {
        for name in row["names"].split_whitespace() {
            match Variant::parse(name) {
                Ok(variant) => {
                    let tokens: String = variant.params().map(|param| param.to_string()).collect();
                    assert!(name.ends_with(&format!("{tokens}_{}", variant.scalar_name())));
                    assert_eq!(variant.to_string(), name);
                }
                Err(error) => {
                    assert_eq!(
                        (error.kind(), &*row["compiler"]),
                        (ErrorKind::Clang14Step, "clang-14.0"),
                        "{name}"
                    );
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 0);
}

#[test]
fn steps_keep_their_value_and_their_spelling() {
    let steps = [
        ("l", 1),
        ("l1", 1),
        ("ln", -1),
        ("ln1", -1),
        ("l-1", -1),
        ("l0", 0),
        ("l007", 7),
    ];
    let huge = [
        ("l4294967296", 1 << 32),
        ("ln9223372036854775808", i64::MIN),
    ];
    for (token, step) in steps.into_iter().chain(huge) {
        let name = format!("_ZGVbN4{token}_f");
        assert_eq!(params(&name), [Param::linear(Step::Constant(step))]);
        assert_eq!(params(&name)[0].to_string(), token);
    }
}

#[test]
fn names_that_llvm_rejects_but_tools_write_are_read() {
    assert_eq!(params("_ZGVbN4_f"), []);
    assert_eq!(params("_ZGVbN4va24_f"), [Param::VECTOR.aligned(24)]);
    let rvv = Variant::parse("_ZGVrhNxv_f").unwrap();
    assert_eq!(
        (rvv.isa(), rvv.prefix().lmul(), rvv.lanes()),
        (Isa::Rvv, Some("1/2"), Lanes::Scalable)
    );
}

#[test]
fn a_variant_gives_its_scalar_name_and_its_vector_symbol() {
    for (text, scalar, vector) in [
        (
            "_ZGV_LLVM_N4v_llvm.sin.f64(_ZGVdN4v_sin)",
            "llvm.sin.f64",
            "_ZGVdN4v_sin",
        ),
        ("_ZGVbN4v__Z1fi", "_Z1fi", "_ZGVbN4v__Z1fi"),
        ("_ZGVbN4v_?f@@YAMM@Z", "?f@@YAMM@Z", "_ZGVbN4v_?f@@YAMM@Z"),
        ("_ZGVbN4v_é(ü)", "é", "ü"),
    ] {
        let variant = Variant::parse(text).unwrap();
        assert_eq!(
            (variant.scalar_name(), variant.vector_name()),
            (scalar, vector)
        );
    }
}

#[test]
fn only_a_bare_llvm_prefix_may_hold_xlas_s() {
    let prefix = Prefix::parse("_ZGV_LLVM_M8lsv").unwrap();
    assert!(prefix.params().eq([
        Param::linear(Step::Constant(1)),
        Param::SCALAR,
        Param::VECTOR
    ]));
    let kind = |text| Prefix::parse(text).unwrap_err().kind();
    assert_eq!(kind("_ZGVdM8vs"), ErrorKind::XlaScalar);
    assert_eq!(kind("_ZGV_LLVM_M8sa16"), ErrorKind::XlaScalar);
    assert_eq!(kind("_ZGVdN4v_sin"), ErrorKind::NotAPrefix);
}
