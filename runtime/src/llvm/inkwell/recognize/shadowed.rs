//! Finds the names of libm that a module uses for something of its own.
//!
//! In such a module even `llvm.sin.v8f64` comes to call the module's `sin`. So no call may be sent
//! to a library's variant of that function, and no rewrite may bring in a call of it.

use std::borrow::Cow;
use std::ffi::CString;

use inkwell::module::Module;

use super::obstacles;
use crate::llvm::Catalog;
use crate::llvm::inkwell::ir::ffi;
use crate::llvm::plan::Callee;

/// Whether the module defines `name`, or declares it as anything but that function.
pub(crate) fn is_shadowed(catalog: &Catalog, module: &Module<'_>, name: &str) -> bool {
    match module.get_function(name) {
        Some(function) => Callee::named(catalog, name)
            .is_some_and(|callee| obstacles::of_function(function, &callee).is_some()),
        None => CString::new(name).is_ok_and(|name| ffi::has_other_global(module, &name)),
    }
}

/// `catalog`, without the variants of those functions of libm that the module shadows.
pub(crate) fn remove<'a>(catalog: &'a Catalog, module: &Module<'_>) -> Cow<'a, Catalog> {
    let mut rest = Cow::Borrowed(catalog);
    for name in catalog.libm_names() {
        if is_shadowed(catalog, module, name) {
            rest.to_mut().remove(name);
        }
    }
    rest
}
