//! Steers the vectorizer by attributes and hints, in the loops that call functions with variants.
//!
//! Nothing here forces a loop or its width, since either would let LLVM reorder a sum of floats.

use std::collections::HashMap;
use std::vec::Vec;

use inkwell::module::Module;
use inkwell::values::FunctionValue;

use super::totals;
use crate::library::libm::Kind;
use crate::llvm::helper::FUNCTION_TAG;
use crate::llvm::inkwell::apply::Targets;
use crate::llvm::inkwell::ir::hints::{self, FOR_REMAINDER, MASK_TAIL, REMAINDER};
use crate::llvm::inkwell::ir::loops::{Loop, Loops};
use crate::llvm::inkwell::ir::sites::{self, PREFERRED_WIDTH};
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::inkwell::ordered_sums;
use crate::llvm::plan::Callee;
use crate::llvm::{Catalog, Error, Target};
use crate::vfabi::{Isa, Type};

/// What a call means for its loop.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Call {
    Instruction,
    /// `can_mask` says that each variant can be kept from inactive lanes.
    HasVariants {
        can_mask: bool,
        is_double: bool,
    },
    Other,
}

/// Gives whether any remainder awaits the vectorizer's second run.
pub(super) fn run<'ctx>(
    catalog: &Catalog,
    module: &Module<'ctx>,
    targets: &Targets<'ctx>,
) -> Result<bool, Error> {
    let (mut known, mut has_remainders) = (HashMap::new(), false);
    for (function, index, target) in targets.iter() {
        let mut calls = Vec::new();
        for site in sites::sites(function) {
            let call = known.entry((site.callee, index));
            let call = *call.or_insert_with(|| classify(catalog, target, site.callee));
            calls.extend((call != Call::Instruction).then_some((site.block, call)));
        }
        if calls.iter().all(|&(_, call)| call == Call::Other) {
            continue;
        }
        let (loops, mut by_loop) = (Loops::new(function), HashMap::<_, Vec<_>>::new());
        for (block, call) in calls {
            if let Some(within) = loops.of(block) {
                by_loop.entry(within.header).or_default().push(call);
            }
        }
        // With consistency every function must call one variant, which the machine has decided.
        if by_loop.values().flatten().any(|&call| call != Call::Other) && !catalog.is_consistent {
            prefer_widest(function, target);
        }
        for found in loops.all().iter().filter(|found| found.is_left_to_llvm()) {
            let calls = by_loop.get(&found.header);
            let Some(calls) = calls.filter(|calls| !calls.contains(&Call::Other)) else {
                continue;
            };
            if can_mask_remainder(found, calls, target) {
                interleave(found, calls);
                // With consistency, each value of an unmasked remainder would cost a vector call.
                if catalog.is_consistent || !target.has_slow_masks() {
                    mask_remainder(found);
                    has_remainders = true;
                }
            } else if catalog.is_consistent && !ordered_sums::are_vectorized() {
                totals::run(module, found, target)?;
            }
        }
    }
    Ok(has_remainders)
}

pub(super) fn has_remainder(function: FunctionValue<'_>) -> bool {
    let mut all = function.get_basic_block_iter().flat_map(hints::names);
    all.any(|hint| hint == REMAINDER)
}

fn classify(catalog: &Catalog, target: &Target, function: FunctionValue<'_>) -> Call {
    let name = sites::attribute(function, FUNCTION_TAG).unwrap_or_else(|| sites::name(function));
    let Some(Callee { family, width, .. }) = Callee::named(catalog, &name) else {
        return match Value::of(function).is_intrinsic() {
            true => Call::Instruction,
            false => Call::Other,
        };
    };
    let variants = family.usable(target.abi, target.cpu_features);
    match family.libm {
        Some(libm) if libm.kind == Kind::Instruction => Call::Instruction,
        _ if variants.is_empty() || width.is_some() => Call::Other,
        _ => Call::HasVariants {
            can_mask: (variants.iter()).all(|it| it.origin.is_some() || it.can_copy_lanes()),
            is_double: family.scalar.result == Type::F64,
        },
    }
}

/// LLVM stops at 256 bits on Intel's CPUs, which suits cheap arithmetic but not math functions.
fn prefer_widest(function: FunctionValue<'_>, target: &Target) {
    let is_chosen = sites::attribute(function, PREFERRED_WIDTH).is_some();
    if target.cpu_features.runs(Isa::Avx512) && !is_chosen {
        sites::set_attribute(function, PREFERRED_WIDTH, "512");
    }
}

fn can_mask_remainder(found: &Loop<'_>, calls: &[Call], target: &Target) -> bool {
    let can_mask = |call: &Call| matches!(call, Call::HasVariants { can_mask: true, .. });
    // Narrower vectors have no masked loads. A float that is carried round the loop may be a sum.
    target.cpu_features.runs(Isa::Avx)
        && calls.iter().all(can_mask)
        && found.carried().all(|value| value.float_type().is_none())
}

/// Has the remainder done by one masked call. Masking the main loop's own tail would do that too,
/// but costs each of its iterations up to a fifth more time.
fn mask_remainder(found: &Loop<'_>) {
    let (block, context) = (found.header, found.header.get_context());
    let yes = context.bool_type().const_all_ones();
    let for_remainder = [
        hints::new(block, REMAINDER, &[]),
        hints::new(block, MASK_TAIL, &[yes.into()]),
        hints::new(block, hints::NO_UNROLLING, &[]),
    ];
    let hint = hints::new(block, FOR_REMAINDER, &for_remainder.map(Into::into));
    hints::add(&found.latches, &[hint]);
}

/// Two vectors at a time let the CPU overlap a chain of calls. But from 16 values an iteration,
/// LLVM puts a narrower loop before the remainder, which one call on doubles can do without.
fn interleave(found: &Loop<'_>, calls: &[Call]) {
    let (block, context) = (found.header, found.header.get_context());
    let vectors = match calls {
        [
            Call::HasVariants {
                is_double: true, ..
            },
        ] => 1,
        _ => 2,
    };
    let vectors = context.i32_type().const_int(vectors, false);
    let hint = hints::new(block, "llvm.loop.interleave.count", &[vectors.into()]);
    hints::add(&found.latches, &[hint]);
}
