//! Finds a seed and displacements that give every name a slot of its own.
//!
//! A hash's top bits choose a slot and the next bits a bucket. The bucket's displacement is XORed
//! into the slot. Seeds are tried in a fixed order, so an enum always expands the same way.

use std::collections::HashSet;

use super::fingerprint::{Fingerprint, next_key};

/// Up to this many names, a table sparse enough to need no displacements is still small.
const FEW_NAMES: usize = 32;
const SEEDS_WITHOUT_DISPLACEMENTS: usize = 512;
const SEEDS_PER_TABLE_SIZE: usize = 32;

pub(super) struct PerfectHash {
    /// A bit for each word in the quick hash, or zero for the thorough hash.
    pub(super) quick_hash_words: u32,
    pub(super) seed: u64,
    /// One per bucket. Empty if the hash alone separates the names.
    pub(super) displacements: Vec<u16>,
    /// The name in each slot. The length is a power of two, and at least 2.
    pub(super) slots: Vec<Option<usize>>,
}

impl PerfectHash {
    /// The names must be distinct.
    pub(super) fn find(names: &[Fingerprint], words: usize) -> Self {
        let quick_hash_words = words_to_sum(names, words);
        let mut seed = 0x243f_6a88_85a3_08d3;
        let mut search = |seeds, slots, buckets| {
            (0..seeds).find_map(|_| {
                seed = next_key(seed) | 1;
                Self::with_seed(names, quick_hash_words, seed, slots, buckets)
            })
        };
        let count = names.len();
        if count <= FEW_NAMES {
            // Room enough that more than one seed in a hundred works.
            let slots = (count * count / 8).max(count + count / 5);
            let slots = slots.next_power_of_two().max(2);
            if let Some(found) = search(SEEDS_WITHOUT_DISPLACEMENTS, slots, 1) {
                return found;
            }
        }
        let mut slots = count.next_power_of_two();
        loop {
            if let Some(found) = search(SEEDS_PER_TABLE_SIZE, slots, slots / 2) {
                return found;
            }
            slots *= 2;
        }
    }

    fn with_seed(
        names: &[Fingerprint],
        quick_hash_words: u32,
        seed: u64,
        slots: usize,
        buckets: usize,
    ) -> Option<Self> {
        let mut members = vec![Vec::new(); buckets];
        let home_shift = 64 - slots.ilog2();
        let bucket_shift = home_shift - buckets.ilog2();
        for (name, fingerprint) in names.iter().enumerate() {
            let hash = fingerprint.hash(quick_hash_words, seed);
            let home = (hash >> home_shift) as usize;
            let bucket = &mut members[(hash >> bucket_shift) as usize & (buckets - 1)];
            // No displacement separates two names with the same bucket and home.
            if bucket.iter().any(|&(_, other)| other == home) {
                return None;
            }
            bucket.push((name, home));
        }

        // Full buckets are the hardest to fit, so they go in while the table is empty.
        let mut order = Vec::new();
        for size in (1..=members.iter().map(Vec::len).max().unwrap_or(0)).rev() {
            order.extend((0..buckets).filter(|&bucket| members[bucket].len() == size));
        }
        let mut displacements = vec![0; members.len()];
        let mut table = vec![None; slots];
        for bucket in order {
            let members = &members[bucket];
            let fits = |by: &usize| members.iter().all(|(_, home)| table[home ^ by].is_none());
            let by = (0..slots.min(1 << u16::BITS)).find(fits)?;
            for &(name, home) in members {
                table[home ^ by] = Some(name);
            }
            displacements[bucket] = by as u16;
        }
        if buckets == 1 {
            displacements.clear();
        }
        Some(Self {
            quick_hash_words,
            seed,
            displacements,
            slots: table,
        })
    }
}

/// One word if that tells the names apart, or else all of them, or else none.
fn words_to_sum(names: &[Fingerprint], words: usize) -> u32 {
    let tells_apart = |&quick_hash_words: &u32| {
        let mut sums = HashSet::with_capacity(names.len());
        names
            .iter()
            .all(|name| sums.insert(name.sum(quick_hash_words)))
    };
    let all = u32::MAX >> (32 - words);
    let mut candidates = (0..words).map(|word| 1 << word).chain([all]);
    candidates.find(tells_apart).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::names::hash::fingerprint::Window;

    /// Finds a hash, and checks that the runtime's steps lead each name to its own slot.
    fn checked_hash(names: &[String], words: usize) -> PerfectHash {
        let window = Window {
            shortest: names.iter().map(String::len).min().unwrap_or(0),
            start: 0,
            words,
        };
        let read = |name: &String| window.read(name.as_bytes());
        let fingerprints: Vec<_> = names.iter().map(read).collect();
        let found = PerfectHash::find(&fingerprints, words);
        let (slots, buckets) = (found.slots.len(), found.displacements.len());
        assert!(slots.is_power_of_two() && slots >= 2);
        for (index, fingerprint) in fingerprints.iter().enumerate() {
            let hash = fingerprint.hash(found.quick_hash_words, found.seed);
            let mut slot = (hash >> (64 - slots.ilog2())) as usize;
            if buckets > 0 {
                let bucket = (hash >> (64 - (slots * buckets).ilog2())) as usize % buckets;
                slot ^= usize::from(found.displacements[bucket]);
            }
            assert_eq!(found.slots[slot], Some(index), "{}", names[index]);
        }
        assert_eq!(found.slots.iter().flatten().count(), names.len());
        found
    }

    fn numbered(count: usize, name: fn(usize) -> String) -> Vec<String> {
        (0..count).map(name).collect()
    }

    #[test]
    fn each_name_gets_its_own_slot_in_a_table_of_modest_size() {
        for count in (0..70).chain([255, 256, 257, 5000]) {
            let found = checked_hash(&numbered(count, |n| format!("FORMAT_{n}")), 2);
            assert!(found.slots.len() <= (4 * count).max(128), "{count} names");
        }
    }

    #[test]
    fn a_few_names_need_no_displacements() {
        let found = checked_hash(&numbered(12, |n| format!("L{n}")), 1);
        assert!(found.displacements.is_empty());
    }

    #[test]
    fn the_quick_hash_reads_only_the_word_in_which_names_differ() {
        let found = checked_hash(&numbered(40, |n| format!("SHARED__{n:08}SHARED__")), 3);
        assert_eq!(found.quick_hash_words, 0b010);
    }

    #[test]
    fn names_that_differ_only_past_the_loaded_words_get_the_thorough_hash() {
        let found = checked_hash(&numbered(40, |n| format!("SHARED__SHARED__{n:03}")), 1);
        assert_eq!(found.quick_hash_words, 0);
    }
}
