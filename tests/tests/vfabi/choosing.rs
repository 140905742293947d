//! The best variant that a CPU can run.

use kernel_names::vfabi::{CpuFeatures, Isa, choose};

const SYMBOLS: [&str; 13] = [
    "_ZGVbN2v_sin@@GLIBC_2.22",
    "_ZGVbN2v_sin",
    "_ZGVcN4v_sin",
    "_ZGVdM4v_sin",
    "_ZGVdN4v_sin@GLIBC_2.22",
    "_ZGVeN8v_sin",
    "_ZGVnN2v_sin",
    "_ZGVsMxv_sin",
    "_ZGVdN8v_sinf",
    "_ZGV_LLVM_N4v_sin(opaque)",
    "_ZGV_LLVM_N8v_sin(_ZGVeN8v_other)",
    "_ZGVZ3sinvE1x",
    "sin",
];

fn chosen(features: &str, limit: Option<u32>) -> String {
    let variants = choose(&SYMBOLS, "sin", CpuFeatures::from_llvm(features), limit);
    variants
        .map(|variant| &variant.prefix().as_str()[4..])
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn choose_gives_only_variants_that_the_cpu_runs_best_first() {
    assert_eq!(
        chosen("+avx512f", None),
        "_LLVM_N8v eN8v dN4v dM4v cN4v bN2v"
    );
    assert_eq!(chosen("+avx2,+fma", None), "dN4v dM4v cN4v bN2v");
    assert_eq!(chosen("+avx2", None), "cN4v bN2v");
    assert_eq!(chosen("+sse4.2", None), "bN2v");
    assert_eq!(chosen("+neon,+sve", None), "sMxv nN2v");
    assert_eq!(chosen("", None), "");
}

#[test]
fn a_register_limit_leaves_out_what_may_be_wider() {
    assert_eq!(chosen("+avx512f", Some(256)), "dN4v dM4v cN4v bN2v");
    assert_eq!(chosen("+avx512f", Some(128)), "bN2v");
    assert_eq!(chosen("+neon,+sve", Some(128)), "nN2v");
}

#[test]
fn removing_a_feature_removes_those_that_need_it() {
    assert_eq!(chosen("+avx512f,-fma", None), "cN4v bN2v");
    assert_eq!(chosen("+avx512f,-sse4.1", None), "bN2v");
    assert_eq!(
        chosen("-avx,+avx2,+fma,-avx512vl", None),
        "dN4v dM4v cN4v bN2v"
    );
    assert_eq!(chosen("avx2,é,,+sse2", None), "bN2v");
}

#[test]
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn the_hosts_features_are_those_that_linux_reports() {
    let cpuinfo = std::fs::read_to_string("/proc/cpuinfo").unwrap();
    let has = |flag| cpuinfo.split_whitespace().any(|word| word == flag);
    let runs = [Isa::Sse, Isa::Avx, Isa::Avx2, Isa::Avx512, Isa::AdvSimd]
        .map(|isa| CpuFeatures::host().runs(isa));
    assert_eq!(
        runs,
        [
            true,
            has("avx"),
            has("avx2") && has("fma"),
            has("avx512f"),
            false
        ]
    );
}

#[test]
fn features_can_be_given_by_isa() {
    let features = CpuFeatures::NONE.with(Isa::Avx2);
    assert_eq!(features, CpuFeatures::from_llvm("+avx2,+fma"));
    assert!(!features.runs(Isa::Llvm));
}

#[test]
fn a_feature_that_llvm_does_not_know_is_not_counted() {
    assert!(CpuFeatures::from_llvm("+avx512vl").runs(Isa::Avx512));
    for misspelt in ["+avx512", "+avx512F", "+avx512fx"] {
        assert_eq!(CpuFeatures::from_llvm(misspelt), CpuFeatures::NONE);
    }
}
