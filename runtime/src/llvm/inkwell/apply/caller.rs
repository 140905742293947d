//! What is known about the function that holds a call, before the optimizer has run.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::vec::Vec;

use inkwell::basic_block::BasicBlock;
use inkwell::values::FunctionValue;
use inkwell::values::InstructionOpcode::{Alloca, Call, Load, Store};

use crate::llvm::Catalog;
use crate::llvm::inkwell::ir::hints::{FOR_REMAINDER, MASK_TAIL};
use crate::llvm::inkwell::ir::loops::{Loop, Loops};
use crate::llvm::inkwell::ir::sites::{self, Site};
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::plan::Callee;

/// How many operations deep to look for a value that a loop changes. A wrong "yes" only costs speed.
const DEPTH: u32 = 4;

/// The headers of the loops that assign a local variable, or `None` if its address escapes.
type Writers<'ctx> = Option<HashSet<BasicBlock<'ctx>>>;

/// Most functions have no call of interest, so each fact is worked out when it is first needed.
pub(super) struct Caller<'a, 'ctx> {
    function: FunctionValue<'ctx>,
    catalog: &'a Catalog,
    /// If it is, its calls may end up in any loop, under any condition.
    may_be_inlined: bool,
    loops: OnceCell<Loops<'ctx>>,
    calls_variants: OnceCell<bool>,
    writers: RefCell<HashMap<Value<'ctx>, Writers<'ctx>>>,
}

impl<'a, 'ctx> Caller<'a, 'ctx> {
    pub(super) fn new(function: FunctionValue<'ctx>, catalog: &'a Catalog) -> Self {
        Self {
            function,
            catalog,
            may_be_inlined: Value::of(function).users().next().is_some(),
            loops: OnceCell::new(),
            calls_variants: OnceCell::new(),
            writers: RefCell::default(),
        }
    }

    fn loops(&self) -> &Loops<'ctx> {
        self.loops.get_or_init(|| Loops::new(self.function))
    }

    /// Whether `block` may come to run under a mask: under an `if` in a loop, or in a loop's tail.
    pub(super) fn may_be_conditional(&self, block: BasicBlock<'ctx>) -> bool {
        // An inner loop may be unrolled, so that its calls end up in the loop around it.
        let within = self.loops().of(block);
        let within = within.filter(|within| within.outer.is_none() && !self.may_be_inlined);
        within.is_none_or(|within| {
            !within.unconditional.contains(&block)
                || within.has_hint(MASK_TAIL)
                || within.has_hint(FOR_REMAINDER)
        })
    }

    /// The positions of the `args` that may change from one iteration of `block`'s loop to the next.
    pub(super) fn varying(&self, args: &[Value<'ctx>], block: BasicBlock<'ctx>) -> Vec<u32> {
        let within = self.loops().of(block);
        let position = |(position, &arg)| self.may_change(arg, within, DEPTH).then_some(position);
        (0..).zip(args).filter_map(position).collect()
    }

    /// Whether the `args` stay the same in every loop that `block` may come to be in.
    pub(super) fn never_change(&self, args: &[Value<'ctx>], block: BasicBlock<'ctx>) -> bool {
        let outermost = self.loops().around(block).last();
        let outermost = outermost.filter(|_| !self.may_be_inlined);
        !(args.iter()).any(|&arg| self.may_change(arg, outermost, DEPTH))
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

    /// Where the loop is not known, anything but a constant may change.
    fn may_change(&self, value: Value<'ctx>, within: Option<&Loop<'ctx>>, depth: u32) -> bool {
        let Some(the_loop) = within else {
            return !value.is_constant();
        };
        if !(value.block()).is_some_and(|block| the_loop.blocks.contains(&block)) {
            return false;
        }
        if value.opcode() == Some(Load) {
            let (pointer, mut known) = (value.operands()[0], self.writers.borrow_mut());
            let writers = known.entry(pointer);
            let writers = writers.or_insert_with(|| self.find_writers(pointer));
            return (writers.as_ref()).is_none_or(|writers| writers.contains(&the_loop.header));
        }
        let changes = |operand| self.may_change(operand, within, depth - 1);
        depth == 0 || !value.is_arithmetic() || value.operands().into_iter().any(changes)
    }

    fn find_writers(&self, pointer: Value<'ctx>) -> Writers<'ctx> {
        pointer.opcode().filter(|&opcode| opcode == Alloca)?;
        let mut headers = HashSet::new();
        for user in pointer.users() {
            let operands = user.operands();
            match user.opcode()? {
                Load => continue,
                Store if operands[0] != pointer => {}
                Call if operands.last()?.is_intrinsic() => {}
                _ => return None,
            }
            let around = self.loops().around(user.block()?);
            headers.extend(around.map(|within| within.header));
        }
        Some(headers)
    }
}
