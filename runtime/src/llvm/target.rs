//! The machine that code is compiled for.

use alloc::format;
use alloc::string::String;

use super::{Error, ErrorKind};
use crate::vfabi::{CpuFeatures, Isa};

/// A triple, a CPU and its features, as given to LLVM.
///
/// A CPU's name says nothing about its features: only those listed count, besides the SSE2 or
/// Advanced SIMD that every CPU of the architecture has.
#[derive(Clone, Debug)]
pub struct Target {
    pub(super) arch: Arch,
    pub(super) cpu: String,
    pub(super) features: String,
}

impl Target {
    /// For example `Target::new("x86_64-unknown-linux-gnu", "haswell", "+avx2,+fma")`.
    pub fn new(triple: &str, cpu: &str, features: &str) -> Result<Self, Error> {
        let arch = Arch::of(triple).ok_or_else(|| {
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
        Ok(Self {
            arch,
            cpu: cpu.into(),
            features: features.into(),
        })
    }
}

fn is_feature(entry: &str) -> bool {
    entry.starts_with(['+', '-']) && !entry.contains(char::is_whitespace)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arch {
    X86,
    Arm,
}

impl Arch {
    pub(super) fn of(triple: &str) -> Option<Self> {
        // These pass vectors, or size pointers, differently.
        let other_abis = [
            "windows", "win32", "mingw", "cygwin", "uefi", "x32", "ilp32",
        ];
        if other_abis.iter().any(|abi| triple.contains(abi)) {
            return None;
        }
        match triple.split('-').next()? {
            "x86_64" | "x86_64h" | "amd64" => Some(Self::X86),
            "aarch64" | "arm64" | "arm64e" => Some(Self::Arm),
            _ => None,
        }
    }

    /// What a function with this `target-features` attribute can call.
    pub(super) fn features(self, listed: &str) -> CpuFeatures {
        let baseline = match self {
            Self::X86 => Isa::Sse,
            Self::Arm => Isa::AdvSimd,
        };
        CpuFeatures::NONE.with(baseline).with_llvm(listed)
    }
}

/// The `target-features` that variants for `isa` need.
pub(super) fn feature_string(isa: Isa) -> &'static str {
    isa.row().features.0
}
