//! Refuses calls of an external function with the wrong type, and of an intrinsic that does not exist.
//!
//! LLVM cannot tell, and compiles them.

use std::collections::HashSet;
use std::format;
use std::string::{String, ToString};

use inkwell::module::Module;
use inkwell::types::AsTypeRef;
use inkwell::values::FunctionValue;

use super::addresses::{Addresses, external};
use crate::library::libm::Function;
use crate::llvm::catalog::intrinsics::Intrinsic;
use crate::llvm::catalog::scalar::Scalar;
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::inkwell::ir::{ffi, sites};
use crate::llvm::{Catalog, Error, ErrorKind};

pub(crate) fn check(
    catalog: &Catalog,
    addresses: &Addresses,
    module: &Module<'_>,
) -> Result<(), Error> {
    module.get_functions().try_for_each(check_intrinsic)?;
    for (function, name) in module.get_functions().filter_map(external) {
        let own = || Some(catalog.own(&name)?.scalar.to_string());
        let libm = (catalog.libm_function(&name)).filter(|_| !addresses.is_given(&name));
        // The width of a `long` differs between systems.
        let libm = libm.filter(|it| !it.base.starts_with("lr"));
        let libms = || Some(Scalar::of_libm(libm?).to_string());
        let Some(wanted) = addresses.certain_type(&name).or_else(own).or_else(libms) else {
            continue;
        };
        let mut seen = HashSet::new();
        let types = Value::of(function).calls().map(ffi::called_type);
        for called in types.filter(|called| seen.insert(called.as_type_ref())) {
            let called = called.print_to_string().to_string();
            if called != wanted {
                let cure = libm.map_or("declare and call it with that type".into(), |libm| {
                    cure_for_libm(libm, &called)
                });
                let message = format!(
                    "`{name}` is called as `{called}`, and its type is `{wanted}`, so results would \
                     be wrong: {cure}"
                );
                return Err(Error::new(ErrorKind::Conflict, message));
            }
        }
    }
    Ok(())
}

fn cure_for_libm(function: Function, called: &str) -> String {
    let mut siblings = Function::all().filter(|other| other.base == function.base);
    let cure = match siblings.find(|&other| Scalar::of_libm(other).to_string() == called) {
        Some(meant) => format!("call `{}`", meant.name()),
        None if called.contains("fp") => format!("call `{}l`", function.base),
        None => "declare and call it with that type".into(),
    };
    format!("{cure}, or give its address to `add_address` if it is a function of your own")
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
