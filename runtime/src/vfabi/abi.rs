//! The platforms whose calling convention for variants is known.

#![allow(dead_code)]

use super::Isa;
use super::isa::Arch;

/// A platform's convention for calling a vector variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Abi {
    /// System V on x86-64, as on Linux, macOS and the BSDs.
    X86_64,
    /// Arm's procedure call standard, on little-endian AArch64.
    Aarch64,
}

impl Abi {
    /// The convention of the platform that this crate is compiled for.
    pub(crate) const HOST: Option<Self> = if cfg!(not(all(unix, target_pointer_width = "64"))) {
        None
    } else if cfg!(target_arch = "x86_64") {
        Some(Self::X86_64)
    } else if cfg!(all(target_arch = "aarch64", target_endian = "little")) {
        Some(Self::Aarch64)
    } else {
        None
    };

    /// The convention of an LLVM target triple, or `None` if variants cannot be called there.
    pub(crate) fn from_triple(triple: &str) -> Option<Self> {
        let mut parts = triple.split('-');
        let abi = match parts.next()? {
            "x86_64" | "x86_64h" | "amd64" => Self::X86_64,
            "aarch64" | "arm64" | "arm64e" => Self::Aarch64,
            _ => return None,
        };
        // LLVM takes the vendor, the system and the environment in any order.
        let differs = parts.any(|part| has_windows_convention(part) || has_32_bit_pointers(part));
        (!differs).then_some(abi)
    }

    pub(crate) const fn arch(self) -> Arch {
        match self {
            Self::X86_64 => Arch::X86,
            Self::Aarch64 => Arch::Arm,
        }
    }

    /// Whether `isa` is one of the platform's. `Isa::Llvm` belongs to no platform.
    pub(crate) fn has(self, isa: Isa) -> bool {
        isa.arch() == Some(self.arch())
    }

    /// The platform's ISAs, oldest first.
    pub(crate) fn isas(self) -> impl DoubleEndedIterator<Item = Isa> + Clone {
        Isa::all().filter(move |&isa| self.has(isa))
    }

    /// The oldest ISA that passes a vector of `bits` in one register.
    pub(crate) fn isa_for_bits(self, bits: u32) -> Option<Isa> {
        self.isas().find(|isa| isa.register_bits() >= Some(bits))
    }
}

/// These systems pass vectors in memory. A version may follow the name, as in `mingw32`.
fn has_windows_convention(part: &str) -> bool {
    let systems = ["windows", "win32", "mingw", "cygwin", "uefi"];
    systems.iter().any(|system| part.starts_with(system))
}

/// As in the environments `gnux32` and `gnu_ilp32`.
fn has_32_bit_pointers(part: &str) -> bool {
    part.ends_with("x32") || part.ends_with("ilp32")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_triple_gives_its_calling_convention() {
        for (triple, abi) in [
            ("x86_64", Some(Abi::X86_64)),
            ("x86_64-linux-gnu", Some(Abi::X86_64)),
            ("x86_64h-apple-macosx14.0.0", Some(Abi::X86_64)),
            ("amd64-unknown-freebsd", Some(Abi::X86_64)),
            ("aarch64-unknown-linux-musl", Some(Abi::Aarch64)),
            ("arm64-apple-darwin", Some(Abi::Aarch64)),
            ("x86_64-pc-windows-msvc", None),
            ("x86_64-w64-mingw32", None),
            ("x86_64-unknown-uefi", None),
            ("x86_64-unknown-linux-gnux32", None),
            ("aarch64-pc-windows-msvc", None),
            ("aarch64-linux-gnu_ilp32", None),
            ("aarch64_be-linux-gnu", None),
            ("arm64_32-apple-watchos", None),
            ("riscv64-linux-gnu", None),
            ("", None),
        ] {
            assert_eq!(Abi::from_triple(triple), abi, "{triple}");
        }
    }

    #[test]
    fn a_vector_needs_the_oldest_isa_whose_registers_hold_it() {
        let isas = |abi: Abi| [0, 128, 256, 512, 1024].map(|bits| abi.isa_for_bits(bits));
        let [sse, avx, avx512] = [Isa::Sse, Isa::Avx, Isa::Avx512].map(Some);
        assert_eq!(isas(Abi::X86_64), [sse, sse, avx, avx512, None]);
        let advsimd = Some(Isa::AdvSimd);
        assert_eq!(isas(Abi::Aarch64), [advsimd, advsimd, None, None, None]);
    }
}
