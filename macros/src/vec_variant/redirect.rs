//! Reads a redirect that is itself a vector name, to learn which arguments it takes.
//!
//! It accepts the same names as the runtime's `Variant::parse`, which `Builder` uses for this.

use crate::isa::{self, LLVM, RVV};

/// A step must come from one of the first this many parameters.
pub(super) const STEP_POSITIONS: usize = 1024;

/// What a vector name says about the function's arguments.
pub(super) struct Callee {
    pub(super) is_masked: bool,
    /// `None` for scalable lanes.
    pub(super) lanes: Option<u32>,
    pub(super) param_count: usize,
}

/// Returns `None` if `symbol` is not a vector name. It must contain no delimiter.
pub(super) fn read(symbol: &str) -> Option<Callee> {
    let rest = symbol.strip_prefix("_ZGV")?;
    // An `_LLVM_` name needs a redirect of its own, so it is never a symbol.
    let mut hardware = isa::ALL.iter().filter(|&&isa| isa != LLVM);
    let (isa, rest) = hardware.find_map(|isa| Some((isa, rest.strip_prefix(isa.token)?)))?;
    let (prefix, _) = rest.split_once('_').filter(|(_, name)| !name.is_empty())?;
    let after_lmul = prefix.strip_prefix(|lmul| *isa == RVV && "eqh1248".contains(lmul));
    let prefix = after_lmul.unwrap_or(prefix);

    // Each of these letters starts a parameter, and none occurs in a step or an alignment.
    let is_kind = |letter| "vulRLU".contains(letter);
    let kinds: Vec<&str> = prefix.matches(is_kind).collect();
    let mut between_kinds = prefix.strip_prefix(['M', 'N'])?.split(is_kind);
    let lanes = match between_kinds.next()? {
        "x" if isa.is_scalable => None,
        digits => Some(u32::try_from(number(digits).filter(|&lanes| lanes > 0)?).ok()?),
    };
    let mut params = kinds.iter().zip(between_kinds);
    let are_valid = params.all(|(kind, options)| is_param(kind, options, &kinds));
    are_valid.then(|| Callee {
        is_masked: prefix.starts_with('M'),
        lanes,
        param_count: kinds.len(),
    })
}

/// Whether `options` is a step and an alignment that a parameter of this `kind` can have.
fn is_param(kind: &str, options: &str, kinds: &[&str]) -> bool {
    let (step, alignment) = options.split_once('a').unwrap_or((options, "1"));
    let is_step = match step.split_at_checked(1) {
        _ if step.is_empty() => true,
        _ if kind == "v" || kind == "u" => false,
        Some(("s", digits)) => number(digits).is_some_and(|position| {
            position < STEP_POSITIONS as u64 && kinds.get(position as usize) == Some(&"u")
        }),
        Some(("n", "")) => true,
        Some(("n" | "-", digits)) => number(digits).is_some_and(|size| size <= 1 << 63),
        _ => number(step).is_some_and(|size| size < 1 << 63),
    };
    is_step && number(alignment).is_some_and(|bytes| bytes > 0)
}

fn number(digits: &str) -> Option<u64> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}
