//! The steps of [`Mappings`] on llvm-sys's pointers, for users of another inkwell or of none.

use std::ffi::CStr;
use std::mem::ManuallyDrop;
use std::string::String;
use std::vec::Vec;

use inkwell::llvm_sys::execution_engine::{
    LLVMAddGlobalMapping, LLVMAddModule, LLVMExecutionEngineRef, LLVMFindFunction,
    LLVMGetGlobalValueAddress,
};
use inkwell::llvm_sys::prelude::LLVMModuleRef;
use inkwell::llvm_sys::target_machine::LLVMTargetMachineRef;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;
use inkwell::values::AsValueRef;

use super::{Audit, Mappings, bind};
use crate::llvm::Error;

impl Mappings {
    /// [`optimize`](Self::optimize) for a module of another inkwell, or of llvm-sys. The module and
    /// the machine are still yours to free.
    ///
    /// # Errors
    ///
    /// Fails as [`optimize`](Self::optimize) does.
    ///
    /// # Safety
    ///
    /// Both must be live objects of the LLVM that this crate is linked with. No other thread may
    /// use the machine or the module's context during the call.
    pub unsafe fn optimize_raw(
        &self,
        module: LLVMModuleRef,
        target_machine: LLVMTargetMachineRef,
    ) -> Result<Audit, Error> {
        // SAFETY: the caller vouches for both, and neither wrapper is dropped.
        let both =
            ManuallyDrop::new(unsafe { (Module::new(module), TargetMachine::new(target_machine)) });
        self.optimize(&both.0, &both.1)
    }

    /// [`bind`](Self::bind) for a module and an engine of another inkwell, or of llvm-sys.
    ///
    /// # Errors
    ///
    /// Fails as [`bind`](Self::bind) does.
    ///
    /// # Safety
    ///
    /// Both must be live objects of the LLVM that this crate is linked with. No other thread may
    /// use the engine or the module's context during the call.
    pub unsafe fn bind_raw(
        &self,
        module: LLVMModuleRef,
        engine: LLVMExecutionEngineRef,
    ) -> Result<(), Error> {
        // SAFETY: the caller vouches for the module, and the wrapper is not dropped.
        let module = ManuallyDrop::new(unsafe { Module::new(module) });
        // SAFETY: the caller vouches for the engine.
        let engine_has = |name: &CStr| unsafe { has_symbol(engine, &module, name) };
        for (global, found) in bind::resolve(&self.catalog, &self.addresses, &module, engine_has)? {
            if !found.is_in_process {
                let address = std::ptr::with_exposed_provenance_mut(found.address);
                // SAFETY: as above.
                unsafe { LLVMAddGlobalMapping(engine, global.as_value_ref(), address) }
            }
        }
        Ok(())
    }

    /// [`resolve`](Self::resolve) for a module of another inkwell, or of llvm-sys.
    ///
    /// # Errors
    ///
    /// Fails as [`bind`](Self::bind) does.
    ///
    /// # Safety
    ///
    /// `module` must be a live module of the LLVM that this crate is linked with, and no other
    /// thread may use its context during the call.
    pub unsafe fn resolve_raw(
        &self,
        module: LLVMModuleRef,
    ) -> Result<Vec<(String, *const ())>, Error> {
        // SAFETY: the caller vouches for the module, and the wrapper is not dropped.
        self.resolve(&ManuallyDrop::new(unsafe { Module::new(module) }))
    }
}

/// Whether `name` is mapped in the live `engine`, or defined in one of its modules.
unsafe fn has_symbol(engine: LLVMExecutionEngineRef, module: &Module<'_>, name: &CStr) -> bool {
    const PRIMER: &CStr = c"kernel_names.primer";
    // SAFETY: the caller vouches for the engine, which takes over the primer's module. That is in
    // the context of a module that the engine already holds.
    unsafe {
        // Looking for a definition first keeps the lookup of an address from compiling its module.
        if LLVMFindFunction(engine, name.as_ptr(), &mut std::ptr::null_mut()) == 0 {
            return true;
        }
        // MCJIT crashes if it finds a mapping before it has loaded any code.
        if LLVMGetGlobalValueAddress(engine, PRIMER.as_ptr()) == 0 {
            let context = module.get_context();
            let primer = ManuallyDrop::new(context.create_module(""));
            let byte = primer.add_global(context.i8_type(), None, &PRIMER.to_string_lossy());
            byte.set_initializer(&context.i8_type().const_zero());
            LLVMAddModule(engine, primer.as_mut_ptr());
            LLVMGetGlobalValueAddress(engine, PRIMER.as_ptr());
        }
        LLVMGetGlobalValueAddress(engine, name.as_ptr()) != 0
    }
}
