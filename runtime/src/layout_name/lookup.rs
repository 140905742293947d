//! Finds a name in the perfect hash table that the macros build.
//!
//! Names come in no predictable order, so what costs time is a branch on their length or content.
//! The lookup instead loads a fixed number of words, each moved back if it would pass the end of
//! the text. With the length, those words determine the text, so they serve both to hash it and to
//! compare it with the one entry that it can be.
//!
//! Everything is inlined into the type's own function, where the fields are constants and the
//! loops, the bounds checks and the unused cases disappear. The macros' `fingerprint.rs` must read
//! and hash names exactly as this file does.

/// The index of no variant.
pub(super) const NOT_FOUND: usize = usize::MAX;

/// How to find a type's names and aliases.
pub struct Lookup {
    /// Little-endian words. Each slot has one with the name's length in its low half and the
    /// variant's index in its high half, then the name's `words`. If any name is too long for
    /// those, each slot ends with the offset in `entries` of its name's further words.
    pub entries: &'static [u8],
    /// How many words are loaded from every text.
    pub words: usize,
    /// Whether text is folded to ASCII lower case, as the entries then are.
    pub ignore_case: bool,
    /// The length of the shortest name.
    pub shortest: usize,
    /// The length of the longest name.
    pub longest: usize,
    /// `(offset, mask, expected)` for the words of the first `start` bytes, which all names share.
    pub prefix: &'static [(usize, u64, u64)],
    /// The offset of the first word. Zero if a name is shorter than a word.
    pub start: usize,
    /// A bit for each word that the quick hash adds up. Zero if no such sum tells the names apart,
    /// and the thorough hash is needed.
    pub quick_hash_words: u32,
    /// Chosen so that no two names share a slot.
    pub seed: u64,
    /// The logarithm of the number of slots.
    pub slot_bits: u32,
    /// A little-endian `u16` for each bucket, of which there are none or a power of two.
    pub displacements: &'static [u8],
}

impl Lookup {
    /// The index of the variant that `text` names, or an index that no variant has.
    ///
    /// `WORDS` is `self.words`.
    #[inline(always)]
    pub(super) const fn index<const WORDS: usize>(&self, text: &[u8]) -> usize {
        let entries = self.entries;
        let len = text.len();
        if len < self.shortest || len > self.longest {
            return NOT_FOUND;
        }
        let words = self.load::<WORDS>(text);
        let hash = match self.quick_hash_words {
            0 => self.thorough_hash(text, &words),
            _ => self.quick_hash(len, &words),
        };

        let stride = 8 * (1 + WORDS + self.any_overflow() as usize);
        let (_, entry) = entries.split_at(self.slot(hash) * stride);
        let (entry, _) = entry.split_at(stride);
        let mut difference = self.prefix_difference(text) | (half_word_at(entry, 0) ^ len as u64);
        let mut i = 0;
        while i < WORDS {
            difference |= words[i] ^ word_at(entry, 8 + 8 * i);
            i += 1;
        }
        if difference != 0 {
            return NOT_FOUND;
        }

        let mut offset = self.end();
        while self.any_overflow() && offset < len {
            let stored = word_at(entry, stride - 8) as usize + (offset - self.end());
            if self.fold_case(word_at(text, offset)) != word_at(entries, stored) {
                return NOT_FOUND;
            }
            offset += 8;
        }
        half_word_at(entry, 4) as usize
    }

    /// The offset past the last of the `words`.
    #[inline(always)]
    const fn end(&self) -> usize {
        self.start + 8 * self.words
    }

    #[inline(always)]
    const fn any_overflow(&self) -> bool {
        self.longest > self.end()
    }

    #[inline(always)]
    const fn prefix_difference(&self, text: &[u8]) -> u64 {
        let mut difference = 0;
        let mut i = 0;
        while i < self.prefix.len() {
            let (offset, mask, expected) = self.prefix[i];
            difference |= (word_at(text, offset) & mask) ^ expected;
            i += 1;
        }
        difference
    }

    #[inline(always)]
    const fn load<const WORDS: usize>(&self, text: &[u8]) -> [u64; WORDS] {
        let whole_words = self.or_zeros(text, 8);
        let mut words = [0; WORDS];
        let mut i = 0;
        while i < WORDS {
            words[i] = self.fold_case(if i == 0 && self.shortest < 8 {
                self.first_word(text)
            } else {
                word_at(whole_words, self.start + 8 * i)
            });
            i += 1;
        }
        words
    }

    /// A word that determines the first 8 bytes of text that may have fewer.
    #[inline(always)]
    const fn first_word(&self, text: &[u8]) -> u64 {
        let halves = self.or_zeros(text, 4);
        let halves = half_word_at(halves, 0) | half_word_at(halves, 4) << 32;
        let len = text.len();
        if self.shortest >= 4 || len == 0 {
            return halves;
        }
        let bytes = text[0] as u64 | (text[len / 2] as u64) << 8 | (text[len - 1] as u64) << 16;
        halves | (bytes * (len < 4) as u64)
    }

    /// `text` if it has `width` bytes and zeros if not, so that it can be loaded from either way.
    #[inline(always)]
    const fn or_zeros<'a>(&self, text: &'a [u8], width: usize) -> &'a [u8] {
        if self.shortest >= width {
            text
        } else if self.longest < width {
            &[0; 8]
        } else {
            // A static, or the optimiser would branch around the loads instead of selecting.
            static ZEROS: [u8; 8] = [0; 8];
            [&ZEROS, text][(text.len() >= width) as usize]
        }
    }

    /// Lowers the ASCII capitals among 8 bytes at once, under `ignore_case`.
    #[inline(always)]
    const fn fold_case(&self, word: u64) -> u64 {
        const EACH: u64 = 0x0101_0101_0101_0101;
        if !self.ignore_case {
            return word;
        }
        // Adding to 7 bits cannot carry into the next byte, and sets the top bit past a threshold.
        let low_bits = word & (0x7f * EACH);
        let from_a = low_bits + (0x80 - b'A' as u64) * EACH;
        let past_z = low_bits + (0x7f - b'Z' as u64) * EACH;
        let capitals = from_a & !(past_z | word) & (0x80 * EACH);
        word | capitals >> 2
    }

    #[inline(always)]
    const fn quick_hash<const WORDS: usize>(&self, len: usize, words: &[u64; WORDS]) -> u64 {
        let mut sum = len as u64;
        let mut i = 0;
        while i < WORDS {
            if self.quick_hash_words >> i & 1 == 1 {
                sum = sum.rotate_left(13).wrapping_add(words[i]);
            }
            i += 1;
        }
        sum.wrapping_mul(self.seed)
    }

    #[inline(always)]
    const fn thorough_hash<const WORDS: usize>(&self, text: &[u8], words: &[u64; WORDS]) -> u64 {
        let mut hash = self.seed.wrapping_mul(text.len() as u64);
        let mut key = self.seed;
        let mut i = 0;
        while i < WORDS {
            let left = words[i] ^ key;
            key = next_key(key);
            let right = if i + 1 < WORDS { words[i + 1] } else { 0 } ^ key;
            key = next_key(key);
            hash = hash.wrapping_add(folded_product(left, right));
            i += 2;
        }
        let mut offset = self.end();
        while self.any_overflow() && offset < text.len() {
            hash = folded_product(hash ^ self.fold_case(word_at(text, offset)), key);
            offset += 8;
        }
        hash
    }

    #[inline(always)]
    const fn slot(&self, hash: u64) -> usize {
        let home = (hash >> (64 - self.slot_bits)) as usize;
        let buckets = self.displacements.len() / 2;
        if buckets == 0 {
            return home;
        }
        let at = 2 * ((hash >> (64 - self.slot_bits - buckets.ilog2())) as usize & (buckets - 1));
        let by = u16::from_le_bytes([self.displacements[at], self.displacements[at + 1]]);
        // The mask changes nothing, but proves that the entry is in bounds.
        (home ^ by as usize) & ((1 << self.slot_bits) - 1)
    }
}

#[inline(always)]
const fn word_at(bytes: &[u8], offset: usize) -> u64 {
    u64::from_le_bytes(chunk_at(bytes, offset))
}

#[inline(always)]
const fn half_word_at(bytes: &[u8], offset: usize) -> u64 {
    u32::from_le_bytes(chunk_at(bytes, offset)) as u64
}

/// The `N` bytes at `offset`, or the last `N` if those would pass the end. There are at least `N`.
#[inline(always)]
const fn chunk_at<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    let len = bytes.len();
    let end = if offset + N < len { offset + N } else { len };
    match bytes.split_at(end).0.last_chunk() {
        Some(chunk) => *chunk,
        None => unreachable!(),
    }
}

#[inline(always)]
const fn next_key(key: u64) -> u64 {
    folded_product(key, 0x9e37_79b9_7f4a_7c15)
}

/// Both halves of the product, since the low half alone barely depends on the factors' top bytes.
#[inline(always)]
const fn folded_product(left: u64, right: u64) -> u64 {
    let product = left as u128 * right as u128;
    product as u64 ^ (product >> 64) as u64
}
