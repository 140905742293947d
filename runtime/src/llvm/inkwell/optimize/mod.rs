//! Takes a module with scalar calls, and leaves it optimized, with its loops calling variants.

use std::format;

use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::TargetMachine;

use super::apply;
use super::recognize::addresses::Addresses;
use crate::llvm::{Catalog, Error, ErrorKind};

pub(super) fn optimize(
    catalog: &Catalog,
    addresses: &Addresses,
    module: &Module<'_>,
    machine: &TargetMachine,
) -> Result<(), Error> {
    // LLVM's passes may crash on invalid IR.
    module.verify().map_err(|complaint| {
        let complaint = complaint.to_string_lossy();
        let message = format!(
            "the module is invalid: mend what LLVM's verifier reports\n{}",
            complaint.trim_end()
        );
        Error::new(ErrorKind::Llvm, message)
    })?;
    apply::apply(catalog, addresses, module, machine)?;
    let ran = module.run_passes("default<O3>", machine, PassBuilderOptions::create());
    ran.map_err(|complaint| Error::new(ErrorKind::Llvm, complaint.to_string_lossy()))
}
