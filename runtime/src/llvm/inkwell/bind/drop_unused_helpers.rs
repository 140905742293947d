//! Drops unused helper functions, to save compile time.

use std::collections::HashSet;
use std::format;

use inkwell::GlobalVisibility;
use inkwell::module::{Linkage, Module};
use inkwell::values::FunctionValue;

use crate::llvm::inkwell::ir::loops::{Loops, Role};
use crate::llvm::inkwell::ir::sites;
use crate::llvm::inkwell::ir::values::Value;

/// The helpers that no loop calls, or none if the vectorizer may be yet to run.
pub(super) fn find<'ctx>(module: &Module<'ctx>) -> HashSet<FunctionValue<'ctx>> {
    let is_unused = |&function: &_| sites::is_compiled(function) && !is_needed(function);
    let mut unused: HashSet<_> = module.get_functions().filter(is_unused).collect();
    if !unused.is_empty() && may_await_vectorizer(module) {
        unused.clear();
    }
    unused
}

/// The user may hold a handle to a helper, so it is kept from the code generator and not freed.
pub(super) fn drop(unused: HashSet<FunctionValue<'_>>) {
    for helper in unused {
        let global = helper.as_global_value();
        // Under another name no call lists it, so a later optimization cannot come to call it.
        global.set_name(&format!("{}.unused", sites::name(helper)));
        global.set_visibility(GlobalVisibility::Default);
        global.set_linkage(Linkage::AvailableExternally);
    }
}

/// Whether it is the user's, or an instruction of such a function leads to it. No helper is recursive.
fn is_needed(function: FunctionValue<'_>) -> bool {
    let holder = |user: Value<'_>| {
        user.instruction()?
            .get_parent()?
            .get_parent()
            .map(is_needed)
    };
    !sites::is_helper(function)
        || Value::of(function)
            .users()
            .any(|user| holder(user) == Some(true))
}

/// Whether the module has loops, and the vectorizer has touched none.
fn may_await_vectorizer(module: &Module<'_>) -> bool {
    let mut has_loops = false;
    for loops in sites::users_functions(module).map(Loops::new) {
        if loops.all().iter().any(|found| found.role == Role::Main) {
            return false;
        }
        has_loops |= !loops.all().is_empty();
    }
    has_loops
}
