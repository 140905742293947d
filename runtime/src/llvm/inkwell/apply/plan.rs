//! Plans each call of a module, and changes nothing.

use std::collections::HashMap;
use std::vec::Vec;

use inkwell::values::{CallSiteValue, FunctionValue, InstructionValue};

use super::callee::{CalleeKind, Callees};
use super::caller::Caller;
use crate::llvm::Target;
use crate::llvm::emit::{Items, Replacement, VARIANTS};
use crate::llvm::inkwell::ir::sites::{self, Site};
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::inkwell::recognize::obstacles;
use crate::llvm::libm::intrinsic_of;
use crate::llvm::plan::{Callee, Place, Planner, Power};
use crate::vfabi::ValueType;

/// What is called.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum What<'ctx> {
    Function(FunctionValue<'ctx>),
    Frem(ValueType),
}

pub(super) enum Use<'ctx> {
    /// With the positions of the arguments that may change from one iteration to the next.
    Call(CallSiteValue<'ctx>, Vec<u32>),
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

pub(super) struct ModulePlan<'a, 'ctx> {
    callees: &'a Callees<'a, 'ctx>,
    planner: Planner<'a>,
    pub(super) items: Items,
    known: HashMap<What<'ctx>, Option<CalleeKind<'a>>>,
    plans: HashMap<Request<'ctx>, (Option<Replacement>, Vec<Use<'ctx>>)>,
}

impl<'a, 'ctx> ModulePlan<'a, 'ctx> {
    pub(super) fn new(callees: &'a Callees<'a, 'ctx>, target: &'a Target) -> Self {
        Self {
            callees,
            planner: Planner::new(callees.catalog, target),
            items: Items::default(),
            known: HashMap::new(),
            plans: HashMap::new(),
        }
    }

    /// Each plan, what it is for, and the calls that are to follow it.
    pub(super) fn plans(
        &self,
    ) -> impl Iterator<Item = (&Replacement, &CalleeKind<'a>, &[Use<'ctx>])> {
        let plans = self.plans.iter();
        plans.filter_map(|(request, (plan, uses))| {
            Some((plan.as_ref()?, self.known[&request.what].as_ref()?, &**uses))
        })
    }

    /// Plans the calls in `function`, which has the target `own`, the module's `index`th.
    pub(super) fn function(&mut self, function: FunctionValue<'ctx>, index: usize, own: &Target) {
        let caller = Caller::new(function, self.callees.catalog);
        for site in sites::sites(function) {
            let what = What::Function(site.callee);
            let kind = self.known.entry(what);
            let kind = kind.or_insert_with(|| self.callees.of_function(site.callee));
            let Some(kind) = kind.as_ref().filter(|it| is_wanted(it, site, &caller)) else {
                continue;
            };
            let args = Value::of(site.call).operands();
            let may_be_conditional = caller.may_be_conditional(site.block);
            let request = Request {
                what,
                target: index,
                may_be_conditional,
                is_listed: site.has(VARIANTS),
                is_invariant: may_be_conditional && caller.never_change(&args, site.block),
                power: power(kind, site.call, &args),
            };
            let varying = caller.varying(&args, site.block);
            self.add(request, own, Use::Call(site.call, varying));
        }
        for (frem, of_type, block) in sites::frems(function) {
            let what = What::Frem(of_type);
            let kind = self.known.entry(what);
            kind.or_insert_with(|| self.callees.of_frem(of_type));
            let request = Request {
                what,
                target: index,
                may_be_conditional: caller.may_be_conditional(block),
                is_listed: false,
                is_invariant: false,
                power: None,
            };
            self.add(request, own, Use::Frem(frem));
        }
    }

    /// Equal requests share one plan.
    fn add(&mut self, request: Request<'ctx>, caller: &Target, a_use: Use<'ctx>) {
        let place = Place {
            caller,
            may_be_conditional: request.may_be_conditional,
        };
        let new = || {
            let kind = self.known[&request.what].as_ref();
            let plan =
                kind.and_then(|kind| plan(self.planner, &mut self.items, kind, &request, place));
            (plan, Vec::new())
        };
        self.plans.entry(request).or_insert_with(new).1.push(a_use);
    }
}

fn is_wanted(kind: &CalleeKind<'_>, site: Site<'_>, caller: &Caller<'_, '_>) -> bool {
    obstacles::of_site(site).is_none()
        && kind.allows(site)
        // One call for each result pays only if it lets another call be vectorized.
        && (!kind.has_pointers_and_no_variants() || caller.may_call_variants())
}

fn power(kind: &CalleeKind<'_>, call: CallSiteValue<'_>, args: &[Value<'_>]) -> Option<Power> {
    let CalleeKind::Known { callee, .. } = kind else {
        return None;
    };
    callee.family.libm.filter(|libm| libm.base == "pow")?;
    let (base, exponent) = (args[0].float_constant(), args[1].float_constant());
    base.or(exponent)?;
    Power::of(base, exponent, Value::of(call).has_flag("afn"))
}

fn plan(
    planner: Planner<'_>,
    items: &mut Items,
    kind: &CalleeKind<'_>,
    request: &Request<'_>,
    place: Place<'_>,
) -> Option<Replacement> {
    let (written, plain) = match kind {
        CalleeKind::Known { callee, plain } => (callee, plain),
        CalleeKind::Other { .. } if request.is_listed || !planner.has_vectors(place) => {
            return None;
        }
        CalleeKind::Other {
            name,
            result,
            params,
            is_private,
        } => {
            let variants = items.lane_by_lane(name, result, params)?;
            items.kept.extend(is_private.then(|| name.clone()));
            return Some(Replacement {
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
            let hoisted = can_hoist
                .then(|| planner.as_intrinsic(written, place))
                .flatten();
            if let Some(cheaper) = hoisted.or_else(|| planner.power(written, request.power?, place))
            {
                return Some(items.emit(&cheaper));
            }
        }
        plain.as_deref().unwrap_or(written)
    } else {
        match request.what {
            // LLVM does better with it as it is: by inlining, by the user's own list, or lane by lane.
            What::Function(function) if !request.is_listed && !sites::is_defined(function) => {
                written
            }
            // The vectorizer would compute an `frem` in the inactive lanes too.
            What::Frem(_) if request.may_be_conditional => written,
            _ => return None,
        }
    };
    let plan = planner.plan(callee, place)?;
    let (result, params) = Callee {
        width: None,
        is_half: false,
        ..callee.clone()
    }
    .types();
    items.declare(&callee.scalar, &result, &params);
    Some(items.emit(&plan))
}

/// Whether this version of LLVM has an intrinsic for `callee`.
fn has_intrinsic(callee: &Callee<'_>) -> bool {
    let name = callee.family.libm.and_then(|libm| intrinsic_of(libm, None));
    name.is_some_and(|name| inkwell::intrinsics::Intrinsic::find(&name).is_some())
}
