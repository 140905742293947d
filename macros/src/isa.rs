//! How each ISA is spelled. Tests hold this to the runtime's table.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Spelling {
    /// As users write it.
    pub(crate) keyword: &'static str,
    /// As a name has it.
    pub(crate) token: &'static str,
}

macro_rules! isas {
    ($($name:ident $keyword:literal $token:literal;)*) => {
        $(pub(crate) const $name: Spelling = Spelling { keyword: $keyword, token: $token };)*
        pub(crate) const ALL: &[Spelling] = &[$($name),*];
    };
}

isas! {
    LLVM    "llvm"    "_LLVM_";
    SSE     "sse"     "b";
    AVX     "avx"     "c";
    AVX2    "avx2"    "d";
    AVX512  "avx512"  "e";
    ADVSIMD "advsimd" "n";
    SVE     "sve"     "s";
    RVV     "rvv"     "r";
}
