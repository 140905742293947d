//! Finds a seed and displacements that give every name a slot of its own.
//!
//! A hash's top bits choose a slot and its low bits a bucket. The bucket's displacement is XORed
//! into the slot. Seeds are tried in a fixed order, so an enum always expands the same way.

use std::cmp::Reverse;

use super::fingerprint::{Fingerprint, next_key};

/// Up to this many names, a seed that needs no displacements is quick to find.
const FEW_NAMES: usize = 12;
const SEEDS_WITHOUT_DISPLACEMENTS: usize = 256;
const SEEDS_PER_TABLE_SIZE: usize = 32;

pub(super) struct PerfectHash {
    pub(super) seed: u64,
    /// One per bucket. Empty if the hash alone separates the names.
    pub(super) displacements: Vec<u16>,
    /// The name in each slot. The length is a power of two, and at least 2.
    pub(super) slots: Vec<Option<usize>>,
}

impl PerfectHash {
    /// The names must be distinct.
    pub(super) fn find(names: &[Fingerprint]) -> Self {
        let mut counter = 0x243f_6a88_85a3_08d3_u64;
        let mut attempt = |slots, buckets| {
            counter += 1;
            Self::with_seed(names, next_key(next_key(counter)), slots, buckets)
        };
        let mut slots = names.len().next_power_of_two().max(2);
        if names.len() <= FEW_NAMES {
            let found = (0..SEEDS_WITHOUT_DISPLACEMENTS).find_map(|_| attempt(slots, 0));
            if let Some(found) = found {
                return found;
            }
        }
        loop {
            if let Some(found) = (0..SEEDS_PER_TABLE_SIZE).find_map(|_| attempt(slots, slots / 2)) {
                return found;
            }
            slots *= 2;
        }
    }

    fn with_seed(names: &[Fingerprint], seed: u64, slots: usize, buckets: usize) -> Option<Self> {
        let mut members = vec![Vec::new(); buckets.max(1)];
        for (name, fingerprint) in names.iter().enumerate() {
            let hash = fingerprint.hash(seed);
            let home = (hash >> (64 - slots.ilog2())) as usize;
            let bucket = &mut members[hash as usize & buckets.saturating_sub(1)];
            // No displacement separates two names with the same bucket and home.
            if bucket.iter().any(|&(_, other)| other == home) {
                return None;
            }
            bucket.push((name, home));
        }

        // Full buckets are the hardest to fit, so they go in while the table is empty.
        let mut order: Vec<usize> = (0..members.len()).collect();
        order.sort_by_key(|&bucket| Reverse(members[bucket].len()));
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
        displacements.truncate(buckets);
        Some(Self {
            seed,
            displacements,
            slots: table,
        })
    }
}
