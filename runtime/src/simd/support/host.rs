//! The ISAs that slice calls may use: found once, and then one load away.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use crate::vfabi::{CpuFeatures, Isa};

/// The ISAs that this CPU runs, less those over the user's limit. Unlike `CpuFeatures`, it cannot be
/// made from a string, so it proves that a call is safe.
#[derive(Clone, Copy, Debug)]
pub struct Host(u32);

/// Before the first dispatch, a bit for each excluded ISA, shifted by `EXCLUDED`. From then on, `KNOWN`
/// and a bit for each usable ISA. With one word, a limit and a dispatch cannot both win a race.
static STATE: AtomicU32 = AtomicU32::new(0);
const EXCLUDED: u32 = 15;
const KNOWN: u32 = 1 << 31;

impl Host {
    /// The usable ISAs. This counts as a dispatch.
    pub(crate) fn get() -> Self {
        let mut host = Self::so_far();
        host.learn();
        host
    }

    /// One load, which gives no ISA before the first `learn`. A function of arrays pays for this on
    /// every chunk, so generated code tests for the ISAs first, and calls `learn` only if none runs.
    #[inline(always)]
    pub fn so_far() -> Self {
        Self(STATE.load(Relaxed))
    }

    /// Whether code for `isa` is known to be usable.
    #[inline(always)]
    pub fn runs(self, isa: Isa) -> bool {
        self.0 & 1 << isa as u32 != 0
    }

    /// Finds the ISAs if they are not yet known, and returns whether it did.
    #[inline(always)]
    pub fn learn(&mut self) -> bool {
        let is_new = self.0 & KNOWN == 0;
        if is_new {
            *self = Self::detect();
        }
        is_new
    }

    /// Excludes the ISAs that rank above `limit`, and returns whether that was in time.
    pub(crate) fn limit(limit: Isa) -> bool {
        let excluded = bits(|isa| isa.rank() > limit.rank()) << EXCLUDED;
        update_unless_known(|state| state | excluded)
    }

    #[cold]
    fn detect() -> Self {
        let cpu = CpuFeatures::host();
        let running = bits(|isa| cpu.runs(isa));
        update_unless_known(|state| KNOWN | running & !(state >> EXCLUDED));
        Self::so_far()
    }
}

fn bits(includes: impl Fn(Isa) -> bool) -> u32 {
    let isas = Isa::all().filter(|&isa| includes(isa));
    isas.fold(0, |bits, isa| bits | 1 << isa as u32)
}

fn update_unless_known(update: impl Fn(u32) -> u32) -> bool {
    let unless_known = |state| (state & KNOWN == 0).then(|| update(state));
    STATE.fetch_update(Relaxed, Relaxed, unless_known).is_ok()
}
