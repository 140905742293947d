//! Recognizes symbols that look like vector names, so that the error can say what they are.

use crate::vfabi::{Error, ErrorKind};

/// The error for text that does not start with `_ZGV`.
#[cold]
pub(super) fn not_a_variant(text: &str) -> Error {
    let kind = match text.as_bytes() {
        [b'_', b'_', b'Z', b'G', b'V', rest @ ..] if is_guard_variable(rest) => {
            ErrorKind::GuardVariable
        }
        [b'_', b'_', b'Z', b'G', b'V', ..] => ErrorKind::MachOUnderscore,
        _ => ErrorKind::NotAVariant,
    };
    Error::at_byte(kind, 0)
}

/// The error for `rest`, which follows `_ZGV` and does not start with a known ISA.
#[cold]
pub(super) fn unknown_isa(rest: &[u8]) -> ErrorKind {
    if is_guard_variable(rest) {
        ErrorKind::GuardVariable
    } else {
        ErrorKind::UnknownIsa
    }
}

/// Whether an Itanium C++ object name starts here: local, nested, standard, internal or plain.
fn is_guard_variable(rest: &[u8]) -> bool {
    match rest {
        [b'Z', local @ ..] => local.contains(&b'E') && !is_intel_variant(local),
        [b'N' | b'S' | b'L' | b'1'..=b'9', ..] => true,
        _ => false,
    }
}

/// Whether the text after a `Z` is a variant, since Intel uses `Z` as an ISA letter.
///
/// A variant and a local C++ name can both start with `N4v_`. In the C++ name, the number is the
/// length of an identifier, and more identifiers and two `E`s follow that identifier.
fn is_intel_variant(rest: &[u8]) -> bool {
    let [b'M' | b'N', counted @ ..] = rest else {
        return false;
    };
    let digits = counted.iter().take_while(|byte| byte.is_ascii_digit());
    let add = |sum: usize, digit: &u8| {
        sum.saturating_mul(10)
            .saturating_add(usize::from(digit - b'0'))
    };
    let (number, after) = (digits.clone().fold(0, add), &counted[digits.count()..]);
    let is_param = |byte: &&u8| byte.is_ascii_digit() || b"vulRLUnsa".contains(byte);
    let has_params = after.get(after.iter().take_while(is_param).count()) == Some(&b'_');
    let nests = after.get(number..).is_some_and(|name| {
        let goes_on = matches!(name, [b'0'..=b'9' | b'B' | b'I' | b'L' | b'a'..=b'p', ..]);
        goes_on && name.iter().filter(|&&byte| byte == b'E').count() >= 2
    });
    number > 0 && has_params && !nests
}
