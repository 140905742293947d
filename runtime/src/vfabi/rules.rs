//! The rules for a valid name, one function each.
//!
//! `Builder` applies them at run time, and `ConstName` applies them to the constants in a
//! `vec_variant!`. The reader shares the rules for lanes, step positions and symbols. It accepts
//! more steps and alignments, because compilers write them.
//!
//! A macro cannot import this file, so `macros/src/vec_variant/valid.rs` repeats the rules for
//! literals. The tests in `vec_variant::builder` compare the two on random names.

use super::{ErrorKind, Isa};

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
pub(super) const fn symbol(symbol: &str) -> Verdict {
    let len = symbol_len(symbol.as_bytes());
    if len == symbol.len() {
        Ok(())
    } else {
        Err(unexpected(symbol.as_bytes()[len]))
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
