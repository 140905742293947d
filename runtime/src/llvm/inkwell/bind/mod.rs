//! Takes an optimized module, and gives the address of each symbol that it needs, or a refusal.
//!
//! `checks` refuses vector calls that would be wrong or crash. Only when nothing can fail any more
//! is the module finished, by three changes that save time and alter no value.

mod align_stack;
mod checks;
mod drop_unused_helpers;
mod inline_mask_guards;

use std::vec::Vec;

use inkwell::module::Module;
use inkwell::values::GlobalValue;

use super::ir::sites;
use super::recognize::addresses::{Addresses, Found};
use super::recognize::mistyped;
use super::recognize::vector_callee::VectorCallee;
use crate::llvm::{Catalog, Error};

pub(super) fn resolve<'ctx>(
    catalog: &Catalog,
    addresses: &Addresses,
    module: &Module<'ctx>,
) -> Result<Vec<(GlobalValue<'ctx>, Found)>, Error> {
    let arch = checks::is_valid(module)?;
    mistyped::check(addresses, module)?;
    let mut wide_callers = Vec::new();
    for site in sites::reachable(module) {
        if let Some(vector) = VectorCallee::of(catalog, arch, site.callee) {
            checks::call(arch, module, site, &vector)?;
            wide_callers.extend(align_stack::is_needed(&vector).then_some(site.caller));
        }
    }
    let unused = drop_unused_helpers::find(module);
    let resolved = addresses.resolve(catalog, module, &unused)?;

    inline_mask_guards::run(module);
    wide_callers.into_iter().for_each(align_stack::run);
    // A loop may now call a helper that its guard had inlined, so `unused` is out of date.
    drop_unused_helpers::drop(drop_unused_helpers::find(module));
    Ok(resolved)
}
