//! Takes a module as its front end wrote it, and says what its names stand for. Changes nothing.
//!
//! It refuses a module that would be compiled to something else than it says: `mistyped` looks at the
//! calls, `layout` at the data layout, and `targets` at the triple. `foreign` is for later phases.

pub(crate) mod addresses;
pub(super) mod foreign;
mod layout;
pub(super) mod mistyped;
pub(super) mod names;
pub(super) mod obstacles;
mod reason;
mod targets;

use std::format;

use inkwell::module::Module;
use inkwell::targets::TargetMachine;

use self::addresses::Addresses;
pub use self::reason::Reason;
pub(super) use self::targets::Targets;
use crate::llvm::plan::Planner;
use crate::llvm::{Catalog, Error, ErrorKind};

pub(super) struct Checked<'a, 'ctx> {
    pub(super) planner: Planner<'a>,
    pub(super) addresses: &'a Addresses,
    pub(super) targets: Targets<'ctx>,
}

pub(super) fn check<'a, 'ctx>(
    catalog: &'a Catalog,
    addresses: &'a Addresses,
    module: &Module<'ctx>,
    machine: &TargetMachine,
) -> Result<Checked<'a, 'ctx>, Error> {
    let targets = Targets::new(module, machine)?;
    layout::check(module, machine)?;
    // LLVM 19 would pad a call that has too few arguments with zeros, and hide it from `bind`.
    mistyped::check(catalog, addresses, module)?;
    Ok(Checked {
        planner: names::planner(catalog, addresses, module, targets.of_module().clone()),
        addresses,
        targets,
    })
}

/// LLVM's passes may crash on invalid IR. `advice` follows "the module is invalid".
pub(super) fn verify(module: &Module<'_>, advice: &str) -> Result<(), Error> {
    module.verify().map_err(|complaint| {
        let complaint = complaint.to_string_lossy();
        let message = format!("the module is invalid{advice}\n{}", complaint.trim_end());
        Error::new(ErrorKind::Llvm, message)
    })
}
