//! Takes a checked module, and leaves it with its math calls replaced and their variants offered.
//!
//! 1. `plan` decides what each call needs. The helpers are written as IR text, by `llvm::emit`.
//! 2. `attributes` gives each function its target, and hides the user's functions from LLVM.
//! 3. The helpers are linked in, and `rewrite` changes the calls.
//!
//! It comes before any pass, since LLVM would fold a call with a libm of its own, or rewrite it.
//! Everything that can fail comes before the first change to the module.

mod attributes;
mod fast_math;
mod plan;
mod rewrite;

use std::collections::HashSet;

use inkwell::module::Module;
use inkwell::targets::TargetMachine;

pub(super) use self::fast_math::fold_approximate_calls;
use self::plan::ModulePlan;
use super::check::Checked;
use super::ir::values::Value;
use super::ir::{link, sites};
use crate::llvm::Error;
use crate::llvm::emit::Items;
use crate::llvm::emit::helper::Helper;

/// Gives the helpers. If the planner is lazy, most of them are only declared so far.
pub(super) fn apply<'ctx>(
    checked: &Checked<'_, 'ctx>,
    module: &Module<'ctx>,
    machine: &TargetMachine,
) -> Result<Items, Error> {
    let planner = &checked.planner;
    let variants: HashSet<&str> = planner.catalog.variants().map(|it| &*it.symbol).collect();
    let mut plan = ModulePlan::new(planner);
    for (caller, index, target) in checked.targets.iter() {
        // A variant that is written lane by lane would be vectorized into a call of itself.
        if !variants.contains(&*sites::name(caller)) {
            plan.calls_in(caller, index, target);
        }
    }
    module.get_functions().for_each(|it| plan.address_of(it));
    let ModulePlan {
        mut items, plans, ..
    } = plan;
    let mut values = checked
        .targets
        .iter()
        .flat_map(|(it, ..)| sites::values(it));
    if values.any(Value::is_bfloat) {
        items.bfloat(|name| module.get_function(name).is_some());
    }

    let is_needed_now =
        |name: &str| !planner.is_lazy || Helper::of(name).is_none_or(|kind| kind == Helper::Entry);
    let helpers = link::prepare(module, &items, is_needed_now)?;
    attributes::write(checked, module, machine, &items.hidden);
    link::link(module, helpers)?;
    link::keep(module, &items.kept);
    for planned in plans.into_values().flatten() {
        rewrite::uses(module, &planned);
    }
    Ok(items)
}
