//! Instruction sets and lane counts.

use core::fmt;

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

impl Isa {
    /// The ISA's token in a name, such as `"d"` or `"_LLVM_"`.
    pub const fn token(self) -> &'static str {
        match self {
            Self::Llvm => "_LLVM_",
            Self::Sse => "b",
            Self::Avx => "c",
            Self::Avx2 => "d",
            Self::Avx512 => "e",
            Self::AdvSimd => "n",
            Self::Sve => "s",
            Self::Rvv => "r",
        }
    }

    /// The width of a vector register, where the ISA fixes it.
    pub const fn register_bits(self) -> Option<u32> {
        match self {
            Self::Sse | Self::AdvSimd => Some(128),
            Self::Avx | Self::Avx2 => Some(256),
            Self::Avx512 => Some(512),
            Self::Llvm | Self::Sve | Self::Rvv => None,
        }
    }

    pub(crate) const fn is_scalable(self) -> bool {
        matches!(self, Self::Sve | Self::Rvv)
    }
}

impl fmt::Display for Isa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Llvm => "LLVM",
            Self::Sse => "SSE",
            Self::Avx => "AVX",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
            Self::AdvSimd => "Advanced SIMD",
            Self::Sve => "SVE",
            Self::Rvv => "RISC-V V",
        })
    }
}

/// How many scalar calls one vector call stands for. Displays as the number, or `scalable`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lanes {
    /// This many.
    Fixed(u32),
    /// `x`: as many as the CPU's registers hold.
    Scalable,
}

impl fmt::Display for Lanes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(lanes) => lanes.fmt(f),
            Self::Scalable => f.pad("scalable"),
        }
    }
}

/// How many registers a RISC-V vector spans. Displays as a number or a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lmul {
    /// `e`
    Eighth,
    /// `q`
    Quarter,
    /// `h`
    Half,
    /// `1`
    One,
    /// `2`
    Two,
    /// `4`
    Four,
    /// `8`
    Eight,
}

impl fmt::Display for Lmul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Eighth => "1/8",
            Self::Quarter => "1/4",
            Self::Half => "1/2",
            Self::One => "1",
            Self::Two => "2",
            Self::Four => "4",
            Self::Eight => "8",
        })
    }
}
