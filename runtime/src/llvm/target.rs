//! The machine that code is compiled for.

use alloc::format;
use alloc::string::String;

use super::{Error, ErrorKind};
use crate::vfabi::{Abi, CpuFeatures, Isa};

/// A triple, a CPU and its features, as given to LLVM.
///
/// The CPU's name implies no features here. Only the listed features count, besides the SSE2 or
/// Advanced SIMD that every CPU of the architecture has.
///
/// ```
/// use kernel_names::llvm::Target;
///
/// assert!(Target::new("x86_64-unknown-linux-gnu", "haswell", "+avx2,+fma").is_ok());
/// assert!(Target::new("x86_64-unknown-linux-gnu", "haswell", "avx2").is_err());
/// ```
#[derive(Clone, Debug)]
pub struct Target {
    pub(super) abi: Abi,
    pub(super) cpu: String,
    pub(super) features: String,
    /// What a function with those features can call.
    pub(super) cpu_features: CpuFeatures,
}

impl Target {
    /// The target with this triple, CPU and list of features, each as LLVM spells it.
    ///
    /// # Errors
    ///
    /// If the triple is not for 64-bit x86 or Arm outside Windows, or if `features` is not a list
    /// such as `"+avx2,+fma"`.
    pub fn new(triple: &str, cpu: &str, features: &str) -> Result<Self, Error> {
        let abi = Abi::from_triple(triple).ok_or_else(|| {
            let message = format!("cannot call vector variants on {triple:?}: use a 64-bit x86 or Arm triple, outside Windows");
            Error::new(ErrorKind::Target, message)
        })?;
        if let Some(entry) = features
            .split(',')
            .find(|entry| !entry.is_empty() && !is_feature(entry))
        {
            let message = format!(
                "{entry:?} is not an LLVM feature: write a list such as \"+avx2,+fma\", with no spaces"
            );
            return Err(Error::new(ErrorKind::Target, message));
        }
        Ok(Self::unchecked(abi, cpu.into(), features.into()))
    }

    pub(super) fn unchecked(abi: Abi, cpu: String, features: String) -> Self {
        Self {
            abi,
            cpu_features: abi.features(&features),
            cpu,
            features,
        }
    }

    /// The oldest CPU of the architecture, with what variants for `isa` need.
    pub(super) fn least(abi: Abi, isa: Isa) -> Self {
        Self::unchecked(abi, abi.baseline_cpu().into(), isa.llvm_features().into())
    }

    /// Its `target-features`, such that a 512-bit vector is passed in one register. Before LLVM 22
    /// that takes a feature of its own, which some CPUs' names imply and `+avx512f` does not.
    pub(super) fn whole_register_features(&self) -> String {
        if self.cpu_features.runs(Isa::Avx512) && !self.features.contains("+evex512") {
            format!("{},+evex512", self.features)
        } else {
            self.features.clone()
        }
    }

    /// The widest vectors that LLVM is known to use unasked. It stops at 256 bits on Intel's CPUs.
    pub(super) fn preferred_bits(&self) -> u32 {
        match self.cpu_features {
            features if features.runs(Isa::Avx512) && self.cpu.starts_with("znver") => 512,
            features if features.runs(Isa::Avx) => 256,
            _ => 128,
        }
    }

    /// On Zen 1, a masked call with its load and store takes as long as five scalar calls of `expf`.
    /// Zen 2 has the same microcoded masked store.
    #[cfg(feature = "inkwell")]
    pub(super) fn has_slow_masks(&self) -> bool {
        matches!(&*self.cpu, "znver1" | "znver2")
    }
}

fn is_feature(entry: &str) -> bool {
    entry.starts_with(['+', '-']) && !entry.contains(char::is_whitespace)
}
