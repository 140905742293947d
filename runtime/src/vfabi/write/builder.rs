//! Builds a name from run-time values.

use super::name::Name;
use crate::vfabi::rules::{self, Verdict, ensure};
use crate::vfabi::{Error, ErrorKind, Isa, Lanes, Param, ParamKind, Step};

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
    pub const fn build(self) -> Result<Name<'a>, Error> {
        let name = self.0;
        let lanes = match name.lanes {
            Lanes::Fixed(lanes) => rules::fixed_lanes(lanes as u64),
            Lanes::Scalable => rules::scalable_lanes(name.isa),
        };
        if let Err(kind) = lanes {
            return Err(Error::new(kind));
        }
        let mut index = 0;
        while index < name.params.len() {
            if let Err(kind) = name.check_param(&name.params[index]) {
                return Err(Error::at_param(kind, index));
            }
            index += 1;
        }
        match name.check_symbols() {
            Ok(()) => Ok(name),
            Err(kind) => Err(Error::new(kind)),
        }
    }
}

impl Name<'_> {
    #[inline]
    const fn check_param(&self, param: &Param<'_>) -> Verdict {
        if matches!(param.kind, ParamKind::Scalar) {
            let is_bare = matches!(self.isa, Isa::Llvm) && self.scalar.is_none();
            return ensure(is_bare && param.align.is_none(), ErrorKind::XlaScalar);
        }
        let step = match param.step {
            None => Ok(()),
            Some(Step::Constant(step)) => rules::constant_step(step as i128),
            Some(Step::Arg(at)) => {
                let is_uniform =
                    at < self.params.len() && matches!(self.params[at].kind, ParamKind::Uniform);
                rules::step_position(at, is_uniform)
            }
        };
        match (step, param.align) {
            (Ok(()), Some(bytes)) => rules::alignment(bytes),
            _ => step,
        }
    }

    #[inline]
    const fn check_symbols(&self) -> Verdict {
        let Some(scalar) = self.scalar else {
            return ensure(self.redirect.is_none(), ErrorKind::MissingName);
        };
        if let Err(kind) = rules::symbol(scalar, ErrorKind::MissingName) {
            return Err(kind);
        }
        let is_hardware = !matches!(self.isa, Isa::Llvm);
        let Some(redirect) = self.redirect else {
            return ensure(is_hardware, ErrorKind::MissingRedirect);
        };
        match rules::symbol(redirect, ErrorKind::Redirect) {
            Ok(()) if !is_hardware && self.params.is_empty() => Err(ErrorKind::NoParams),
            Ok(()) => rules::redirect(self.masked, self.lanes, self.params.len(), redirect),
            broken => broken,
        }
    }
}
