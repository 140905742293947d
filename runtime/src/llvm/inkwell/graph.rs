//! The reachable blocks of a function, and the jumps between them.

use std::collections::{HashMap, HashSet};
use std::vec::Vec;

use inkwell::basic_block::BasicBlock;
use inkwell::values::FunctionValue;

use super::ffi;

type Edges<'ctx> = HashMap<BasicBlock<'ctx>, Vec<BasicBlock<'ctx>>>;

#[derive(Default)]
pub(super) struct Graph<'ctx> {
    predecessors: Edges<'ctx>,
    /// For each loop's header, the blocks that jump back to it.
    pub(super) latches: Edges<'ctx>,
    /// Only a jump back goes to a higher number.
    postorder: HashMap<BasicBlock<'ctx>, usize>,
}

impl<'ctx> Graph<'ctx> {
    pub(super) fn new(function: FunctionValue<'ctx>) -> Self {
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

    /// The blocks of the loop that starts at `header`.
    pub(super) fn loop_blocks(&self, header: BasicBlock<'ctx>) -> HashSet<BasicBlock<'ctx>> {
        let (mut blocks, mut pending) = (HashSet::from([header]), self.latches[&header].clone());
        while let Some(block) = pending.pop() {
            if blocks.insert(block) {
                pending.extend(self.predecessors.get(&block).into_iter().flatten());
            }
        }
        blocks
    }

    /// The blocks of a loop that no jump inside it passes over.
    pub(super) fn on_every_path(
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
