//! Takes an optimized module, and gives the address of each symbol that it needs, or a refusal.
//!
//! `checks` refuses vector calls that would be wrong or crash. Only when nothing can fail any more
//! is the module changed.

mod checks;
mod drop_unused_helpers;

use std::ffi::{CStr, CString};
use std::format;
use std::vec::Vec;

use inkwell::module::Module;
use inkwell::values::GlobalValue;

use super::audit::vector_callee::VectorCallee;
use super::check::addresses::{Addresses, Found, external};
use super::check::{self, mistyped};
use super::ir::values::Value;
use super::ir::{ffi, sites};
use crate::library::loader;
use crate::llvm::emit::ir;
use crate::llvm::{Catalog, Error, ErrorKind};
use crate::vfabi::{Isa, Variant};

/// `engine_has` says whether the engine will find a function that the mappings and the process lack.
pub(super) fn resolve<'ctx>(
    catalog: &Catalog,
    addresses: &Addresses,
    module: &Module<'ctx>,
    engine_has: impl Fn(&CStr) -> bool,
) -> Result<Vec<(GlobalValue<'ctx>, Found)>, Error> {
    let Some(platform) = sites::platform(module) else {
        let message =
            "the module is not for x86-64, AArch64 or RISC-V: give it this machine's triple";
        return Err(Error::new(ErrorKind::Target, message));
    };
    // The vectorizer writes invalid IR for a variant that is declared with the wrong type.
    let advice = ". If it was valid before `apply`, and lists no variants of its own, the fault is \
                  in kernel-names or in LLVM: please report it";
    check::verify(module, advice)?;
    mistyped::check(catalog, addresses, module)?;
    check::foreign::check(module)?;
    refuse_start_sections(module)?;
    load_atomics(module)?;
    let mut wide_callers = Vec::new();
    for site in sites::reachable(module) {
        if let Some(vector) = VectorCallee::of(catalog, &platform, site) {
            checks::call(&platform, module, site, &vector)?;
            if vector.needs.is_some_and(|(needs, _)| needs.runs(Isa::Avx)) {
                wide_callers.push(site.caller);
            }
        }
    }
    // An engine must not find a variant by itself, since another library may have the same names.
    let is_mapped = |name: &str| {
        catalog.own(name).is_some()
            || catalog.variant(name).is_some()
            || Variant::parse(name).is_ok()
    };
    let mut lacking = addresses.missing(catalog, module);
    lacking
        .retain(|name| is_mapped(name) || !CString::new(&**name).is_ok_and(|it| engine_has(&it)));
    if !lacking.is_empty() {
        return Err(missing(lacking));
    }

    wide_callers.into_iter().for_each(sites::align_stack);
    drop_unused_helpers::run(module);
    let functions = module.get_functions().filter_map(external);
    let functions = functions.map(|(function, _)| function.as_global_value());
    let variables = module.get_globals().filter(|it| it.is_declaration());
    let mut resolved = Vec::new();
    for global in functions.chain(variables) {
        let name = sites::symbol(global);
        let is_known = is_mapped(&name) || addresses.is_given(&name);
        let Some(found) = addresses.find(catalog, &name) else {
            continue;
        };
        // A variant that no loop calls keeps its name, since the vectorizer may be yet to run.
        let is_called = || Value::of(global).users().any(|user| user.block().is_some());
        if !found.is_in_process && is_known && (is_called() || addresses.is_given(&name)) {
            sites::name_by_address(global, found.address);
        }
        let is_users = || CString::new(name).is_ok_and(|it| engine_has(&it));
        if is_known || (!found.is_in_process && !is_users()) {
            resolved.push((global, found));
        }
    }
    Ok(resolved)
}

pub(crate) fn missing(names: impl IntoIterator<Item: std::fmt::Display>) -> Error {
    let message = format!(
        "the module needs `{}`, which this process does not export: if it is a Rust function that \
         loops call, mark it `#[declare_simd]` and give its `SIMD` constant to `Mappings::add`; \
         otherwise give its address to `Mappings::add_address`, or open its library with \
         `Library::open` and `add` that",
        ir::join(names, "`, `")
    );
    Error::new(ErrorKind::MissingSymbol, message)
}

/// A system's loader runs the functions that these sections list, and no engine does.
pub(crate) fn refuse_start_sections(module: &Module<'_>) -> Result<(), Error> {
    let sections = module.get_globals().filter_map(ffi::section);
    let text = ir::join(sections.chain([ffi::module_assembly(module)]), " ");
    let mut lists =
        "init_array fini_array .ctors .dtors __mod_init_func __mod_term_func".split(' ');
    lists.find(|list| text.contains(list)).map_or(Ok(()), |list| {
        let message = format!(
            "the module lists functions in the section `{list}`, which no JIT runs: remove that \
             list, export its functions, and call them yourself"
        );
        Err(Error::new(ErrorKind::Shape, message))
    })
}

/// The code generator makes a call of an atomic access that is wider than the CPU's own.
fn load_atomics(module: &Module<'_>) -> Result<(), Error> {
    let values = module.get_functions().flat_map(sites::values);
    let bits = values.filter_map(Value::atomic_bits).max().unwrap_or(0);
    let has_library = || {
        loader::in_process("__atomic_load").is_some()
            || inkwell::support::load_library_permanently("libatomic.so.1".as_ref()).is_ok()
    };
    // Most CPUs do 128 bits by themselves.
    if bits > 64 && !has_library() && bits > 128 {
        let message = format!(
            "the module's atomic access of {bits} bits needs libatomic.so.1: install it (`libatomic1` \
             on Debian), or use 64 bits at most"
        );
        return Err(Error::new(ErrorKind::MissingSymbol, message));
    }
    Ok(())
}
