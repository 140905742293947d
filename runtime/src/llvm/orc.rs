//! Links one object file into this process with LLVM's ORC, which inkwell does not wrap.

use core::ffi::{CStr, c_void};
use core::ptr;
use std::boxed::Box;
use std::string::String;
use std::sync::Mutex;
use std::vec::Vec;

use inkwell::llvm_sys::error::{LLVMDisposeErrorMessage, LLVMErrorRef, LLVMGetErrorMessage};
use inkwell::llvm_sys::orc2::{self, lljit};
use inkwell::memory_buffer::MemoryBuffer;

/// Owns linked code, and frees it when dropped. Each error is in LLVM's words.
#[derive(Debug)]
pub(super) struct Linker {
    jit: lljit::LLVMOrcLLJITRef,
    /// Why linking failed. A lookup only says that it did, and ORC would print the cause.
    cause: Box<Mutex<Option<String>>>,
}

// SAFETY: an ORC session locks itself, and is tied to no thread.
unsafe impl Send for Linker {}
// SAFETY: as above.
unsafe impl Sync for Linker {}

impl Linker {
    /// A linker that finds undefined symbols in the process.
    pub(super) fn new() -> Result<Self, String> {
        let mut jit = ptr::null_mut();
        // SAFETY: a null builder asks for the defaults.
        unsafe { check(lljit::LLVMOrcCreateLLJIT(&mut jit, ptr::null_mut()))? };
        let cause = Box::default();
        let linker = Self { jit, cause };
        let cause = ptr::from_ref(&*linker.cause).cast_mut().cast();
        // SAFETY: the box outlives the session, which `drop` ends first.
        unsafe {
            let session = lljit::LLVMOrcLLJITGetExecutionSession(jit);
            orc2::LLVMOrcExecutionSessionSetErrorReporter(session, keep_cause, cause);
        }
        Ok(linker)
    }

    /// Gives `symbol` an address, which wins over the process's own.
    pub(super) fn define(&self, symbol: &CStr, address: *const ()) -> Result<(), String> {
        // SAFETY: the pair hands its name to the unit, and the unit goes to the library or is freed.
        unsafe {
            let mut pair = orc2::LLVMOrcCSymbolMapPair {
                Name: lljit::LLVMOrcLLJITMangleAndIntern(self.jit, symbol.as_ptr()),
                Sym: orc2::LLVMJITEvaluatedSymbol {
                    Address: address.expose_provenance() as u64,
                    Flags: orc2::LLVMJITSymbolFlags {
                        GenericFlags: 0,
                        TargetFlags: 0,
                    },
                },
            };
            let unit = orc2::LLVMOrcAbsoluteSymbols(&mut pair, 1);
            check(orc2::LLVMOrcJITDylibDefine(self.library(), unit))
                .inspect_err(|_| orc2::LLVMOrcDisposeMaterializationUnit(unit))
        }
    }

    /// Adds an object file, which is linked by the first lookup of one of its symbols.
    pub(super) fn add(&self, object: MemoryBuffer<'static>) -> Result<(), String> {
        let object = core::mem::ManuallyDrop::new(object).as_mut_ptr();
        // SAFETY: ORC takes over the buffer, even if it fails.
        unsafe {
            check(lljit::LLVMOrcLLJITAddObjectFile(
                self.jit,
                self.library(),
                object,
            ))
        }
    }

    pub(super) fn lookup(&self, symbol: &CStr) -> Result<*const (), String> {
        let mut address = 0;
        // SAFETY: the session is live, and the name is NUL-terminated.
        let found = unsafe {
            check(lljit::LLVMOrcLLJITLookup(
                self.jit,
                &mut address,
                symbol.as_ptr(),
            ))
        };
        let cause = || self.cause.lock().ok()?.take();
        found.map_err(|message| cause().unwrap_or(message))?;
        Ok(ptr::with_exposed_provenance(address as usize))
    }

    fn library(&self) -> orc2::LLVMOrcJITDylibRef {
        // SAFETY: the session is live.
        unsafe { lljit::LLVMOrcLLJITGetMainJITDylib(self.jit) }
    }
}

impl Drop for Linker {
    fn drop(&mut self) {
        // SAFETY: nothing uses the session afterwards.
        let _ = unsafe { check(lljit::LLVMOrcDisposeLLJIT(self.jit)) };
    }
}

/// The names in ORC's message for undefined symbols, if `message` is that.
pub(super) fn undefined_symbols(message: &str) -> Option<Vec<&str>> {
    let list = message.strip_prefix("Symbols not found: [ ")?;
    let mut names: Vec<_> = list.trim_end().strip_suffix(" ]")?.split(", ").collect();
    names.sort_unstable();
    Some(names)
}

extern "C" fn keep_cause(cause: *mut c_void, error: LLVMErrorRef) {
    // SAFETY: `Linker::new` passed this pointer, and ORC hands over the error.
    let (cause, error) = unsafe { (&*cause.cast::<Mutex<Option<String>>>(), check(error)) };
    if let (Ok(mut cause), Err(message)) = (cause.lock(), error) {
        cause.get_or_insert(message);
    }
}

/// # Safety
///
/// `error` must be null, or an error that nothing else will consume.
unsafe fn check(error: LLVMErrorRef) -> Result<(), String> {
    if error.is_null() {
        return Ok(());
    }
    // SAFETY: this consumes the error, and gives a NUL-terminated message that is ours to free.
    unsafe {
        let text = LLVMGetErrorMessage(error);
        let message = CStr::from_ptr(text).to_string_lossy().into_owned();
        LLVMDisposeErrorMessage(text);
        Err(message)
    }
}
