//! Where a module's external functions are in this process.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::format;
use std::string::String;
use std::vec::Vec;

use inkwell::module::Module;
use inkwell::values::{FunctionValue, GlobalValue};

use crate::library::loader::{self, SharedObject};
use crate::llvm::helper::VARIANT_TAG;
use crate::llvm::inkwell::ir::sites;
use crate::llvm::libm::is_intrinsic;
use crate::llvm::{Catalog, Error, ErrorKind};
use crate::vfabi::Variant;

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

pub(crate) enum Found {
    /// Where the engine would not look, or would find another.
    Ours(usize),
    InProcess(usize),
}

impl Addresses {
    pub(crate) fn is_given(&self, symbol: &str) -> bool {
        self.given.contains_key(symbol)
    }

    pub(crate) fn certain_type(&self, symbol: &str) -> Option<String> {
        self.given.get(symbol)?.certain_type.clone()
    }

    fn find(&self, catalog: &Catalog, symbol: &str) -> Option<Found> {
        let as_variant = || {
            let variants = catalog
                .functions()
                .filter(|variant| variant.symbol == symbol);
            let origin = variants
                .max_by_key(|variant| variant.layer())?
                .origin
                .as_ref()?;
            origin.loaded.as_ref().map(|&(_, address)| address)
        };
        let latest_first = || self.libraries.iter().rev();
        let in_libraries = || {
            let own = latest_first().find_map(|library| library.own(symbol));
            own.or_else(|| latest_first().find_map(|library| library.reachable(symbol)))
        };
        let in_process = || loader::in_process(symbol).map(Found::InProcess);
        let given = self.given.get(symbol).map(|given| given.address);
        given
            .or_else(as_variant)
            .map(Found::Ours)
            .or_else(|| match catalog.family(symbol) {
                // Every vector library reaches some libm, and the program's own is the one to call.
                Some(family) if family.libm.is_some() => {
                    in_process().or_else(|| in_libraries().map(Found::Ours))
                }
                _ => in_libraries().map(Found::Ours).or_else(in_process),
            })
    }

    /// Whether `bind` answers for `symbol`. The user may have mapped any other on the engine.
    fn is_ours(&self, catalog: &Catalog, symbol: &str) -> bool {
        catalog
            .family(symbol)
            .is_some_and(|family| !family.variants.is_empty())
            || catalog.functions().any(|variant| variant.symbol == symbol)
            || Variant::parse(symbol).is_ok()
            || self.is_given(symbol)
    }

    /// The module's vector functions, their scalar functions, and each function or variable with a
    /// given address.
    /// What only the `unused` helpers call need not have an address.
    pub(crate) fn resolve<'ctx>(
        &self,
        catalog: &Catalog,
        module: &Module<'ctx>,
        unused: &HashSet<FunctionValue<'ctx>>,
    ) -> Result<Vec<(GlobalValue<'ctx>, Found)>, Error> {
        let compiled = module
            .get_functions()
            .filter(|&function| sites::is_compiled(function) && !unused.contains(&function));
        let called: HashSet<_> = compiled
            .flat_map(sites::sites)
            .map(|site| site.callee)
            .collect();
        // Those of other mappings, which were applied to the module earlier.
        let behind_helpers = module
            .get_functions()
            .filter_map(|helper| sites::attribute(helper, VARIANT_TAG));
        let behind_helpers: HashSet<_> = behind_helpers.collect();
        let mut resolved = Vec::new();
        for (function, name) in module.get_functions().filter_map(external) {
            if !self.is_ours(catalog, &name) && !behind_helpers.contains(&name) {
                continue;
            }
            match self.find(catalog, &name) {
                Some(found) => resolved.push((function.as_global_value(), found)),
                None if called.contains(&function) => {
                    let message = format!(
                        "the module calls `{name}`, which has no address: give it to `add_address`, or \
                         its library to `add_library`"
                    );
                    return Err(Error::new(ErrorKind::MissingSymbol, message));
                }
                None => {}
            }
        }
        for variable in module.get_globals().filter(|it| it.is_declaration()) {
            let given = self.given.get(&*variable.get_name().to_string_lossy());
            resolved.extend(given.map(|given| (variable, Found::Ours(given.address))));
        }
        Ok(resolved)
    }

    /// The functions that the module calls, and that neither `bind` nor the engine would find.
    pub(crate) fn missing(&self, catalog: &Catalog, module: &Module<'_>) -> Vec<String> {
        let called = sites::reachable(module)
            .into_iter()
            .filter_map(|site| external(site.callee));
        let called: BTreeSet<_> = called.map(|(_, name)| name).collect();
        let is_missing = |name: &String| match self.is_ours(catalog, name) {
            true => self.find(catalog, name).is_none(),
            false => loader::in_process(name).is_none(),
        };
        called.into_iter().filter(is_missing).collect()
    }
}

pub(crate) fn external(function: FunctionValue<'_>) -> Option<(FunctionValue<'_>, String)> {
    let name = sites::name(function);
    (!sites::is_defined(function) && !is_intrinsic(&name)).then_some((function, name))
}
