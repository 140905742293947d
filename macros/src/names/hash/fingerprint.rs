//! Reads and hashes a name exactly as the runtime's `layout_name/lookup.rs` does.

/// The bytes of a name as the runtime loads them.
pub(super) struct Fingerprint {
    pub(super) len: usize,
    /// The words that are loaded from every name.
    pub(super) words: Vec<u64>,
    /// The further words of a name that `words` does not cover.
    pub(super) overflow: Vec<u64>,
}

/// Which words are loaded.
pub(super) struct Window {
    pub(super) shortest: usize,
    pub(super) start: usize,
    pub(super) words: usize,
}

impl Window {
    pub(super) fn read(&self, name: &[u8]) -> Fingerprint {
        let end = self.start + 8 * self.words;
        let at = |offset| word_at(name, offset);
        let mut words: Vec<u64> = (self.start..end).step_by(8).map(at).collect();
        if self.shortest < 8 {
            words[0] = first_word(name);
        }
        Fingerprint {
            len: name.len(),
            words,
            overflow: (end..name.len()).step_by(8).map(at).collect(),
        }
    }
}

/// The 8 bytes at `offset`, moved back to end with the name. Zero for a shorter name.
pub(super) fn word_at(name: &[u8], offset: usize) -> u64 {
    let upto = &name[..name.len().min(offset + 8)];
    upto.last_chunk()
        .map_or(0, |word| u64::from_le_bytes(*word))
}

fn first_word(name: &[u8]) -> u64 {
    let len = name.len().min(8);
    let mut word = [0; 8];
    if len >= 4 {
        word[..4].copy_from_slice(&name[..4]);
        word[4..].copy_from_slice(&name[len - 4..len]);
    } else if len > 0 {
        word[..3].copy_from_slice(&[name[0], name[len / 2], name[len - 1]]);
    }
    u64::from_le_bytes(word)
}

impl Fingerprint {
    pub(super) fn hash(&self, quick_hash_words: u32, seed: u64) -> u64 {
        match quick_hash_words {
            0 => self.thorough_hash(seed),
            _ => self.sum(quick_hash_words).wrapping_mul(seed),
        }
    }

    /// Combines the length with the words whose bit is set in `quick_hash_words`.
    pub(super) fn sum(&self, quick_hash_words: u32) -> u64 {
        let mut sum = self.len as u64;
        for (at, &word) in self.words.iter().enumerate() {
            if quick_hash_words >> at & 1 == 1 {
                sum = sum.rotate_left(13).wrapping_add(word);
            }
        }
        sum
    }

    fn thorough_hash(&self, seed: u64) -> u64 {
        let mut hash = seed.wrapping_mul(self.len as u64);
        let mut key = seed;
        for pair in self.words.chunks(2) {
            let left = pair[0] ^ key;
            key = next_key(key);
            let right = pair.get(1).unwrap_or(&0) ^ key;
            key = next_key(key);
            hash = hash.wrapping_add(folded_product(left, right));
        }
        for word in &self.overflow {
            hash = folded_product(hash ^ word, key);
        }
        hash
    }
}

pub(super) fn next_key(key: u64) -> u64 {
    folded_product(key, 0x9e37_79b9_7f4a_7c15)
}

fn folded_product(left: u64, right: u64) -> u64 {
    let product = u128::from(left) * u128::from(right);
    product as u64 ^ (product >> 64) as u64
}
