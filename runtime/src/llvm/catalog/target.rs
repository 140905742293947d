//! The machine that code is compiled for.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::llvm::{Error, ErrorKind};
use crate::vfabi::{Abi, Arch, CpuFeatures, Isa, Type, Width};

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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub(crate) arch: Arch,
    /// `None` where variants outside the module cannot be called, as on Windows and RISC-V.
    pub(crate) abi: Option<Abi>,
    pub(crate) cpu: String,
    pub(crate) features: String,
    /// What a function with those features can call.
    pub(crate) cpu_features: CpuFeatures,
}

impl Target {
    /// The target with this triple, CPU and list of features, each as LLVM spells it.
    ///
    /// # Errors
    ///
    /// If the triple is not for 64-bit x86, Arm or RISC-V, or if `features` is not a list such as
    /// `"+avx2,+fma"`.
    pub fn new(triple: &str, cpu: &str, features: &str) -> Result<Self, Error> {
        let name = triple.split('-').next().unwrap_or_default();
        let arch = match Abi::from_triple(name) {
            Some(abi) => abi.arch(),
            None if name == "riscv64" => Arch::RiscV,
            None => {
                let message = format!(
                    "cannot vectorize math for {triple:?}: use a 64-bit x86, Arm or RISC-V triple"
                );
                return Err(Error::new(ErrorKind::Target, message));
            }
        };
        let mut entries = features.split(',');
        if let Some(entry) = entries.find(|entry| !entry.is_empty() && !is_feature(entry)) {
            let message = format!(
                "{entry:?} is not an LLVM feature: write a list such as \"+avx2,+fma\", with no spaces"
            );
            return Err(Error::new(ErrorKind::Target, message));
        }
        let platform = Self {
            arch,
            abi: Abi::from_triple(triple),
            cpu: String::new(),
            features: String::new(),
            cpu_features: CpuFeatures::NONE,
        };
        Ok(platform.with(Some(cpu.into()), features.into()))
    }

    /// The same platform with these features, and with this CPU or else the architecture's oldest.
    pub(crate) fn with(&self, cpu: Option<String>, features: String) -> Self {
        let (oldest, baseline) = match self.arch {
            Arch::X86 => ("x86-64", Isa::Sse),
            Arch::Arm => ("generic", Isa::AdvSimd),
            Arch::RiscV => ("generic-rv64", Isa::Llvm),
        };
        Self {
            cpu_features: CpuFeatures::NONE.with(baseline).with_llvm(&features),
            cpu: cpu.unwrap_or_else(|| oldest.into()),
            features,
            ..*self
        }
    }

    /// Its `target-features`, with two that a CPU's name may fail to imply. Before LLVM 22, a 512-bit
    /// vector is passed in halves without the first. And without the second, LLVM ends the process
    /// when it does not know the CPU.
    pub(crate) fn complete_features(&self) -> String {
        let mut features = Vec::from_iter(self.features.split_terminator(','));
        for (feature, is_needed) in [
            ("+evex512", self.cpu_features.runs(Isa::Avx512)),
            ("+64bit", self.arch == Arch::X86),
        ] {
            if is_needed && !features.contains(&feature) {
                features.push(feature);
            }
        }
        features.join(",")
    }

    #[cfg(feature = "inkwell")]
    pub(crate) fn lists_no_features(&self) -> bool {
        matches!(&*self.features, "" | "+64bit")
    }

    /// Whether it has fused multiply-add, which the built-in math needs.
    pub(crate) fn has_fma(&self) -> bool {
        let runs = |isa| self.cpu_features.runs(isa);
        match self.arch {
            Arch::X86 => runs(Isa::Avx2),
            Arch::Arm => runs(Isa::AdvSimd),
            Arch::RiscV => runs(Isa::Rvv) || self.features.split(',').any(|it| it == "+d"),
        }
    }

    /// The ISAs of its architecture that it runs, oldest first.
    fn isas(&self) -> impl Iterator<Item = Isa> {
        Isa::all().filter(|&isa| isa.arch() == Some(self.arch) && self.cpu_features.runs(isa))
    }

    pub(crate) fn has_vectors(&self) -> bool {
        self.isas().next().is_some()
    }

    /// The fixed widths that loops have, widest first.
    pub(crate) fn all_widths() -> impl Iterator<Item = Width> {
        let scalable = false;
        [16, 8, 4, 2]
            .map(|lanes| Width { lanes, scalable })
            .into_iter()
    }

    /// Those at which a vector of `float` fits in one register.
    pub(crate) fn widths(&self, float: Type) -> Vec<Width> {
        let bits = self.isas().map(least_bits).max().unwrap_or(0);
        let fits = |width: &Width| width.lanes * float.size() * 8 <= bits;
        Self::all_widths().filter(fits).collect()
    }

    /// The oldest ISA that passes a vector of `float` as this target does.
    pub(crate) fn isa_for(&self, float: Type, width: Option<Width>) -> Isa {
        let holds = |isa: &Isa| {
            width.is_none_or(|width| match width.scalable {
                true => isa.is_scalable(),
                false => width.lanes * float.size() * 8 <= least_bits(*isa),
            })
        };
        let isa = self.isas().find(holds);
        isa.or_else(|| self.isas().last()).unwrap_or(Isa::Llvm)
    }

    /// The width of a scalable vector of `float`, if the target has such vectors.
    pub(crate) fn scalable_width(&self, float: Type) -> Option<Width> {
        self.isas().any(Isa::is_scalable).then_some(Width {
            lanes: 16 / float.size(),
            scalable: true,
        })
    }

    /// The widest vectors that LLVM is known to use unasked. It stops at 256 bits on Intel's CPUs.
    #[cfg(feature = "inkwell")]
    pub(crate) fn preferred_bits(&self) -> u32 {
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

/// A scalable register has at least 128 bits.
fn least_bits(isa: Isa) -> u32 {
    isa.register_bits().unwrap_or(128)
}
