//! A whole name: a prefix, the scalar function and perhaps a redirect.

use core::fmt;

use super::prefix::{Params, Prefix};
use crate::vfabi::rules::{is_delimiter, symbol_len, unexpected};
use crate::vfabi::{Error, ErrorKind, Isa, Lanes};

/// A parsed vector name, which borrows its text.
///
/// `{}` prints the text that was read, and `{:#}` explains it in words.
///
/// ```
/// use kernel_names::vfabi::{Isa, Lanes, Param, Variant};
///
/// let variant = Variant::parse("_ZGVdN4vu_pow(fast_pow4)")?;
/// assert_eq!((variant.isa(), variant.lanes()), (Isa::Avx2, Lanes::Fixed(4)));
/// assert!(variant.params().eq([Param::VECTOR, Param::UNIFORM]));
/// assert_eq!((variant.scalar_name(), variant.vector_name()), ("pow", "fast_pow4"));
/// # Ok::<(), kernel_names::vfabi::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant<'a> {
    text: &'a str,
    prefix: Prefix<'a>,
    scalar_end: usize,
}

impl<'a> Variant<'a> {
    /// Reads a name, in time linear in its length.
    ///
    /// # Errors
    ///
    /// Fails if the text is not a whole vector name. The error gives the offending byte, and
    /// recognizes C++ guard variables, symbol versions and Mach-O's leading underscore.
    ///
    /// ```
    /// use kernel_names::vfabi::Variant;
    ///
    /// let error = Variant::parse("_ZGVbN2v_sin@@GLIBC_2.22").unwrap_err();
    /// assert_eq!(
    ///     error.to_string(),
    ///     "at byte 12: a symbol version, such as `@@GLIBC_2.22`: cut the name at the `@`",
    /// );
    /// ```
    #[inline]
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        let prefix = Prefix::read(text, false)?;
        let scalar_start = text.len().min(prefix.as_str().len() + 1);
        let scalar_end = if has_no_delimiter(text.as_bytes(), scalar_start) {
            text.len()
        } else {
            read_names(text.as_bytes(), scalar_start)?
        };
        if scalar_end == scalar_start {
            return Err(Error::at_byte(ErrorKind::MissingName, scalar_start));
        }
        if scalar_end == text.len() && prefix.isa() == Isa::Llvm {
            return Err(Error::at_byte(ErrorKind::MissingRedirect, scalar_end));
        }
        Ok(Self {
            text,
            prefix,
            scalar_end,
        })
    }

    /// The text that was read.
    pub const fn as_str(&self) -> &'a str {
        self.text
    }

    /// The part before the scalar name.
    pub const fn prefix(&self) -> Prefix<'a> {
        self.prefix
    }

    /// The instruction set.
    pub const fn isa(&self) -> Isa {
        self.prefix.isa()
    }

    /// Whether a mask follows the parameters.
    pub const fn is_masked(&self) -> bool {
        self.prefix.is_masked()
    }

    /// The number of lanes.
    pub const fn lanes(&self) -> Lanes {
        self.prefix.lanes()
    }

    /// The parameters, without the mask.
    #[inline]
    pub fn params(&self) -> Params<'a> {
        self.prefix.params()
    }

    /// The name of the scalar function that this is a variant of.
    #[inline]
    pub fn scalar_name(&self) -> &'a str {
        &self.text[self.prefix.as_str().len() + 1..self.scalar_end]
    }

    /// The symbol to call: the redirect if there is one, else the whole name.
    #[inline]
    pub fn vector_name(&self) -> &'a str {
        self.redirect().unwrap_or(self.text)
    }

    #[inline]
    fn redirect(&self) -> Option<&'a str> {
        self.text.get(self.scalar_end + 1..self.text.len() - 1)
    }

    /// The variant itself or, for `_LLVM_`, the hardware variant that it redirects to.
    #[inline]
    pub(crate) fn hardware(&self) -> Option<Self> {
        let named = match self.isa() {
            Isa::Llvm => Self::parse(self.vector_name()).ok()?,
            _ => *self,
        };
        (named.isa() != Isa::Llvm).then_some(named)
    }
}

/// Whether `text` has no delimiter from `start` on, which is the usual case.
///
/// It takes eight bytes at a time from the end, so that most names take the same branches. That may
/// read bytes before `start`, but a prefix has no delimiter.
#[inline]
fn has_no_delimiter(mut text: &[u8], start: usize) -> bool {
    let mut found = false;
    while text.len() > start {
        let Some((rest, last)) = text.split_last_chunk::<8>() else {
            return false;
        };
        found = last
            .iter()
            .fold(found, |found, &byte| found | is_delimiter(byte));
        text = rest;
    }
    !found
}

/// Checks the scalar name at `start` and any `(symbol)` after it, and returns where the name ends.
fn read_names(bytes: &[u8], start: usize) -> Result<usize, Error> {
    let open = start + symbol_len(&bytes[start..]);
    match bytes.get(open) {
        None => return Ok(open),
        Some(b'(') => {}
        Some(&other) => return Err(Error::at_byte(unexpected(other), open)),
    }
    let close = open + 1 + symbol_len(&bytes[open + 1..]);
    match bytes[close..] {
        [b')'] if close > open + 1 => Ok(open),
        [] | [b')', ..] => Err(Error::at_byte(ErrorKind::Redirect, close)),
        [other, ..] => Err(Error::at_byte(unexpected(other), close)),
    }
}

impl fmt::Display for Variant<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return f.pad(self.text);
        }
        write!(f, "{} for {:#}", self.scalar_name(), self.prefix)?;
        self.redirect()
            .map_or(Ok(()), |symbol| write!(f, ", implemented by {symbol}"))
    }
}
