//! Brings helpers into a module, without disturbing what is there.

use std::collections::BTreeSet;
use std::format;
use std::string::String;
use std::vec::Vec;

use inkwell::AddressSpace;
use inkwell::module::{Linkage, Module};
use inkwell::targets::TargetData;
use inkwell::values::PointerValue;

use super::{ffi, sites};
use crate::llvm::emit::{Items, ir};
use crate::llvm::{Error, ErrorKind};

const USED: &str = "llvm.compiler.used";

/// Refers to every item while it is linked, since the linker brings in only what is referred to.
const HOLDER: &str = "kernel_names.holder";

/// Parses `items`, and checks that they can be linked: LLVM ends the process when linking fails.
/// A helper is only declared unless it `is_defined`.
pub(crate) fn prepare<'ctx>(
    module: &Module<'ctx>,
    items: &Items,
    is_defined: impl Fn(&str) -> bool,
) -> Result<Module<'ctx>, Error> {
    let (mut text, mut references) = (String::new(), String::new());
    for (name, declaration) in &items.declarations {
        let definition = is_defined(name).then(|| items.definition(name)).flatten();
        text += definition.as_ref().unwrap_or(declaration);
        text.push('\n');
        references += &format!("store ptr {}, ptr null\n", ir::global(name));
    }
    text += &format!("define void @{HOLDER}() {{\n{references}ret void\n}}");
    let source = ffi::parse(module, &text).map_err(rejected)?;
    if module.get_function(HOLDER).is_some() {
        return Err(conflict(HOLDER, "has a name that is reserved"));
    }
    for ours in source.get_functions() {
        let name = sites::name(ours);
        let problem: String = match module.get_function(&name) {
            None if ffi::has_other_global(module, ours.get_name()) => "is not a function".into(),
            Some(theirs) if theirs.get_type() != ours.get_type() => {
                let [theirs, ours] = [theirs, ours].map(sites::type_of);
                format!("has the type `{theirs}`, where its name needs `{ours}`")
            }
            Some(theirs)
                if theirs.get_call_conventions() != ours.get_call_conventions()
                    && sites::type_of(ours).contains('<') =>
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

pub(crate) fn link<'ctx>(module: &Module<'ctx>, source: Module<'ctx>) -> Result<(), Error> {
    source.set_triple(&module.get_triple());
    source.set_data_layout(&TargetData::create(&ffi::data_layout(module)).get_data_layout());
    // The linker joins two functions of one name only if both are external, and would rename one.
    let mut linkages = Vec::new();
    for ours in source.get_functions() {
        let (name, theirs) = (sites::name(ours), module.get_function(&sites::name(ours)));
        if sites::is_defined(ours) && name != HOLDER {
            ours.set_linkage(Linkage::LinkOnceODR);
            linkages.push((name, Linkage::Internal));
        } else if let Some(theirs) = theirs {
            linkages.push((name, theirs.get_linkage()));
        }
        theirs.inspect(|theirs| theirs.set_linkage(Linkage::External));
    }
    let linked = ffi::link(module, source, HOLDER);
    for (name, linkage) in linkages {
        (module.get_function(&name)).inspect(|function| function.set_linkage(linkage));
    }
    linked.map_err(rejected)
}

/// What `llvm.compiler.used` lists.
pub(crate) fn kept<'ctx>(module: &Module<'ctx>) -> Vec<PointerValue<'ctx>> {
    (module.get_global(USED).map(ffi::pointers_in)).unwrap_or_default()
}

/// Adds these functions to that list.
pub(crate) fn keep(module: &Module<'_>, names: &BTreeSet<String>) {
    let mut used = kept(module);
    let functions = names.iter().filter_map(|name| module.get_function(name));
    let pointers = functions.map(|function| function.as_global_value().as_pointer_value());
    let new = Vec::from_iter(pointers.filter(|pointer| !used.contains(pointer)));
    if !new.is_empty() {
        used.extend(new);
        set_kept(module, &used);
    }
}

pub(crate) fn set_kept<'ctx>(module: &Module<'ctx>, used: &[PointerValue<'ctx>]) {
    // An array cannot change its length, and the user may hold a handle to this one. So it lives on
    // as an ordinary unused variable, until the optimizer deletes it.
    if let Some(old) = module.get_global(USED) {
        old.set_name("kernel_names.replaced");
        old.set_linkage(Linkage::Private);
    }
    if !used.is_empty() {
        let pointer = module.get_context().ptr_type(AddressSpace::default());
        let array = pointer.const_array(used);
        let global = module.add_global(array.get_type(), None, USED);
        global.set_initializer(&array);
        global.set_linkage(Linkage::Appending);
        ffi::set_section(global, c"llvm.metadata");
    }
}

fn rejected(complaint: String) -> Error {
    let message = format!(
        "LLVM rejected the IR that kernel-names wrote, which is no fault of the module: please \
         report it\n{complaint}"
    );
    Error::new(ErrorKind::Llvm, message)
}
