//! The tables of instruction sets and of CPU features. Adding either takes a row.
//!
//! `macros/src/isa.rs` copies the few columns that a macro needs. The test `vfabi::isa_tables`
//! compares the two.

use core::fmt;

/// A family of CPUs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

macro_rules! isas {
    ($($(#[$doc:meta])* $isa:ident $token:literal $keyword:literal $name:literal $arch:expr, $bits:expr, $mask:ident $features:expr, $rank:literal;)*) => {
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
        pub enum Isa { $($(#[$doc])* $isa),* }

        /// In the order of the variants of `Isa`.
        pub(crate) const ISAS: [Row; [$($token),*].len()] = {
            use Arch::*;
            [$(Row {
                isa: Isa::$isa, token: $token, keyword: $keyword, name: $name, arch: $arch,
                bits: $bits, mask: MaskStyle::$mask, features: $features, rank: $rank,
            }),*]
        };
    };
}

isas! {
    /// `_LLVM_`: no particular instruction set. A redirect names the function to call.
    Llvm    "_LLVM_" "llvm"    "LLVM"          None,        None,             Predicate ("", 0),                    0;
    /// `b`: x86 SSE.
    Sse     "b"      "sse"     "SSE"           Some(X86),   Some((128, 128)), Lanes     ("+sse2", SSE2),            0;
    /// `c`: x86 AVX.
    // GCC and glibc keep integers and pointers in 128-bit registers under AVX.
    Avx     "c"      "avx"     "AVX"           Some(X86),   Some((256, 128)), Lanes     ("+avx", AVX),              1;
    /// `d`: x86 AVX2.
    Avx2    "d"      "avx2"    "AVX2"          Some(X86),   Some((256, 256)), Lanes     ("+avx2,+fma", AVX2 | FMA), 2;
    /// `e`: x86 AVX-512.
    Avx512  "e"      "avx512"  "AVX-512"       Some(X86),   Some((512, 512)), Bits      ("+avx512f", AVX512),       3;
    /// `n`: AArch64 Advanced SIMD (NEON).
    AdvSimd "n"      "advsimd" "Advanced SIMD" Some(Arm),   Some((128, 128)), IntLanes  ("+neon", NEON),            0;
    /// `s`: AArch64 SVE.
    Sve     "s"      "sve"     "SVE"           Some(Arm),   None,             Predicate ("+sve", SVE),              3;
    /// `r`: RISC-V V.
    Rvv     "r"      "rvv"     "RISC-V V"      Some(RiscV), None,             Predicate ("+v", RVV),                3;
}

/// A row has a feature's own bit, the features that it implies, its name, the other names in LLVM
/// that imply it, the other names that it needs, and how to detect it.
macro_rules! features {
    ($($feature:ident $bit:literal [$($implied:ident)*] $name:tt [$($more:literal)*] [$($needed:literal)*] $($arch:literal $detect:ident)?;)*) => {
        // Each feature includes the bits of those that it implies, as in LLVM.
        $(const $feature: u32 = 1 << $bit $(| $implied)*;)*

        /// The bits that `+feature` sets.
        #[inline]
        pub(super) fn implied_by(feature: &str) -> u32 {
            match feature {
                $($name $(| $more)* => $feature,)*
                _ => 0,
            }
        }

        /// The bits that `-feature` clears.
        #[inline]
        pub(super) fn dependants_of(feature: &str) -> u32 {
            let lost = 0 $(| u32::from(matches!(feature, $name $(| $needed)*)) << $bit)*;
            0 $(| u32::from($feature & lost != 0) << $bit)*
        }

        /// The bits of the CPU that this runs on.
        #[cfg(feature = "std")]
        pub(super) fn detected() -> u32 {
            let present: &[(bool, u32)] = &[$($(#[cfg(target_arch = $arch)] (std::arch::$detect!($name), $feature),)?)*];
            present.iter().fold(0, |all, &(is_present, bits)| if is_present { all | bits } else { all })
        }
    };
}

features! {
    SSE2   0 []         "sse2"    ["sse3" "ssse3" "sse4.1" "sse4.2"] ["sse"] "x86_64" is_x86_feature_detected;
    AVX    1 [SSE2]     "avx"     ["f16c"] ["sse3" "ssse3" "sse4.1" "sse4.2"] "x86_64" is_x86_feature_detected;
    AVX2   2 [AVX]      "avx2"    [] [] "x86_64" is_x86_feature_detected;
    FMA    3 [AVX]      "fma"     [] [] "x86_64" is_x86_feature_detected;
    // Only names that LLVM knows. It ignores a misspelt one, and then splits 512-bit arguments.
    AVX512 4 [AVX2 FMA] "avx512f" [
        "avx512bw" "avx512cd" "avx512dq" "avx512vl" "avx512ifma" "avx512vbmi" "avx512vbmi2" "avx512vnni"
        "avx512bitalg" "avx512vpopcntdq" "avx512bf16" "avx512fp16" "avx512vp2intersect"
    ] ["f16c" "evex512"] "x86_64" is_x86_feature_detected;
    NEON   5 []         "neon"    [] ["fp-armv8"] "aarch64" is_aarch64_feature_detected;
    SVE    6 []         "sve"     ["sve2"] ["fp-armv8" "fullfp16"] "aarch64" is_aarch64_feature_detected;
    RVV    7 []         "v"       [] [];
}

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

impl fmt::Display for Isa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.row().name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vfabi::CpuFeatures;

    #[test]
    fn an_isas_llvm_features_are_exactly_what_it_needs() {
        for isa in Isa::all() {
            let listed = CpuFeatures::from_llvm(isa.llvm_features());
            assert_eq!(listed, CpuFeatures::NONE.with(isa), "{isa}");
        }
    }
}
