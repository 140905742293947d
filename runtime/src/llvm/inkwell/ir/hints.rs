//! Reads and writes a loop's metadata, such as `llvm.loop.isvectorized`.

use std::string::String;
use std::vec::Vec;

use inkwell::basic_block::BasicBlock;
use inkwell::llvm_sys::prelude::LLVMValueRef;
use inkwell::llvm_sys::{core as c, debuginfo};
use inkwell::values::{AsValueRef, BasicMetadataValueEnum, MetadataValue};

use super::ffi::{non_null, operands, text};

/// Holds the hints that a loop's remainder is to have.
pub(crate) const FOR_REMAINDER: &str = "llvm.loop.vectorize.followup_epilogue";
pub(crate) const NO_UNROLLING: &str = "llvm.loop.unroll.disable";
/// These have a loop vectorized whatever it costs, and let LLVM reorder its sums.
pub(crate) const FORCING: [&str; 2] = ["llvm.loop.vectorize.enable", "llvm.loop.vectorize.width"];
/// Our own mark on a remainder that is vectorized in its turn.
pub(crate) const REMAINDER: &str = "kernel_names.remainder";

/// The names of the hints of the loop that `latch` closes.
pub(crate) fn names(latch: BasicBlock<'_>) -> Vec<String> {
    nodes(latch).into_iter().filter_map(name).collect()
}

fn name(hint: LLVMValueRef) -> Option<String> {
    // SAFETY: `operands` is only given nodes, and `LLVMGetMDString` gives null, or that many bytes
    // that the context owns.
    unsafe {
        let (first, mut len) = (*operands(non_null(c::LLVMIsAMDNode(hint))?).first()?, 0);
        text(c::LLVMGetMDString(first, &mut len), len as usize)
    }
}

/// A hint with this name and these arguments, for a loop that holds `block`.
pub(crate) fn new<'ctx>(
    block: BasicBlock<'ctx>,
    name: &str,
    args: &[BasicMetadataValueEnum<'ctx>],
) -> MetadataValue<'ctx> {
    let context = block.get_context();
    context.metadata_node(&[&[context.metadata_string(name).into()], args].concat())
}

/// Asks the vectorizer to mask a loop's last iteration, so that the loop leaves no remainder.
pub(crate) fn mask_tail(block: BasicBlock<'_>) -> MetadataValue<'_> {
    let yes = block.get_context().bool_type().const_all_ones().into();
    // Later versions refuse the operand.
    let has_operand = inkwell::support::get_llvm_version().0 <= 23;
    let name = "llvm.loop.vectorize.predicate.enable";
    new(block, name, has_operand.then_some(yes).as_slice())
}

/// Takes the hints of these names from the loop that the `latches` close, and gives it the `added` ones.
pub(crate) fn change<'ctx>(
    latches: &[BasicBlock<'ctx>],
    removed: &[&str],
    added: &[MetadataValue<'ctx>],
) {
    let context = latches[0].get_context();
    let is_kept = |&hint: &_| name(hint).is_none_or(|name| !removed.contains(&&*name));
    let all = nodes(latches[0]).into_iter().filter(is_kept);
    let all = all.chain(added.iter().map(AsValueRef::as_value_ref));
    // SAFETY: all of these are metadata. A loop's node must start with itself, so it is made with a
    // stand-in, which the replacement frees.
    unsafe {
        let itself = debuginfo::LLVMTemporaryMDNode(context.raw(), std::ptr::null_mut(), 0);
        let all = all.map(|hint| c::LLVMValueAsMetadata(hint));
        let mut all = Vec::from_iter([itself].into_iter().chain(all));
        let node = c::LLVMMDNodeInContext2(context.raw(), all.as_mut_ptr(), all.len());
        debuginfo::LLVMMetadataReplaceAllUsesWith(itself, node);
        let node = c::LLVMMetadataAsValue(context.raw(), node);
        for jump in latches.iter().filter_map(|latch| latch.get_terminator()) {
            c::LLVMSetMetadata(jump.as_value_ref(), context.get_kind_id("llvm.loop"), node);
        }
    }
}

/// The loop's metadata, but for its reference to itself.
fn nodes(latch: BasicBlock<'_>) -> Vec<LLVMValueRef> {
    let kind = latch.get_context().get_kind_id("llvm.loop");
    // SAFETY: `LLVMGetMetadata` gives a node or null.
    let all = latch.get_terminator().and_then(|jump| unsafe {
        non_null(c::LLVMGetMetadata(jump.as_value_ref(), kind)).map(|node| operands(node))
    });
    all.into_iter().flatten().skip(1).collect()
}
