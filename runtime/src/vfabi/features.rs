//! What a CPU can run. The table of features is in `isa.rs`.

use super::isa::{Isa, dependants_of, implied_by};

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
pub struct CpuFeatures(u32);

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
        Self(super::isa::detected())
    }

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
