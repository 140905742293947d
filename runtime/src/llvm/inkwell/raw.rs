//! The steps of [`Mappings`] on llvm-sys's pointers, for users of another inkwell or of none.

use std::mem::ManuallyDrop;
use std::string::String;
use std::vec::Vec;

use inkwell::llvm_sys::execution_engine::{LLVMAddGlobalMapping, LLVMExecutionEngineRef};
use inkwell::llvm_sys::prelude::LLVMModuleRef;
use inkwell::llvm_sys::target_machine::LLVMTargetMachineRef;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;
use inkwell::values::AsValueRef;

use super::{Audit, Mappings};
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
        self.bind_with(&module, |global, address| {
            let address = std::ptr::with_exposed_provenance_mut(address);
            // SAFETY: the caller vouches for the engine.
            unsafe { LLVMAddGlobalMapping(engine, global.as_value_ref(), address) }
        })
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
