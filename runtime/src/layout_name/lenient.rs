//! Finds a name under `lenient`, once the exact lookup has failed.
//!
//! The macros' `folded` must treat names as `index` treats text.

use super::lookup::{Lookup, NOT_FOUND};

/// The macros refuse a longer name.
const LONGEST: usize = 256;

/// The index of the variant that `text` names, in a lookup of folded names, or one that none has.
///
/// Folding lowers ASCII letters and drops separators. Between digits it leaves one `_`, since
/// `1_16` and `11_6` are not the same numbers.
#[cold]
#[inline]
pub(super) const fn index(folded_names: &Lookup, mut text: &[u8]) -> usize {
    let mut folded = [0_u8; LONGEST + 2];
    let (mut len, mut after_separator) = (0, false);
    while let [byte, rest @ ..] = text {
        text = rest;
        if is_separator(*byte) {
            after_separator = true;
            continue;
        }
        if len > LONGEST {
            return NOT_FOUND;
        }
        if after_separator && byte.is_ascii_digit() && len > 0 && folded[len - 1].is_ascii_digit() {
            folded[len] = b'_';
            len += 1;
        }
        folded[len] = byte.to_ascii_lowercase();
        len += 1;
        after_separator = false;
    }
    folded_names.index::<1>(folded.split_at(len).0)
}

#[inline]
pub(super) const fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'_' | b'-' | b'.' | b':' | b'/')
}
