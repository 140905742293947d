//! Takes an applied module, and leaves it optimized, with the math in its loops.
//!
//! 1. LLVM simplifies the module, so that its loops take their last shape.
//! 2. `steer` chooses each function's vector width, and asks for vectorized remainders. It has
//!    `totals` make each strict sum vectorizable, and `selects` spare a library its unwanted lanes.
//! 3. O3 vectorizes the loops, and the vectorizer runs once more, on the remainders that they left.
//! 4. `expand` defines the helpers that came to be called, and inlines them into the loops.

mod expand;
mod selects;
mod steer;
mod totals;

use inkwell::module::Module;
use inkwell::targets::TargetMachine;

use super::ir::passes;
use crate::llvm::emit::Items;
use crate::llvm::{Error, Target};

/// This is O3 without the passes that vectorize and unroll.
const SIMPLIFY: &str = "thinlto-pre-link<O3>";
const REMAINDER_PASSES: &str =
    "loop-vectorize<interleave-forced-only>,instcombine<no-verify-fixpoint>,simplifycfg";

/// `items` has the definitions of the helpers that `apply` only declared.
pub(super) fn optimize(
    mut items: Items,
    platform: &Target,
    module: &Module<'_>,
    machine: &TargetMachine,
) -> Result<(), Error> {
    passes::run(module, machine, SIMPLIFY)?;
    let has_remainders = steer::run(&mut items, platform, module)?;
    passes::run(module, machine, "default<O3>")?;
    if has_remainders {
        passes::run_on(module, machine, REMAINDER_PASSES, steer::has_remainder)?;
    }
    expand::run(&items, platform, module, machine)
}
