//! Gives the module's functions the attributes that keep their calls right.

use std::collections::BTreeSet;
use std::format;
use std::string::String;

use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;

use crate::library::libm;
use crate::llvm::inkwell::check::{Checked, names};
use crate::llvm::inkwell::ir::sites::{self, CPU, FEATURES, LEGAL_WIDTH, OWN_TARGET};
use crate::vfabi::Isa;

/// Writes each function's target, and keeps LLVM from recognizing the user's own functions and those
/// that are to be `hidden`.
pub(super) fn write<'ctx>(
    checked: &Checked<'_, 'ctx>,
    module: &Module<'ctx>,
    machine: &TargetMachine,
    hidden: &BTreeSet<String>,
) {
    if module.get_triple().as_str().is_empty() {
        module.set_triple(&machine.get_triple());
    }
    // `check` has found that any other layout means the same to this module.
    module.set_data_layout(&machine.get_target_data().get_data_layout());
    for (function, _, own) in checked.targets.iter() {
        sites::set_attribute(function, CPU, &own.cpu);
        sites::set_attribute(function, FEATURES, &own.complete_features());
        if own.lists_no_features() && *own != checked.targets.machine {
            sites::set_attribute(function, OWN_TARGET, "");
        }
        if own.cpu_features.runs(Isa::Avx512) {
            function.remove_string_attribute(Function, LEGAL_WIDTH);
        }
    }
    let lookalikes = names::lookalikes(checked.addresses, module);
    for name in lookalikes.union(hidden) {
        // With it on the function itself, LLVM does not give that the C library's attributes.
        let callers = checked.targets.iter().map(|(function, ..)| function);
        for function in callers.chain(module.get_function(name)) {
            sites::set_attribute(function, &format!("no-builtin-{name}"), "");
        }
    }
    // The vectorizer heeds only this, and then calls no variant of the function either.
    let is_called_by_helper = |name: &str| libm::Function::named(name).is_some();
    for name in lookalikes {
        if is_called_by_helper(&name) || checked.planner.catalog.own(&name).is_none() {
            let nobuiltin = sites::flag(&module.get_context(), "nobuiltin");
            (module.get_function(&name)).inspect(|it| it.add_attribute(Function, nobuiltin));
        }
    }
}
