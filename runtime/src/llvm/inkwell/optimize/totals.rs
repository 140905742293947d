//! Gets a strict sum vectorized in its source order, where the user has asked for consistency.
//!
//! A consistent call costs a whole vector's time even in a scalar loop, and LLVM leaves a loop with
//! a strict sum scalar. So the total moves to memory, and the addition becomes a call. The variants
//! of that call add their lanes in order, and the vectorizer keeps the order of its calls.
//!
//! Two additions to one total in one iteration would be reordered. So the loop may not be unrolled,
//! and a call with no variants starts the total, which keeps any outer loop from being vectorized.

use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Module;
use inkwell::values::InstructionOpcode::{Call, FAdd, FSub};

use crate::llvm::emit::{Items, VARIANTS};
use crate::llvm::inkwell::apply::link;
use crate::llvm::inkwell::ir::loops::Loop;
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::inkwell::ir::{edits, hints};
use crate::llvm::{Error, Target};

pub(super) fn run<'ctx>(
    module: &Module<'ctx>,
    found: &Loop<'ctx>,
    target: &Target,
) -> Result<(), Error> {
    for total in found.carried() {
        let Some((addition, float)) = strict_addition(total, found).zip(total.float_type()) else {
            continue;
        };
        let mut items = Items::default();
        let (start, add) = items.total(float.element, target);
        link::link(module, link::prepare(module, &items)?, &items)?;
        if let (Some(start), Some(callee)) = (
            module.get_function(&start),
            module.get_function(&add.callee),
        ) {
            let call = edits::add_in_memory(total, addition, start, callee);
            let variants = module
                .get_context()
                .create_string_attribute(VARIANTS, &add.variants);
            call.add_attribute(Function, variants);
            let no_unrolling = hints::new(found.header, hints::NO_UNROLLING, &[]);
            hints::add(&found.latches, &[no_unrolling]);
        }
    }
    Ok(())
}

/// The instruction that gives `total` its next value, if it adds a term and lacks `reassoc`.
fn strict_addition<'ctx>(total: Value<'ctx>, found: &Loop<'ctx>) -> Option<Value<'ctx>> {
    let is_inside =
        |value: &Value<'ctx>| value.block().is_some_and(|it| found.blocks.contains(&it));
    // The result of an `invoke` comes too late for a call before the loop.
    let is_plain = |first: Value<'ctx>| {
        !is_inside(&first)
            && !first.is_vector()
            && first.instruction().is_none_or(|it| !it.is_terminator())
    };
    let next = match total.operands()[..] {
        [first, next] | [next, first] if is_plain(first) && is_inside(&next) => next,
        _ => return None,
    };
    let adds = match (next.opcode()?, &next.operands()[..]) {
        (FAdd, &[left, right]) => (left == total) != (right == total),
        (FSub, &[left, right]) => left == total && right != total,
        (Call, &[left, right, sum, callee]) => {
            callee.is_multiply_add() && sum == total && ![left, right].contains(&total)
        }
        _ => false,
    };
    (adds && found.latches.len() == 1 && !next.has_flag("reassoc")).then_some(next)
}
