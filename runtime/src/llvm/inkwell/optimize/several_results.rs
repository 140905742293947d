//! Spares a function with several results, such as `sincos`, from being computed once for each.
//!
//! The vectorizer handles only calls with one result, so `apply` makes one call for each result.

use std::borrow::Cow;
use std::vec::Vec;

use inkwell::attributes::Attribute;
use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;

use crate::library::libm;
use crate::llvm::helper::{Helper, MERGED_TAG};
use crate::llvm::inkwell::ir::passes;
use crate::llvm::inkwell::ir::sites::{self, Site};
use crate::llvm::libm::function_of;
use crate::llvm::{Catalog, Error};

/// In a vector loop, one call each of `sin` and `cos` is much quicker than two of `sincos`.
pub(super) fn split_sincos(catalog: &mut Cow<'_, Catalog>, module: &Module<'_>) {
    let names = module.get_functions().map(sites::name);
    for name in names.filter(|name| name.contains("sincos")) {
        let function = libm::Function::named(&function_of(&name));
        if let Some(sincos) = function.filter(|function| function.base == "sincos") {
            catalog.to_mut().split(sincos);
        }
    }
}

/// Once the vectorizer is done, inlining the result helpers leaves equal calls, which LLVM merges.
/// Inlining what they call then gives back the program's own call.
pub(super) fn merge_scalar_calls(
    module: &Module<'_>,
    machine: &TargetMachine,
) -> Result<(), Error> {
    let is = |kind, function| Helper::of(&sites::name(function)) == Some(kind);
    let all = Vec::from_iter(
        module
            .get_functions()
            .filter(|&it| is(Helper::AllResults, it)),
    );
    let callers = all.iter().flat_map(|&it| sites::calls_of(it));
    let pickers = callers
        .map(|site| site.caller)
        .filter(|&it| is(Helper::Result, it));
    let picks = Vec::from_iter(pickers.flat_map(sites::calls_of));
    if picks.is_empty() {
        return Ok(());
    }
    let tag = module.get_context().create_string_attribute(MERGED_TAG, "");
    for site in all.iter().flat_map(|&it| sites::sites(it)) {
        site.call.add_attribute(Function, tag);
    }
    picks.into_iter().for_each(inline_always);
    passes::run(module, machine, "always-inline,function(early-cse)")?;

    let all = module
        .get_functions()
        .filter(|&it| is(Helper::AllResults, it));
    let calls = all.flat_map(sites::calls_of);
    calls
        .filter(|site| !sites::is_helper(site.caller))
        .for_each(inline_always);
    passes::run(module, machine, "always-inline")
}

fn inline_always(site: Site<'_>) {
    let kind = Attribute::get_named_enum_kind_id;
    let always = (site.block.get_context()).create_enum_attribute(kind("alwaysinline"), 0);
    site.call.remove_enum_attribute(Function, kind("noinline"));
    site.call.add_attribute(Function, always);
}
