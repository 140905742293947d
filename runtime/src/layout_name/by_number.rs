//! Finds a variant from its number, in a table that the compiler builds.
//!
//! A macro cannot build it, since a number may be any constant expression. The fields are constants
//! wherever `index` is inlined, so only one of its cases is left.

use core::ffi::{c_int, c_uint};

use super::lookup::NOT_FOUND;

const EMPTY: u32 = u32::MAX;
/// Seeds are tried for a table with no collision until about this many numbers have been hashed.
const SEARCH_EFFORT: usize = 512;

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
    /// Each number has a slot that can be worked out.
    Direct(Direct),
    /// A number's slot is the first from its hash on that was free.
    Hashed { seed: u64 },
}

/// The cases in which a `match` too becomes a table. Every slot in use is below `span`.
#[derive(Clone, Copy)]
pub(super) enum Direct {
    /// The slot is the distance from `least`, in steps of `1 << shift`.
    Steps {
        least: i128,
        shift: u32,
        span: usize,
    },
    /// Each number is one bit, and the slot is its position.
    Bits { span: usize },
}

impl Direct {
    /// The slot of `number`, or one past them all.
    #[inline(always)]
    const fn slot(self, number: i128) -> usize {
        let least = match self {
            Self::Steps { least, .. } => least,
            Self::Bits { .. } => 0,
        };
        match number.wrapping_sub(least) >> 64 {
            0 => self.narrow_slot(number as u64),
            _ => NOT_FOUND,
        }
    }

    /// The same for a number of the table's own type, if that has at most 64 bits.
    #[inline(always)]
    pub(super) const fn narrow_slot(self, number: u64) -> usize {
        let (slot, span) = match self {
            // The rotation makes a number between the steps huge.
            Self::Steps { least, shift, span } => {
                (number.wrapping_sub(least as u64).rotate_right(shift), span)
            }
            Self::Bits { span } if number.is_power_of_two() => {
                (number.trailing_zeros() as u64, span)
            }
            Self::Bits { .. } => return NOT_FOUND,
        };
        if slot < span as u64 {
            slot as usize
        } else {
            NOT_FOUND
        }
    }
}

impl<const SLOTS: usize> ByNumber<[u32; SLOTS]> {
    pub(super) const fn new(numbers: &[i128]) -> Self {
        let count = numbers.len();
        let first = if count == 0 { 0 } else { numbers[0] };
        let (mut least, mut greatest, mut is_in_order) = (first, first, true);
        let (mut differing_bits, mut are_bits) = (0_i128, first > 0 && first & (first - 1) == 0);
        let mut index = 1;
        while index < count {
            let number = numbers[index];
            is_in_order &= number > greatest && number - 1 == greatest;
            are_bits &= number > 0 && number & (number - 1) == 0;
            differing_bits |= number ^ first;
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
        let shift = differing_bits.trailing_zeros() % 64;
        let distance = greatest.abs_diff(least);
        if distance >> 64 == 0 && distance >> shift < SLOTS as u128 {
            let span = (distance >> shift) as usize + 1;
            return Self::direct(numbers, Direct::Steps { least, shift, span });
        }
        let span = greatest.trailing_zeros() as usize + 1;
        if are_bits && span <= SLOTS && span <= 64 {
            return Self::direct(numbers, Direct::Bits { span });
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

    const fn direct(numbers: &[i128], direct: Direct) -> Self {
        let mut slots = [EMPTY; SLOTS];
        let mut index = numbers.len();
        while index > 0 {
            index -= 1;
            slots[direct.slot(numbers[index])] = index as u32;
        }
        let placement = Placement::Direct(direct);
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
    /// How to work out a slot, if that can be done.
    #[inline(always)]
    pub(super) const fn as_direct(&self) -> Option<Direct> {
        match self.placement {
            Placement::Direct(direct) => Some(direct),
            _ => None,
        }
    }

    /// The name in each slot, which spares a load if [`as_direct`](Self::as_direct) gives the slot.
    pub(super) const fn names<const SLOTS: usize>(
        &self,
        names: &[&'static str],
    ) -> [Option<&'static str>; SLOTS] {
        let mut by_slot = [None; SLOTS];
        let mut slot = if self.as_direct().is_some() { 0 } else { SLOTS };
        while slot < SLOTS {
            if self.slots[slot] != EMPTY {
                by_slot[slot] = Some(names[self.slots[slot] as usize]);
            }
            slot += 1;
        }
        by_slot
    }

    /// The index of `number` in the `numbers` that the table was built from, or one past them all.
    #[inline(always)]
    pub(super) const fn index(&self, numbers: &[i128], number: i128) -> usize {
        match self.placement {
            Placement::InOrder { least } => match number.wrapping_sub(least) as u128 {
                offset if offset < numbers.len() as u128 => offset as usize,
                _ => NOT_FOUND,
            },
            Placement::Direct(direct) => match direct.slot(number) {
                NOT_FOUND => NOT_FOUND,
                slot => self.slots[slot] as usize,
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
    let mixed = (number as u64)
        .wrapping_add((number >> 64) as u64)
        .wrapping_mul(seed);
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
