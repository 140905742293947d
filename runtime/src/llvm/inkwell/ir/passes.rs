//! Runs LLVM's passes.

use inkwell::attributes::Attribute;
use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::TargetMachine;
use inkwell::values::FunctionValue;

use super::sites;
use crate::llvm::{Error, ErrorKind};

const SKIPPED: &str = "kernel-names-skipped";

pub(crate) fn run(module: &Module<'_>, machine: &TargetMachine, passes: &str) -> Result<(), Error> {
    let ran = module.run_passes(passes, machine, PassBuilderOptions::create());
    ran.map_err(|complaint| Error::new(ErrorKind::Llvm, complaint.to_string_lossy()))
}

/// Runs `passes` on all functions but the `skipped` ones, to save time.
pub(crate) fn run_without<'ctx>(
    module: &Module<'ctx>,
    machine: &TargetMachine,
    passes: &str,
    skipped: impl Fn(FunctionValue<'ctx>) -> bool,
) -> Result<(), Error> {
    let kind = Attribute::get_named_enum_kind_id("optnone");
    let optnone = module.get_context().create_enum_attribute(kind, 0);
    let is_open =
        |function: &FunctionValue<'_>| function.get_enum_attribute(Function, kind).is_none();
    let functions = module
        .get_functions()
        .filter(|&function| sites::is_defined(function));
    for function in functions
        .filter(is_open)
        .filter(|&function| skipped(function))
    {
        function.add_attribute(Function, optnone);
        sites::set_attribute(function, SKIPPED, "");
    }
    let ran = run(module, machine, passes);
    // A pass may have deleted some of them, so they are found afresh.
    for function in module
        .get_functions()
        .filter(|&it| sites::attribute(it, SKIPPED).is_some())
    {
        function.remove_enum_attribute(Function, kind);
        function.remove_string_attribute(Function, SKIPPED);
    }
    ran
}
