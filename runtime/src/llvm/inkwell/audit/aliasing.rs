//! What it costs a loop that its output may overlap its inputs.

use std::collections::HashSet;
use std::vec::Vec;

use inkwell::values::InstructionOpcode::{
    AShr, And, GetElementPtr, LShr, Load, Phi, SDiv, Store, UDiv,
};
use inkwell::values::{FunctionValue, InstructionValue};

use crate::llvm::inkwell::ir::loops::Loop;
use crate::llvm::inkwell::ir::values::Value;

/// Whether the vectorizer has written a test for overlap, which it knows only by these names.
pub(super) fn is_checked_at_run_time(function: FunctionValue<'_>) -> bool {
    let is_test = |instruction: InstructionValue<'_>| {
        let name = instruction.get_name().unwrap_or_default().to_bytes();
        name.starts_with(b"diff.check") || name.starts_with(b"found.conflict")
    };
    let mut blocks = function.get_basic_block_iter();
    blocks.any(|block| block.get_instructions().any(is_test))
}

/// Whether the loop reads at addresses whose range LLVM cannot bound, and writes where they may be.
pub(super) fn blocks_vectorizing(within: &Loop<'_>) -> bool {
    let accesses = |opcode, position: usize| {
        let all = within
            .instructions()
            .filter(move |it| it.opcode() == Some(opcode));
        all.map(move |access| access.operands()[position])
    };
    accesses(Store, 1).any(|address| !base(address, within).is_unaliased())
        && accesses(Load, 0).any(|it| is_irregular(it, within) && !base(it, within).is_unaliased())
}

/// The array that `address` is in.
fn base<'ctx>(address: Value<'ctx>, within: &Loop<'ctx>) -> Value<'ctx> {
    let earlier = |address: &Value<'ctx>| match address.opcode()? {
        GetElementPtr => Some(address.operands()[0]),
        Phi if within.holds(*address) => {
            (address.operands().into_iter()).find(|&it| !within.holds(it))
        }
        _ => None,
    };
    let all = std::iter::successors(Some(address), earlier);
    all.last().unwrap_or(address)
}

/// Whether `address` comes from a value that the loop loads, or from a part of the index's bits.
fn is_irregular<'ctx>(address: Value<'ctx>, within: &Loop<'ctx>) -> bool {
    let (mut pending, mut seen) = (Vec::from([address]), HashSet::new());
    while let Some(value) = pending.pop() {
        match value
            .opcode()
            .filter(|_| within.holds(value) && seen.insert(value))
        {
            Some(Load | LShr | AShr | UDiv | SDiv | And) => return true,
            Some(Phi) | None => {}
            Some(_) => pending.extend(value.operands()),
        }
    }
    false
}
