//! Which ISA the calls over slices use, and how to cap it.

use core::fmt;

use super::support::Host;
use crate::vfabi::{Abi, Isa};

/// Caps the ISA that `map`, `map_in_place`, `lanes` and the reductions use in this process.
///
/// Call it at the start of `main`, to test your code on an older ISA or to avoid AVX-512. The calls
/// then use the best ISA that the CPU has up to `limit`. If you set several limits, the lowest holds.
///
/// ```standalone_crate
/// use kernel_names::simd;
/// use kernel_names::vfabi::Isa;
///
/// if cfg!(target_arch = "x86_64") {
///     simd::limit_isa(Isa::Sse)?;
///     assert_eq!(simd::current_isa(), Some(Isa::Sse));
/// }
/// # Ok::<(), simd::LimitIsaError>(())
/// ```
///
/// The limit also holds for block entries, and for [`Unary`](super::Unary) and
/// [`Binary`](super::Binary). It does not affect `best_variant` or the code that a JIT generates, and it
/// cannot remove features that the whole program was compiled with, as by `-C target-cpu=native`.
///
/// # Errors
///
/// If one of those calls has already chosen an ISA, or if `limit` belongs to another architecture.
pub fn limit_isa(limit: Isa) -> Result<(), LimitIsaError> {
    let is_native = (cfg!(target_arch = "x86_64") && Abi::X86_64.has(limit))
        || (cfg!(target_arch = "aarch64") && Abi::Aarch64.has(limit));
    if !is_native {
        Err(LimitIsaError::OtherArchitecture(limit))
    } else if Host::limit(limit) {
        Ok(())
    } else {
        Err(LimitIsaError::AlreadyChosen)
    }
}

/// The ISA that `map`, `map_in_place`, `lanes` and the reductions use in this process.
///
/// It is `None` on architectures other than x86-64 and AArch64, where those calls are plain loops.
/// Asking settles the choice, so call [`limit_isa`] first.
#[must_use]
pub fn current_isa() -> Option<Isa> {
    let host = Host::get();
    let usable = Isa::all().filter(|&isa| host.runs(isa) && isa.register_bits().is_some());
    usable.max_by_key(|isa| isa.rank())
}

/// Why [`limit_isa`] set no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LimitIsaError {
    /// `map`, `current_isa` or the like has already chosen the ISA for this process.
    AlreadyChosen,
    /// This ISA does not belong to the architecture that the program is compiled for.
    OtherArchitecture(Isa),
}

impl fmt::Display for LimitIsaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AlreadyChosen => f.write_str(
                "vector code has already chosen its ISA: call `limit_isa` at the start of `main`",
            ),
            Self::OtherArchitecture(isa) => {
                let arch = std::env::consts::ARCH;
                write!(
                    f,
                    "{isa} is not an ISA of {arch}: choose the limit under `cfg!(target_arch = ..)`"
                )
            }
        }
    }
}

impl core::error::Error for LimitIsaError {}
