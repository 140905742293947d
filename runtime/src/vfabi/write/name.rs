//! A name that has been built, and its text.

use core::fmt;

use crate::layout_name::pad::pad;
use crate::vfabi::buffer::{self, Buffer};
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
        let mut out = Buffer::new(buffer);
        self.write(&mut out);
        out.finish().ok_or(Error::new(ErrorKind::BufferTooSmall))
    }

    fn all_params(&self) -> impl Iterator<Item = Param<'a>> {
        let from_xla = self
            .cardinalities
            .iter()
            .map(|cardinality| cardinality.param());
        self.params.iter().copied().chain(from_xla)
    }

    #[inline(always)]
    const fn write_start(&self, out: &mut Buffer<'_>) {
        out.text("_ZGV");
        out.text(self.isa.token());
        out.text(if self.masked { "M" } else { "N" });
        match self.lanes {
            Lanes::Fixed(lanes) => out.number("", lanes as u64),
            Lanes::Scalable => out.text("x"),
        }
    }

    /// All that follows the parameters.
    #[inline(always)]
    const fn symbols(&self) -> [&'a str; 5] {
        match (self.scalar, self.redirect) {
            (Some(scalar), Some(redirect)) => ["_", scalar, "(", redirect, ")"],
            (Some(scalar), None) => ["_", scalar, "", "", ""],
            (None, _) => [""; 5],
        }
    }

    #[inline(always)]
    pub(super) const fn write(&self, out: &mut Buffer<'_>) {
        self.write_start(out);
        let (mut params, mut cardinalities) = (self.params, self.cardinalities);
        while let [param, rest @ ..] = params {
            param.write(out);
            params = rest;
        }
        while let [cardinality, rest @ ..] = cardinalities {
            out.text(cardinality.as_str());
            cardinalities = rest;
        }
        let mut symbols: &[&str] = &self.symbols();
        while let [text, rest @ ..] = symbols {
            out.text(text);
            symbols = rest;
        }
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
        pad(f, |out| {
            buffer::format(out, |buffer| self.write_start(buffer))?;
            for param in self.all_params() {
                buffer::format(out, |buffer| param.write(buffer))?;
            }
            self.symbols()
                .iter()
                .try_for_each(|text| out.write_str(text))
        })
    }
}
