//! The ISAs that the CPU runs, found once.

use core::sync::atomic::{AtomicU32, Ordering};

use crate::vfabi::{CpuFeatures, ISAS, Isa};

/// The ISAs of the CPU that this runs on. Unlike `CpuFeatures`, it cannot be made from a string.
#[derive(Clone, Copy, Debug)]
pub struct Host(u32);

/// A bit for each ISA, and `KNOWN`.
static FOUND: AtomicU32 = AtomicU32::new(0);
const KNOWN: u32 = 1 << 31;

impl Host {
    pub(crate) fn get() -> Self {
        let mut host = Self::so_far();
        host.learn();
        host
    }

    /// One load, which gives no ISA before the first `learn`. A function of arrays pays for this on
    /// every chunk, so the test for that comes after those for the ISAs.
    #[inline(always)]
    pub fn so_far() -> Self {
        Self(FOUND.load(Ordering::Relaxed))
    }

    /// Whether variants for `isa` are known to run.
    #[inline(always)]
    pub fn runs(self, isa: Isa) -> bool {
        self.0 & 1 << isa as u32 != 0
    }

    /// Finds the ISAs and says so, unless they are known.
    #[inline(always)]
    pub fn learn(&mut self) -> bool {
        let is_new = self.0 & KNOWN == 0;
        if is_new {
            *self = Self::detect();
        }
        is_new
    }

    #[cold]
    fn detect() -> Self {
        let running = ISAS.iter().filter(|row| CpuFeatures::host().runs(row.isa));
        let bits = running.fold(KNOWN, |bits, row| bits | 1 << row.isa as u32);
        FOUND.store(bits, Ordering::Relaxed);
        Self(bits)
    }
}
