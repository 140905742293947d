//! Cleans up a front end's IR before the variants are offered.
//!
//! `apply` goes by the IR as it stands, and hides the mapped functions from LLVM. So this comes
//! first: it uncovers the constants and loops that local variables and small functions hide, and
//! lets fast-math fold calls such as `log(exp(x))` away.

use std::format;

use inkwell::attributes::Attribute;
use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;

use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::inkwell::ir::{passes, sites};
use crate::llvm::libm::{builtins_to_hide, function_of};
use crate::llvm::{Catalog, Error};

/// None of these changes a function's type, or moves a call out from under its `if`.
const PASSES: &str = "inferattrs,cgscc(inline,function(sroa,early-cse,\
                      instcombine<no-verify-fixpoint>,simplifycfg<no-speculate-blocks>))";

pub(super) fn run(
    catalog: &Catalog,
    module: &Module<'_>,
    machine: &TargetMachine,
) -> Result<(), Error> {
    for function in module.get_functions() {
        let name = function_of(&sites::name(function));
        let calls = || Value::of(function).calls();
        // LLVM would turn `pow(8, x)` into `exp2(3 * x)`, which is off by hundreds of ulp.
        if matches!(&*name, "pow" | "powf") && !calls().all(|call| Value::of(call).has_flag("afn"))
        {
            for caller in sites::users_functions(module) {
                for hidden in builtins_to_hide(&name) {
                    sites::set_attribute(caller, &format!("no-builtin-{hidden}"), "");
                }
            }
        }
        // A call that is inlined has lost its variants.
        let has_variants = || {
            catalog
                .family(&name)
                .is_some_and(|it| !it.variants.is_empty())
        };
        if sites::is_defined(function) && has_variants() {
            let kind = Attribute::get_named_enum_kind_id;
            let noinline = module
                .get_context()
                .create_enum_attribute(kind("noinline"), 0);
            for call in calls() {
                call.remove_enum_attribute(Function, kind("alwaysinline"));
                call.add_attribute(Function, noinline);
            }
        }
    }
    passes::run(module, machine, PASSES)?;
    if catalog.is_consistent {
        // This moves a total out of memory, so that `totals` can find it.
        passes::run(module, machine, "function(loop-mssa(loop-rotate,licm))")?;
    }
    Ok(())
}
