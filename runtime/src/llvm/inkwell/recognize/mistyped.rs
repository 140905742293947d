//! Calls of an external function with the wrong type, or of an intrinsic that does not exist.
//!
//! LLVM cannot tell, and compiles them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::format;
use std::string::String;

use inkwell::module::Module;
use inkwell::types::AsTypeRef;
use inkwell::values::FunctionValue;

use super::addresses::{Addresses, external};
use super::obstacles;
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::inkwell::ir::{ffi, sites};
use crate::llvm::libm::Intrinsic;
use crate::llvm::plan::Callee;
use crate::llvm::{Catalog, Error, ErrorKind};

/// Refuses a made-up intrinsic, and a mistyped call of a `#[declare_simd]` function, whose type and
/// address are both certain.
pub(crate) fn check(addresses: &Addresses, module: &Module<'_>) -> Result<(), Error> {
    module.get_functions().try_for_each(check_intrinsic)?;
    let first = calls(module, |name| addresses.certain_type(name)).pop_first();
    first.map_or(Ok(()), |call| {
        let message =
            format!("{call}, so results would be wrong: declare and call it with that type");
        Err(Error::new(ErrorKind::Conflict, message))
    })
}

/// Any other name may stand for a function of the user's, which they give to the engine.
pub(crate) fn notes(
    catalog: &Catalog,
    addresses: &Addresses,
    module: &Module<'_>,
) -> impl Iterator<Item = String> {
    let mapped_type = |name: &str| Some(obstacles::type_of(&Callee::named(catalog, name)?));
    let type_of = |name: &str| addresses.certain_type(name).or_else(|| mapped_type(name));
    calls(module, type_of).into_iter().map(|call| {
        format!("{call}: unless the name stands for another function, results will be wrong")
    })
}

/// Refuses a name that only looks like an intrinsic's. LLVM would crash, or fail to link it.
fn check_intrinsic(function: FunctionValue<'_>) -> Result<(), Error> {
    let looks_like_one = function.get_name().to_bytes().starts_with(b"llvm.");
    let is_called = || Value::of(function).calls().next().is_some();
    if !looks_like_one || function.get_intrinsic_id() != 0 || !is_called() {
        return Ok(());
    }
    let name = sites::name(function);
    let cure = match Intrinsic::parse(&name) {
        Some(meant) => format!("call `{}`", meant.function.name()),
        None => "check its spelling".into(),
    };
    let message = format!("the module calls `{name}`, and this LLVM has no such intrinsic: {cure}");
    Err(Error::new(ErrorKind::UnknownFunction, message))
}

fn calls(module: &Module<'_>, type_of: impl Fn(&str) -> Option<String>) -> BTreeSet<String> {
    let externals = module.get_functions().filter_map(external);
    let typed = externals.filter_map(|(function, name)| Some((function, type_of(&name)?)));
    let typed: HashMap<_, _> = typed.collect();
    if typed.is_empty() {
        return BTreeSet::new();
    }
    let all = sites::users_functions(module).flat_map(sites::sites);
    let mut seen = HashSet::new();
    all.filter_map(|site| {
        let (wanted, called) = (typed.get(&site.callee)?, ffi::called_type(site.call));
        let is_new = seen.insert((site.callee, called.as_type_ref()));
        let called = is_new.then(|| called.print_to_string())?;
        let called = called.to_string_lossy();
        (called != *wanted).then(|| {
            let name = sites::name(site.callee);
            format!("`{name}` is called as `{called}`, and its type is `{wanted}`")
        })
    })
    .collect()
}
