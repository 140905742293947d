//! The likely reason why a call is scalar.

use std::collections::HashSet;
use std::vec::Vec;

use inkwell::values::FunctionValue;
use inkwell::values::InstructionOpcode::{Call, FAdd, FSub, Phi, Select, Store};

use super::aliasing;
use super::classify::{Calls, Offered, ScalarCall};
use crate::llvm::VectorFunction;
use crate::llvm::catalog::{Lack, Source};
use crate::llvm::inkwell::check::Reason;
use crate::llvm::inkwell::ir::loops::Loop;
use crate::llvm::inkwell::ir::sites::{self, PREFERRED_WIDTH};
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::plan::Planner;
use crate::vfabi::Param;

/// `call` is one of the `calls` in `caller`, whose target the `planner` has.
pub(super) fn why_scalar<'ctx>(
    planner: &Planner<'_>,
    calls: &Calls<'_, 'ctx>,
    call: &ScalarCall<'ctx>,
    caller: FunctionValue<'ctx>,
    within: Option<&Loop<'ctx>>,
) -> Reason {
    if within.is_none() && !call.is_widened {
        return Reason::NotInLoop;
    }
    let optnone = sites::has_attribute(caller, "optnone").then_some(Reason::OptNone);
    if let Some(reason) = (call.obstacle.or(optnone)).or_else(|| lack(planner, call)) {
        return reason;
    }
    let Some(within) = within.filter(|_| !call.is_widened) else {
        return Reason::WidenedIntrinsic;
    };
    let is_scalar_loop = !within.is_vector_loop();
    let has_strict_sum = || {
        !calls.with_totals.contains(&within.header)
            && within.carried().any(|total| is_strict_sum(total, within))
    };
    match planner.callee(&call.name).map(|callee| callee.source) {
        _ if call.offered == Offered::Nothing => Reason::NotMarked,
        _ if is_scalar_loop && within.has_inner_loops => Reason::OuterLoop,
        _ if calls.blockers.contains_key(&within.header) => Reason::OtherCall,
        _ if is_scalar_loop && has_strict_sum() => Reason::StrictSum,
        _ if is_scalar_loop && aliasing::blocks_vectorizing(within) => Reason::MayAlias,
        Some(Source::Own(family)) => {
            let chosen = sites::attribute(caller, PREFERRED_WIDTH).and_then(|it| it.parse().ok());
            let preferred = chosen.unwrap_or(planner.target.preferred_bits());
            misfit(
                family.runnable(&planner.target).collect(),
                preferred,
                !is_scalar_loop,
            )
        }
        _ if is_scalar_loop => Reason::LoopNotVectorized,
        _ => Reason::OtherWidth,
    }
}

/// Why the function has no variant for this call, if it has none.
fn lack(planner: &Planner<'_>, call: &ScalarCall<'_>) -> Option<Reason> {
    let is_libms_name = planner.catalog.libm_function(&call.name).is_some();
    let is_refused = call.offered == Offered::Placeholder;
    Some(
        match planner.callee(&call.name).map(|callee| callee.source) {
            _ if call.offered == Offered::EveryWidth => return None,
            None if is_libms_name => Reason::DefinedInModule,
            Some(Source::Scalar(_)) if planner.reads_errno => Reason::ReadsErrno,
            None | Some(Source::Scalar(Lack::Variant)) => Reason::NoVariant,
            Some(Source::Scalar(Lack::SoundVariant)) => Reason::FaultyVariant,
            Some(Source::Scalar(Lack::Fma)) => Reason::NoFma,
            Some(Source::Scalar(Lack::Features)) => Reason::NoUsableVariant,
            // The caller could run these, and the machine cannot.
            Some(Source::Builtin) if is_refused => Reason::NoFma,
            Some(Source::Variant(_)) if is_refused => Reason::NoUsableVariant,
            Some(Source::Own(it)) if it.runnable(&planner.target).next().is_none() => {
                Reason::NoUsableVariant
            }
            Some(_) => return None,
        },
    )
}

/// Whether `total` comes round the loop through additions alone, and one of them lacks `reassoc`.
fn is_strict_sum<'ctx>(total: Value<'ctx>, within: &Loop<'ctx>) -> bool {
    let (mut pending, mut seen, mut is_strict) = (Vec::from([total]), HashSet::new(), false);
    while let Some(value) = pending.pop() {
        for user in value.users().filter(|&user| within.holds(user)) {
            let is_fused = || (user.operands().last()).is_some_and(|it| it.is_multiply_add());
            match user.opcode() {
                Some(Store) => continue,
                Some(Phi | Select) => {}
                Some(FAdd | FSub) => is_strict |= !user.has_flag("reassoc"),
                Some(Call) if is_fused() => is_strict |= !user.has_flag("reassoc"),
                _ => return false,
            }
            pending.extend(seen.insert(user).then_some(user));
        }
    }
    is_strict && seen.contains(&total)
}

/// Why the vectorizer may have declined what it was `offered`.
fn misfit(mut offered: Vec<&VectorFunction>, preferred_bits: u32, is_vectorized: bool) -> Reason {
    offered.retain(|function| function.widest_bits() <= preferred_bits);
    let needs_shape =
        |function: &&VectorFunction| function.params.iter().any(|param| *param != Param::VECTOR);
    match offered[..] {
        [] => Reason::TooWide,
        _ if offered.iter().all(needs_shape) => Reason::ArgumentShape,
        _ if is_vectorized => Reason::OtherWidth,
        _ => Reason::LoopNotVectorized,
    }
}
