//! Changes each planned call as its plan says.

use inkwell::attributes::Attribute;
use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Module;

use super::callee::CalleeKind;
use super::plan::Use;
use super::selects;
use crate::llvm::emit::{CALL_ATTRIBUTES, Replacement, VARIANTS};
use crate::llvm::inkwell::ir::edits;

pub(super) fn calls<'ctx>(
    module: &Module<'ctx>,
    plan: &Replacement,
    called: &CalleeKind<'_>,
    uses: &[Use<'ctx>],
) {
    // The calls of any other function are pure already, and may be inlined.
    let is_known = matches!(called, CalleeKind::Known { .. });
    let Some(callee) = module.get_function(&plan.callee) else {
        return;
    };
    let (context, kind) = (module.get_context(), Attribute::get_named_enum_kind_id);
    let pure = CALL_ATTRIBUTES.map(|(name, _)| context.create_enum_attribute(kind(name), 0));
    let variants = context.create_string_attribute(VARIANTS, &plan.variants);
    let unwanted = ["alwaysinline", "noinline", "speculatable"].map(kind);
    for a_use in uses {
        let call = match *a_use {
            Use::Call(call, ref varying) => {
                let harmless = called.harmless_argument();
                harmless
                    .and_then(|harmless| selects::spare_unwanted_lanes(call, varying, harmless));
                call
            }
            Use::Frem(frem) => edits::call_in_place_of(frem, callee),
        };
        edits::set_callee(call, callee);
        call.remove_string_attribute(Function, VARIANTS);
        if is_known {
            unwanted
                .iter()
                .for_each(|&kind| call.remove_enum_attribute(Function, kind));
        }
        if !plan.variants.is_empty() {
            let attributes = pure.iter().filter(|_| is_known).chain([&variants]);
            attributes.for_each(|&attribute| call.add_attribute(Function, attribute));
        }
    }
}
