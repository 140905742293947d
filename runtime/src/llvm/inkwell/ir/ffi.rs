//! What inkwell does not offer, or offers only with a panic on unusual IR.
//!
//! Every inkwell value here is a live object of its module, which is what LLVM's C API asks.

use std::ffi::{CStr, CString, c_char};
use std::format;
use std::string::String;
use std::vec::Vec;

use inkwell::basic_block::BasicBlock;
use inkwell::llvm_sys::LLVMTypeKind::LLVMPointerTypeKind;
use inkwell::llvm_sys::linker::LLVMLinkModules2;
use inkwell::llvm_sys::prelude::LLVMValueRef;
use inkwell::llvm_sys::target_machine::LLVMGetTargetMachineFeatureString;
use inkwell::llvm_sys::{core as c, ir_reader, support};
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;
use inkwell::types::FunctionType;
use inkwell::values::{AsValueRef, CallSiteValue, FunctionValue, GlobalValue, PointerValue};

/// The direct calls in `block`, each with its callee.
pub(crate) fn calls<'ctx>(
    block: BasicBlock<'ctx>,
) -> impl Iterator<Item = (CallSiteValue<'ctx>, FunctionValue<'ctx>)> {
    // SAFETY: each `IsA` gives null unless the value has the class that is then assumed.
    block.get_instructions().filter_map(|instruction| unsafe {
        let call = non_null(c::LLVMIsACallInst(instruction.as_value_ref()))?;
        let callee = non_null(c::LLVMIsAFunction(c::LLVMGetCalledValue(call)))?;
        Some((CallSiteValue::new(call), FunctionValue::new(callee)?))
    })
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

/// The section that `global` is placed in, if it names one.
pub(crate) fn section(global: GlobalValue<'_>) -> Option<String> {
    Some(global.get_section()?.to_string_lossy().into())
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

/// The assembly that stands outside the module's functions.
pub(crate) fn module_assembly(module: &Module<'_>) -> String {
    let mut length = 0;
    // SAFETY: the module owns that many bytes. From LLVM 23, it gives null for none.
    let assembly = unsafe {
        text(
            c::LLVMGetModuleInlineAsm(module.as_mut_ptr(), &mut length),
            length,
        )
    };
    assembly.unwrap_or_default()
}

/// A copy of the `length` bytes at `start`, which must be live unless `start` is null.
pub(super) unsafe fn text(start: *const std::ffi::c_char, length: usize) -> Option<String> {
    // SAFETY: the caller vouches for them.
    let bytes = || unsafe { std::slice::from_raw_parts(start.cast(), length) };
    (!start.is_null()).then(|| String::from_utf8_lossy(bytes()).into())
}

/// The address of `symbol` among those that LLVM has been given, or has loaded for its engines.
pub(crate) fn loaded_by_llvm(symbol: &str) -> Option<usize> {
    let symbol = CString::new(symbol).ok()?;
    // SAFETY: the name is NUL-terminated.
    let address = unsafe { support::LLVMSearchForAddressOfSymbol(symbol.as_ptr()) };
    (!address.is_null()).then(|| address.expose_provenance())
}

/// inkwell's own `get_feature_string` leaks the string.
pub(crate) fn features(machine: &TargetMachine) -> String {
    // SAFETY: the machine is live, and the string is ours to free.
    unsafe { take_message(LLVMGetTargetMachineFeatureString(machine.as_mut_ptr())) }
}

/// Parses `text` in the context of `like`, even if that discards the names of values.
///
/// From LLVM 22 on, inkwell's own `create_module_from_ir` leaks the text.
#[allow(deprecated, reason = "only LLVM 22 and later have its successor")]
pub(crate) fn parse<'ctx>(like: &Module<'ctx>, text: &str) -> Result<Module<'ctx>, String> {
    let context = like.get_context().raw();
    let buffer = MemoryBuffer::create_from_memory_range_copy(text.as_bytes(), "kernel-names");
    let buffer = std::mem::ManuallyDrop::new(buffer).as_mut_ptr();
    let (mut module, mut complaint) = (std::ptr::null_mut(), std::ptr::null_mut());
    // SAFETY: the context is live. LLVM frees the buffer, and gives either a module or a message.
    unsafe {
        let discards = c::LLVMContextShouldDiscardValueNames(context);
        c::LLVMContextSetDiscardValueNames(context, 0);
        let failed = ir_reader::LLVMParseIRInContext(context, buffer, &mut module, &mut complaint);
        c::LLVMContextSetDiscardValueNames(context, discards);
        match failed {
            0 => Ok(Module::new(module)),
            _ => Err(take_message(complaint)),
        }
    }
}

/// # Safety
///
/// `message` must be a string that LLVM has handed over, and that nothing else frees.
pub(crate) unsafe fn take_message(message: *mut c_char) -> String {
    // SAFETY: it is NUL-terminated, and is copied before it is freed.
    unsafe {
        let text = CStr::from_ptr(message).to_string_lossy().into();
        c::LLVMDisposeMessage(message);
        text
    }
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
