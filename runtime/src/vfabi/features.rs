//! What a CPU can run.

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
pub struct CpuFeatures(pub(super) u32);

// Each feature includes the bits of those that it implies, as in LLVM.
pub(super) const SSE2: u32 = 1;
pub(super) const AVX: u32 = 1 << 1 | SSE2;
pub(super) const AVX2: u32 = 1 << 2 | AVX;
pub(super) const FMA: u32 = 1 << 3 | AVX;
pub(super) const AVX512: u32 = 1 << 4 | AVX2 | FMA;
pub(super) const NEON: u32 = 1 << 5;
pub(super) const SVE: u32 = 1 << 6;
pub(super) const RVV: u32 = 1 << 7;

impl CpuFeatures {
    /// A CPU that runs no variant.
    pub const NONE: Self = Self(0);

    /// Reads an LLVM feature string, such as `"+avx2,+fma,-avx512f"`.
    ///
    /// As in LLVM, adding a feature adds the features that it implies, removing a feature removes
    /// the features that need it, and a later entry wins. An entry is ignored if no variant depends
    /// on it, or if it does not start with `+` or `-`. So put no space after a comma.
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
        let detected: [(bool, u32); 0] = [];
        let present = detected.into_iter().filter(|&(present, _)| present);
        Self(present.fold(0, |all, (_, bits)| all | bits))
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

/// The bits that `+feature` sets.
#[inline]
fn implied_by(feature: &str) -> u32 {
    match feature {
        "sse2" | "sse3" | "ssse3" | "sse4.1" | "sse4.2" => SSE2,
        "avx" | "f16c" => AVX,
        "avx2" => AVX2,
        "fma" => FMA,
        "neon" => NEON,
        "sve" | "sve2" => SVE,
        "v" => RVV,
        // Only names that LLVM knows. It ignores a misspelt one, and then splits 512-bit arguments.
        "avx512f" | "avx512bw" | "avx512cd" | "avx512dq" | "avx512vl" | "avx512ifma"
        | "avx512vbmi" | "avx512vbmi2" | "avx512vnni" | "avx512bitalg" | "avx512vpopcntdq"
        | "avx512bf16" | "avx512fp16" | "avx512vp2intersect" => AVX512,
        _ => 0,
    }
}

/// The bits that `-feature` clears.
#[inline]
fn dependants_of(feature: &str) -> u32 {
    const ONLY_AVX512: u32 = AVX512 & !(AVX2 | FMA);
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
