//! Picks among a library's variants.

use core::cmp::Reverse;
use core::iter;

use super::{CpuFeatures, Isa, Lanes, Variant};

/// Finds the variants of `scalar_name` among `symbols` that a CPU can run, best first.
///
/// Variants are ordered by the widest register, then the newest ISA, then unmasked before masked,
/// and then the most lanes. `max_register_bits` leaves out ISAs with wider registers. It also leaves
/// out SVE and RVV, whose registers may be wider.
///
/// Symbols that are not variants are skipped. A version such as `@@GLIBC_2.22` is cut off, and a
/// repeated name is returned once. An `_LLVM_` name counts only if it redirects to a hardware name.
///
/// The iterator allocates nothing. It reads `symbols` once for each variant that it returns.
///
/// ```
/// use kernel_names::vfabi::{CpuFeatures, choose};
///
/// let symbols = ["_ZGVbN2v_sin", "_ZGVdN4v_sin", "_ZGVeN8v_sin", "_ZGVdN4v_cos", "malloc"];
/// let haswell = CpuFeatures::from_llvm("+avx2,+fma");
/// let best = |limit| choose(&symbols, "sin", haswell, limit).next().unwrap().vector_name();
/// assert_eq!(best(None), "_ZGVdN4v_sin");
/// assert_eq!(best(Some(128)), "_ZGVbN2v_sin");
/// ```
pub fn choose<'a, S: AsRef<str> + ?Sized + 'a>(
    symbols: impl IntoIterator<Item = &'a S, IntoIter: Clone>,
    scalar_name: &str,
    features: CpuFeatures,
    max_register_bits: Option<u32>,
) -> impl Iterator<Item = Variant<'a>> {
    let usable = symbols.into_iter().filter_map(move |symbol| {
        let variant = parse_unversioned(symbol.as_ref())?;
        let isa = variant.hardware()?.isa();
        let fits =
            max_register_bits.is_none_or(|max| isa.register_bits().is_some_and(|bits| bits <= max));
        let wanted = variant.scalar_name() == scalar_name && features.runs(isa) && fits;
        wanted.then(|| ((preference(isa, &variant), variant.as_str()), variant))
    });
    let mut last = None;
    iter::from_fn(move || {
        let later = usable.clone().filter(|(rank, _)| Some(*rank) > last);
        let (rank, variant) = later.min_by_key(|(rank, _)| *rank)?;
        last = Some(rank);
        Some(variant)
    })
}

#[inline]
fn parse_unversioned(symbol: &str) -> Option<Variant<'_>> {
    let unversioned = || Variant::parse(symbol.split_once('@')?.0).ok();
    Variant::parse(symbol).ok().or_else(unversioned)
}

/// Sorts the best variant first, where `isa` is the hardware that it runs on.
pub(crate) fn preference(isa: Isa, variant: &Variant<'_>) -> (Reverse<u8>, bool, Reverse<u32>) {
    let lanes = match variant.lanes() {
        Lanes::Fixed(lanes) => lanes,
        Lanes::Scalable => u32::MAX,
    };
    (Reverse(isa.rank()), variant.is_masked(), Reverse(lanes))
}
