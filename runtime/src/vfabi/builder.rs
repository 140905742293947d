//! Checks names made from run-time values, by the rules of `vec_variant!`.

use super::prefix::STEP_POSITIONS;
use super::variant::{symbol_len, unexpected};
use super::{Error, ErrorKind, Isa, Lanes, Name, Param, ParamKind, Step};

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
            Some(step @ Step::Constant(_)) => ensure(step.is_writable_constant(), ErrorKind::Step)?,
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
}
