//! What a `vec_variant!` with constants in it expands to.

#![allow(clippy::missing_panics_doc, reason = "each panic is a compile error")]

use core::ffi::CStr;

use crate::layout_name::integer::Integer;
use crate::vfabi::Isa;
use crate::vfabi::rules::{self, Verdict};

/// The most bytes in a `name` or `redirect` that is a constant. A generic constant's length cannot
/// size an array, so the macro leaves this much room.
const LONGEST_SYMBOL: usize = 512;

/// A name with constants in it, padded with NULs.
///
/// Its methods run only at compile time, where a panic becomes a compile error at the constant.
pub struct ConstName<const CAPACITY: usize> {
    bytes: [u8; CAPACITY],
    len: usize,
    // The `needs_` methods check these. Each is set only if its argument is a constant.
    isa: Isa,
    is_masked: bool,
    lanes: usize,
}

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

impl<const CAPACITY: usize> ConstName<CAPACITY> {
    /// No text yet.
    pub const EMPTY: Self = Self {
        bytes: [0; CAPACITY],
        len: 0,
        isa: Isa::Llvm,
        is_masked: false,
        lanes: 0,
    };

    /// Adds text that the macro has checked.
    pub const fn text(mut self, text: &str) -> Self {
        let mut rest = text.as_bytes();
        while let [byte, after @ ..] = rest {
            self.bytes[self.len] = *byte;
            self.len += 1;
            rest = after;
        }
        self
    }

    const fn number(mut self, number: u128) -> Self {
        if number >= 10 {
            self = self.number(number / 10);
        }
        self.bytes[self.len] = b'0' + (number % 10) as u8;
        self.len += 1;
        self
    }

    /// Adds the ISA.
    pub const fn isa(mut self, isa: Isa) -> Self {
        self.isa = isa;
        self.text(isa.token())
    }

    /// Checks that the ISA has scalable lanes.
    #[track_caller]
    pub const fn needs_scalable(self, otherwise: &str) -> Self {
        assert!(rules::scalable_lanes(self.isa).is_ok(), "{}", otherwise);
        self
    }

    /// Checks that the ISA is `_LLVM_`, or that it is not.
    #[track_caller]
    pub const fn needs_llvm(self, is_llvm: bool, otherwise: &str) -> Self {
        assert!(matches!(self.isa, Isa::Llvm) == is_llvm, "{}", otherwise);
        self
    }

    /// Checks that the variant is masked, as its redirect is.
    #[track_caller]
    pub const fn needs_mask(self, otherwise: &str) -> Self {
        assert!(self.is_masked, "{}", otherwise);
        self
    }

    /// Checks that the variant has the lanes of its redirect.
    #[track_caller]
    pub const fn needs_lanes(self, lanes: u32, otherwise: &str) -> Self {
        assert!(self.lanes as u64 == lanes as u64, "{}", otherwise);
        self
    }

    /// Adds the mask.
    pub const fn mask(mut self, is_masked: bool) -> Self {
        self.is_masked = is_masked;
        self.text(if is_masked { "M" } else { "N" })
    }

    /// Adds the lanes.
    #[track_caller]
    pub const fn lanes(mut self, lanes: usize) -> Self {
        enforce(rules::fixed_lanes(lanes as u64));
        self.lanes = lanes;
        self.number(lanes as u128)
    }

    /// Adds a linear parameter's step.
    #[track_caller]
    pub const fn step(self, step: i128) -> Self {
        enforce(rules::constant_step(step));
        match step {
            1 => self,
            ..=0 => self.text("n").number(step.unsigned_abs()),
            _ => self.number(step as u128),
        }
    }

    /// Adds the position of the parameter that holds the step.
    #[track_caller]
    pub const fn step_in(self, position: i128, are_uniform: &[bool]) -> Self {
        let exists = position >= 0 && position < are_uniform.len() as i128;
        let index = position as usize;
        enforce(rules::step_position(index, exists && are_uniform[index]));
        self.text("s").number(position as u128)
    }

    /// Adds an alignment.
    #[track_caller]
    pub const fn align(self, bytes: i128) -> Self {
        let fits = bytes as u64 as i128 == bytes;
        enforce(rules::alignment(if fits { bytes as u64 } else { 0 }));
        self.text("a").number(bytes as u128)
    }

    /// Adds the scalar function or the vector symbol.
    #[track_caller]
    pub const fn symbol(self, symbol: &str) -> Self {
        assert!(
            !symbol.is_empty(),
            "the name is empty: write the function's symbol"
        );
        assert!(
            symbol.len() <= LONGEST_SYMBOL,
            "a name in a constant has at most 512 bytes: write it as a literal, or use `vfabi::Builder`"
        );
        enforce(rules::symbol(symbol));
        self.text(symbol)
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
