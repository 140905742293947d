//! Drops the helper functions that `apply` wrote and no loop came to call, to save compile time.

use std::format;
use std::vec::Vec;

use inkwell::module::{Linkage, Module};
use inkwell::values::FunctionValue;

use crate::llvm::emit::VARIANTS;
use crate::llvm::inkwell::ir::loops::{Loops, Role};
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::inkwell::ir::{link, sites};

/// The user may hold a handle to a helper, so it is kept from the code generator and not freed.
pub(super) fn run(module: &Module<'_>) {
    // `optimize` keeps no helper, and has deleted the unused ones.
    let kept = link::kept(module);
    let is_unused = |&function: &FunctionValue<'_>| {
        let is_kept = kept.contains(&function.as_global_value().as_pointer_value());
        is_kept && sites::is_compiled(function) && !is_needed(function)
    };
    let unused = Vec::from_iter(module.get_functions().filter(is_unused));
    if unused.is_empty() || may_await_vectorizer(module) {
        return;
    }
    for helper in unused {
        let global = helper.as_global_value();
        // Under another name no call lists it, so a later optimization cannot come to call it.
        global.set_name(&format!("{}.unused", sites::name(helper)));
        global.set_linkage(Linkage::AvailableExternally);
    }
}

/// Whether it is the user's, or such a function may come to call it. No helper is recursive.
fn is_needed(function: FunctionValue<'_>) -> bool {
    let holder = |user: Value<'_>| user.block()?.get_parent().map(is_needed);
    // One that lists variants stands in for a function whose address is taken.
    !sites::is_helper(function)
        || sites::attribute(function, VARIANTS).is_some()
        || (Value::of(function).users()).any(|user| holder(user) == Some(true))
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
