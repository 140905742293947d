//! The part of a name that comes before the scalar function.

use core::fmt;
use core::iter::FusedIterator;

use super::cursor::Cursor;
use crate::vfabi::rules::{self, STEP_POSITIONS};
use crate::vfabi::{Error, ErrorKind, Isa, Lanes, Param, ParamKind, Step};

/// The part of a name before the scalar function, such as `_ZGV_LLVM_N4v`.
///
/// XLA writes bare prefixes, and LLVM's `VecDesc` tables hold them. Start with [`Prefix::parse`].
/// `{}` prints the text that was read, and `{:#}` explains it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Prefix<'a> {
    text: &'a str,
    params_start: usize,
    param_count: usize,
    isa: Isa,
    /// A reference to a reference is half the size.
    lmul: Option<&'static &'static str>,
    masked: bool,
    lanes: Lanes,
}

impl<'a> Prefix<'a> {
    /// Reads a bare prefix. An `_LLVM_` prefix may contain XLA's parameter `s`.
    ///
    /// ```
    /// use kernel_names::vfabi::{Param, Prefix};
    ///
    /// let prefix = Prefix::parse("_ZGV_LLVM_M8vs")?;
    /// assert!(prefix.params().eq([Param::VECTOR, Param::SCALAR]));
    /// # Ok::<(), kernel_names::vfabi::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the text is malformed, or if a function's name follows the prefix.
    /// [`Error::position`] gives the offending byte.
    #[inline]
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        let prefix = Self::read(text, true)?;
        if prefix.text.len() < text.len() {
            return Err(Error::at_byte(ErrorKind::NotAPrefix, prefix.text.len()));
        }
        Ok(prefix)
    }

    /// Reads up to the `_` before the name, or to the end.
    #[inline(always)]
    pub(super) fn read(text: &'a str, is_bare: bool) -> Result<Self, Error> {
        let mut cursor = Cursor::new(text);
        let isa = cursor.isa()?;
        let lmul = if isa == Isa::Rvv { cursor.lmul() } else { None };
        let masked = cursor.masked()?;
        let lanes = cursor.lanes(isa)?;
        let params_start = cursor.at;
        let vectors = text.as_bytes()[params_start..]
            .iter()
            .take_while(|&&letter| letter == b'v')
            .count();
        // Nearly every real name has only `v` parameters.
        let (end, param_count) = match text.as_bytes().get(params_start + vectors) {
            Some(b'_') => (params_start + vectors, vectors),
            _ => read_params(cursor, is_bare && isa == Isa::Llvm)?,
        };
        Ok(Self {
            text: &text[..end],
            params_start,
            param_count,
            isa,
            lmul,
            masked,
            lanes,
        })
    }

    /// The text that was read.
    pub const fn as_str(&self) -> &'a str {
        self.text
    }

    /// The instruction set.
    pub const fn isa(&self) -> Isa {
        self.isa
    }

    /// RISC-V's LMUL, if the name gives one: how many registers a vector spans, from `"1/8"` to `"8"`.
    pub const fn lmul(&self) -> Option<&'static str> {
        self.lmul.copied()
    }

    /// Whether a mask follows the parameters.
    pub const fn is_masked(&self) -> bool {
        self.masked
    }

    /// The number of lanes.
    pub const fn lanes(&self) -> Lanes {
        self.lanes
    }

    /// The parameters, without the mask.
    #[inline]
    pub fn params(&self) -> Params<'a> {
        Params {
            cursor: Cursor {
                text: self.text,
                at: self.params_start,
            },
            remaining: self.param_count,
        }
    }
}

/// Checks the parameters at `start`, and returns where they end and how many there are.
#[inline(never)]
fn read_params(start: Cursor<'_>, allows_xla_scalar: bool) -> Result<(usize, usize), Error> {
    let (mut cursor, mut count, mut variable_step) = (start.clone(), 0, false);
    while cursor.peek() != b'_' && !cursor.is_done() {
        variable_step |= matches!(cursor.param(allows_xla_scalar)?.step, Some(Step::Arg(_)));
        count += 1;
    }
    if variable_step {
        check_step_positions(Params {
            cursor: start,
            remaining: count,
        })?;
    }
    Ok((cursor.at, count))
}

#[cold]
fn check_step_positions(mut params: Params<'_>) -> Result<(), Error> {
    let mut uniform = [false; STEP_POSITIONS];
    for (uniform, param) in uniform.iter_mut().zip(params.clone()) {
        *uniform = param.kind == ParamKind::Uniform;
    }
    while let (start, Some(param)) = (params.cursor.at, params.next()) {
        if let Some(Step::Arg(position)) = param.step {
            rules::step_position(position, uniform.get(position) == Some(&true))
                .map_err(|kind| Error::at_byte(kind, start + "ls".len()))?;
        }
    }
    Ok(())
}

impl fmt::Display for Prefix<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return f.pad(self.text);
        }
        write!(f, "{}", self.isa)?;
        if let Some(lmul) = self.lmul {
            write!(f, " with LMUL {lmul}")?;
        }
        let lanes = if self.lanes == Lanes::Fixed(1) {
            "lane"
        } else {
            "lanes"
        };
        let mask = if self.masked { "masked" } else { "unmasked" };
        write!(f, ", {} {lanes}, {mask} (", self.lanes)?;
        for (index, param) in self.params().enumerate() {
            write!(f, "{}{param:#}", if index == 0 { "" } else { ", " })?;
        }
        f.write_str(if self.param_count == 0 {
            "no parameters)"
        } else {
            ")"
        })
    }
}

/// An iterator over the parameters of a [`Variant`](super::Variant) or a [`Prefix`].
#[derive(Clone, Debug)]
pub struct Params<'a> {
    cursor: Cursor<'a>,
    remaining: usize,
}

impl<'a> Iterator for Params<'a> {
    type Item = Param<'a>;

    #[inline]
    fn next(&mut self) -> Option<Param<'a>> {
        self.remaining = self.remaining.checked_sub(1)?;
        // If as many bytes as parameters are left, each parameter is a single letter.
        let is_letter = self.cursor.text.len() - self.cursor.at == self.remaining + 1;
        if is_letter && self.cursor.eat(b'v') {
            return Some(Param::VECTOR);
        }
        self.cursor.param(true).ok()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl ExactSizeIterator for Params<'_> {}
impl FusedIterator for Params<'_> {}
