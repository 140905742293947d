//! Takes a module with scalar calls, and leaves it optimized, with its loops calling variants.
//!
//! 1. `bit_functions` and `simplify` remove the calls that need not be made at all.
//! 2. `steer` chooses each function's vector width, and asks for vectorized remainders. With
//!    consistency, it has `totals` make each strict sum vectorizable.
//! 3. `apply` offers the variants, and O3 vectorizes the loops.
//! 4. The vectorizer runs once more, on the remainders that those loops left.
//! 5. `several_results` merges the calls that were split for the vectorizer and stayed scalar.

mod bit_functions;
mod several_results;
mod simplify;
mod steer;
mod totals;

use std::format;

use inkwell::module::Module;
use inkwell::targets::TargetMachine;

use super::apply::{self, Targets};
use super::ir::{passes, sites};
use super::recognize::addresses::Addresses;
use super::recognize::{mistyped, shadowed};
use crate::llvm::helper::UNMASKED_TAG;
use crate::llvm::{Catalog, Error, ErrorKind};

const REMAINDER_PASSES: &str =
    "function(loop-vectorize<interleave-forced-only>,instcombine<no-verify-fixpoint>,simplifycfg)";

pub(super) fn optimize(
    catalog: &Catalog,
    addresses: &Addresses,
    module: &Module<'_>,
    machine: &TargetMachine,
) -> Result<(), Error> {
    let targets = Targets::new(module, machine)?;
    // LLVM's passes may crash on invalid IR.
    module.verify().map_err(|complaint| {
        let complaint = complaint.to_string_lossy();
        let message = format!(
            "the module is invalid: mend what LLVM's verifier reports\n{}",
            complaint.trim_end()
        );
        Error::new(ErrorKind::Llvm, message)
    })?;
    mistyped::check(addresses, module)?;
    // The inliner may delete the module's own `sin`, and its intrinsic must stay unmapped even so.
    let mut catalog = shadowed::remove(catalog, module);
    several_results::split_sincos(&mut catalog, module);
    let catalog = &*catalog;
    targets.write(module, machine);

    bit_functions::run(catalog, addresses, module)?;
    // LLVM would fold calls with its own libm, which gives other bits than the variants do.
    if catalog.is_consistent {
        apply::apply(catalog, addresses, module, machine)?;
    }
    simplify::run(catalog, module, machine)?;
    let with_remainders = steer::run(catalog, module, &Targets::new(module, machine)?)?;
    apply::apply(catalog, addresses, module, machine)?;
    // A library's guards are many, and are written as they should be.
    let is_guard = |function| sites::attribute(function, UNMASKED_TAG).is_some();
    passes::run_without(module, machine, "default<O3>", is_guard)?;
    if with_remainders {
        let has_none = |function| !steer::has_remainder(function);
        passes::run_without(module, machine, REMAINDER_PASSES, has_none)?;
    }
    several_results::merge_scalar_calls(module, machine)
}
