//! The macros keep their own table of ISAs, which must agree with the runtime's.

use kernel_names::vfabi::{
    Builder, Compiler, CpuFeatures, DeclareSimd, Isa, Lanes, Signature, Type, Variant, choose,
};

// This package is never published, so it can reach into another one.
#[path = "../../../macros/src/isa.rs"]
mod macro_table;

fn runtime_isa(token: &str) -> Option<Isa> {
    let name = format!("_ZGV{token}N2v_f(g)");
    Variant::parse(&name).ok().map(|variant| variant.isa())
}

/// How many bytes of a register GCC fills with lanes of this type.
fn register_bytes(isa: Isa, lane: Type) -> usize {
    let function = DeclareSimd::new("f", &Signature::new(lane, &[]), &[]);
    match function.lanes(isa, Compiler::Gcc).unwrap().next() {
        Some(Lanes::Fixed(lanes)) => (lanes * lane.size()) as usize,
        other => panic!("{isa} has {other:?} lanes"),
    }
}

#[test]
fn the_macros_spell_every_isa_as_the_runtime_does() {
    let tokens = ('!'..='~').map(String::from).chain(["_LLVM_".into()]);
    let known = tokens.filter_map(|token| runtime_isa(&token));
    assert_eq!(known.count(), macro_table::ALL.len());
    for copy in macro_table::ALL {
        let isa = runtime_isa(copy.token).unwrap();
        assert_eq!(copy.variant, format!("{isa:?}"));
        assert_eq!(copy.keyword, isa.keyword());
        let scalable = Builder::new(isa, Lanes::Scalable, &[]).build();
        assert_eq!(copy.is_scalable, scalable.is_ok(), "{isa}");
    }
}

#[test]
fn the_macros_have_the_runtimes_registers_and_features() {
    for copy in macro_table::declarable() {
        let isa = runtime_isa(copy.token).unwrap();
        assert_eq!(copy.float_bytes, register_bytes(isa, Type::F32), "{isa}");
        assert_eq!(copy.integer_bytes, register_bytes(isa, Type::I32), "{isa}");
        let baseline = match copy.arch.unwrap() {
            macro_table::Arch::X86_64 => "sse2",
            macro_table::Arch::Aarch64 => "neon",
        };
        let listed = format!("+{}", copy.features.unwrap_or(baseline).replace(',', ",+"));
        assert_eq!(CpuFeatures::from_llvm(&listed), CpuFeatures::NONE.with(isa));
    }
}

#[test]
fn the_macros_rank_an_architectures_isas_as_the_runtime_does() {
    for (arch, features) in [
        (macro_table::Arch::X86_64, "+avx512f"),
        (macro_table::Arch::Aarch64, "+neon"),
    ] {
        let best_first = macro_table::declarable().filter(|isa| isa.arch == Some(arch));
        let names = Vec::from_iter(best_first.map(|isa| format!("_ZGV{}N2v_f", isa.token)));
        let chosen = choose(&names, "f", CpuFeatures::from_llvm(features), None);
        assert_eq!(Vec::from_iter(chosen.map(|best| best.as_str())), names);
    }
}
