//! The rules for a valid name, one function each.
//!
//! `Builder` applies them at run time, and at compile time for a `vec_variant!` with
//! constants in it. The reader shares the rules for lanes, step positions and symbols. It accepts
//! more steps and alignments, because compilers write them.
//!
//! A macro cannot import this file, so `macros/src/vec_variant/valid.rs` repeats the rules for
//! literals. The tests in `vec_variant::builder` compare the two on random names.

use super::isa::isa_by_letter;
use super::{ErrorKind, Isa, Lanes};

/// `Ok`, or the rule that was broken.
pub(super) type Verdict = Result<(), ErrorKind>;

/// A step must come from one of the first this many parameters, so that the reader needs no heap.
pub(super) const STEP_POSITIONS: usize = 1024;

#[inline]
pub(super) const fn ensure(holds: bool, otherwise: ErrorKind) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

#[inline]
pub(super) const fn fixed_lanes(lanes: u64) -> Verdict {
    ensure(lanes >= 1 && lanes <= u32::MAX as u64, ErrorKind::Lanes)
}

#[inline]
pub(super) const fn scalable_lanes(isa: Isa) -> Verdict {
    ensure(isa.is_scalable(), ErrorKind::NotScalable)
}

/// LLVM silently reads a step of 2^31 or more as 1, and a step of 0 would not be linear.
#[inline]
pub(super) const fn constant_step(step: i128) -> Verdict {
    ensure(step != 0 && step.unsigned_abs() < 1 << 31, ErrorKind::Step)
}

/// A variable step is held by the parameter at `position`, which must be uniform.
#[inline]
pub(super) const fn step_position(position: usize, is_uniform: bool) -> Verdict {
    ensure(
        is_uniform && position < STEP_POSITIONS,
        ErrorKind::StepPosition,
    )
}

#[inline]
pub(super) const fn alignment(bytes: u64) -> Verdict {
    ensure(bytes.is_power_of_two(), ErrorKind::Alignment)
}

/// A scalar name or a redirect must contain no delimiter.
#[inline]
pub(super) const fn symbol(symbol: &str, if_empty: ErrorKind) -> Verdict {
    match symbol.as_bytes().split_at(symbol_len(symbol.as_bytes())) {
        (_, [delimiter, ..]) => Err(unexpected(*delimiter)),
        (whole, []) => ensure(!whole.is_empty(), if_empty),
    }
}

/// LLVM calls the redirect with the variant's arguments. A redirect that is a vector name says which
/// arguments it takes, so the two must agree. An unmasked function just ignores a mask.
#[inline]
pub(super) const fn redirect(is_masked: bool, lanes: Lanes, count: usize, symbol: &str) -> Verdict {
    let Some((takes_mask, redirect, takes)) = shape(symbol.as_bytes()) else {
        return Ok(());
    };
    let have_same_lanes = match (lanes, redirect) {
        (Lanes::Fixed(ours), Lanes::Fixed(theirs)) => ours == theirs,
        both => matches!(both, (Lanes::Scalable, Lanes::Scalable)),
    };
    if !have_same_lanes {
        Err(ErrorKind::RedirectLanes {
            variant: lanes,
            redirect,
        })
    } else if count != takes {
        Err(ErrorKind::RedirectParamCount {
            variant: count,
            redirect: takes,
        })
    } else {
        ensure(is_masked || !takes_mask, ErrorKind::RedirectMask)
    }
}

/// Whether a vector name is masked, its lanes, and its number of parameters. `None` for any other
/// symbol. The reader is not `const`, and checks more than this needs.
#[inline]
const fn shape(symbol: &[u8]) -> Option<(bool, Lanes, usize)> {
    let [b'_', b'Z', b'G', b'V', letter, rest @ ..] = symbol else {
        return None;
    };
    let (mask, mut rest) = match (isa_by_letter(*letter), rest) {
        (
            Some(Isa::Rvv),
            [
                b'e' | b'q' | b'h' | b'1' | b'2' | b'4' | b'8',
                mask,
                rest @ ..,
            ],
        )
        | (Some(_), [mask, rest @ ..]) => (*mask, rest),
        _ => return None,
    };
    let (is_scalable, mut lanes, mut count) = (matches!(rest, [b'x', ..]), 0_u64, 0);
    if !matches!((mask, rest), (b'M' | b'N', [b'x' | b'0'..=b'9', ..])) {
        return None;
    }
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        lanes = lanes
            .saturating_mul(10)
            .saturating_add((*digit - b'0') as u64);
        rest = after;
    }
    loop {
        match rest {
            [b'_', ..] if is_scalable => return Some((mask == b'M', Lanes::Scalable, count)),
            [b'_', ..] if lanes >> 32 == 0 => {
                return Some((mask == b'M', Lanes::Fixed(lanes as u32), count));
            }
            // Each of these letters starts a parameter, and none occurs in a step or an alignment.
            [b'v' | b'u' | b'l' | b'R' | b'L' | b'U', after @ ..] => {
                (rest, count) = (after, count + 1)
            }
            [b'0'..=b'9' | b'n' | b's' | b'a' | b'-' | b'x', after @ ..] => rest = after,
            _ => return None,
        }
    }
}

/// Whether `byte` ends a symbol.
#[inline]
pub(super) const fn is_delimiter(byte: u8) -> bool {
    static DELIMITERS: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_control()
                || matches!(byte, b' ' | b',' | b'(' | b')' | b'[' | b']' | b'@');
            byte += 1;
        }
        table
    };
    DELIMITERS[byte as usize]
}

/// The length of the symbol at the start of `bytes`.
pub(super) const fn symbol_len(bytes: &[u8]) -> usize {
    let mut len = 0;
    // `@` starts a symbol version, except in MSVC's names, which start with `?`.
    while len < bytes.len()
        && (!is_delimiter(bytes[len]) || (bytes[len] == b'@' && bytes[0] == b'?'))
    {
        len += 1;
    }
    len
}

/// The error for a delimiter inside a symbol.
pub(super) const fn unexpected(delimiter: u8) -> ErrorKind {
    match delimiter {
        b'@' => ErrorKind::SymbolVersion,
        other => ErrorKind::Character(other as char),
    }
}
