//! Runs LLVM's passes.

use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::TargetMachine;

use crate::llvm::{Error, ErrorKind};

pub(crate) fn run(module: &Module<'_>, machine: &TargetMachine, passes: &str) -> Result<(), Error> {
    let ran = module.run_passes(passes, machine, PassBuilderOptions::create());
    ran.map_err(|complaint| Error::new(ErrorKind::Llvm, complaint.to_string_lossy()))
}
