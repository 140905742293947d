//! Writes names from run-time values, by the rules of `vec_variant!`.

use core::{fmt, str};

use super::prefix::STEP_POSITIONS;
use super::variant::{symbol_len, unexpected};
use super::{Error, ErrorKind, Isa, Lanes, Param, ParamCardinality, ParamKind, Step};

/// Builds every name that [`vec_variant!`](crate::vec_variant) can, with the same refusals.
///
/// ```
/// use kernel_names::vfabi::{Builder, Isa, Lanes, Param, Type};
///
/// let out = Param::linear_pointer(Type::F64, 1);
/// let params = [Param::VECTOR, out, out];
/// let name = Builder::new(Isa::Avx2, Lanes::Fixed(4), &params).name("sincos").build()?;
/// assert_eq!(name.to_string(), "_ZGVdN4vl8l8_sincos");
/// assert_eq!(name.write_to(&mut [0; 64])?, "_ZGVdN4vl8l8_sincos");
/// # Ok::<(), kernel_names::vfabi::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Builder<'a>(pub(super) Name<'a>);

/// A name or prefix that has been checked. Displays as its text.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    isa: Isa,
    masked: bool,
    lanes: Lanes,
    params: &'a [Param<'a>],
    /// In place of `params`, for `mangled_name_prefix`.
    pub(super) cardinalities: &'a [ParamCardinality],
    scalar: Option<&'a str>,
    redirect: Option<&'a str>,
}

impl<'a> Builder<'a> {
    /// An unmasked, bare prefix.
    pub const fn new(isa: Isa, lanes: Lanes, params: &'a [Param<'a>]) -> Self {
        Self(Name {
            isa,
            masked: false,
            lanes,
            params,
            cardinalities: &[],
            scalar: None,
            redirect: None,
        })
    }

    /// Sets whether a mask follows the parameters.
    pub const fn masked(mut self, masked: bool) -> Self {
        self.0.masked = masked;
        self
    }

    /// Sets the scalar function.
    pub const fn name(mut self, scalar: &'a str) -> Self {
        self.0.scalar = Some(scalar);
        self
    }

    /// Sets the vector function's symbol.
    pub const fn redirect(mut self, symbol: &'a str) -> Self {
        self.0.redirect = Some(symbol);
        self
    }

    /// The name, or why LLVM would reject or misread it.
    #[inline]
    pub fn build(self) -> Result<Name<'a>, Error> {
        let name = self.0;
        name.check_lanes().map_err(Error::new)?;
        for (index, param) in name.params.iter().enumerate() {
            name.check_param(param)
                .map_err(|kind| Error::at_param(kind, index))?;
        }
        name.check_symbols().map_err(Error::new)?;
        Ok(name)
    }
}

#[inline]
fn ensure(holds: bool, otherwise: ErrorKind) -> Result<(), ErrorKind> {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn check_symbol(symbol: &str, if_empty: ErrorKind) -> Result<(), ErrorKind> {
    match symbol.as_bytes().get(symbol_len(symbol.as_bytes())) {
        Some(&delimiter) => Err(unexpected(delimiter)),
        None => ensure(!symbol.is_empty(), if_empty),
    }
}

impl Name<'_> {
    /// Writes the name at the start of `buffer`, and returns that part of it.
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

    #[inline]
    fn check_lanes(&self) -> Result<(), ErrorKind> {
        match self.lanes {
            Lanes::Fixed(lanes) => ensure(lanes > 0, ErrorKind::Lanes),
            Lanes::Scalable => ensure(self.isa.is_scalable(), ErrorKind::NotScalable),
        }
    }

    #[inline]
    fn check_param(&self, param: &Param<'_>) -> Result<(), ErrorKind> {
        if param.kind == ParamKind::Scalar {
            let bare = self.isa == Isa::Llvm && self.scalar.is_none();
            return ensure(bare && param.align.is_none(), ErrorKind::XlaScalar);
        }
        match param.step {
            None => {}
            Some(Step::Constant(step)) => {
                ensure((1..1 << 31).contains(&step.unsigned_abs()), ErrorKind::Step)?;
            }
            Some(Step::Arg(position)) => {
                let uniform = self
                    .params
                    .get(position)
                    .is_some_and(|source| source.kind == ParamKind::Uniform);
                ensure(
                    uniform && position < STEP_POSITIONS,
                    ErrorKind::StepPosition,
                )?;
            }
        }
        ensure(
            param.align.is_none_or(u64::is_power_of_two),
            ErrorKind::Alignment,
        )
    }

    #[inline]
    fn check_symbols(&self) -> Result<(), ErrorKind> {
        let Some(scalar) = self.scalar else {
            return ensure(self.redirect.is_none(), ErrorKind::MissingName);
        };
        check_symbol(scalar, ErrorKind::MissingName)?;
        match self.redirect {
            Some(symbol) => check_symbol(symbol, ErrorKind::Redirect)?,
            None => ensure(self.isa != Isa::Llvm, ErrorKind::MissingRedirect)?,
        }
        ensure(
            self.isa != Isa::Llvm || !self.params.is_empty(),
            ErrorKind::NoParams,
        )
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

impl fmt::Display for Name<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(&mut Formatted(f))
    }
}

/// Where a name goes. Unlike `fmt::Write`, it takes numbers without the formatting machinery.
pub(super) trait Sink {
    fn text(&mut self, text: &str) -> fmt::Result;

    fn number(&mut self, number: u64) -> fmt::Result;

    fn tagged(&mut self, tag: &str, number: u64) -> fmt::Result {
        self.text(tag)?;
        self.number(number)
    }
}

pub(super) struct Formatted<'a, 'f>(pub(super) &'a mut fmt::Formatter<'f>);

impl Sink for Formatted<'_, '_> {
    fn text(&mut self, text: &str) -> fmt::Result {
        self.0.write_str(text)
    }

    fn number(&mut self, number: u64) -> fmt::Result {
        write!(self.0, "{number}")
    }
}

struct Buffer<'b> {
    bytes: &'b mut [u8],
    len: usize,
}

impl Buffer<'_> {
    #[inline]
    fn claim(&mut self, len: usize) -> Result<&mut [u8], fmt::Error> {
        let start = self.len;
        self.len += len;
        self.bytes.get_mut(start..self.len).ok_or(fmt::Error)
    }
}

impl Sink for Buffer<'_> {
    #[inline]
    fn text(&mut self, text: &str) -> fmt::Result {
        self.claim(text.len())?.copy_from_slice(text.as_bytes());
        Ok(())
    }

    #[inline]
    fn number(&mut self, mut number: u64) -> fmt::Result {
        let digits = number.checked_ilog10().unwrap_or(0) as usize + 1;
        for digit in self.claim(digits)?.iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
        Ok(())
    }
}
