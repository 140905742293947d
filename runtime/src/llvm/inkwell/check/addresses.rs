//! Where a module's external functions are in this process.

use std::collections::{BTreeSet, HashMap};
use std::string::String;
use std::vec::Vec;

use inkwell::module::{Linkage, Module};
use inkwell::values::FunctionValue;

use crate::library::loader::{self, SharedObject};
use crate::llvm::Catalog;
use crate::llvm::catalog::intrinsics::is_intrinsic;
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::inkwell::ir::{ffi, link, sites};

#[derive(Clone, Debug, Default)]
pub(crate) struct Addresses {
    pub(crate) given: HashMap<String, Given>,
    /// The latest last.
    pub(crate) libraries: Vec<SharedObject>,
}

#[derive(Clone, Debug)]
pub(crate) struct Given {
    pub(crate) address: usize,
    /// In LLVM's words, if rustc has checked it.
    pub(crate) certain_type: Option<String>,
}

impl Given {
    pub(crate) fn at(address: *const ()) -> Self {
        Self {
            address: address.expose_provenance(),
            certain_type: None,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub(crate) address: usize,
    /// Whether an engine would find the same by itself.
    pub(crate) is_in_process: bool,
}

impl Addresses {
    pub(crate) fn is_given(&self, symbol: &str) -> bool {
        self.given.contains_key(symbol)
    }

    pub(crate) fn certain_type(&self, symbol: &str) -> Option<String> {
        self.given.get(symbol)?.certain_type.clone()
    }

    pub(crate) fn find(&self, catalog: &Catalog, symbol: &str) -> Option<Found> {
        let given = self.given.get(symbol).map(|given| given.address);
        let as_variant = || Some(catalog.variant(symbol)?.loaded.as_ref()?.1);
        let latest_first = || self.libraries.iter().rev();
        let in_libraries = || latest_first().find_map(|library| library.own(symbol));
        let in_process = loader::in_process(symbol).or_else(|| ffi::loaded_by_llvm(symbol));
        // A program that never calls libm does not link it.
        let in_libm = || loader::in_libm(symbol);
        let address = (given.or_else(as_variant).or_else(in_libraries))
            .or(in_process)
            .or_else(|| latest_first().find_map(|library| library.reachable(symbol)))
            .or_else(in_libm)?;
        Some(Found {
            address,
            is_in_process: in_process == Some(address),
        })
    }

    /// The functions that the module needs, and that have no address.
    pub(crate) fn missing(&self, catalog: &Catalog, module: &Module<'_>) -> BTreeSet<String> {
        let called = sites::reachable(module).into_iter().map(|site| site.callee);
        // A function's address may be taken too. Being on the list of those to keep is no use.
        let kept = link::kept(module);
        let is_used = |&function: &FunctionValue<'_>| {
            let is_kept = kept.contains(&function.as_global_value().as_pointer_value());
            !is_kept && Value::of(function).users().next().is_some()
        };
        let needed = called.chain(module.get_functions().filter(is_used));
        let needed = needed.filter(|function| function.get_linkage() != Linkage::ExternalWeak);
        let mut names = BTreeSet::from_iter(needed.filter_map(external).map(|(_, name)| name));
        names.retain(|name| self.find(catalog, name).is_none());
        names
    }
}

pub(crate) fn external(function: FunctionValue<'_>) -> Option<(FunctionValue<'_>, String)> {
    let name = sites::name(function);
    let is_external = !sites::is_defined(function) && !sites::is_helper(function);
    (is_external && !is_intrinsic(&name)).then_some((function, name))
}
