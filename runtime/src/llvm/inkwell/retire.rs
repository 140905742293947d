//! Spares the code generator the helpers that no loop came to call.

use std::format;

use inkwell::GlobalVisibility;
use inkwell::module::{Linkage, Module};
use inkwell::values::FunctionValue;

use super::loops::{Loops, Role};
use super::sites;
use super::values::Value;

pub(super) fn is_compiled(function: FunctionValue<'_>) -> bool {
    sites::is_defined(function) && function.get_linkage() != Linkage::AvailableExternally
}

pub(super) fn unused_helpers(module: &Module<'_>) {
    let is_unused = |&function: &_| is_compiled(function) && !is_needed(function);
    let mut unused = module.get_functions().filter(is_unused).peekable();
    if unused.peek().is_none() || may_await_vectorizer(module) {
        return;
    }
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
