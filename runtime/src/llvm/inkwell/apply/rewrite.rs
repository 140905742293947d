//! Changes each planned call as its plan says.

use std::vec::Vec;

use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Module;

use super::plan::{Planned, Use};
use crate::llvm::emit::{CALL_ATTRIBUTES, VARIANTS};
use crate::llvm::inkwell::ir::edits;
use crate::llvm::inkwell::ir::sites::{self, kind};
use crate::llvm::inkwell::ir::values::Value;

const UNWANTED: [&str; 3] = ["alwaysinline", "noinline", "speculatable"];

pub(super) fn uses<'ctx>(module: &Module<'ctx>, planned: &Planned<'ctx>) {
    let (context, replacement) = (module.get_context(), &planned.replacement);
    let Some(callee) = module.get_function(&replacement.callee) else {
        return;
    };
    let mut attributes = Vec::new();
    if !replacement.variants.is_empty() {
        attributes.push(context.create_string_attribute(VARIANTS, &replacement.variants));
        if planned.is_known {
            attributes.extend(CALL_ATTRIBUTES.map(|(name, _)| sites::flag(&context, name)));
        }
    }
    for a_use in &planned.uses {
        let call = match *a_use {
            Use::Call(call) => call,
            Use::Frem(frem) => edits::call_in_place_of(frem, callee),
            Use::Address(function) => {
                (attributes.iter()).for_each(|&it| callee.add_attribute(Function, it));
                edits::replace(Value::of(function), Value::of(callee));
                continue;
            }
        };
        edits::set_callee(call, callee);
        call.remove_string_attribute(Function, VARIANTS);
        if planned.is_known {
            (UNWANTED.iter()).for_each(|name| call.remove_enum_attribute(Function, kind(name)));
        }
        (attributes.iter()).for_each(|&it| call.add_attribute(Function, it));
    }
}
