//! A name that has been built, and its text.

use core::fmt::{self, Alignment, Write};
use core::str;

use crate::vfabi::sink::{Buffer, Counter, Formatted, Sink};
use crate::vfabi::{Error, ErrorKind, Isa, Lanes, Param, ParamCardinality};

/// A valid name or prefix, from [`Builder::build`](super::Builder::build).
///
/// It displays as its text. Two names are equal if their texts are equal.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub(super) isa: Isa,
    pub(super) masked: bool,
    pub(super) lanes: Lanes,
    pub(super) params: &'a [Param<'a>],
    /// `mangled_name_prefix` sets these instead of `params`, since it has no heap to convert them in.
    pub(super) cardinalities: &'a [ParamCardinality],
    pub(super) scalar: Option<&'a str>,
    pub(super) redirect: Option<&'a str>,
}

impl<'a> Name<'a> {
    /// Writes the name at the start of `buffer`, and returns the part that it wrote.
    ///
    /// # Errors
    ///
    /// Fails if the buffer is shorter than the name.
    #[inline]
    pub fn write_to<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b str, Error> {
        let too_small = Error::new(ErrorKind::BufferTooSmall);
        let mut out = Buffer {
            bytes: buffer,
            len: 0,
        };
        self.write(&mut out).map_err(|_| too_small)?;
        str::from_utf8(&out.bytes[..out.len]).map_err(|_| too_small)
    }

    fn all_params(&self) -> impl Iterator<Item = Param<'a>> {
        let from_xla = self
            .cardinalities
            .iter()
            .map(|cardinality| cardinality.param());
        self.params.iter().copied().chain(from_xla)
    }

    #[inline(always)]
    fn write(&self, out: &mut impl Sink) -> fmt::Result {
        out.text("_ZGV")?;
        out.text(self.isa.token())?;
        out.text(if self.masked { "M" } else { "N" })?;
        match self.lanes {
            Lanes::Fixed(lanes) => out.number(lanes.into())?,
            Lanes::Scalable => out.text("x")?,
        }
        for param in self.params {
            param.write(out)?;
        }
        for cardinality in self.cardinalities {
            out.text(cardinality.as_str())?;
        }
        if let Some(scalar) = self.scalar {
            out.text("_")?;
            out.text(scalar)?;
        }
        if let Some(symbol) = self.redirect {
            out.text("(")?;
            out.text(symbol)?;
            out.text(")")?;
        }
        Ok(())
    }
}

impl PartialEq for Name<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.isa, self.masked, self.lanes) == (other.isa, other.masked, other.lanes)
            && (self.scalar, self.redirect) == (other.scalar, other.redirect)
            && self.all_params().eq(other.all_params())
    }
}

impl Eq for Name<'_> {}

impl fmt::Display for Name<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(width) = f.width() else {
            return self.write(&mut Formatted(f));
        };
        // `Formatter::pad` needs the whole text, and there is no heap to hold it.
        let mut len = Counter(0);
        self.write(&mut len)?;
        let (fill, padding) = (f.fill(), width.saturating_sub(len.0));
        let before = match f.align() {
            Some(Alignment::Right) => padding,
            Some(Alignment::Center) => padding / 2,
            Some(Alignment::Left) | None => 0,
        };
        (0..before).try_for_each(|_| f.write_char(fill))?;
        self.write(&mut Formatted(f))?;
        (before..padding).try_for_each(|_| f.write_char(fill))
    }
}
