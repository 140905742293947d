//! Brings a recipe's IR into a module, without disturbing what is there.

use std::collections::HashSet;
use std::format;
use std::string::String;
use std::vec::Vec;

use inkwell::AddressSpace;
use inkwell::module::{Linkage, Module};
use inkwell::targets::TargetData;
use inkwell::values::{FunctionValue, PointerValue};

use crate::llvm::emit::Items;
use crate::llvm::emit::ir;
use crate::llvm::inkwell::ir::{ffi, sites};
use crate::llvm::{Error, ErrorKind};

const USED: &str = "llvm.compiler.used";

/// Refers to every item while it is linked, since the linker brings in only what is referred to.
const HOLDER: &str = "kernel_names.holder";

/// Parses `items`, and checks that they can be linked: LLVM ends the process when linking fails.
pub(crate) fn prepare<'ctx>(module: &Module<'ctx>, items: &Items) -> Result<Module<'ctx>, Error> {
    let refer = |name: &String| format!("store ptr {}, ptr null\n", ir::global(name));
    let references: String = items.texts.keys().map(refer).collect();
    let texts = ir::join(items.texts.values(), "\n");
    let text = format!("{texts}\ndefine void @{HOLDER}() {{\n{references}ret void\n}}");
    let source = ffi::parse(module, &text).map_err(rejected)?;
    if module.get_function(HOLDER).is_some() {
        return Err(conflict(HOLDER, "has a name that is reserved"));
    }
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
        return Err(conflict(&name, &problem));
    }
    Ok(source)
}

fn conflict(name: &str, problem: &str) -> Error {
    let message = format!("`{name}` in the module {problem}: remove or rename it");
    Error::new(ErrorKind::Conflict, message)
}

fn is_vector_typed(function: FunctionValue<'_>) -> bool {
    function
        .get_type()
        .print_to_string()
        .to_bytes()
        .contains(&b'<')
}

pub(crate) fn link<'ctx>(
    module: &Module<'ctx>,
    source: Module<'ctx>,
    items: &Items,
) -> Result<(), Error> {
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
    let linked = ffi::link(module, source, HOLDER);
    for (function, linkage) in shared {
        function.set_linkage(linkage);
    }
    let kept = items
        .kept
        .iter()
        .filter_map(|name| module.get_function(name));
    keep(
        module,
        kept.map(|function| function.as_global_value().as_pointer_value()),
    );
    linked.map_err(rejected)
}

/// Adds `globals` to `llvm.compiler.used`.
fn keep<'ctx>(module: &Module<'ctx>, globals: impl Iterator<Item = PointerValue<'ctx>>) {
    let old = module.get_global(USED);
    let mut used = old.map(ffi::pointers_in).unwrap_or_default();
    let (count, mut seen) = (used.len(), used.iter().copied().collect::<HashSet<_>>());
    used.extend(globals.filter(|&global| seen.insert(global)));
    if used.len() == count {
        return;
    }
    // An array cannot grow, and the user may hold a handle to this one. So it lives on as an
    // ordinary unused variable, until the optimizer deletes it.
    if let Some(old) = old {
        old.set_name("kernel_names.replaced");
        old.set_linkage(Linkage::Private);
    }
    let pointer = module.get_context().ptr_type(AddressSpace::default());
    let array = pointer.const_array(&used);
    let global = module.add_global(array.get_type(), None, USED);
    global.set_initializer(&array);
    global.set_linkage(Linkage::Appending);
    ffi::set_section(global, c"llvm.metadata");
}

fn rejected(complaint: String) -> Error {
    let message = format!(
        "LLVM rejected the IR that kernel-names wrote, which is no fault of the module: please \
         report it\n{complaint}"
    );
    Error::new(ErrorKind::Llvm, message)
}
