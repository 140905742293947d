//! Finds the names of libm and of the catalog that stand for something of the user's.

use std::collections::BTreeSet;
use std::ffi::CString;
use std::string::{String, ToString};

use inkwell::module::Module;
use inkwell::values::FunctionValue;

use super::addresses::Addresses;
use crate::library::libm::Function;
use crate::library::loader;
use crate::llvm::catalog::scalar::Scalar;
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::inkwell::ir::{ffi, sites};
use crate::llvm::plan::{Meaning, Planner};
use crate::llvm::{Catalog, Target};

/// How the C libraries give the address of `errno`.
const ERRNO: [&str; 4] = ["__errno_location", "__error", "__errno", "_errno"];

pub(crate) fn planner<'a>(
    catalog: &'a Catalog,
    addresses: &Addresses,
    module: &Module<'_>,
    target: Target,
) -> Planner<'a> {
    let mut planner = Planner::new(catalog, target);
    let libms = Function::all().map(|function| (function.name(), Some(function)));
    for (name, libm) in catalog.own_names().map(|name| (name, None)).chain(libms) {
        let (function, certain_type) = (module.get_function(&name), addresses.certain_type(&name));
        let is_defined = function.is_some_and(sites::is_compiled);
        let is_variable = CString::new(&*name).is_ok_and(|it| ffi::has_other_global(module, &it));
        let declared_type = function.map(sites::type_of);
        let is_redefined = is_defined && certain_type.is_some();
        let differs =
            |of_type: String| libm.is_some_and(|libm| of_type != Scalar::of_libm(libm).to_string());
        let is_like_libms = !is_variable && !declared_type.or(certain_type).is_some_and(differs);
        if is_defined || addresses.is_given(&name) || !is_like_libms {
            let meaning = Meaning {
                is_like_libms,
                is_redefined,
            };
            planner.names.insert(name, meaning);
        }
    }
    let is_used = |function| Value::of(function).users().next().is_some();
    planner.reads_errno = (ERRNO.iter()).any(|name| module.get_function(name).is_some_and(is_used));
    planner
}

/// The user's functions that LLVM might take for the C library's, which it knows by name alone.
pub(crate) fn lookalikes(addresses: &Addresses, module: &Module<'_>) -> BTreeSet<String> {
    let name = |function: FunctionValue<'_>| {
        let name = sites::name(function);
        let is_users = sites::is_compiled(function) || addresses.is_given(&name);
        let is_taken = || Function::named(&name).is_some() || loader::in_process(&name).is_some();
        (is_users && is_taken()).then_some(name)
    };
    module.get_functions().filter_map(name).collect()
}
