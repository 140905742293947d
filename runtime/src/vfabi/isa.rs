//! The table of instruction sets. Adding one takes a variant of `Isa` and a row.
//!
//! `macros/src/isa.rs` copies the few columns that a macro needs. The test `vfabi::isa_tables`
//! compares the two.

use core::fmt;

use super::features::{self, CpuFeatures};

/// The instruction set of a variant. Displays as its usual name.
///
/// ```
/// use kernel_names::vfabi::Isa;
///
/// assert_eq!((Isa::Avx512.token(), Isa::Avx512.register_bits()), ("e", Some(512)));
/// assert_eq!(Isa::Avx512.to_string(), "AVX-512");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Isa {
    /// `_LLVM_`: no particular instruction set. A redirect names the function to call.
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

/// A family of CPUs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arch {
    X86,
    Arm,
    RiscV,
}

/// How a masked variant takes its mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MaskStyle {
    /// A vector of the characteristic type, with all ones in an active lane.
    Lanes,
    /// The same, but always as integers.
    IntLanes,
    /// An integer with one bit for each lane.
    Bits,
    /// LLVM's own `<N x i1>`, or a predicate register.
    Predicate,
}

/// The facts of one ISA.
pub(crate) struct Row {
    pub(crate) isa: Isa,
    token: &'static str,
    keyword: &'static str,
    name: &'static str,
    pub(crate) arch: Option<Arch>,
    /// The register bits for floats, and for integers and pointers, where the ISA fixes them.
    bits: Option<(u32, u32)>,
    mask: MaskStyle,
    /// The `target-features` that its variants need, and the same as bits.
    pub(crate) features: (&'static str, u32),
    pub(crate) rank: u8,
}

macro_rules! rows {
    ($($isa:ident $token:literal $keyword:literal $name:literal $arch:expr, $bits:expr, $mask:ident $features:expr, $rank:literal;)*) => {
        [$(Row {
            isa: Isa::$isa, token: $token, keyword: $keyword, name: $name, arch: $arch,
            bits: $bits, mask: MaskStyle::$mask, features: $features, rank: $rank,
        }),*]
    };
}

/// In the order of the variants of `Isa`.
pub(crate) const ISAS: [Row; 8] = {
    use {Arch::*, features::*};
    rows! {
        Llvm    "_LLVM_" "llvm"    "LLVM"          None,        None,             Predicate ("", 0),                    0;
        Sse     "b"      "sse"     "SSE"           Some(X86),   Some((128, 128)), Lanes     ("+sse2", SSE2),            0;
        // GCC and glibc keep integers and pointers in 128-bit registers under AVX.
        Avx     "c"      "avx"     "AVX"           Some(X86),   Some((256, 128)), Lanes     ("+avx", AVX),              1;
        Avx2    "d"      "avx2"    "AVX2"          Some(X86),   Some((256, 256)), Lanes     ("+avx2,+fma", AVX2 | FMA), 2;
        Avx512  "e"      "avx512"  "AVX-512"       Some(X86),   Some((512, 512)), Bits      ("+avx512f", AVX512),       3;
        AdvSimd "n"      "advsimd" "Advanced SIMD" Some(Arm),   Some((128, 128)), IntLanes  ("+neon", NEON),            0;
        Sve     "s"      "sve"     "SVE"           Some(Arm),   None,             Predicate ("+sve", SVE),              3;
        Rvv     "r"      "rvv"     "RISC-V V"      Some(RiscV), None,             Predicate ("+v", RVV),                3;
    }
};

/// The ISA whose token is this one letter.
#[inline]
pub(super) const fn isa_by_letter(letter: u8) -> Option<Isa> {
    // A table, since a `match` is a jump that a library's mix of ISAs keeps mispredicting.
    static BY_LETTER: [Option<Isa>; 256] = {
        let mut table = [None; 256];
        let mut rest = ISAS.as_slice();
        while let [row, others @ ..] = rest {
            if let [letter] = row.token.as_bytes() {
                table[*letter as usize] = Some(row.isa);
            }
            rest = others;
        }
        table
    };
    BY_LETTER[letter as usize]
}

#[allow(dead_code)]
impl Isa {
    pub(crate) const fn row(self) -> &'static Row {
        &ISAS[self as usize]
    }

    /// Every ISA, with the older ones of an architecture first.
    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        ISAS.iter().map(|row| row.isa)
    }

    pub(crate) const fn arch(self) -> Option<Arch> {
        self.row().arch
    }

    /// Within an architecture, an ISA of a higher rank is faster.
    pub(crate) const fn rank(self) -> u8 {
        self.row().rank
    }

    /// The `target-features` that a variant's caller needs, such as `"+avx2,+fma"`.
    pub(crate) const fn llvm_features(self) -> &'static str {
        self.row().features.0
    }

    pub(crate) const fn mask_style(self) -> MaskStyle {
        self.row().mask
    }

    /// The ISA's token in a name, such as `"d"` or `"_LLVM_"`.
    pub const fn token(self) -> &'static str {
        self.row().token
    }

    /// The ISA's word in [`vec_variant!`](crate::vec_variant), such as `"avx2"`.
    pub const fn keyword(self) -> &'static str {
        self.row().keyword
    }

    /// The width of a vector register in bits, or `None` if the ISA does not fix it.
    pub const fn register_bits(self) -> Option<u32> {
        self.gcc_register_bits(true)
    }

    /// The bits of a register that GCC fills with floats or, if not `floats`, with integers or pointers.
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

    /// Whether a CPU with these features can run variants for `isa`.
    ///
    /// [`Isa::Avx2`] needs FMA too, since SLEEF's variants use it without checking. The answer for
    /// [`Isa::Llvm`] is always `false`, since such a name does not say what it needs.
    pub const fn runs(self, isa: Isa) -> bool {
        !matches!(isa, Isa::Llvm) && self.includes(Self::NONE.with(isa))
    }
}

impl fmt::Display for Isa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.row().name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_isa_table_is_in_the_order_of_the_enum() {
        assert!(Isa::all().map(|isa| isa as usize).eq(0..ISAS.len()));
    }

    #[test]
    fn an_isas_llvm_features_are_exactly_what_it_needs() {
        for isa in Isa::all() {
            let listed = CpuFeatures::from_llvm(isa.llvm_features());
            assert_eq!(listed, CpuFeatures::NONE.with(isa), "{isa}");
        }
    }
}
