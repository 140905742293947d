//! Runs LLVM's passes and its code generator, and returns their errors.

use std::ffi::c_void;
use std::format;
use std::string::String;

use inkwell::attributes::AttributeLoc::Function;
use inkwell::llvm_sys::prelude::LLVMDiagnosticInfoRef;
use inkwell::llvm_sys::{LLVMDiagnosticSeverity, core as c};
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::{FileType, TargetMachine};
use inkwell::values::FunctionValue;

use super::{ffi, sites};
use crate::llvm::{Error, ErrorKind};

pub(crate) fn run(module: &Module<'_>, machine: &TargetMachine, passes: &str) -> Result<(), Error> {
    let run = || module.run_passes(passes, machine, PassBuilderOptions::create());
    with_errors(module, "optimize", run)
}

/// Runs function `passes` on the functions that are `wanted`, and saves the time for the others.
pub(crate) fn run_on<'ctx>(
    module: &Module<'ctx>,
    machine: &TargetMachine,
    passes: &str,
    is_wanted: impl Fn(FunctionValue<'ctx>) -> bool,
) -> Result<(), Error> {
    let is_open = |&it: &_| sites::is_defined(it) && !sites::has_attribute(it, "optnone");
    let functions = module.get_functions().filter(is_open);
    let skipped = std::vec::Vec::from_iter(functions.filter(|&it| !is_wanted(it)));
    let optnone = sites::flag(&module.get_context(), "optnone");
    (skipped.iter()).for_each(|function| function.add_attribute(Function, optnone));
    let ran = run(module, machine, &format!("function({passes})"));
    (skipped.iter()).for_each(|it| it.remove_enum_attribute(Function, sites::kind("optnone")));
    ran
}

pub(crate) fn object_file(
    module: &Module<'_>,
    machine: &TargetMachine,
) -> Result<MemoryBuffer<'static>, Error> {
    let write = || machine.write_to_memory_buffer(module, FileType::Object);
    with_errors(module, "generate code for", write)
}

/// Does `work`, and gives the first error that LLVM reports meanwhile.
///
/// With no handler, such an error ends the process. With the one that inkwell's `link_in_module`
/// leaves behind, it is lost.
fn with_errors<T>(
    module: &Module<'_>,
    verb: &str,
    work: impl FnOnce() -> Result<T, inkwell::support::LLVMString>,
) -> Result<T, Error> {
    extern "C" fn keep_first(report: LLVMDiagnosticInfoRef, first: *mut c_void) {
        // SAFETY: `first` is the variable below, and the description is ours to free.
        unsafe {
            if let LLVMDiagnosticSeverity::LLVMDSError = c::LLVMGetDiagInfoSeverity(report) {
                let description = ffi::take_message(c::LLVMGetDiagInfoDescription(report));
                (*first.cast::<Option<String>>()).get_or_insert(description);
            }
        }
    }
    let (context, mut first) = (module.get_context().raw(), None::<String>);
    // SAFETY: the context is live, and gets its own handler back while `first` still is.
    let done = unsafe {
        let handler = c::LLVMContextGetDiagnosticHandler(context);
        let data = c::LLVMContextGetDiagnosticContext(context);
        c::LLVMContextSetDiagnosticHandler(context, Some(keep_first), (&raw mut first).cast());
        let done = work();
        c::LLVMContextSetDiagnosticHandler(context, handler, data);
        done
    };
    let done = first.map_or(done.map_err(|complaint| complaint.to_string()), Err);
    done.map_err(|complaint| {
        let complaint = complaint.trim_end();
        let message = format!("LLVM cannot {verb} the module: mend what it reports\n{complaint}");
        Error::new(ErrorKind::Llvm, message)
    })
}
