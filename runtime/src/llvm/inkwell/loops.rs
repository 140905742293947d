//! The natural loops of a function, which LLVM's C API does not expose.

use std::collections::{HashMap, HashSet};
use std::vec::Vec;

use inkwell::basic_block::BasicBlock;
use inkwell::values::FunctionValue;

use super::ffi;

pub(super) struct Loops<'ctx> {
    /// For each block in a loop, the innermost one.
    innermost: HashMap<BasicBlock<'ctx>, Loop<'ctx>>,
    with_inner_loops: HashSet<BasicBlock<'ctx>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Loop<'ctx> {
    header: BasicBlock<'ctx>,
    /// Whether it is a vector loop, or the scalar remainder of one.
    pub(super) is_vectorized: bool,
}

type Edges<'ctx> = HashMap<BasicBlock<'ctx>, Vec<BasicBlock<'ctx>>>;

impl<'ctx> Loops<'ctx> {
    pub(super) fn new(function: FunctionValue<'ctx>) -> Self {
        let (predecessors, latches) = edges(function);
        let body = |(&header, latches): (&BasicBlock<'ctx>, &Vec<_>)| {
            let mut blocks = HashSet::from([header]);
            let mut pending = latches.clone();
            while let Some(block) = pending.pop() {
                if blocks.insert(block) {
                    pending.extend(predecessors.get(&block).into_iter().flatten());
                }
            }
            (
                Loop {
                    header,
                    is_vectorized: latches.iter().any(|&latch| ffi::is_vectorized(latch)),
                },
                blocks,
            )
        };
        let mut bodies: Vec<_> = latches.iter().map(body).collect();
        bodies.sort_by_key(|(_, blocks)| std::cmp::Reverse(blocks.len()));

        let mut loops = Self {
            innermost: HashMap::new(),
            with_inner_loops: HashSet::new(),
        };
        for (inner, blocks) in bodies {
            let outer = loops.of(inner.header);
            loops
                .with_inner_loops
                .extend(outer.map(|outer| outer.header));
            loops
                .innermost
                .extend(blocks.into_iter().map(|block| (block, inner)));
        }
        loops
    }

    pub(super) fn of(&self, block: BasicBlock<'ctx>) -> Option<Loop<'ctx>> {
        self.innermost.get(&block).copied()
    }

    pub(super) fn has_inner_loops(&self, outer: Loop<'ctx>) -> bool {
        self.with_inner_loops.contains(&outer.header)
    }
}

/// Each reachable block's predecessors, and those of them that jump back to it.
fn edges(function: FunctionValue<'_>) -> (Edges<'_>, Edges<'_>) {
    let (mut predecessors, mut latches) = (Edges::new(), Edges::new());
    let entry = function.get_first_basic_block();
    let mut path: Vec<_> = entry
        .map(|entry| (entry, ffi::successors(entry)))
        .into_iter()
        .collect();
    let mut on_path: HashSet<_> = entry.into_iter().collect();
    while let Some((block, successors)) = path.last_mut() {
        let block = *block;
        let Some(next) = successors.pop() else {
            on_path.remove(&block);
            path.pop();
            continue;
        };
        if on_path.contains(&next) {
            latches.entry(next).or_default().push(block);
        } else if !predecessors.contains_key(&next) {
            on_path.insert(next);
            path.push((next, ffi::successors(next)));
        }
        predecessors.entry(next).or_default().push(block);
    }
    (predecessors, latches)
}
