//! The CPU's features, read once.

use core::sync::atomic::{AtomicU32, Ordering};

use crate::vfabi::{CpuFeatures, Isa};

/// The features of the CPU that this runs on. Unlike `CpuFeatures`, it cannot be made from a string.
#[derive(Clone, Copy, Debug)]
pub struct Host(CpuFeatures);

/// Zero until it is first needed.
static FEATURES: AtomicU32 = AtomicU32::new(0);

impl Host {
    /// One load, after the first call.
    #[inline(always)]
    pub fn get() -> Self {
        match FEATURES.load(Ordering::Relaxed) {
            0 => Self::detect(),
            bits => Self(CpuFeatures(bits)),
        }
    }

    /// Whether variants for `isa` can run.
    #[inline(always)]
    pub fn runs(self, isa: Isa) -> bool {
        self.0.runs(isa)
    }

    #[cold]
    fn detect() -> Self {
        let features = CpuFeatures::host();
        FEATURES.store(features.0, Ordering::Relaxed);
        Self(features)
    }
}
