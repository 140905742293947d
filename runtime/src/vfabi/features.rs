//! What a CPU can run.

use super::Isa;

/// The vector features of a CPU.
///
/// ```
/// use kernel_names::vfabi::{CpuFeatures, Isa};
///
/// let sandy_bridge = CpuFeatures::from_llvm("+avx,-avx2");
/// assert!(sandy_bridge.runs(Isa::Sse) && sandy_bridge.runs(Isa::Avx));
/// assert!(!sandy_bridge.runs(Isa::Avx2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CpuFeatures(u8);

// Each feature includes the bits of those that it implies, as in LLVM.
const SSE2: u8 = 1;
const AVX: u8 = 1 << 1 | SSE2;
const AVX2: u8 = 1 << 2 | AVX;
const FMA: u8 = 1 << 3 | AVX;
const AVX512: u8 = 1 << 4 | AVX2 | FMA;
const NEON: u8 = 1 << 5;
const SVE: u8 = 1 << 6;
const RVV: u8 = 1 << 7;

impl CpuFeatures {
    /// A CPU that runs no variant.
    pub const NONE: Self = Self(0);

    /// Reads an LLVM feature string, such as `"+avx2,+fma,-avx512f"`.
    ///
    /// As in LLVM, a feature brings those that it implies, a later entry wins, and removing a
    /// feature removes those that need it. Features that no variant depends on are ignored, and so
    /// is an entry that does not start with its sign, such as one after a space.
    #[inline]
    pub fn from_llvm(features: &str) -> Self {
        Self::NONE.with_llvm(features)
    }

    /// The features of the CPU that this runs on. RISC-V V is never detected.
    #[cfg(feature = "std")]
    pub fn host() -> Self {
        #[cfg(target_arch = "x86_64")]
        let detected = [
            (std::is_x86_feature_detected!("sse2"), SSE2),
            (std::is_x86_feature_detected!("avx"), AVX),
            (std::is_x86_feature_detected!("avx2"), AVX2),
            (std::is_x86_feature_detected!("fma"), FMA),
            (std::is_x86_feature_detected!("avx512f"), AVX512),
        ];
        #[cfg(target_arch = "aarch64")]
        let detected = [
            (std::arch::is_aarch64_feature_detected!("neon"), NEON),
            (std::arch::is_aarch64_feature_detected!("sve"), SVE),
        ];
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let detected: [(bool, u8); 0] = [];
        let present = detected.into_iter().filter(|&(present, _)| present);
        Self(present.fold(0, |all, (_, bits)| all | bits))
    }

    /// These features, and whatever the variants for `isa` need.
    #[must_use]
    pub const fn with(self, isa: Isa) -> Self {
        Self(self.0 | needs(isa))
    }

    /// Whether variants for `isa` can run. [`Isa::Llvm`] does not say what it needs, so: no.
    ///
    /// [`Isa::Avx2`] needs FMA too, since SLEEF's variants use it without checking.
    pub const fn runs(self, isa: Isa) -> bool {
        !matches!(isa, Isa::Llvm) && self.includes(Self(needs(isa)))
    }

    pub(crate) const fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    #[inline]
    pub(crate) fn with_llvm(self, features: &str) -> Self {
        let entries = features.split(',');
        Self(
            entries.fold(self.0, |bits, entry| match entry.split_at_checked(1) {
                Some(("+", name)) => bits | implied_by(name),
                Some(("-", name)) => bits & !dependants_of(name),
                _ => bits,
            }),
        )
    }
}

const fn needs(isa: Isa) -> u8 {
    match isa {
        Isa::Llvm => 0,
        Isa::Sse => SSE2,
        Isa::Avx => AVX,
        Isa::Avx2 => AVX2 | FMA,
        Isa::Avx512 => AVX512,
        Isa::AdvSimd => NEON,
        Isa::Sve => SVE,
        Isa::Rvv => RVV,
    }
}

#[inline]
fn implied_by(feature: &str) -> u8 {
    match feature {
        "sse2" | "sse3" | "ssse3" | "sse4.1" | "sse4.2" => SSE2,
        "avx" | "f16c" => AVX,
        "avx2" => AVX2,
        "fma" => FMA,
        "neon" => NEON,
        "sve" | "sve2" => SVE,
        "v" => RVV,
        _ if feature.starts_with("avx512") => AVX512,
        _ => 0,
    }
}

#[inline]
fn dependants_of(feature: &str) -> u8 {
    const ONLY_AVX512: u8 = AVX512 & !(AVX2 | FMA);
    match feature {
        "sse" | "sse2" => AVX512,
        "sse3" | "ssse3" | "sse4.1" | "sse4.2" | "avx" => AVX512 & !SSE2,
        "avx2" => AVX2 & !AVX | ONLY_AVX512,
        "fma" => FMA & !AVX | ONLY_AVX512,
        "f16c" | "avx512f" | "evex512" => ONLY_AVX512,
        "fp-armv8" => NEON | SVE,
        "neon" => NEON,
        "fullfp16" | "sve" => SVE,
        "v" => RVV,
        _ => 0,
    }
}
