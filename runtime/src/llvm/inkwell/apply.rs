//! Makes a module's calls vectorizable: plans them all, links what they need, and rewrites them.

use std::cell::LazyCell;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::format;
use std::vec::Vec;

use inkwell::attributes::Attribute;
use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;
use inkwell::values::{AnyValue, CallSiteValue, FunctionValue, InstructionValue};

use super::invariance::is_invariant;
use super::loops::Loops;
use super::sites::{self, CPU, FEATURES, LEGAL_WIDTH, attribute};
use super::subjects::{Subject, Subjects};
use super::values::Value;
use super::{ffi, link, obstacles};
use crate::llvm::libm::intrinsic_of;
use crate::llvm::target::arch_of;
use crate::llvm::text::plan::{CALL_ATTRIBUTES, Callee, Place, Plan, Planner, VARIANTS};
use crate::llvm::text::power::Power;
use crate::llvm::{Error, ErrorKind, Target};
use crate::vfabi::{Isa, ValueType};

pub(super) fn apply(subjects: &Subjects<'_, '_>, machine: &TargetMachine) -> Result<(), Error> {
    let module = subjects.module;
    let target = target(module, machine)?;
    let variants: HashSet<&str> = subjects
        .catalog
        .functions()
        .map(|function| &*function.symbol)
        .collect();
    let mut survey = Survey {
        subjects,
        planner: Planner::new(subjects.catalog, &target),
        known: HashMap::new(),
        plans: HashMap::new(),
    };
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
    for (request, (plan, uses)) in &survey.plans {
        let is_known = matches!(survey.known[&request.what], Some(Subject::Known { .. }));
        plan.iter()
            .for_each(|plan| rewrite(module, plan, is_known, uses));
    }
    Ok(())
}

/// What is called.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum What<'ctx> {
    Function(FunctionValue<'ctx>),
    Frem(ValueType),
}

#[derive(Clone, Copy)]
enum Use<'ctx> {
    Call(CallSiteValue<'ctx>),
    Frem(InstructionValue<'ctx>),
}

/// Everything that a plan depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Request<'ctx> {
    what: What<'ctx>,
    /// Which of the module's targets the caller has.
    target: usize,
    may_be_conditional: bool,
    /// Whether it already lists variants.
    is_listed: bool,
    is_invariant: bool,
    power: Option<Power>,
}

struct Survey<'a, 'ctx> {
    subjects: &'a Subjects<'a, 'ctx>,
    planner: Planner<'a>,
    known: HashMap<What<'ctx>, Option<Subject<'a>>>,
    plans: HashMap<Request<'ctx>, (Option<Plan>, Vec<Use<'ctx>>)>,
}

impl<'ctx> Survey<'_, 'ctx> {
    fn function(
        &mut self,
        caller: FunctionValue<'ctx>,
        index: usize,
        own: &Target,
    ) -> Result<(), Error> {
        let loops = LazyCell::new(|| Loops::new(caller));
        let may_be_inlined = Value::of(caller).users().next().is_some();
        let calls = sites::sites(caller).into_iter();
        let calls = calls.map(|site| {
            (
                What::Function(site.callee),
                Use::Call(site.call),
                site.block,
                Some(site),
            )
        });
        let frems = sites::frems(caller)
            .map(|(frem, of_type, block)| (What::Frem(of_type), Use::Frem(frem), block, None));
        for (what, a_use, block, site) in calls.chain(frems) {
            let subject = match (self.known.entry(what), what) {
                (Entry::Occupied(known), _) => known.into_mut(),
                (Entry::Vacant(new), What::Function(function)) => {
                    new.insert(self.subjects.of_function(function)?)
                }
                (Entry::Vacant(new), What::Frem(of_type)) => {
                    new.insert(self.subjects.of_frem(of_type))
                }
            };
            let is_allowed = |subject: &&Subject<'_>| {
                site.is_none_or(|site| obstacles::of_site(site).is_none() && subject.allows(site))
            };
            let Some(subject) = subject.as_ref().filter(is_allowed) else {
                continue;
            };
            let within = loops.of(block);
            // Any other loop may be unrolled, so that its calls end up in the loop around it.
            let within = within.filter(|within| !within.is_nested && !may_be_inlined);
            let may_be_conditional =
                !within.is_some_and(|within| within.unconditional.contains(&block));
            let args = site.map_or_else(Vec::new, |site| Value::of(site.call).operands());
            let request = Request {
                what,
                target: index,
                may_be_conditional,
                is_listed: site.is_some_and(|site| site.has(VARIANTS)),
                is_invariant: site.is_some()
                    && may_be_conditional
                    && args.iter().all(|&arg| is_invariant(arg, within)),
                power: site.and_then(|site| power(subject, site.call, &args)),
            };
            let place = Place {
                caller: own,
                may_be_conditional,
            };
            let new = || {
                (
                    plan(&mut self.planner, subject, &request, place),
                    Vec::new(),
                )
            };
            self.plans.entry(request).or_insert_with(new).1.push(a_use);
        }
        Ok(())
    }
}

fn power(subject: &Subject<'_>, call: CallSiteValue<'_>, args: &[Value<'_>]) -> Option<Power> {
    let Subject::Known { callee, .. } = subject else {
        return None;
    };
    callee.family.libm.filter(|libm| libm.base == "pow")?;
    let (base, exponent) = (args[0].float_constant(), args[1].float_constant());
    // Only LLVM 18 and later can be asked for the flags, and inkwell offers earlier ones.
    let text = base.or(exponent).map(|_| call.print_to_string())?;
    let is_approximate = text
        .to_string_lossy()
        .split(' ')
        .any(|word| word == "fast" || word == "afn");
    Power::of(base, exponent, is_approximate)
}

fn plan(
    planner: &mut Planner<'_>,
    subject: &Subject<'_>,
    request: &Request<'_>,
    place: Place<'_>,
) -> Option<Plan> {
    let (written, plain) = match subject {
        Subject::Known { callee, plain } => (callee, plain),
        Subject::Other { .. } if request.is_listed || !planner.has_vectors(place) => return None,
        Subject::Other {
            name,
            result,
            params,
        } => {
            let variants = planner.lane_by_lane(name, result, params)?;
            planner.items.kept.insert(name.clone());
            return Some(Plan {
                callee: name.clone(),
                variants,
            });
        }
    };
    let family = &written.family;
    let callee = if planner.has_variants(family, place) {
        if family.is_all_libraries() {
            // Under an `if`, LLVM moves only an intrinsic out of its loop.
            let can_hoist =
                request.is_invariant && !planner.catalog.is_consistent && has_intrinsic(written);
            let hoisted = can_hoist.then(|| planner.as_intrinsic(written)).flatten();
            if let Some(cheaper) = hoisted.or_else(|| planner.power(written, request.power?, place))
            {
                return Some(cheaper);
            }
        }
        plain.as_deref().unwrap_or(written)
    } else {
        match request.what {
            // LLVM does better with it as it is: by inlining, by the user's own list, or lane by lane.
            What::Function(function) if !request.is_listed && !sites::is_defined(function) => {
                written
            }
            _ => return None,
        }
    };
    let plan = planner.plan(callee, place)?;
    let (result, params) = Callee {
        width: None,
        ..callee.clone()
    }
    .types();
    planner.items.declare(&callee.scalar, &result, &params);
    Some(plan)
}

/// Whether this version of LLVM has an intrinsic for `callee`.
fn has_intrinsic(callee: &Callee<'_>) -> bool {
    let name = callee.family.libm.and_then(|libm| intrinsic_of(libm, None));
    name.is_some_and(|name| inkwell::intrinsics::Intrinsic::find(&name).is_some())
}

/// The calls of a function that is not `is_known` are pure already, and may be inlined.
fn rewrite<'ctx>(module: &Module<'ctx>, plan: &Plan, is_known: bool, uses: &[Use<'ctx>]) {
    let Some(callee) = module.get_function(&plan.callee) else {
        return;
    };
    let (context, kind) = (module.get_context(), Attribute::get_named_enum_kind_id);
    let pure = CALL_ATTRIBUTES.map(|(name, _)| context.create_enum_attribute(kind(name), 0));
    let variants = context.create_string_attribute(VARIANTS, &plan.variants);
    let unwanted = ["alwaysinline", "noinline", "speculatable"].map(kind);
    for &a_use in uses {
        let call = match a_use {
            Use::Call(call) => call,
            Use::Frem(frem) => ffi::call_in_place_of(frem, callee),
        };
        ffi::set_callee(call, callee);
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
