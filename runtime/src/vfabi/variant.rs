//! A whole name.

use core::fmt;

use super::{Error, ErrorKind, Isa, Lanes, Params, Prefix, Signature, VectorSignature};

/// The name of a vector variant, borrowed and understood.
///
/// Displays as it was read, and with `{:#}` in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant<'a> {
    text: &'a str,
    prefix: Prefix<'a>,
    scalar_end: usize,
}

impl<'a> Variant<'a> {
    /// Reads a name, in time linear in its length.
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
        let scalar_end = if is_plain_from(text.as_bytes(), scalar_start) {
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

    /// The lanes.
    pub const fn lanes(&self) -> Lanes {
        self.prefix.lanes()
    }

    /// The parameters, without the mask.
    #[inline]
    pub fn params(&self) -> Params<'a> {
        self.prefix.params()
    }

    /// The function that this is a variant of.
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

    /// The type that LLVM's vectorizer calls this variant with, given the scalar function's.
    ///
    /// A hardware variant may take its mask and its wider arguments differently; the `llvm` module
    /// bridges that.
    #[inline]
    pub fn llvm_type(&self, signature: &Signature<'a>) -> Result<VectorSignature<'a>, Error> {
        VectorSignature::new(self.prefix, *signature)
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

/// Whether `byte` ends a symbol.
#[inline]
const fn is_delimiter(byte: u8) -> bool {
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

/// How many of these bytes are a symbol.
pub(super) const fn symbol_len(bytes: &[u8]) -> usize {
    let mut len = 0;
    // `@` starts a symbol version, except in MSVC's names.
    while len < bytes.len()
        && (!is_delimiter(bytes[len]) || (bytes[len] == b'@' && bytes[0] == b'?'))
    {
        len += 1;
    }
    len
}

/// Whether `text` has no delimiter from `start` on, as is usual. There is none before `start`.
///
/// It takes eight bytes at a time from the end, so that most names take the same branches.
#[inline]
fn is_plain_from(mut text: &[u8], start: usize) -> bool {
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

pub(super) fn unexpected(delimiter: u8) -> ErrorKind {
    match delimiter {
        b'@' => ErrorKind::SymbolVersion,
        other => ErrorKind::Character(char::from(other)),
    }
}

/// Checks the scalar name at `start` and any `(symbol)` after it, and gives the name's end.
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
