//! Builds a name from run-time values.

use super::name::Name;
use crate::vfabi::rules::{self, Verdict, ensure};
use crate::vfabi::{Error, ErrorKind, Isa, Lanes, Param, ParamKind, Step, Variant};

/// Builds a vector name from run-time values, by the same rules as
/// [`vec_variant!`](crate::vec_variant).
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
    /// Starts an unmasked variant. Without a [`name`](Self::name), it builds a bare prefix.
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

    /// Sets the scalar function's name.
    pub const fn name(mut self, scalar: &'a str) -> Self {
        self.0.scalar = Some(scalar);
        self
    }

    /// Sets the symbol that implements the variant, if that is not the vector name itself.
    pub const fn redirect(mut self, symbol: &'a str) -> Self {
        self.0.redirect = Some(symbol);
        self
    }

    /// Checks the parts, and returns the name.
    ///
    /// # Errors
    ///
    /// Fails if LLVM would reject or misread the name. Also fails if the redirect is itself a vector
    /// name that contradicts the variant: it has other lanes or another number of parameters, or it
    /// is masked and the variant is not.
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

impl Name<'_> {
    #[inline]
    fn check_lanes(&self) -> Verdict {
        match self.lanes {
            Lanes::Fixed(lanes) => rules::fixed_lanes(lanes.into()),
            Lanes::Scalable => rules::scalable_lanes(self.isa),
        }
    }

    #[inline]
    fn check_param(&self, param: &Param<'_>) -> Verdict {
        if param.kind == ParamKind::Scalar {
            let is_bare = self.isa == Isa::Llvm && self.scalar.is_none();
            return ensure(is_bare && param.align.is_none(), ErrorKind::XlaScalar);
        }
        match param.step {
            None => {}
            Some(Step::Constant(step)) => rules::constant_step(step.into())?,
            Some(Step::Arg(position)) => {
                let source = self.params.get(position).map(Param::kind);
                rules::step_position(position, source == Some(ParamKind::Uniform))?;
            }
        }
        param.align.map_or(Ok(()), rules::alignment)
    }

    #[inline]
    fn check_symbols(&self) -> Verdict {
        let Some(scalar) = self.scalar else {
            return ensure(self.redirect.is_none(), ErrorKind::MissingName);
        };
        ensure(!scalar.is_empty(), ErrorKind::MissingName)?;
        rules::symbol(scalar)?;
        let is_hardware = self.isa != Isa::Llvm;
        let Some(redirect) = self.redirect else {
            return ensure(is_hardware, ErrorKind::MissingRedirect);
        };
        ensure(!redirect.is_empty(), ErrorKind::Redirect)?;
        rules::symbol(redirect)?;
        ensure(is_hardware || !self.params.is_empty(), ErrorKind::NoParams)?;
        check_redirect(self.masked, self.lanes, self.params.len(), redirect)
    }
}

/// LLVM calls the redirect with the variant's arguments. A redirect that is a vector name says which
/// arguments it takes, so the two must agree. An unmasked function just ignores a mask.
#[inline]
fn check_redirect(is_masked: bool, lanes: Lanes, param_count: usize, redirect: &str) -> Verdict {
    let Ok(callee) = Variant::parse(redirect) else {
        return Ok(());
    };
    let (variant, redirect) = (lanes, callee.lanes());
    ensure(
        variant == redirect,
        ErrorKind::RedirectLanes { variant, redirect },
    )?;
    let (variant, redirect) = (param_count, callee.params().len());
    ensure(
        variant == redirect,
        ErrorKind::RedirectParamCount { variant, redirect },
    )?;
    ensure(is_masked || !callee.is_masked(), ErrorKind::RedirectMask)
}
