//! Takes a module with scalar calls, and leaves it with variants offered to the vectorizer.
//!
//! 1. `plan` decides what each call needs, from its `callee`, its `caller` and their `targets`.
//!    The helpers are written as IR text, by `llvm::emit`.
//! 2. `link` parses that text and links it in.
//! 3. `rewrite` changes the calls.
//!
//! Everything that can fail comes before the first change to the module.

mod callee;
mod caller;
pub(super) mod link;
mod plan;
mod rewrite;
mod selects;
mod targets;

use std::collections::HashSet;

use inkwell::module::Module;
use inkwell::targets::TargetMachine;

use self::callee::Callees;
use self::plan::ModulePlan;
pub(super) use self::targets::Targets;
use super::ir::sites;
use super::recognize::addresses::Addresses;
use super::recognize::{mistyped, shadowed};
use crate::llvm::{Catalog, Error};

pub(super) fn apply(
    catalog: &Catalog,
    addresses: &Addresses,
    module: &Module<'_>,
    machine: &TargetMachine,
) -> Result<(), Error> {
    let targets = Targets::new(module, machine)?;
    // LLVM 19 would pad a call that has too few arguments with zeros, and hide it from `bind`.
    mistyped::check(addresses, module)?;
    let catalog = &*shadowed::remove(catalog, module);
    let callees = Callees {
        catalog,
        addresses,
        module,
    };
    let mut plan = ModulePlan::new(&callees, &targets.machine);
    let variants: HashSet<&str> = catalog
        .functions()
        .map(|variant| &*variant.symbol)
        .collect();
    for (caller, index, target) in targets.iter() {
        // A variant that is written lane by lane would be vectorized into a call of itself.
        if !variants.contains(&*sites::name(caller)) {
            plan.function(caller, index, target);
        }
    }

    let items = &plan.items;
    let helpers = link::prepare(module, items)?;
    targets.write(module, machine);
    link::link(module, helpers, items)?;

    for (function, ..) in targets.iter() {
        for flag in &items.flags {
            sites::set_attribute(function, flag, "");
        }
    }
    for (plan, called, uses) in plan.plans() {
        rewrite::calls(module, plan, called, uses);
    }
    Ok(())
}
