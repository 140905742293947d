//! The reachable blocks of a function, and the jumps between them.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::vec::Vec;

type Edges<B> = HashMap<B, Vec<B>>;

/// `B` is a block. Nothing here needs LLVM, so the tests use numbers.
pub(super) struct Graph<B> {
    pub(super) predecessors: Edges<B>,
    /// For each loop's header, the blocks that jump back to it.
    pub(super) latches: Edges<B>,
}

impl<B: Copy + Eq + Hash> Graph<B> {
    pub(super) fn new(entry: Option<B>, successors_of: impl Fn(B) -> Vec<B>) -> Self {
        let mut graph = Self {
            predecessors: Edges::new(),
            latches: Edges::new(),
        };
        let mut path = Vec::from_iter(entry.map(|entry| (entry, successors_of(entry))));
        let mut on_path: HashSet<_> = entry.into_iter().collect();
        while let Some((block, successors)) = path.last_mut() {
            let block = *block;
            let Some(next) = successors.pop() else {
                on_path.remove(&block);
                path.pop();
                continue;
            };
            if on_path.contains(&next) {
                graph.latches.entry(next).or_default().push(block);
            } else if !graph.predecessors.contains_key(&next) {
                on_path.insert(next);
                path.push((next, successors_of(next)));
            }
            graph.predecessors.entry(next).or_default().push(block);
        }
        graph
    }

    /// The blocks of the loop that starts at `header`.
    pub(super) fn loop_blocks(&self, header: B) -> HashSet<B> {
        let (mut blocks, mut pending) = (HashSet::from([header]), self.latches[&header].clone());
        while let Some(block) = pending.pop() {
            if blocks.insert(block) {
                pending.extend(self.predecessors.get(&block).into_iter().flatten());
            }
        }
        blocks
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Each loop's header and its blocks.
    fn loops(jumps: &[(u32, u32)]) -> Vec<(u32, Vec<u32>)> {
        let from = |block| jumps.iter().filter(move |jump| jump.0 == block);
        let graph = Graph::new(Some(0), |block| from(block).map(|jump| jump.1).collect());
        let sorted = |blocks: HashSet<u32>| Vec::from_iter(BTreeSet::from_iter(blocks));
        let describe = |&header| (header, sorted(graph.loop_blocks(header)));
        let headers = BTreeSet::from_iter(graph.latches.keys());
        headers.into_iter().map(describe).collect()
    }

    #[test]
    fn a_branch_that_joins_again_is_no_loop() {
        assert_eq!(loops(&[(0, 1), (0, 2), (1, 3), (2, 3)]), []);
    }

    #[test]
    fn an_unreachable_cycle_is_no_loop() {
        assert_eq!(loops(&[(0, 1), (2, 3), (3, 2), (3, 1)]), []);
    }

    #[test]
    fn a_block_that_jumps_to_itself_is_a_loop() {
        assert_eq!(loops(&[(0, 1), (1, 1), (1, 2)]), [(1, [1].into())]);
    }

    #[test]
    fn the_arms_of_an_if_belong_to_its_loop() {
        let found = loops(&[(0, 1), (1, 2), (1, 3), (2, 4), (3, 4), (4, 1), (4, 5)]);
        assert_eq!(found, [(1, [1, 2, 3, 4].into())]);
    }

    #[test]
    fn a_loop_with_a_continue_is_one_loop() {
        let found = loops(&[(0, 1), (1, 2), (1, 4), (2, 1), (2, 3), (3, 1)]);
        assert_eq!(found, [(1, [1, 2, 3].into())]);
    }

    #[test]
    fn an_outer_loop_holds_the_blocks_of_its_inner_loop() {
        let found = loops(&[(0, 1), (1, 2), (2, 3), (3, 2), (3, 4), (4, 1), (4, 5)]);
        let blocks: Vec<_> = found.iter().map(|(_, blocks)| &blocks[..]).collect();
        assert_eq!(blocks, [&[1, 2, 3, 4][..], &[2, 3]]);
    }
}
