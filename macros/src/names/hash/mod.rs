//! Builds the perfect hash table of a type's names, and writes it as the runtime's `Lookup`.
//!
//! `fingerprint` reads each name as words, and `perfect` gives each fingerprint a slot. The table's
//! format is documented on the fields of `Lookup`.

mod fingerprint;
mod perfect;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::ast::{Name, Names};
use fingerprint::{Fingerprint, Window, word_at};
use perfect::PerfectHash;

/// A lookup loads at most one word for each bit of `Lookup::quick_hash_words`.
const MAX_WORDS: usize = 32;
/// At most one name in this many is left to the slower loop for long names, so that a few long
/// names do not add loads to all the others.
const OVERFLOW_ONE_IN: usize = 16;

/// A `Lookup` for the runtime.
pub(super) struct Table {
    /// The static that `lookup` refers to.
    pub(super) entries: TokenStream,
    pub(super) lookup: TokenStream,
    pub(super) words: usize,
}

/// The table of names and aliases as they are.
pub(super) fn exact(model: &Names) -> Table {
    let keys = |name: &Name| vec![model.exact_key(name)];
    let name = quote!(__ENTRIES_OF_LAYOUT_NAMES);
    table(model, &keys, model.options.ignore_case, MAX_WORDS, name)
}

/// The table for `lenient`. It loads one word, so the runtime needs no second size for it.
pub(super) fn lenient(model: &Names) -> Table {
    let keys = |name: &Name| model.lenient_keys(name);
    let name = quote!(__LENIENT_ENTRIES_OF_LAYOUT_NAMES);
    table(model, &keys, false, 1, name)
}

fn table(
    model: &Names,
    keys: &dyn Fn(&Name) -> Vec<String>,
    ignore_case: bool,
    max_words: usize,
    static_name: TokenStream,
) -> Table {
    let mut names = Vec::new();
    let mut variants = Vec::new();
    for (index, variant) in model.without_fields().iter().enumerate() {
        let first = names.len();
        for name in variant.spellings() {
            for key in keys(name).into_iter().map(String::into_bytes) {
                if !names[first..].contains(&key) {
                    names.push(key);
                    variants.push(index);
                }
            }
        }
    }

    let window = choose_window(&names, max_words);
    let longest = names.iter().map(Vec::len).max().unwrap_or(0);
    let common = names.first().map_or(&[][..], Vec::as_slice);
    let prefix = prefix_checks(common, window.start, ignore_case);
    let fingerprints: Vec<_> = names.iter().map(|name| window.read(name)).collect();
    let hash = PerfectHash::find(&fingerprints, window.words);
    let entries = entries(&hash, &fingerprints, &variants, window.words);

    let (shortest, start, words) = (window.shortest, window.start, window.words);
    let (quick_hash_words, seed) = (hash.quick_hash_words, hash.seed);
    let slot_bits = hash.slots.len().ilog2();
    let displacements = Vec::from_iter(hash.displacements.iter().map(|by| by.to_le_bytes()));
    let displacements = Literal::byte_string(displacements.as_flattened());
    let size = entries.len();
    let entries = Literal::byte_string(&entries);
    let runtime = &model.options.runtime;
    Table {
        // A static, so that inlining the lookup does not copy the table.
        entries: quote!(static #static_name: [::core::primitive::u8; #size] = *#entries;),
        lookup: quote! {
            &#runtime::__private::Lookup {
                entries: &#static_name,
                words: #words,
                ignore_case: #ignore_case,
                shortest: #shortest,
                longest: #longest,
                prefix: &[#(#prefix),*],
                start: #start,
                quick_hash_words: #quick_hash_words,
                seed: #seed,
                slot_bits: #slot_bits,
                displacements: #displacements,
            }
        },
        words,
    }
}

fn choose_window(names: &[Vec<u8>], max_words: usize) -> Window {
    let lengths = || names.iter().map(Vec::len);
    let (shortest, longest) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
    let is_usual = |&usual: &usize| {
        lengths().filter(|&len| len > usual).count() <= names.len() / OVERFLOW_ONE_IN
    };
    // The words cover no more than this, so a longer name changes nothing.
    let covered = longest.min(shortest + 8 * max_words);
    let usual = (shortest..covered).find(is_usual).unwrap_or(covered);

    let is_common = |&at: &usize| names.iter().all(|name| name[at] == names[0][at]);
    let common = match shortest {
        0..8 => 0,
        _ => (0..shortest).take_while(is_common).count(),
    };
    let words = (usual - common).div_ceil(8).clamp(1, max_words);
    // Bytes that the words have room for need no check of their own.
    let start = common.min(longest.saturating_sub(8 * words).next_multiple_of(8));
    Window {
        shortest,
        start,
        words,
    }
}

/// `(offset, mask, expected)` for each word of the first `len` bytes of `name`.
fn prefix_checks(name: &[u8], len: usize, ignore_case: bool) -> Vec<TokenStream> {
    let significant_bits = |(at, byte): (usize, &u8)| match byte {
        _ if at >= len => 0,
        b'a'..=b'z' if ignore_case => !0x20,
        _ => !0,
    };
    let masks: Vec<u8> = name.iter().enumerate().map(significant_bits).collect();
    let check = |offset: usize| {
        let offset = offset.min(len.saturating_sub(8));
        let mask = word_at(&masks, offset);
        let expected = word_at(name, offset) & mask;
        quote!((#offset, #mask, #expected))
    };
    (0..len).step_by(8).map(check).collect()
}

fn entries(hash: &PerfectHash, names: &[Fingerprint], variants: &[usize], words: usize) -> Vec<u8> {
    let any_overflow = names.iter().any(|name| !name.overflow.is_empty());
    let stride = 1 + words + usize::from(any_overflow);
    let mut table = vec![u64::MAX; stride * hash.slots.len()];
    for (slot, name) in hash.slots.iter().enumerate() {
        let Some(name) = *name else { continue };
        let overflow_at = 8 * table.len() as u64;
        let entry = &mut table[slot * stride..][..stride];
        entry[0] = (variants[name] as u64) << 32 | names[name].len as u64;
        entry[1..=words].copy_from_slice(&names[name].words);
        if any_overflow {
            entry[1 + words] = overflow_at;
        }
        table.extend(&names[name].overflow);
    }
    let mut bytes = Vec::with_capacity(8 * table.len());
    for word in table {
        bytes.extend_from_slice(&word.to_le_bytes());
    }
    bytes
}
