//! What is known about the function that holds a call, before the optimizer has run.

use std::cell::OnceCell;
use std::vec::Vec;

use inkwell::basic_block::BasicBlock;
use inkwell::values::FunctionValue;

use super::invariance::is_invariant;
use crate::llvm::Catalog;
use crate::llvm::inkwell::ir::loops::Loops;
use crate::llvm::inkwell::ir::sites::{self, Site};
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::plan::Callee;

/// Most functions have no call of interest, so each fact is worked out when it is first needed.
pub(super) struct Caller<'a, 'ctx> {
    function: FunctionValue<'ctx>,
    catalog: &'a Catalog,
    /// Then its calls may end up in any loop, under any condition.
    may_be_inlined: bool,
    loops: OnceCell<Loops<'ctx>>,
    calls_variants: OnceCell<bool>,
}

impl<'a, 'ctx> Caller<'a, 'ctx> {
    pub(super) fn new(function: FunctionValue<'ctx>, catalog: &'a Catalog) -> Self {
        Self {
            function,
            catalog,
            may_be_inlined: Value::of(function).users().next().is_some(),
            loops: OnceCell::new(),
            calls_variants: OnceCell::new(),
        }
    }

    fn loops(&self) -> &Loops<'ctx> {
        self.loops.get_or_init(|| Loops::new(self.function))
    }

    /// Whether `block` may come to be under an `if` in a loop.
    pub(super) fn may_be_conditional(&self, block: BasicBlock<'ctx>) -> bool {
        // An inner loop may be unrolled, so that its calls end up in the loop around it.
        let within = self.loops().of(block);
        let within = within.filter(|within| within.outer.is_none() && !self.may_be_inlined);
        !within.is_some_and(|within| within.unconditional.contains(&block))
    }

    /// The positions of the `args` that may change from one iteration of `block`'s loop to the next.
    pub(super) fn varying(&self, args: &[Value<'ctx>], block: BasicBlock<'ctx>) -> Vec<u32> {
        let within = self.loops().of(block);
        let position = |(position, &arg)| (!is_invariant(arg, within)).then_some(position);
        (0..).zip(args).filter_map(position).collect()
    }

    /// Whether the `args` stay the same in every loop that `block` may come to be in.
    pub(super) fn never_change(&self, args: &[Value<'ctx>], block: BasicBlock<'ctx>) -> bool {
        let outermost = self.loops().outermost(block);
        let outermost = outermost.filter(|_| !self.may_be_inlined);
        args.iter().all(|&arg| is_invariant(arg, outermost))
    }

    /// Whether its calls may come to share a loop with one that has variants.
    pub(super) fn may_call_variants(&self) -> bool {
        let may_have_variants = |site: &Site<'_>| {
            let known = Callee::named(self.catalog, &sites::name(site.callee));
            sites::is_defined(site.callee)
                || known.is_some_and(|callee| !callee.family.variants.is_empty())
        };
        let search = || sites::sites(self.function).iter().any(may_have_variants);
        self.may_be_inlined || *self.calls_variants.get_or_init(search)
    }
}
