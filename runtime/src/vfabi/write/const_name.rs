//! What a `vec_variant!` with constants in it expands to.
//!
//! All of this runs only at compile time, where a panic becomes a compile error. `Builder` checks the
//! whole name. The `const_` functions check one constant each first, so that the error points at it.

#![allow(clippy::missing_panics_doc, reason = "each panic is a compile error")]

use core::ffi::CStr;

use super::Builder;
use crate::layout_name::integer::Integer;
use crate::vfabi::buffer::Buffer;
use crate::vfabi::rules::{self, Verdict};
use crate::vfabi::{ErrorKind, Lanes, Step};

/// The most bytes in a `name` or `redirect` that is a constant. A generic constant's length cannot
/// size an array, so the macro leaves this much room.
const LONGEST_SYMBOL: usize = 512;

/// Returns `cast`, which must be `_value as i128`. If the cast wrapped, returns a number that every
/// rule refuses.
pub const fn exact_integer<T: Integer>(_value: T, cast: i128) -> i128 {
    if cast < 0 && !T::WIDTH.is_signed {
        i128::MAX
    } else {
        cast
    }
}

/// Turns a broken rule into a compile error.
#[track_caller]
const fn enforce(verdict: Verdict) {
    if let Err(kind) = verdict {
        panic!("{}", kind.message());
    }
}

/// The lanes.
#[track_caller]
pub const fn const_lanes(lanes: usize) -> Lanes {
    enforce(rules::fixed_lanes(lanes as u64));
    Lanes::Fixed(lanes as u32)
}

/// A linear parameter's step.
#[track_caller]
pub const fn const_step(step: i128) -> Step {
    enforce(rules::constant_step(step));
    Step::Constant(step as i64)
}

/// The position of the parameter that holds the step.
#[track_caller]
pub const fn const_position(position: i128) -> Step {
    enforce(rules::step_position(
        position as usize,
        position as usize as i128 == position,
    ));
    Step::Arg(position as usize)
}

/// An alignment.
#[track_caller]
pub const fn const_alignment(bytes: i128) -> u64 {
    let fits = bytes as u64 as i128 == bytes;
    enforce(rules::alignment(if fits { bytes as u64 } else { 0 }));
    bytes as u64
}

/// The scalar function or the vector symbol.
#[track_caller]
pub const fn const_symbol(symbol: &str) -> &str {
    assert!(
        !symbol.is_empty(),
        "the name is empty: write the function's symbol"
    );
    assert!(
        symbol.len() <= LONGEST_SYMBOL,
        "a name in a constant has at most 512 bytes: write it as a literal, or use `vfabi::Builder`"
    );
    enforce(rules::symbol(symbol, ErrorKind::MissingName));
    symbol
}

/// A name with constants in it, padded with NULs.
pub struct ConstName<const CAPACITY: usize> {
    bytes: [u8; CAPACITY],
}

impl<const CAPACITY: usize> ConstName<CAPACITY> {
    /// Checks the name, and writes it.
    #[track_caller]
    pub const fn new(builder: Builder<'_>) -> Self {
        let mut bytes = [0; CAPACITY];
        match builder.build() {
            Ok(name) => name.write(&mut Buffer::new(&mut bytes)),
            Err(error) => enforce(Err(error.kind())),
        }
        Self { bytes }
    }

    /// The name with its NUL.
    pub const fn as_c_str(&self) -> &CStr {
        match CStr::from_bytes_until_nul(&self.bytes) {
            Ok(name) => name,
            Err(_) => panic!("the macro leaves room for a NUL"),
        }
    }

    /// The name.
    pub const fn as_str(&self) -> &str {
        match self.as_c_str().to_str() {
            Ok(name) => name,
            Err(_) => panic!("the parts are UTF-8"),
        }
    }
}
