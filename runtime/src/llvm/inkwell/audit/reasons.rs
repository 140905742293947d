//! The likely reason why a call is scalar.

use std::collections::HashSet;
use std::vec::Vec;

use inkwell::module::Module;
use inkwell::values::FunctionValue;
use inkwell::values::InstructionOpcode::{Call, FAdd, FSub, Phi, Select, Store};

use super::classify::ScalarCall;
use crate::llvm::inkwell::ir::loops::{Loop, Role};
use crate::llvm::inkwell::ir::sites::{self, attribute};
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::inkwell::ordered_sums;
use crate::llvm::inkwell::reason::Reason;
use crate::llvm::inkwell::recognize::obstacles;
use crate::llvm::{Target, VectorFunction};
use crate::vfabi::{Abi, Param};

/// `is_blocked` says that the loop also has a call which keeps it scalar.
pub(super) fn why_scalar(
    call: &ScalarCall<'_, '_>,
    module: &Module<'_>,
    caller: FunctionValue<'_>,
    arch: Abi,
    within: Option<&Loop<'_>>,
    is_blocked: bool,
) -> Reason {
    let own = |key| attribute(caller, key).unwrap_or_default();
    let target = Target::unchecked(arch, own(sites::CPU), own(sites::FEATURES));
    let family = call
        .family
        .as_deref()
        .filter(|family| !family.variants.is_empty());
    let offered = family.map_or_else(Vec::new, |family| family.usable(arch, target.cpu_features));
    // The vectorizer makes a vector intrinsic of a mapped call when no variant has the loop's width.
    // What `pow` is kept from looks mapped as well, but has no variant declared.
    let was_mapped = || {
        sites::has_mapped(caller, &call.name)
            && offered
                .iter()
                .any(|variant| module.get_function(&variant.symbol).is_some())
            && within.is_some_and(|within| within.role != Role::Untouched)
    };
    match (call.obstacle, within) {
        (_, None) if !call.is_widened => Reason::NotInLoop,
        (Some(obstacle), _) => obstacle,
        _ if obstacles::has_attribute(caller, "optnone") => Reason::OptNone,
        _ if family.is_none() => Reason::NoVariant,
        _ if offered.is_empty() => Reason::NoUsableVariant,
        _ if call.is_widened && !was_mapped() => Reason::WidenedIntrinsic,
        _ if !call.is_widened && !call.is_marked => Reason::NotMarked,
        (_, Some(within)) if within.has_inner_loops => Reason::OuterLoop,
        _ if is_blocked => Reason::OtherCall,
        (_, Some(within)) if is_held_by_a_sum(within) => Reason::StrictSum,
        _ => {
            let preferred = own(sites::PREFERRED_WIDTH)
                .parse()
                .unwrap_or(target.preferred_bits());
            misfit(offered, preferred, within.is_some_and(Loop::is_vector_loop))
        }
    }
}

/// Whether the loop carries a sum that LLVM will not vectorize, since the order would change.
fn is_held_by_a_sum(within: &Loop<'_>) -> bool {
    !within.is_vector_loop()
        && !ordered_sums::are_vectorized()
        && within.carried().any(|total| is_strict_sum(total, within))
}

/// Whether `total` comes round the loop through additions alone, and one of them lacks `reassoc`.
fn is_strict_sum<'ctx>(total: Value<'ctx>, within: &Loop<'ctx>) -> bool {
    let is_inside = |user: &Value<'ctx>| user.block().is_some_and(|it| within.blocks.contains(&it));
    let (mut pending, mut seen, mut is_strict) = (Vec::from([total]), HashSet::new(), false);
    while let Some(value) = pending.pop() {
        for user in value.users().filter(is_inside) {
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
