//! Links object files into this process with LLVM's ORC, which inkwell does not wrap.
//!
//! A session takes over 100 KiB, so there is one for the process. Each object has a library of its own
//! in it, which sees no symbols but those that it is given.

use core::ffi::{CStr, c_void};
use core::mem::ManuallyDrop;
use core::ptr;
use std::boxed::Box;
use std::collections::BTreeMap;
use std::ffi::CString;
use std::format;
use std::string::{String, ToString};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::vec::Vec;

use inkwell::llvm_sys::error::{LLVMDisposeErrorMessage, LLVMErrorRef, LLVMGetErrorMessage};
use inkwell::llvm_sys::object;
use inkwell::llvm_sys::orc2::LLVMOrcJITDylibLookupFlags::LLVMOrcJITDylibLookupFlagsMatchAllSymbols;
use inkwell::llvm_sys::orc2::LLVMOrcSymbolLookupFlags::LLVMOrcSymbolLookupFlagsWeaklyReferencedSymbol;
use inkwell::llvm_sys::orc2::{self, LLVMOrcJITDylibRef, lljit};
use inkwell::memory_buffer::MemoryBuffer;

struct Session {
    jit: lljit::LLVMOrcLLJITRef,
    /// The C API cannot free a library, so an emptied one is used again.
    spare: Vec<LLVMOrcJITDylibRef>,
    libraries: usize,
}

// SAFETY: an ORC session locks itself, and is tied to no thread.
unsafe impl Send for Session {}

static SESSION: Mutex<Session> = Mutex::new(Session {
    jit: ptr::null_mut(),
    spare: Vec::new(),
    libraries: 0,
});

/// Why linking failed. A lookup only says that it did, and ORC would print the cause.
static CAUSE: Mutex<Option<String>> = Mutex::new(None);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Owns linked code, and frees it when dropped.
#[derive(Debug)]
pub(super) struct Linked {
    library: LLVMOrcJITDylibRef,
    /// What the object file exports, sorted by name.
    symbols: Vec<(String, usize)>,
}

// SAFETY: the library is used only while the session is locked.
unsafe impl Send for Linked {}
// SAFETY: as above.
unsafe impl Sync for Linked {}

impl Linked {
    /// Links `object`, with the addresses that `find` gives for its undefined symbols. An error is in
    /// LLVM's words.
    pub(super) fn new(
        object: MemoryBuffer<'static>,
        find: impl Fn(&str) -> Option<usize>,
    ) -> Result<Self, String> {
        let mut linked = Self {
            library: lock(&SESSION).empty_library()?,
            symbols: Vec::new(),
        };
        linked.symbols = lock(&SESSION).link(linked.library, object, find)?;
        linked.symbols.sort_unstable();
        Ok(linked)
    }

    pub(super) fn address(&self, name: &str) -> Option<*const ()> {
        let at = self.symbols.binary_search_by(|(its, _)| (**its).cmp(name));
        Some(ptr::with_exposed_provenance(self.symbols[at.ok()?].1))
    }
}

impl Drop for Linked {
    fn drop(&mut self) {
        let mut session = lock(&SESSION);
        // SAFETY: the session is never freed, and nothing uses the library's code afterwards.
        unsafe {
            if check(orc2::LLVMOrcJITDylibClear(self.library)).is_ok() {
                session.spare.push(self.library);
            }
            let names = orc2::LLVMOrcExecutionSessionGetSymbolStringPool(session.execution());
            orc2::LLVMOrcSymbolStringPoolClearDeadEntries(names);
        }
    }
}

impl Session {
    fn execution(&self) -> orc2::LLVMOrcExecutionSessionRef {
        // SAFETY: `empty_library` has made the JIT before anything calls this.
        unsafe { lljit::LLVMOrcLLJITGetExecutionSession(self.jit) }
    }

    fn empty_library(&mut self) -> Result<LLVMOrcJITDylibRef, String> {
        extern "C" fn keep_cause(_: *mut c_void, error: LLVMErrorRef) {
            // SAFETY: ORC hands over the error.
            if let Err(message) = unsafe { check(error) } {
                lock(&CAUSE).get_or_insert(message);
            }
        }
        // SAFETY: a null builder asks for the defaults, and each library gets a name of its own.
        unsafe {
            if self.jit.is_null() {
                check(lljit::LLVMOrcCreateLLJIT(&mut self.jit, ptr::null_mut()))?;
                let nothing = ptr::null_mut();
                orc2::LLVMOrcExecutionSessionSetErrorReporter(
                    self.execution(),
                    keep_cause,
                    nothing,
                );
            }
            Ok(self.spare.pop().unwrap_or_else(|| {
                self.libraries += 1;
                let name = format!("{}\0", self.libraries);
                orc2::LLVMOrcExecutionSessionCreateBareJITDylib(
                    self.execution(),
                    name.as_ptr().cast(),
                )
            }))
        }
    }

    /// Gives the symbols that `object` exports.
    fn link(
        &self,
        library: LLVMOrcJITDylibRef,
        object: MemoryBuffer<'static>,
        find: impl Fn(&str) -> Option<usize>,
    ) -> Result<Vec<(String, usize)>, String> {
        let (mut given, mut own) = (Vec::new(), Vec::new());
        for (symbol, is_defined) in symbols(&object)? {
            match (!is_defined).then(|| find(&unprefixed(&symbol))).flatten() {
                Some(address) => given.push(absolute(self.intern(&symbol), address)),
                None => own.push(symbol),
            }
        }
        // SAFETY: the unit takes over the names, and goes to the library or is freed. ORC takes over
        // the buffer, even if it fails.
        unsafe {
            let unit = orc2::LLVMOrcAbsoluteSymbols(given.as_mut_ptr(), given.len());
            check(orc2::LLVMOrcJITDylibDefine(library, unit))
                .inspect_err(|_| orc2::LLVMOrcDisposeMaterializationUnit(unit))?;
            let object = ManuallyDrop::new(object).as_mut_ptr();
            check(lljit::LLVMOrcLLJITAddObjectFile(self.jit, library, object))?;
        }
        self.look_up(library, &own)
    }

    fn intern(&self, symbol: &CStr) -> orc2::LLVMOrcSymbolStringPoolEntryRef {
        // SAFETY: the session is live, and the name is NUL-terminated.
        unsafe { orc2::LLVMOrcExecutionSessionIntern(self.execution(), symbol.as_ptr()) }
    }

    /// The addresses of those `names` that the library has. The first lookup links its object file.
    fn look_up(
        &self,
        library: LLVMOrcJITDylibRef,
        names: &[CString],
    ) -> Result<Vec<(String, usize)>, String> {
        type Outcome = Result<Vec<(String, usize)>, String>;
        extern "C" fn send(
            error: LLVMErrorRef,
            pairs: orc2::LLVMOrcCSymbolMapPairs,
            count: usize,
            sender: *mut c_void,
        ) {
            // SAFETY: the sender is the box below. ORC hands over the error, or lends the pairs.
            unsafe {
                let entry = |index| {
                    let pair = &*pairs.add(index);
                    let name = CStr::from_ptr(orc2::LLVMOrcSymbolStringPoolEntryStr(pair.Name));
                    (unprefixed(name), pair.Sym.Address as usize)
                };
                let outcome = check(error).map(|()| (0..count).map(entry).collect());
                _ = Box::from_raw(sender.cast::<mpsc::Sender<Outcome>>()).send(outcome);
            }
        }
        let (sender, receiver) = mpsc::channel::<Outcome>();
        let mut order = orc2::LLVMOrcCJITDylibSearchOrderElement {
            JD: library,
            JDLookupFlags: LLVMOrcJITDylibLookupFlagsMatchAllSymbols,
        };
        let mut names = Vec::from_iter(names.iter().map(|name| orc2::LLVMOrcCLookupSetElement {
            Name: self.intern(name),
            LookupFlags: LLVMOrcSymbolLookupFlagsWeaklyReferencedSymbol,
        }));
        // SAFETY: the session is live. ORC takes over the names, and calls `send` once.
        unsafe {
            orc2::LLVMOrcExecutionSessionLookup(
                self.execution(),
                orc2::LLVMOrcLookupKind::LLVMOrcLookupKindStatic,
                &mut order,
                1,
                names.as_mut_ptr(),
                names.len(),
                send,
                Box::into_raw(Box::new(sender)).cast(),
            );
        }
        let outcome = receiver.recv().map_err(|error| error.to_string())?;
        let cause = lock(&CAUSE).take();
        outcome.map_err(|message| cause.unwrap_or(message))
    }
}

fn absolute(
    name: orc2::LLVMOrcSymbolStringPoolEntryRef,
    address: usize,
) -> orc2::LLVMOrcCSymbolMapPair {
    orc2::LLVMOrcCSymbolMapPair {
        Name: name,
        Sym: orc2::LLVMJITEvaluatedSymbol {
            Address: address as u64,
            Flags: orc2::LLVMJITSymbolFlags {
                GenericFlags: 0,
                TargetFlags: 0,
            },
        },
    }
}

/// The name in IR of a symbol. Apple's object files put an underscore before it.
fn unprefixed(symbol: &CStr) -> String {
    let name = symbol.to_string_lossy();
    let prefix = if cfg!(target_vendor = "apple") {
        "_"
    } else {
        ""
    };
    name.strip_prefix(prefix).unwrap_or(&name).into()
}

/// Each symbol of `object`, and whether one of its sections holds it.
fn symbols(object: &MemoryBuffer<'_>) -> Result<BTreeMap<CString, bool>, String> {
    let mut all = BTreeMap::new();
    // SAFETY: the binary borrows the buffer, and is freed after its iterators. Each name is copied.
    unsafe {
        let file =
            object::LLVMCreateBinary(object.as_mut_ptr(), ptr::null_mut(), &mut ptr::null_mut());
        if file.is_null() {
            return Err("it cannot read the object file that it wrote".into());
        }
        let symbol = object::LLVMObjectFileCopySymbolIterator(file);
        let section = object::LLVMObjectFileCopySectionIterator(file);
        while !symbol.is_null() && object::LLVMObjectFileIsSymbolIteratorAtEnd(file, symbol) == 0 {
            object::LLVMMoveToContainingSection(section, symbol);
            let name = CStr::from_ptr(object::LLVMGetSymbolName(symbol));
            *all.entry(name.into()).or_default() |=
                object::LLVMObjectFileIsSectionIteratorAtEnd(file, section) == 0;
            object::LLVMMoveToNextSymbol(symbol);
        }
        object::LLVMDisposeSectionIterator(section);
        object::LLVMDisposeSymbolIterator(symbol);
        object::LLVMDisposeBinary(file);
    }
    Ok(all)
}

/// The names in ORC's message for undefined symbols, if `message` is that.
pub(super) fn undefined_symbols(message: &str) -> Option<Vec<&str>> {
    let list = message.strip_prefix("Symbols not found: [ ")?;
    let mut names: Vec<_> = list.trim_end().strip_suffix(" ]")?.split(", ").collect();
    names.sort_unstable();
    Some(names)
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
