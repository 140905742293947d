//! The facts of each ISA that a macro needs to write a name as a literal.
//!
//! The runtime's `vfabi/isa.rs` owns these facts, but a macro cannot import it. The test
//! `vfabi::isa_tables` compiles this file by itself and compares the two, so it must import nothing.

#![allow(dead_code, reason = "only `#[declare_simd]` reads some of the facts")]

/// An architecture for which `#[declare_simd]` makes variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arch {
    X86_64,
    Aarch64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Isa {
    /// Its variant of the runtime's `Isa`.
    pub(crate) variant: &'static str,
    /// The word that users write.
    pub(crate) keyword: &'static str,
    /// The letter in a name.
    pub(crate) token: &'static str,
    pub(crate) is_scalable: bool,
    /// `None` if `#[declare_simd]` makes no variants for it. The fields below are then unused.
    pub(crate) arch: Option<Arch>,
    /// The Rust target features that it needs, beyond those of every CPU of its architecture.
    pub(crate) features: Option<&'static str>,
    /// How much of a register GCC fills with floats.
    pub(crate) float_bytes: usize,
    /// How much of a register GCC fills with integers or pointers.
    pub(crate) integer_bytes: usize,
    /// Whether a mask is an integer with one bit for each lane, and not a vector.
    pub(crate) has_bit_masks: bool,
}

macro_rules! isas {
    ($($name:ident $variant:literal $keyword:literal $token:literal $is_scalable:literal $arch:expr, $features:expr,
       $float_bytes:literal $integer_bytes:literal $has_bit_masks:literal;)*) => {
        $(pub(crate) const $name: Isa = Isa {
            variant: $variant, keyword: $keyword, token: $token, is_scalable: $is_scalable, arch: $arch,
            features: $features, float_bytes: $float_bytes, integer_bytes: $integer_bytes, has_bit_masks: $has_bit_masks,
        };)*
        /// In the runtime's order, with the older ISAs of an architecture first.
        pub(crate) const ALL: &[Isa] = &[$($name),*];
    };
}

isas! {
    LLVM    "Llvm"    "llvm"    "_LLVM_" false None,                None,             0  0  false;
    SSE     "Sse"     "sse"     "b"      false Some(Arch::X86_64),  None,             16 16 false;
    AVX     "Avx"     "avx"     "c"      false Some(Arch::X86_64),  Some("avx"),      32 16 false;
    AVX2    "Avx2"    "avx2"    "d"      false Some(Arch::X86_64),  Some("avx2,fma"), 32 32 false;
    AVX512  "Avx512"  "avx512"  "e"      false Some(Arch::X86_64),  Some("avx512f"),  64 64 true;
    ADVSIMD "AdvSimd" "advsimd" "n"      false Some(Arch::Aarch64), None,             16 16 false;
    SVE     "Sve"     "sve"     "s"      true  None,                None,             0  0  false;
    RVV     "Rvv"     "rvv"     "r"      true  None,                None,             0  0  false;
}

/// The ISAs for which `#[declare_simd]` makes variants: x86-64's, then AArch64's, each best first.
pub(crate) fn declarable() -> impl Iterator<Item = &'static Isa> {
    let best_first = |arch| ALL.iter().rev().filter(move |isa| isa.arch == Some(arch));
    best_first(Arch::X86_64).chain(best_first(Arch::Aarch64))
}
