//! Plans each call of a module, and changes nothing.

use std::collections::HashMap;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Linkage;
use inkwell::values::{CallSiteValue, FunctionValue, InstructionValue};

use crate::library::libm::{self, Kind};
use crate::llvm::Target;
use crate::llvm::catalog::Source;
use crate::llvm::catalog::intrinsics::{Intrinsic, is_intrinsic};
use crate::llvm::emit::{Items, Replacement, VARIANTS};
use crate::llvm::inkwell::check::obstacles;
use crate::llvm::inkwell::ir::sites::{self, Site};
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::plan::{Callee, Planner};
use crate::vfabi::ValueType;

/// Everything that a plan depends on, beside the caller's target.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Request<'ctx> {
    Call {
        callee: FunctionValue<'ctx>,
        /// Whether it calls an intrinsic from the user's function that the intrinsic is named after.
        is_inside: bool,
        /// Whether it lists variants already.
        is_listed: bool,
        /// Whether the program says that it has no effect but its result.
        is_pure: bool,
        /// Whether the caller is to know nothing of the callee, as with `-fno-builtin`.
        is_hidden: bool,
    },
    Frem(ValueType),
    Address(FunctionValue<'ctx>),
}

pub(super) enum Use<'ctx> {
    Call(CallSiteValue<'ctx>),
    Frem(InstructionValue<'ctx>),
    /// Whatever refers to this function, other than the calls that have been changed.
    Address(FunctionValue<'ctx>),
}

pub(super) struct Planned<'ctx> {
    pub(super) replacement: Replacement,
    /// Whether the callee is libm's or the catalog's. Any other is pure already, and may be inlined.
    pub(super) is_known: bool,
    pub(super) uses: Vec<Use<'ctx>>,
}

pub(super) struct ModulePlan<'a, 'ctx> {
    planner: &'a Planner<'a>,
    pub(super) items: Items,
    /// Equal requests share a plan. The number tells the callers' targets apart.
    pub(super) plans: HashMap<(Request<'ctx>, usize), Option<Planned<'ctx>>>,
}

impl<'a, 'ctx> ModulePlan<'a, 'ctx> {
    pub(super) fn new(planner: &'a Planner<'a>) -> Self {
        Self {
            planner,
            items: Items::default(),
            plans: HashMap::new(),
        }
    }

    /// Plans the calls in `caller`, whose `target` has this `index` among the module's.
    pub(super) fn calls_in(&mut self, caller: FunctionValue<'ctx>, index: usize, target: &Target) {
        for site in sites::sites(caller) {
            if !sites::is_helper(site.callee) && obstacles::of_site(site).is_none() {
                self.add(request(site), index, target, Use::Call(site.call));
            }
        }
        for (frem, of_type) in sites::frems(caller) {
            self.add(Request::Frem(of_type), index, target, Use::Frem(frem));
        }
    }

    /// Plans for a call through a pointer to `function`, or by an `invoke`. It must give the same
    /// bits, and the optimizer may make it a direct call in a loop.
    pub(super) fn address_of(&mut self, function: FunctionValue<'ctx>) {
        let calls = sites::calls_of(function);
        let is_plain = |&site: &Site<'_>| obstacles::of_site(site).is_none();
        if Value::of(function).users().count() > calls.len() && calls.iter().all(is_plain) {
            let target = &self.planner.target;
            self.add(
                Request::Address(function),
                0,
                target,
                Use::Address(function),
            );
        }
    }

    fn add(&mut self, request: Request<'ctx>, index: usize, caller: &Target, a_use: Use<'ctx>) {
        let new = || plan(self.planner, &mut self.items, request, caller);
        if let Some(planned) = self.plans.entry((request, index)).or_insert_with(new) {
            planned.uses.push(a_use);
        }
    }
}

fn request(site: Site<'_>) -> Request<'_> {
    let (name, memory) = (sites::name(site.callee), sites::kind("memory"));
    let effects = [
        site.call.get_enum_attribute(Function, memory),
        site.callee.get_enum_attribute(Function, memory),
    ];
    let has = |key: &str| sites::attribute(site.caller, key).is_some();
    let is_caller = |it: Intrinsic| it.function.is_named(&sites::name(site.caller));
    Request::Call {
        callee: site.callee,
        is_inside: Intrinsic::parse(&name).is_some_and(is_caller),
        is_listed: site.variants().is_some(),
        is_pure: (effects.iter().flatten()).any(|effects| effects.get_enum_value() == 0),
        is_hidden: has("no-builtins") || has(&format!("no-builtin-{name}")),
    }
}

fn plan<'ctx>(
    planner: &Planner<'_>,
    items: &mut Items,
    request: Request<'ctx>,
    caller: &Target,
) -> Option<Planned<'ctx>> {
    let planned = |replacement, is_known| Planned {
        replacement,
        is_known,
        uses: Vec::new(),
    };
    let callee = match request {
        Request::Frem(of_type) => {
            let fmod = Intrinsic {
                function: libm::Function::of("fmod", of_type.element)?,
                width: of_type.width,
                narrow: None,
            };
            // It is an instruction, so it does not mean a function of the user's.
            planner.behind(fmod, true)
        }
        Request::Address(function) => known(planner, function, false).filter(|callee| {
            match callee.source {
                Source::Builtin | Source::Variant(_) => true,
                // Such a function stays itself. Any other is called by a helper.
                Source::Own(_) => {
                    let scalar = &callee.scalar;
                    scalar.is_value_form() && libm::Function::named(&scalar.name).is_none()
                }
                Source::Scalar(_) => false,
            }
        })?,
        Request::Call {
            callee: function,
            is_inside,
            is_listed,
            is_pure,
            is_hidden,
        } => {
            let Some(callee) = known(planner, function, is_inside) else {
                let is_wanted = is_pure && !is_listed && !planner.catalog.is_empty();
                let is_wanted = is_wanted && caller.has_vectors();
                return Some(planned(is_wanted.then(|| other(items, function))??, false));
            };
            let has_no_variant = match callee.source {
                Source::Own(family) => family.runnable(caller).next().is_none(),
                source => matches!(source, Source::Scalar(_)),
            };
            // LLVM does better with it as it is: by inlining, or by the user's own list.
            let is_better_left = has_no_variant && (is_listed || sites::is_compiled(function));
            if is_better_left || (is_hidden && callee.is(Kind::Instruction)) {
                return None;
            }
            callee
        }
    };
    let plan = planner.plan(&callee, caller)?;
    Some(planned(items.emit(&callee, &plan, caller), true))
}

/// `function`, if it is libm's or the catalog's and has that one's type.
fn known<'a>(
    planner: &Planner<'a>,
    function: FunctionValue<'_>,
    is_inside: bool,
) -> Option<Callee<'a>> {
    let callee = planner.callee(&sites::name(function))?;
    match callee.intrinsic {
        Some(intrinsic) => Some(planner.behind(intrinsic, is_inside)),
        None => (sites::type_of(function) == callee.scalar.to_string()).then_some(callee),
    }
}

/// Lets any other pure function of scalars go lane by lane.
fn other(items: &mut Items, function: FunctionValue<'_>) -> Option<Replacement> {
    let (name, of_type) = (sites::name(function), sites::type_of(function));
    let is_private = matches!(function.get_linkage(), Linkage::Internal | Linkage::Private);
    // It is most likely inlined, and keeping it would have it compiled as well.
    let is_inlined = is_private && !sites::has_attribute(function, "noinline");
    if is_intrinsic(&name) || is_inlined || sites::attribute(function, VARIANTS).is_some() {
        return None;
    }
    let (result, params) = of_type.strip_suffix(')')?.split_once(" (")?;
    let params: Vec<String> = params.split(", ").map(String::from).collect();
    let lanes = [
        "half", "float", "double", "ptr", "i1", "i8", "i16", "i32", "i64",
    ];
    if !lanes.contains(&result) || !params.iter().all(|param| lanes.contains(&&**param)) {
        return None;
    }
    let variants = items.lane_by_lane(&name, result, &params)?;
    if is_private {
        // Or the optimizer may change its parameters.
        items.kept.insert(name.clone());
    }
    Some(Replacement {
        callee: name,
        variants,
    })
}
