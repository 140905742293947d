//! Makes a module's calls vectorizable: plans them all, links what they need, and rewrites them.

use std::collections::HashSet;
use std::format;
use std::vec::Vec;

use inkwell::attributes::Attribute;
use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;
use inkwell::values::FunctionValue;

use super::sites::{self, CPU, FEATURES, LEGAL_WIDTH, attribute};
use super::subjects::{Subject, Subjects};
use super::survey::{Survey, Use};
use super::{edits, ffi, link, selects};
use crate::llvm::emit::plan::{CALL_ATTRIBUTES, Plan, VARIANTS};
use crate::llvm::target::arch_of;
use crate::llvm::{Error, ErrorKind, Target};
use crate::vfabi::Isa;

pub(super) fn apply(subjects: &Subjects<'_, '_>, machine: &TargetMachine) -> Result<(), Error> {
    let module = subjects.module;
    let target = target(module, machine)?;
    let variants: HashSet<&str> = subjects
        .catalog
        .functions()
        .map(|function| &*function.symbol)
        .collect();
    let mut survey = Survey::new(subjects, &target);
    let (mut targets, mut functions) = (Vec::<Target>::new(), Vec::new());
    for caller in sites::users_functions(module) {
        let own = own_target(caller, &target);
        let is_same = |other: &Target| (&other.cpu, &other.features) == (&own.cpu, &own.features);
        let index = targets.iter().position(is_same).unwrap_or(targets.len());
        targets.extend((index == targets.len()).then_some(own));
        functions.push((caller, index));
        // A variant that is written lane by lane would be vectorized into a call of itself.
        if !variants.contains(&*sites::name(caller)) {
            survey.function(caller, index, &targets[index])?;
        }
    }

    let items = &survey.planner.items;
    let helpers = link::prepare(module, items)?;
    adopt_machine(module, machine);
    link::link(module, helpers, items)?;
    let context = module.get_context();
    for (function, index) in functions {
        let own = &targets[index];
        let target = [(CPU, &*own.cpu), (FEATURES, &own.whole_register_features())];
        for (key, value) in target
            .into_iter()
            .chain(items.flags.iter().map(|flag| (&**flag, "")))
        {
            function.add_attribute(Function, context.create_string_attribute(key, value));
        }
        if own.cpu_features.runs(Isa::Avx512) {
            function.remove_string_attribute(Function, LEGAL_WIDTH);
        }
    }
    survey
        .plans()
        .for_each(|(plan, subject, uses)| rewrite(module, plan, subject, uses));
    Ok(())
}

fn rewrite<'ctx>(module: &Module<'ctx>, plan: &Plan, subject: &Subject<'_>, uses: &[Use<'ctx>]) {
    // The calls of any other function are pure already, and may be inlined.
    let is_known = matches!(subject, Subject::Known { .. });
    let Some(callee) = module.get_function(&plan.callee) else {
        return;
    };
    let (context, kind) = (module.get_context(), Attribute::get_named_enum_kind_id);
    let pure = CALL_ATTRIBUTES.map(|(name, _)| context.create_enum_attribute(kind(name), 0));
    let variants = context.create_string_attribute(VARIANTS, &plan.variants);
    let unwanted = ["alwaysinline", "noinline", "speculatable"].map(kind);
    for a_use in uses {
        let call = match *a_use {
            Use::Call(call, ref varying) => {
                let harmless = subject.harmless_argument();
                harmless
                    .and_then(|harmless| selects::spare_unwanted_lanes(call, varying, harmless));
                call
            }
            Use::Frem(frem) => edits::call_in_place_of(frem, callee),
        };
        edits::set_callee(call, callee);
        call.remove_string_attribute(Function, VARIANTS);
        if is_known {
            unwanted
                .iter()
                .for_each(|&kind| call.remove_enum_attribute(Function, kind));
        }
        if !plan.variants.is_empty() {
            let attributes = pure.iter().filter(|_| is_known).chain([&variants]);
            attributes.for_each(|&attribute| call.add_attribute(Function, attribute));
        }
    }
}

fn target(module: &Module<'_>, machine: &TargetMachine) -> Result<Target, Error> {
    let (triple, own) = (machine.get_triple(), module.get_triple());
    let (triple, own) = (
        triple.as_str().to_string_lossy(),
        own.as_str().to_string_lossy(),
    );
    let features = machine.get_feature_string().to_string_lossy();
    let target = Target::new(&triple, &machine.get_cpu().to_string_lossy(), &features)?;
    if !own.is_empty() && arch_of(&own) != Some(target.arch) {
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
    match (attribute(function, CPU), attribute(function, FEATURES)) {
        (None, None) => target.clone(),
        (cpu, features) => {
            let cpu = cpu.unwrap_or_else(|| Target::least(target.arch, Isa::Llvm).cpu);
            Target::unchecked(target.arch, cpu, features.unwrap_or_default())
        }
    }
}
