//! The machine that code is compiled for.

use alloc::format;
use alloc::string::String;

use super::{Error, ErrorKind};
use crate::vfabi::{Arch, CpuFeatures, ISAS, Isa};

/// A triple, a CPU and its features, as given to LLVM.
///
/// A CPU's name says nothing about its features: only those listed count, besides the SSE2 or
/// Advanced SIMD that every CPU of the architecture has.
#[derive(Clone, Debug)]
pub struct Target {
    pub(super) arch: Arch,
    pub(super) cpu: String,
    pub(super) features: String,
    /// What a function with those features can call.
    pub(super) cpu_features: CpuFeatures,
}

impl Target {
    /// For example `Target::new("x86_64-unknown-linux-gnu", "haswell", "+avx2,+fma")`.
    pub fn new(triple: &str, cpu: &str, features: &str) -> Result<Self, Error> {
        let arch = arch_of(triple).ok_or_else(|| {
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
        Ok(Self::unchecked(arch, cpu.into(), features.into()))
    }

    pub(super) fn unchecked(arch: Arch, cpu: String, features: String) -> Self {
        Self {
            arch,
            cpu_features: features_of(arch, &features),
            cpu,
            features,
        }
    }

    /// The oldest CPU of the architecture, with what variants for `isa` need.
    pub(super) fn least(arch: Arch, isa: Isa) -> Self {
        let cpu = if arch == Arch::X86 {
            "x86-64"
        } else {
            "generic"
        };
        Self::unchecked(arch, cpu.into(), isa.row().features.0.into())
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
}

fn is_feature(entry: &str) -> bool {
    entry.starts_with(['+', '-']) && !entry.contains(char::is_whitespace)
}

/// The architecture, if variants can be called there.
pub(super) fn arch_of(triple: &str) -> Option<Arch> {
    // These pass vectors, or size pointers, differently.
    let other_abis = [
        "windows", "win32", "mingw", "cygwin", "uefi", "x32", "ilp32",
    ];
    if other_abis.iter().any(|abi| triple.contains(abi)) {
        return None;
    }
    match triple.split('-').next()? {
        "x86_64" | "x86_64h" | "amd64" => Some(Arch::X86),
        "aarch64" | "arm64" | "arm64e" => Some(Arch::Arm),
        _ => None,
    }
}

/// What a function with this `target-features` attribute can call.
pub(super) fn features_of(arch: Arch, listed: &str) -> CpuFeatures {
    let baseline = carrier(arch, 0).unwrap_or(Isa::Llvm);
    CpuFeatures::NONE.with(baseline).with_llvm(listed)
}

/// The oldest ISA that passes a vector of this many bits in one register.
pub(super) fn carrier(arch: Arch, bits: u32) -> Option<Isa> {
    let of_arch = ISAS.iter().filter(|row| row.arch == Some(arch));
    of_arch
        .map(|row| row.isa)
        .find(|isa| isa.register_bits() >= Some(bits))
}
