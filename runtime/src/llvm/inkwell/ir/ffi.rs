//! What inkwell does not offer, or offers only with a panic on unusual IR.
//!
//! Every inkwell value here is a live object of its module, which is what LLVM's C API asks.

use std::ffi::CStr;
use std::format;
use std::string::String;
use std::vec::Vec;

use inkwell::basic_block::BasicBlock;
use inkwell::llvm_sys::LLVMTypeKind::LLVMPointerTypeKind;
use inkwell::llvm_sys::core as c;
use inkwell::llvm_sys::linker::LLVMLinkModules2;
use inkwell::llvm_sys::prelude::LLVMValueRef;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use inkwell::types::FunctionType;
use inkwell::values::{AsValueRef, CallSiteValue, FunctionValue, GlobalValue, PointerValue};

use crate::llvm::helper::PREFIX;

/// The direct calls in `block`, each with its callee. A call whose mask guard is inlined comes
/// once for each of its two callees.
pub(crate) fn calls<'ctx>(
    block: BasicBlock<'ctx>,
) -> impl Iterator<Item = (CallSiteValue<'ctx>, FunctionValue<'ctx>)> {
    // SAFETY: each `IsA` gives null unless the value has the class that is then assumed, and a
    // `select` has three operands.
    let found = block.get_instructions().filter_map(|instruction| unsafe {
        let call = non_null(c::LLVMIsACallInst(instruction.as_value_ref()))?;
        let function = |value| FunctionValue::new(non_null(c::LLVMIsAFunction(value))?);
        let called = c::LLVMGetCalledValue(call);
        let arms = non_null(c::LLVMIsASelectInst(called))
            .map(|select| [1, 2].map(|arm| function(c::LLVMGetOperand(select, arm))));
        let ours = arms.filter(|arms| arms.iter().flatten().any(|&arm| is_helper(arm)));
        let callees = ours.unwrap_or([function(called), None]);
        let call = CallSiteValue::new(call);
        Some(
            callees
                .into_iter()
                .flatten()
                .map(move |callee| (call, callee)),
        )
    });
    found.flatten()
}

pub(crate) fn is_helper(function: FunctionValue<'_>) -> bool {
    function
        .get_name()
        .to_bytes()
        .starts_with(PREFIX.as_bytes())
}

/// The type that `call` uses, which need not be the one that its callee is declared with.
pub(crate) fn called_type(call: CallSiteValue<'_>) -> FunctionType<'_> {
    // SAFETY: `calls` makes these only from call instructions, each of which has a function type.
    unsafe { FunctionType::new(c::LLVMGetCalledFunctionType(call.as_value_ref())) }
}

pub(crate) fn successors(block: BasicBlock<'_>) -> Vec<BasicBlock<'_>> {
    let Some(terminator) = block.get_terminator() else {
        return Vec::new();
    };
    let terminator = terminator.as_value_ref();
    // SAFETY: this is a terminator, and each index is below its number of successors.
    unsafe {
        let successor = |index| BasicBlock::new(c::LLVMGetSuccessor(terminator, index));
        (0..c::LLVMGetNumSuccessors(terminator))
            .filter_map(successor)
            .collect()
    }
}

/// Whether the loop that `latch` closes has the metadata `wanted`, such as `llvm.loop.isvectorized`.
pub(crate) fn has_property(latch: BasicBlock<'_>, wanted: &str) -> bool {
    let kind = latch.get_context().get_kind_id("llvm.loop");
    let Some(terminator) = latch.get_terminator() else {
        return false;
    };
    // SAFETY: `LLVMGetMetadata` gives a node or null, `operands` is only given nodes, and
    // `LLVMGetMDString` gives null, or that many bytes that the context owns.
    unsafe {
        let properties = non_null(c::LLVMGetMetadata(terminator.as_value_ref(), kind))
            .map(|node| operands(node));
        let nodes = properties
            .into_iter()
            .flatten()
            .filter_map(|property| non_null(c::LLVMIsAMDNode(property)));
        nodes.flat_map(|node| operands(node)).any(|operand| {
            let mut len = 0;
            let text = c::LLVMGetMDString(operand, &mut len);
            !text.is_null()
                && std::slice::from_raw_parts(text.cast::<u8>(), len as usize) == wanted.as_bytes()
        })
    }
}

/// Whether the module has a variable, alias or ifunc called `name`.
pub(crate) fn has_other_global(module: &Module<'_>, name: &CStr) -> bool {
    let (module, len) = (module.as_mut_ptr(), name.count_bytes());
    // SAFETY: `name` is NUL-terminated and `len` bytes long.
    let found = unsafe {
        [
            c::LLVMGetNamedGlobal(module, name.as_ptr()),
            c::LLVMGetNamedGlobalAlias(module, name.as_ptr(), len),
            c::LLVMGetNamedGlobalIFunc(module, name.as_ptr(), len),
        ]
    };
    found.iter().any(|global| !global.is_null())
}

/// The pointers in the array that `global` holds.
pub(crate) fn pointers_in(global: GlobalValue<'_>) -> Vec<PointerValue<'_>> {
    // SAFETY: an initializer is a constant or null, and each element is checked to be a pointer.
    unsafe {
        let array = non_null(c::LLVMGetInitializer(global.as_value_ref()));
        let elements = array.map(|array| operands(array)).into_iter().flatten();
        let is_pointer =
            |&element: &_| c::LLVMGetTypeKind(c::LLVMTypeOf(element)) == LLVMPointerTypeKind;
        elements
            .filter(is_pointer)
            .map(|element| PointerValue::new(element))
            .collect()
    }
}

/// Links `source` in, and then deletes its function `holder`, which nothing may refer to.
///
/// inkwell's own `link_in_module` leaves a dangling diagnostic handler in the context.
pub(crate) fn link<'ctx>(
    module: &Module<'ctx>,
    source: Module<'ctx>,
    holder: &str,
) -> Result<(), String> {
    let source = std::mem::ManuallyDrop::new(source);
    // SAFETY: the modules share a context, and LLVM frees `source`, which is not dropped here.
    if unsafe { LLVMLinkModules2(module.as_mut_ptr(), source.as_mut_ptr()) } != 0 {
        return Err(format!("cannot link into {:?}", module.get_name()));
    }
    // SAFETY: it has only just come into the module, so the user has no handle to it.
    module
        .get_function(holder)
        .inspect(|holder| unsafe { holder.delete() });
    Ok(())
}

/// inkwell's own `set_section` puts a comma first on macOS.
pub(crate) fn set_section(global: GlobalValue<'_>, section: &CStr) {
    // SAFETY: LLVM copies the NUL-terminated name.
    unsafe { c::LLVMSetSection(global.as_value_ref(), section.as_ptr()) }
}

/// inkwell caches a pointer to the layout, which dangles once an engine has set another.
pub(crate) fn data_layout(module: &Module<'_>) -> String {
    // SAFETY: the module owns this NUL-terminated string, which is copied at once.
    unsafe { CStr::from_ptr(c::LLVMGetDataLayoutStr(module.as_mut_ptr())) }
        .to_string_lossy()
        .into()
}

/// Parses `text` in the context of `like`, even if that discards the names of values.
pub(crate) fn parse<'ctx>(like: &Module<'ctx>, text: &str) -> Result<Module<'ctx>, String> {
    let context = like.get_context();
    let buffer = MemoryBuffer::create_from_memory_range_copy(text.as_bytes(), "kernel-names");
    // SAFETY: these only read and set a flag of a live context.
    let parsed = unsafe {
        let discards = c::LLVMContextShouldDiscardValueNames(context.raw());
        c::LLVMContextSetDiscardValueNames(context.raw(), 0);
        let parsed = context.create_module_from_ir(buffer);
        c::LLVMContextSetDiscardValueNames(context.raw(), discards);
        parsed
    };
    parsed.map_err(|error| error.to_string())
}

pub(crate) fn non_null(value: LLVMValueRef) -> Option<LLVMValueRef> {
    (!value.is_null()).then_some(value)
}

/// The operands that are not null.
///
/// # Safety
///
/// `user` must be a live instruction, constant or metadata node.
pub(crate) unsafe fn operands(user: LLVMValueRef) -> Vec<LLVMValueRef> {
    // SAFETY: each index is below the number of operands.
    unsafe {
        let count = c::LLVMGetNumOperands(user) as u32;
        (0..count)
            .filter_map(|index| non_null(c::LLVMGetOperand(user, index)))
            .collect()
    }
}
