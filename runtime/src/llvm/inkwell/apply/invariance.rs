//! Whether a value is the same in every iteration of a loop, before the optimizer has run.

use inkwell::values::InstructionOpcode::{Alloca, Call, Load, Store};

use crate::llvm::inkwell::ir::loops::Loop;
use crate::llvm::inkwell::ir::values::Value;

/// How many operations deep to look. A wrong "no" only costs speed.
const DEPTH: u32 = 4;

/// Where the loop is not known, only a constant is.
pub(super) fn is_invariant<'ctx>(value: Value<'ctx>, within: Option<&Loop<'ctx>>) -> bool {
    within.map_or(value.is_constant(), |within| to_depth(value, within, DEPTH))
}

fn to_depth<'ctx>(value: Value<'ctx>, within: &Loop<'ctx>, depth: u32) -> bool {
    match value.instruction().filter(|_| is_inside(value, within)) {
        None => true,
        Some(load) if load.get_opcode() == Load => is_unchanged_local(value.operands()[0], within),
        Some(_) => {
            let is_too = |operand| to_depth(operand, within, depth - 1);
            depth > 0 && value.is_arithmetic() && value.operands().into_iter().all(is_too)
        }
    }
}

fn is_inside<'ctx>(value: Value<'ctx>, within: &Loop<'ctx>) -> bool {
    let block = value
        .instruction()
        .and_then(|instruction| instruction.get_parent());
    block.is_some_and(|block| within.blocks.contains(&block))
}

/// Whether `pointer` is a front end's local variable, which the loop does not assign.
fn is_unchanged_local<'ctx>(pointer: Value<'ctx>, within: &Loop<'ctx>) -> bool {
    let leaves_it = |user: Value<'ctx>| match user.opcode() {
        Some(Load) => true,
        Some(Store) => user.operands()[0] != pointer && !is_inside(user, within),
        Some(Call) => {
            user.operands()
                .last()
                .is_some_and(|callee| callee.is_intrinsic())
                && !is_inside(user, within)
        }
        _ => false,
    };
    pointer.opcode() == Some(Alloca) && pointer.users().all(leaves_it)
}
