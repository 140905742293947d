//! Makes a module's calls vectorizable.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::format;
use std::string::ToString;
use std::vec::Vec;

use inkwell::attributes::Attribute;
use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;
use inkwell::values::{CallSiteValue, FunctionValue};

use super::sites::{self, CPU, FEATURES, attribute};
use super::{ffi, link};
use crate::llvm::recipe::{CALL_ATTRIBUTES, VARIANTS};
use crate::llvm::target::Arch;
use crate::llvm::{Call, Catalog, Error, ErrorKind, Target};
use crate::vfabi::Isa;

pub(super) fn apply(
    catalog: &Catalog,
    module: &Module<'_>,
    machine: &TargetMachine,
) -> Result<(), Error> {
    let target = target(module, machine)?;
    let mut recipe = catalog.recipe(&target);
    let variants: HashSet<&str> = catalog
        .functions()
        .map(|function| &*function.symbol)
        .collect();
    let mut families = HashMap::new();
    let mut plans = HashMap::new();
    let mut functions = Vec::new();
    for caller in sites::users_functions(module) {
        let own = own_target(caller, &target);
        let features = target.arch.features(&own.features);
        functions.push((caller, own));
        // A variant that is written lane by lane would be vectorized into a call of itself.
        if variants.contains(&*sites::name(caller)) {
            continue;
        }
        for site in sites::sites(caller) {
            let family = *families.entry(site.callee).or_insert_with(|| {
                let family = catalog.family(&sites::name(site.callee))?;
                sites::callee_obstacle(site.callee, family)
                    .is_none()
                    .then_some(family)
            });
            let Some(family) = family.filter(|_| site.obstacle().is_none()) else {
                continue;
            };
            let (_, calls) = match plans.entry((site.callee, features)) {
                Entry::Occupied(plan) => plan.into_mut(),
                Entry::Vacant(plan) => plan.insert((
                    recipe.call_with(&sites::name(site.callee), family, features)?,
                    Vec::new(),
                )),
            };
            calls.push(site.call);
        }
    }

    let helpers = link::prepare(module, &recipe.to_string())?;
    adopt_machine(module, machine);
    link::link(module, helpers)?;
    let context = module.get_context();
    let flags = recipe
        .flags
        .iter()
        .map(|flag| context.create_string_attribute(flag, ""));
    let flags: Vec<_> = flags.collect();
    for (function, own) in functions {
        set_target(module, function, &own);
        for &flag in &flags {
            function.add_attribute(Function, flag);
        }
    }
    for (plan, calls) in plans
        .values()
        .filter(|(plan, _)| !plan.variants().is_empty())
    {
        mark(module, plan, calls);
    }
    Ok(())
}

fn target(module: &Module<'_>, machine: &TargetMachine) -> Result<Target, Error> {
    let (triple, own) = (machine.get_triple(), module.get_triple());
    let (triple, own) = (
        triple.as_str().to_string_lossy(),
        own.as_str().to_string_lossy(),
    );
    let features = machine.get_feature_string().to_string_lossy();
    let target = Target::new(&triple, &machine.get_cpu().to_string_lossy(), &features)?;
    if !own.is_empty() && Arch::of(&own) != Some(target.arch) {
        let message =
            format!("the module is for {own} and the target machine for {triple}: make them agree");
        return Err(Error::new(ErrorKind::Target, message));
    }
    Ok(target)
}

fn adopt_machine(module: &Module<'_>, machine: &TargetMachine) {
    if module.get_triple().as_str().is_empty() {
        module.set_triple(&machine.get_triple());
    }
    if ffi::data_layout(module).is_empty() {
        module.set_data_layout(&machine.get_target_data().get_data_layout());
    }
}

/// The CPU and features that `function` is to have.
///
/// The optimizer fills in a missing half from the target machine and the engine does not, so a
/// function with only one half gets the baseline for the other. Otherwise the optimizer would
/// inline calls into it that the engine then compiles wrongly.
fn own_target(function: FunctionValue<'_>, target: &Target) -> Target {
    let baseline = match target.arch {
        Arch::X86 => "x86-64",
        Arch::Arm => "generic",
    };
    match (attribute(function, CPU), attribute(function, FEATURES)) {
        (None, None) => target.clone(),
        (cpu, features) => Target {
            arch: target.arch,
            cpu: cpu.unwrap_or_else(|| baseline.into()),
            features: features.unwrap_or_default(),
        },
    }
}

fn set_target(module: &Module<'_>, function: FunctionValue<'_>, own: &Target) {
    let context = module.get_context();
    function.add_attribute(Function, context.create_string_attribute(CPU, &own.cpu));
    function.add_attribute(
        Function,
        context.create_string_attribute(FEATURES, &own.features),
    );
    if own.arch.features(&own.features).runs(Isa::Avx512) {
        // It lets the backend pass a 512-bit vector in two halves.
        function.remove_string_attribute(Function, "min-legal-vector-width");
    }
}

fn mark<'ctx>(module: &Module<'ctx>, plan: &Call, calls: &[CallSiteValue<'ctx>]) {
    if let Some(entry) = module
        .get_function(&plan.callee)
        .filter(|_| plan.through_entry)
    {
        return calls.iter().for_each(|&call| ffi::set_callee(call, entry));
    }
    let context = module.get_context();
    let kind = Attribute::get_named_enum_kind_id;
    let plain = CALL_ATTRIBUTES.map(|(name, _)| context.create_enum_attribute(kind(name), 0));
    let variants = context.create_string_attribute(VARIANTS, plan.variants());
    for call in calls {
        call.remove_enum_attribute(Function, kind("alwaysinline"));
        for attribute in plain.into_iter().chain([variants]) {
            call.add_attribute(Function, attribute);
        }
    }
}
