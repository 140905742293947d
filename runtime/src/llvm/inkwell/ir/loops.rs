//! The natural loops of a function, which LLVM's C API does not expose.

use std::collections::{HashMap, HashSet};
use std::string::String;
use std::vec::Vec;

use inkwell::basic_block::BasicBlock;
use inkwell::values::{FunctionValue, InstructionOpcode, InstructionValue};

use super::graph::Graph;
use super::values::Value;
use super::{ffi, hints};

pub(crate) struct Loops<'ctx> {
    loops: Vec<Loop<'ctx>>,
    /// For each block in a loop, the index of the innermost one.
    innermost: HashMap<BasicBlock<'ctx>, usize>,
}

pub(crate) struct Loop<'ctx> {
    pub(crate) header: BasicBlock<'ctx>,
    /// The blocks that jump back to the header. Their jumps carry the loop's hints.
    pub(crate) latches: Vec<BasicBlock<'ctx>>,
    /// The other blocks that jump to the header.
    entrances: Vec<BasicBlock<'ctx>>,
    hints: Vec<String>,
    pub(crate) blocks: HashSet<BasicBlock<'ctx>>,
    pub(crate) role: Role,
    pub(crate) has_inner_loops: bool,
}

/// What the vectorizer has made of a loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Untouched,
    /// It does the bulk of the iterations, several at a time.
    Main,
    /// It does what a main loop has left over, with narrower vectors or with none.
    Remainder,
}

impl<'ctx> Loops<'ctx> {
    pub(crate) fn new(function: FunctionValue<'ctx>) -> Self {
        let graph = Graph::new(function.get_first_basic_block(), ffi::successors);
        let mut loops: Vec<_> = graph
            .latches
            .keys()
            .map(|&header| Loop::at(header, &graph))
            .collect();
        loops.sort_by_key(|found| std::cmp::Reverse(found.blocks.len()));
        let mut innermost = HashMap::<_, usize>::new();
        for index in 0..loops.len() {
            if let Some(&outer) = innermost.get(&loops[index].header) {
                loops[outer].has_inner_loops = true;
            }
            innermost.extend(loops[index].blocks.iter().map(|&block| (block, index)));
        }
        Self { loops, innermost }
    }

    pub(crate) fn of(&self, block: BasicBlock<'ctx>) -> Option<&Loop<'ctx>> {
        self.innermost.get(&block).map(|&index| &self.loops[index])
    }

    pub(crate) fn all(&self) -> &[Loop<'ctx>] {
        &self.loops
    }
}

impl<'ctx> Loop<'ctx> {
    fn at(header: BasicBlock<'ctx>, graph: &Graph<BasicBlock<'ctx>>) -> Self {
        let blocks = graph.loop_blocks(header);
        let latches = graph.latches[&header].clone();
        let mut entrances = graph.predecessors[&header].clone();
        entrances.retain(|block| !blocks.contains(block));
        let mut found = Self {
            header,
            entrances,
            hints: hints::names(latches[0]),
            latches,
            blocks,
            role: Role::Untouched,
            has_inner_loops: false,
        };
        found.role = found.role();
        found
    }

    fn has_hint(&self, name: &str) -> bool {
        self.hints.iter().any(|hint| hint == name)
    }

    pub(crate) fn is_forced(&self) -> bool {
        hints::FORCING.iter().any(|name| self.has_hint(name))
    }

    /// Whether it has no hint on how to vectorize or unroll it.
    pub(crate) fn is_left_to_llvm(&self) -> bool {
        let words = ["vectorize", "interleave", "unroll"];
        !(self.hints.iter()).any(|hint| words.iter().any(|word| hint.contains(word)))
    }

    /// The one branch that enters it. Every value from outside that the loop uses is ready there.
    pub(crate) fn jump_in(&self) -> Option<InstructionValue<'ctx>> {
        let [entrance] = self.entrances[..] else {
            return None;
        };
        (entrance.get_terminator()).filter(|jump| jump.get_opcode() != InstructionOpcode::Invoke)
    }

    /// Whether `value` is one of its instructions.
    pub(crate) fn holds(&self, value: Value<'ctx>) -> bool {
        value.block().is_some_and(|it| self.blocks.contains(&it))
    }

    pub(crate) fn instructions(&self) -> impl Iterator<Item = Value<'ctx>> {
        let blocks = self.blocks.iter();
        blocks.flat_map(|it| it.get_instructions().map(Value::of))
    }

    /// The vectorizer marks all the loops that it leaves alike, so they are told by their shapes.
    fn role(&self) -> Role {
        let has = |hint| self.has_hint(hint);
        if has(hints::REMAINDER) {
            return Role::Remainder;
        }
        if !has("llvm.loop.isvectorized") {
            let is_left_over = has(hints::NO_UNROLLING) && counts_to_few(self.latches[0]);
            return if is_left_over {
                Role::Remainder
            } else {
                Role::Untouched
            };
        }
        // A remainder goes on from where the main loop stopped. A scalar loop that stands in when
        // arrays overlap does start from 0, but counts in ones or may be unrolled.
        let starts_at_zero = |phi: &Value<'_>| {
            phi.operands()
                .iter()
                .any(|start| start.integer() == Some(0))
        };
        let counters: Vec<_> = self.carried().filter(starts_at_zero).collect();
        let steps_by_vectors =
            || self.moves_vectors() && !counters.iter().copied().any(counts_in_ones);
        match !counters.is_empty()
            && (has("llvm.loop.unroll.runtime.disable") || steps_by_vectors())
        {
            true => Role::Main,
            false => Role::Remainder,
        }
    }

    /// The values that one iteration hands to the next.
    pub(crate) fn carried(&self) -> impl Iterator<Item = Value<'ctx>> {
        let first = self.header.get_instructions().map(Value::of);
        first.take_while(|first| first.opcode() == Some(InstructionOpcode::Phi))
    }

    /// Whether it is a main loop on vectors. The vectorizer may also merely interleave scalars.
    pub(crate) fn is_vector_loop(&self) -> bool {
        self.role == Role::Main && self.instructions().any(Value::is_vector)
    }

    /// Whether vectors come into it, go out of it, or are carried round it.
    pub(crate) fn moves_vectors(&self) -> bool {
        let moves_one = |value: Value<'_>| match value.opcode() {
            Some(InstructionOpcode::Load) => value.is_vector(),
            Some(InstructionOpcode::Store) => value.operands()[0].is_vector(),
            _ => false,
        };
        self.carried().any(Value::is_vector) || self.instructions().any(moves_one)
    }
}

fn counts_in_ones(counter: Value<'_>) -> bool {
    counter.operands().into_iter().any(|next| {
        next.opcode() == Some(InstructionOpcode::Add)
            && matches!(next.operands()[..], [before, step] if before == counter && step.integer() == Some(1))
    })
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
