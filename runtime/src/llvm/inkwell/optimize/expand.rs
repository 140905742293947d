//! Defines the helpers that came to be called, and inlines them where that pays.
//!
//! The vectorizer cannot write a branch on "any lane", so the built-in math comes in only after it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::string::String;
use std::vec::Vec;

use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;
use inkwell::values::FunctionValue;

use crate::llvm::emit::Items;
use crate::llvm::emit::helper::{FUNCTION_TAG, Helper, PREFIX, VARIANT_TAG, WHOLE_TAG};
use crate::llvm::inkwell::ir::edits::Before;
use crate::llvm::inkwell::ir::loops::{Loops, Role};
use crate::llvm::inkwell::ir::sites::{self, Site};
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::inkwell::ir::{link, passes};
use crate::llvm::{Error, Target};

/// A loop with more calls of built-in functions than this shares one copy of each. They would take
/// long to compile, and their constants would not stay in registers anyway.
pub(super) const MOST_INLINED: usize = 8;

/// Folds what constant arguments decide, and moves totals from memory back to registers.
const CLEAN_UP: &str = "instsimplify,simplifycfg,sroa,early-cse,loop-mssa(licm),dce";

pub(super) fn run(
    items: &Items,
    platform: &Target,
    module: &Module<'_>,
    machine: &TargetMachine,
) -> Result<(), Error> {
    let mut kept = link::kept(module);
    kept.retain(|it| !it.get_name().to_bytes().starts_with(PREFIX.as_bytes()));
    link::set_kept(module, &kept);
    passes::run(module, machine, "globaldce")?;
    let helpers = module.get_functions().filter(|&it| sites::is_helper(it));
    let called = BTreeSet::from_iter(helpers.map(sites::name));
    if called.is_empty() {
        return Ok(());
    }
    let needed = items.reachable_from(called);
    link::link(module, link::prepare(module, &needed, |_| true)?)?;

    let functions = Vec::from_iter(module.get_functions());
    let changed = functions
        .into_iter()
        .filter(|&it| mark_calls(platform, module, it));
    let changed: HashSet<String> = changed.map(sites::name).collect();
    passes::run(module, machine, "always-inline,globaldce")?;
    passes::run_on(module, machine, CLEAN_UP, |it| {
        changed.contains(&sites::name(it))
    })
}

/// Marks the calls in `caller` that are to be inlined, and gives whether there are any.
fn mark_calls<'ctx>(platform: &Target, module: &Module<'ctx>, caller: FunctionValue<'ctx>) -> bool {
    let kind = |site: &Site<'_>| Helper::of(&sites::name(site.callee));
    let mut calls = sites::sites(caller);
    calls.retain(|site| kind(site).is_some());
    if calls.is_empty() || sites::has_attribute(caller, "optnone") {
        return false;
    }
    let loops = Loops::new(caller);
    let mut builtins = HashMap::<_, usize>::new();
    for site in calls.iter().filter(|it| kind(it) == Some(Helper::Builtin)) {
        *builtins
            .entry(loops.of(site.block).map(|it| it.header))
            .or_default() += 1;
    }
    let (features, mut runs) = (sites::target(platform, caller).cpu_features, HashMap::new());
    calls.retain(|site| {
        let within = loops.of(site.block);
        let pays = match kind(site) {
            Some(Helper::Builtin) => {
                let args = Value::of(site.call).operands();
                let is_hot =
                    within.is_some_and(|it| it.role != Role::Remainder && !it.has_inner_loops);
                let is_few = || builtins[&within.map(|it| it.header)] <= MOST_INLINED;
                // Such a call folds away, or most of it does, as in `pow(x, 2)`.
                let has_constant = args[args.len() - 2].is_constant();
                has_constant || (is_hot && is_few())
            }
            _ => !sites::has_attribute(site.callee, "noinline") && site.tag(WHOLE_TAG).is_none(),
        };
        let can_run = || features.includes(sites::target(platform, site.callee).cpu_features);
        pays && *runs.entry(site.callee).or_insert_with(can_run)
    });
    for site in &calls {
        if matches!(kind(site), Some(Helper::Builtin | Helper::Total)) {
            leave_trace(module, *site);
        }
        let always = sites::flag(&module.get_context(), "alwaysinline");
        site.call
            .remove_enum_attribute(Function, sites::kind("noinline"));
        site.call.add_attribute(Function, always);
    }
    !calls.is_empty()
}

/// Writes a call that becomes no instruction, with the tags of `site`, for the audit to find.
fn leave_trace<'ctx>(module: &Module<'ctx>, site: Site<'ctx>) {
    let (context, name) = (module.get_context(), "llvm.sideeffect");
    let declare = || module.add_function(name, context.void_type().fn_type(&[], false), None);
    let nothing = module.get_function(name).unwrap_or_else(declare);
    let Some(call) = Value::of(site.call).instruction() else {
        return;
    };
    let trace = Before(call).call(nothing, &[]);
    for key in [FUNCTION_TAG, VARIANT_TAG, WHOLE_TAG] {
        if let Some(value) = site.tag(key) {
            trace.add_attribute(Function, context.create_string_attribute(key, &value));
        }
    }
}
