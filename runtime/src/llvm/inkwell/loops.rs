//! The natural loops of a function, which LLVM's C API does not expose.

use std::collections::{HashMap, HashSet};
use std::vec::Vec;

use inkwell::basic_block::BasicBlock;
use inkwell::values::{FunctionValue, InstructionOpcode};

use super::ffi;
use super::values::Value;

pub(super) struct Loops<'ctx> {
    loops: Vec<Loop<'ctx>>,
    /// For each block in a loop, the index of the innermost one.
    innermost: HashMap<BasicBlock<'ctx>, usize>,
}

pub(super) struct Loop<'ctx> {
    pub(super) header: BasicBlock<'ctx>,
    pub(super) blocks: HashSet<BasicBlock<'ctx>>,
    /// The blocks that every iteration passes through.
    pub(super) unconditional: HashSet<BasicBlock<'ctx>>,
    pub(super) role: Role,
    /// The index of the loop around it.
    pub(super) outer: Option<usize>,
    pub(super) has_inner_loops: bool,
}

/// What the vectorizer has made of a loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Untouched,
    /// It does the bulk of the iterations, several at a time.
    Main,
    /// It does what a main loop has left over, with narrower vectors or with none.
    Remainder,
}

type Edges<'ctx> = HashMap<BasicBlock<'ctx>, Vec<BasicBlock<'ctx>>>;

impl<'ctx> Loops<'ctx> {
    pub(super) fn new(function: FunctionValue<'ctx>) -> Self {
        let graph = Graph::new(function);
        let mut loops: Vec<_> = graph
            .latches
            .keys()
            .map(|&header| graph.loop_at(header))
            .collect();
        loops.sort_by_key(|found| std::cmp::Reverse(found.blocks.len()));
        let mut innermost = HashMap::<_, usize>::new();
        for index in 0..loops.len() {
            if let Some(&outer) = innermost.get(&loops[index].header) {
                (loops[outer].has_inner_loops, loops[index].outer) = (true, Some(outer));
            }
            innermost.extend(loops[index].blocks.iter().map(|&block| (block, index)));
        }
        Self { loops, innermost }
    }

    pub(super) fn of(&self, block: BasicBlock<'ctx>) -> Option<&Loop<'ctx>> {
        self.innermost.get(&block).map(|&index| &self.loops[index])
    }

    pub(super) fn outermost(&self, block: BasicBlock<'ctx>) -> Option<&Loop<'ctx>> {
        std::iter::successors(self.of(block), |inner| Some(&self.loops[inner.outer?])).last()
    }

    pub(super) fn all(&self) -> &[Loop<'ctx>] {
        &self.loops
    }
}

impl Loop<'_> {
    /// The vectorizer marks all the loops that it leaves alike, so they are told by their shapes.
    fn role(&self, latch: BasicBlock<'_>) -> Role {
        let has = |property| ffi::has_property(latch, property);
        if !has("llvm.loop.isvectorized") {
            let is_left_over = has("llvm.loop.unroll.disable") && counts_to_few(latch);
            return if is_left_over {
                Role::Remainder
            } else {
                Role::Untouched
            };
        }
        // A remainder goes on from where the main loop stopped. A scalar loop that stands in when
        // arrays overlap does start from 0, but may be unrolled.
        let phis = self.header.get_instructions().map(Value::of);
        let phis = phis.take_while(|first| first.opcode() == Some(InstructionOpcode::Phi));
        let counts_from_zero = phis
            .flat_map(Value::operands)
            .any(|start| start.integer() == Some(0));
        match counts_from_zero && (has("llvm.loop.unroll.runtime.disable") || self.moves_vectors())
        {
            true => Role::Main,
            false => Role::Remainder,
        }
    }

    /// Whether it is a main loop on vectors. The vectorizer may also merely interleave scalars.
    pub(super) fn is_vector_loop(&self) -> bool {
        let mut instructions = self
            .blocks
            .iter()
            .flat_map(|block| block.get_instructions());
        self.role == Role::Main
            && instructions.any(|instruction| Value::of(instruction).is_vector())
    }

    /// Whether vectors come into it, go out of it, or are carried round it.
    pub(super) fn moves_vectors(&self) -> bool {
        let mut instructions = self
            .blocks
            .iter()
            .flat_map(|block| block.get_instructions());
        instructions.any(
            |instruction| match (instruction.get_opcode(), Value::of(instruction)) {
                (InstructionOpcode::Load | InstructionOpcode::Phi, value) => value.is_vector(),
                (InstructionOpcode::Store, value) => value.operands()[0].is_vector(),
                _ => false,
            },
        )
    }
}

/// Whether the loop runs `n & 7` times or the like, as one does that is left over from unrolling.
fn counts_to_few(latch: BasicBlock<'_>) -> bool {
    let is_few = |bound: Value<'_>| {
        let is_masked = bound.opcode() == Some(InstructionOpcode::And);
        is_masked && bound.operands()[1].integer().is_some_and(|most| most < 64)
    };
    let conditions = latch
        .get_terminator()
        .into_iter()
        .flat_map(|branch| Value::of(branch).operands());
    conditions.flat_map(Value::operands).any(is_few)
}

/// The reachable blocks of a function.
#[derive(Default)]
struct Graph<'ctx> {
    predecessors: Edges<'ctx>,
    /// For each loop's header, the blocks that jump back to it.
    latches: Edges<'ctx>,
    /// Only a jump back goes to a higher number.
    postorder: HashMap<BasicBlock<'ctx>, usize>,
}

impl<'ctx> Graph<'ctx> {
    fn new(function: FunctionValue<'ctx>) -> Self {
        let mut graph = Self::default();
        let entry = function.get_first_basic_block();
        let mut path = Vec::from_iter(entry.map(|entry| (entry, ffi::successors(entry))));
        let mut on_path: HashSet<_> = entry.into_iter().collect();
        while let Some((block, successors)) = path.last_mut() {
            let block = *block;
            let Some(next) = successors.pop() else {
                on_path.remove(&block);
                graph.postorder.insert(block, graph.postorder.len());
                path.pop();
                continue;
            };
            if on_path.contains(&next) {
                graph.latches.entry(next).or_default().push(block);
            } else if !graph.predecessors.contains_key(&next) {
                on_path.insert(next);
                path.push((next, ffi::successors(next)));
            }
            graph.predecessors.entry(next).or_default().push(block);
        }
        graph
    }

    fn loop_at(&self, header: BasicBlock<'ctx>) -> Loop<'ctx> {
        let latches = &self.latches[&header];
        let (mut blocks, mut pending) = (HashSet::from([header]), latches.clone());
        while let Some(block) = pending.pop() {
            if blocks.insert(block) {
                pending.extend(self.predecessors.get(&block).into_iter().flatten());
            }
        }
        let mut found = Loop {
            header,
            unconditional: self.on_every_path(header, &blocks),
            blocks,
            role: Role::Untouched,
            outer: None,
            has_inner_loops: false,
        };
        found.role = found.role(latches[0]);
        found
    }

    /// The blocks of a loop that no jump inside it passes over.
    fn on_every_path(
        &self,
        header: BasicBlock<'ctx>,
        blocks: &HashSet<BasicBlock<'ctx>>,
    ) -> HashSet<BasicBlock<'ctx>> {
        let mut in_order: Vec<_> = blocks
            .iter()
            .map(|block| (self.postorder[block], *block))
            .collect();
        in_order.sort_by_key(|&(number, _)| std::cmp::Reverse(number));
        let (mut furthest, mut found) = (usize::MAX, HashSet::new());
        for (number, block) in in_order {
            if number <= furthest {
                found.insert(block);
            }
            let inside = ffi::successors(block)
                .into_iter()
                .filter(|next| blocks.contains(next));
            let numbers = inside.map(|next| {
                if next == header {
                    0
                } else {
                    self.postorder[&next]
                }
            });
            furthest = numbers.fold(furthest, usize::min);
        }
        found
    }
}
