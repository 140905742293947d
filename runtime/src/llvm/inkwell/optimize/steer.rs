//! Steers the vectorizer by attributes and hints, in the loops that call functions with variants.
//!
//! Nothing here forces a loop or its width, since either would let LLVM reorder a sum of floats.

use std::collections::HashMap;
use std::vec::Vec;

use inkwell::module::Module;
use inkwell::values::FunctionValue;

use super::expand::MOST_INLINED;
use super::{selects, totals};
use crate::llvm::emit::Items;
use crate::llvm::emit::helper::Helper;
use crate::llvm::inkwell::ir::edits::{self, Before};
use crate::llvm::inkwell::ir::hints::{self, FOR_REMAINDER, REMAINDER};
use crate::llvm::inkwell::ir::loops::{Loop, Loops};
use crate::llvm::inkwell::ir::sites::{self, PREFERRED_WIDTH, Site};
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::{Error, Target};
use crate::vfabi::{Isa, Type};

/// What a call means for its loop.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Call {
    Builtin,
    /// It has variants outside the module, each of which can be kept from inactive lanes.
    Variants {
        is_double: bool,
    },
    /// It has variants, but under a mask it goes lane by lane.
    Unmasked,
    LaneByLane,
    /// It keeps the loop scalar.
    Other,
}

/// Gives whether any remainder awaits the vectorizer's second run.
pub(super) fn run(
    items: &mut Items,
    platform: &Target,
    module: &Module<'_>,
) -> Result<bool, Error> {
    let mut has_remainders = false;
    for function in Vec::from_iter(sites::users_functions(module)) {
        let (loops, mut by_loop) = (Loops::new(function), HashMap::<_, Vec<_>>::new());
        for site in sites::sites(function) {
            let within = loops.of(site.block);
            let within = within.filter(|_| !Value::of(site.callee).is_intrinsic());
            if let Some(within) = within.filter(|within| hoist(site, within).is_none()) {
                by_loop
                    .entry(within.header)
                    .or_default()
                    .push(classify(site));
                selects::spare_unwanted_lanes(site, within);
            }
        }
        for found in loops.all().iter().filter(|found| !found.has_inner_loops) {
            let calls = by_loop.remove(&found.header).unwrap_or_default();
            let has_variants =
                !calls.contains(&Call::Other) && calls.iter().any(|&call| call != Call::LaneByLane);
            if !has_variants && !found.is_forced() {
                continue;
            }
            let target = sites::target(platform, function);
            totals::run(items, module, found, &target)?;
            if has_variants {
                use_widest_registers(function, &target);
            }
            if has_variants && found.is_left_to_llvm() {
                interleave(found, &calls);
                has_remainders |= mask_remainder(found, &calls, &target);
            }
        }
    }
    Ok(has_remainders)
}

pub(super) fn has_remainder(function: FunctionValue<'_>) -> bool {
    let mut all = function.get_basic_block_iter().flat_map(hints::names);
    all.any(|hint| hint == REMAINDER)
}

fn classify(site: Site<'_>) -> Call {
    let Some(variants) = site.variants() else {
        return Call::Other;
    };
    let is_double = (Value::of(site.call).float_type()).is_some_and(|it| it.element == Type::F64);
    match variants.split(',').position(Helper::is_placeholder_list) {
        Some(0) => Call::LaneByLane,
        Some(_) => Call::Unmasked,
        None if Helper::of(&sites::name(site.callee)) == Some(Helper::Builtin) => Call::Builtin,
        None => Call::Variants { is_double },
    }
}

/// Moves a call of libm's math that is the same in every iteration to before its loop. It takes any
/// value, which LLVM does not know, and so would leave it under its `if`.
fn hoist<'ctx>(site: Site<'ctx>, within: &Loop<'ctx>) -> Option<()> {
    let (call, kind) = (Value::of(site.call), Helper::of(&sites::name(site.callee)));
    let is_invariant = !call.operands().into_iter().any(|arg| within.holds(arg));
    (is_invariant && matches!(kind, Some(Helper::Builtin | Helper::Resize))).then_some(())?;
    edits::replace(call, Before(within.jump_in()?).copy(call.instruction()?));
    Some(())
}

/// LLVM stops at 256 bits on Intel's CPUs, which suits cheap arithmetic but not math functions.
fn use_widest_registers(function: FunctionValue<'_>, target: &Target) {
    let is_chosen = sites::attribute(function, PREFERRED_WIDTH).is_some();
    if target.cpu_features.runs(Isa::Avx512) && !is_chosen {
        sites::set_attribute(function, PREFERRED_WIDTH, "512");
    }
    if target.cpu_features.runs(Isa::Avx) {
        sites::align_stack(function);
    }
}

/// Has the remainder done by one masked iteration, and gives whether it can be. Masking the main
/// loop's own tail would do that too, but costs each of its iterations up to a fifth more time.
fn mask_remainder(found: &Loop<'_>, calls: &[Call], target: &Target) -> bool {
    let can_mask = |call: &Call| matches!(call, Call::Builtin | Call::Variants { .. });
    // Narrower vectors have no masked loads. A float that is carried round the loop may be a sum.
    let is_possible = target.cpu_features.runs(Isa::Avx)
        && calls.iter().all(can_mask)
        && !found.carried().any(Value::is_float);
    if is_possible {
        let block = found.header;
        let for_remainder = [
            hints::new(block, REMAINDER, &[]),
            hints::mask_tail(block),
            hints::new(block, hints::NO_UNROLLING, &[]),
        ];
        let hint = hints::new(block, FOR_REMAINDER, &for_remainder.map(Into::into));
        hints::change(&found.latches, &[], &[hint]);
    }
    is_possible
}

/// Several vectors at a time let the CPU overlap their chains of operations. But from 16 values an
/// iteration, LLVM puts a narrower loop before the remainder, which one call on doubles can do without.
fn interleave(found: &Loop<'_>, calls: &[Call]) {
    let (block, context) = (found.header, found.header.get_context());
    let vectors = match calls {
        [Call::Variants { is_double: true }] => 1,
        [Call::Builtin] => 4,
        _ if calls.len() * 2 > MOST_INLINED => 1,
        _ => 2,
    };
    let vectors = context.i32_type().const_int(vectors, false);
    let hint = hints::new(block, "llvm.loop.interleave.count", &[vectors.into()]);
    hints::change(&found.latches, &[], &[hint]);
}
