//! Brings a recipe's IR into a module, without disturbing what is there.

use std::collections::HashSet;
use std::format;
use std::string::String;
use std::vec::Vec;

use inkwell::AddressSpace;
use inkwell::module::{Linkage, Module};
use inkwell::targets::TargetData;
use inkwell::values::{FunctionValue, PointerValue};

use super::{ffi, sites};
use crate::llvm::{Error, ErrorKind};

const USED: &str = "llvm.compiler.used";

/// Parses `text`, and checks that it can be linked: LLVM ends the process when linking fails.
pub(super) fn prepare<'ctx>(module: &Module<'ctx>, text: &str) -> Result<Module<'ctx>, Error> {
    let source = ffi::parse(module, text).map_err(rejected)?;
    for ours in source.get_functions() {
        let name = sites::name(ours);
        let problem: String = match module.get_function(&name) {
            None if ffi::has_other_global(module, ours.get_name()) => "is not a function".into(),
            Some(theirs) if theirs.get_type() != ours.get_type() => {
                let [theirs, ours] =
                    [theirs, ours].map(|function| function.get_type().print_to_string());
                format!(
                    "has the type `{}`, where its name needs `{}`",
                    theirs.to_string_lossy(),
                    ours.to_string_lossy()
                )
            }
            Some(theirs)
                if is_vector_typed(ours)
                    && theirs.get_call_conventions() != ours.get_call_conventions() =>
            {
                "has another calling convention than its name needs".into()
            }
            _ => continue,
        };
        let message = format!("`{name}` in the module {problem}: remove or rename it");
        return Err(Error::new(ErrorKind::Conflict, message));
    }
    Ok(source)
}

fn is_vector_typed(function: FunctionValue<'_>) -> bool {
    function
        .get_type()
        .print_to_string()
        .to_bytes()
        .contains(&b'<')
}

pub(super) fn link<'ctx>(module: &Module<'ctx>, source: Module<'ctx>) -> Result<(), Error> {
    source.set_triple(&module.get_triple());
    source.set_data_layout(&TargetData::create(&ffi::data_layout(module)).get_data_layout());
    // With any other linkage, the linker may rename the module's function or replace it.
    let shared = source
        .get_functions()
        .filter_map(|ours| module.get_function(&sites::name(ours)));
    let shared: Vec<_> = shared
        .map(|function| (function, function.get_linkage()))
        .collect();
    shared
        .iter()
        .for_each(|(function, _)| function.set_linkage(Linkage::External));
    // The linker would keep repeats, and fails if the two arrays differ in so much as a section.
    let mut used = ffi::take_array(module, USED);

    let linked = ffi::link(module, source);

    shared
        .iter()
        .for_each(|&(function, linkage)| function.set_linkage(linkage));
    used.extend(ffi::take_array(module, USED));
    set_used(module, used);
    linked.map_err(rejected)
}

fn set_used<'ctx>(module: &Module<'ctx>, mut used: Vec<PointerValue<'ctx>>) {
    let mut seen = HashSet::new();
    used.retain(|&global| seen.insert(global));
    if used.is_empty() {
        return;
    }
    let array = module
        .get_context()
        .ptr_type(AddressSpace::default())
        .const_array(&used);
    let global = module.add_global(array.get_type(), None, USED);
    global.set_initializer(&array);
    global.set_linkage(Linkage::Appending);
    global.set_section(Some("llvm.metadata"));
}

fn rejected(complaint: String) -> Error {
    Error::new(
        ErrorKind::Llvm,
        format!("LLVM rejected the generated IR: {complaint}: use LLVM 19 or later"),
    )
}
