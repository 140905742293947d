//! Lets LLVM fold calls that allow it, such as `log(exp(x))` with the flag `fast`.

use std::collections::{BTreeSet, HashSet};

use inkwell::module::Module;
use inkwell::targets::TargetMachine;

use super::attributes;
use crate::library::libm::Kind;
use crate::llvm::Error;
use crate::llvm::inkwell::check::Checked;
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::inkwell::ir::{passes, sites};

/// Simplifies each function in which every math call has the flag `afn`. In any other, LLVM would
/// fold the exact calls too.
pub(crate) fn fold_approximate_calls<'ctx>(
    checked: &Checked<'_, 'ctx>,
    module: &Module<'ctx>,
    machine: &TargetMachine,
) -> Result<(), Error> {
    let (mut approximate, mut exact) = (HashSet::new(), HashSet::new());
    for function in module.get_functions().filter(|&it| !sites::is_defined(it)) {
        let callee = checked.planner.callee(&sites::name(function));
        if callee.is_some_and(|it| it.is(Kind::Mapped) || it.is(Kind::Scalar)) {
            for site in sites::calls_of(function) {
                match !exact.contains(&site.caller) && Value::of(site.call).has_flag("afn") {
                    true => approximate.insert(site.caller),
                    false => exact.insert(site.caller),
                };
            }
        }
    }
    let functions = &approximate - &exact;
    if functions.is_empty() {
        return Ok(());
    }
    attributes::write(checked, module, machine, &BTreeSet::new());
    let simplify = "sroa,early-cse,instcombine<no-verify-fixpoint>";
    passes::run_on(module, machine, simplify, |it| functions.contains(&it))
}
