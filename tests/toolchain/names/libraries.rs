//! The symbols that installed libraries export.

use kernel_names::vfabi::{CpuFeatures, ErrorKind, Variant, choose};
use kernel_names_tests::tools::{library, sleef, vector_symbols};

const EXPORTS: &[&str] = &["--dynamic", "--defined-only"];

#[test]
fn every_export_of_libmvec_and_sleef_reads_and_can_be_chosen() {
    for path in [library("libmvec.so.1"), sleef()] {
        let symbols = vector_symbols(&path, EXPORTS);
        assert!(symbols.len() >= 216, "{path:?}");
        for symbol in &symbols {
            assert_eq!(Variant::parse(symbol).unwrap().to_string(), *symbol);
        }
        let haswell = CpuFeatures::from_llvm("+avx2,+fma");
        let chosen = choose(&symbols, "expf", haswell, None).map(|variant| variant.vector_name());
        assert!(chosen.eq(["_ZGVdN8v_expf", "_ZGVcN8v_expf", "_ZGVbN4v_expf"]));
    }
}

#[test]
fn a_cpp_librarys_symbols_are_guard_variables() {
    let symbols = vector_symbols(&library("libstdc++.so.6"), EXPORTS);
    assert!(!symbols.is_empty());
    for symbol in symbols {
        assert_eq!(
            Variant::parse(&symbol).unwrap_err().kind(),
            ErrorKind::GuardVariable
        );
    }
}
