//! Finds a variant from its number, in a table that the compiler builds.
//!
//! A macro cannot build it, since a number may be any constant expression. The fields are constants
//! wherever `index` is inlined, so only one of its three cases is left.

use core::ffi::{c_int, c_uint};

use super::lookup::NOT_FOUND;

const EMPTY: u32 = u32::MAX;
/// Seeds are tried for a table with no collision until about this many numbers have been hashed.
const SEARCH_EFFORT: usize = 256;

/// Where each of a type's numbers is. Of equal numbers, the first is found.
pub struct ByNumber<Slots: ?Sized = [u32]> {
    placement: Placement,
    /// An index into the numbers, or `EMPTY`. The length is a power of two, and some are empty.
    slots: Slots,
}

#[derive(Clone, Copy)]
enum Placement {
    /// The numbers count up from `least`, so no slot is needed.
    InOrder { least: i128 },
    /// A number's slot is its distance from `least`, which is below `span`.
    Dense { least: i128, span: usize },
    /// A number's slot is the first from its hash on that was free.
    Hashed { seed: u64 },
}

impl<const SLOTS: usize> ByNumber<[u32; SLOTS]> {
    pub(super) const fn new(numbers: &[i128]) -> Self {
        let count = numbers.len();
        let first = if count == 0 { 0 } else { numbers[0] };
        let (mut least, mut greatest, mut is_in_order) = (first, first, true);
        let mut index = 1;
        while index < count {
            let number = numbers[index];
            is_in_order &= number > greatest && number - 1 == greatest;
            if number < least {
                least = number;
            } else if number > greatest {
                greatest = number;
            }
            index += 1;
        }
        if is_in_order {
            let (placement, slots) = (Placement::InOrder { least }, [EMPTY; SLOTS]);
            return Self { placement, slots };
        }
        let distance = greatest.abs_diff(least);
        if distance < SLOTS as u128 {
            return Self::dense(numbers, least, distance as usize + 1);
        }
        let mut seed = 0x9e37_79b9_7f4a_7c15;
        let mut effort = count;
        loop {
            let (table, any_collision) = Self::hashed(numbers, seed);
            effort += count;
            if !any_collision || effort > SEARCH_EFFORT {
                return table;
            }
            seed = seed.wrapping_mul(0xd134_2543_de82_ef95);
        }
    }

    const fn dense(numbers: &[i128], least: i128, span: usize) -> Self {
        let mut slots = [EMPTY; SLOTS];
        let mut index = numbers.len();
        while index > 0 {
            index -= 1;
            slots[(numbers[index] - least) as usize] = index as u32;
        }
        let placement = Placement::Dense { least, span };
        Self { placement, slots }
    }

    const fn hashed(numbers: &[i128], seed: u64) -> (Self, bool) {
        let mut slots = [EMPTY; SLOTS];
        let (mut index, count, mut any_collision) = (0, numbers.len(), false);
        let bits = SLOTS.ilog2();
        while index < count {
            let mut slot = home(numbers[index], seed, bits);
            while slots[slot] != EMPTY && numbers[slots[slot] as usize] != numbers[index] {
                slot = (slot + 1) % SLOTS;
                any_collision = true;
            }
            if slots[slot] == EMPTY {
                slots[slot] = index as u32;
            }
            index += 1;
        }
        let placement = Placement::Hashed { seed };
        (Self { placement, slots }, any_collision)
    }
}

impl ByNumber {
    /// The index of `number` in the `numbers` that the table was built from, or one past them all.
    #[inline(always)]
    pub(super) const fn index(&self, numbers: &[i128], number: i128) -> usize {
        match self.placement {
            Placement::InOrder { least } => match number.wrapping_sub(least) as u128 {
                offset if offset < numbers.len() as u128 => offset as usize,
                _ => NOT_FOUND,
            },
            Placement::Dense { least, span } => match number.wrapping_sub(least) as u128 {
                offset if offset < span as u128 => self.slots[offset as usize] as usize,
                _ => NOT_FOUND,
            },
            Placement::Hashed { seed } => {
                let mut slot = home(number, seed, self.slots.len().ilog2());
                loop {
                    let index = self.slots[slot] as usize;
                    if index >= numbers.len() || numbers[index] == number {
                        return index;
                    }
                    slot = (slot + 1) % self.slots.len();
                }
            }
        }
    }
}

/// Two rounds, since after one the multiples of an unlucky step would all be neighbours.
#[inline(always)]
const fn home(number: i128, seed: u64, bits: u32) -> usize {
    let high = ((number >> 64) as u64).wrapping_mul(seed);
    let mixed = (number as u64 ^ high).wrapping_mul(seed);
    ((mixed ^ mixed >> 32).wrapping_mul(seed) >> (64 - bits)) as usize
}

/// Whether C would give an enum with these discriminants the size of an `int`.
#[inline]
pub const fn fit_c_int(mut numbers: &[i128]) -> bool {
    let (mut fit_signed, mut fit_unsigned) = (true, true);
    while let [number, rest @ ..] = numbers {
        fit_signed &= *number as c_int as i128 == *number;
        fit_unsigned &= *number as c_uint as i128 == *number;
        numbers = rest;
    }
    fit_signed || fit_unsigned
}
