//! The table of instruction sets. Adding one is a variant and a row.

use core::fmt;

use super::features::{self, CpuFeatures};

/// The instruction set of a variant. Displays as its usual name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Isa {
    /// `_LLVM_`: no particular one.
    Llvm,
    /// `b`: x86 SSE.
    Sse,
    /// `c`: x86 AVX.
    Avx,
    /// `d`: x86 AVX2.
    Avx2,
    /// `e`: x86 AVX-512.
    Avx512,
    /// `n`: AArch64 Advanced SIMD (NEON).
    AdvSimd,
    /// `s`: AArch64 SVE.
    Sve,
    /// `r`: RISC-V V.
    Rvv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arch {
    X86,
    Arm,
    RiscV,
}

/// What is known of an ISA.
pub(crate) struct Row {
    pub(crate) isa: Isa,
    token: &'static str,
    keyword: &'static str,
    name: &'static str,
    /// The register bits for floats, and for integers and pointers, where the ISA fixes them.
    bits: Option<(u32, u32)>,
    pub(crate) arch: Option<Arch>,
    /// The `target-features` that its variants need, and the same as bits.
    pub(crate) features: (&'static str, u32),
    /// Within an architecture, higher is faster.
    pub(crate) rank: u8,
}

macro_rules! rows {
    ($($isa:ident $token:literal $keyword:literal $name:literal $bits:expr, $arch:expr, $features:expr, $rank:literal;)*) => {
        [$(Row {
            isa: Isa::$isa, token: $token, keyword: $keyword, name: $name,
            bits: $bits, arch: $arch, features: $features, rank: $rank,
        }),*]
    };
}

/// In the order of the variants of `Isa`.
pub(crate) const ISAS: [Row; 8] = {
    use {Arch::*, features::*};
    rows! {
        Llvm    "_LLVM_" "llvm"    "LLVM"          None,             None,        ("", 0),                    0;
        Sse     "b"      "sse"     "SSE"           Some((128, 128)), Some(X86),   ("+sse2", SSE2),            0;
        // GCC and glibc keep integers and pointers in 128-bit registers under AVX.
        Avx     "c"      "avx"     "AVX"           Some((256, 128)), Some(X86),   ("+avx", AVX),              1;
        Avx2    "d"      "avx2"    "AVX2"          Some((256, 256)), Some(X86),   ("+avx2,+fma", AVX2 | FMA), 2;
        Avx512  "e"      "avx512"  "AVX-512"       Some((512, 512)), Some(X86),   ("+avx512f", AVX512),       3;
        AdvSimd "n"      "advsimd" "Advanced SIMD" Some((128, 128)), Some(Arm),   ("+neon", NEON),            0;
        Sve     "s"      "sve"     "SVE"           None,             Some(Arm),   ("+sve", SVE),              3;
        Rvv     "r"      "rvv"     "RISC-V V"      None,             Some(RiscV), ("+v", RVV),                3;
    }
};

impl Isa {
    pub(crate) const fn row(self) -> &'static Row {
        &ISAS[self as usize]
    }

    /// The ISA's token in a name, such as `"d"` or `"_LLVM_"`.
    pub const fn token(self) -> &'static str {
        self.row().token
    }

    /// The word for it in [`vec_variant!`](crate::vec_variant), such as `"avx2"`.
    pub const fn keyword(self) -> &'static str {
        self.row().keyword
    }

    /// The width of a vector register, where the ISA fixes it.
    pub const fn register_bits(self) -> Option<u32> {
        self.gcc_register_bits(true)
    }

    /// How much of a register GCC fills with floats, or else with integers or pointers.
    pub(crate) const fn gcc_register_bits(self, floats: bool) -> Option<u32> {
        match self.row().bits {
            Some((float, integer)) => Some(if floats { float } else { integer }),
            None => None,
        }
    }

    pub(crate) const fn is_scalable(self) -> bool {
        self.row().arch.is_some() && self.row().bits.is_none()
    }
}

impl CpuFeatures {
    /// These features, and whatever the variants for `isa` need.
    #[must_use]
    pub const fn with(self, isa: Isa) -> Self {
        Self(self.0 | isa.row().features.1)
    }

    /// Whether variants for `isa` can run. [`Isa::Llvm`] does not say what it needs, so: no.
    ///
    /// [`Isa::Avx2`] needs FMA too, since SLEEF's variants use it without checking.
    pub const fn runs(self, isa: Isa) -> bool {
        !matches!(isa, Isa::Llvm) && self.includes(Self::NONE.with(isa))
    }
}

impl fmt::Display for Isa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.row().name)
    }
}
