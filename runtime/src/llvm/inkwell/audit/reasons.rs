//! The likely reason why a call is scalar.

use std::vec::Vec;

use inkwell::module::Module;
use inkwell::values::FunctionValue;

use super::classify::ScalarCall;
use crate::llvm::inkwell::ir::loops::{Loop, Role};
use crate::llvm::inkwell::ir::sites::{self, attribute};
use crate::llvm::inkwell::reason::Reason;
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
        _ if family.is_none() => Reason::NoVariant,
        _ if offered.is_empty() => Reason::NoUsableVariant,
        _ if call.is_widened && !was_mapped() => Reason::WidenedIntrinsic,
        _ if !call.is_widened && !call.is_marked => Reason::NotMarked,
        (_, Some(within)) if within.has_inner_loops => Reason::OuterLoop,
        _ if is_blocked => Reason::OtherCall,
        _ => {
            let preferred = own("prefer-vector-width")
                .parse()
                .unwrap_or(target.preferred_bits());
            misfit(offered, preferred, within.is_some_and(Loop::is_vector_loop))
        }
    }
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
