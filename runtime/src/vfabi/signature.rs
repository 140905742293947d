//! The type of a scalar function.

use core::fmt;

use super::{Error, ErrorKind, Param, ParamKind, Type};

/// The type of a scalar function. Displays as in LLVM IR.
///
/// ```
/// use kernel_names::vfabi::{Signature, Type};
///
/// let ldexp = Signature::new(Type::F64, &[Type::F64, Type::I32]);
/// assert_eq!(ldexp.to_string(), "double (double, i32)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature<'a> {
    result: Type,
    params: &'a [Type],
}

impl<'a> Signature<'a> {
    /// A function that takes `params` and returns `result`.
    pub const fn new(result: Type, params: &'a [Type]) -> Self {
        Self { result, params }
    }

    /// The type of the result.
    pub const fn result(&self) -> Type {
        self.result
    }

    /// The types of the parameters.
    pub const fn params(&self) -> &'a [Type] {
        self.params
    }

    /// Checks that there is one type for each of a name's parameters, and that it suits its kind.
    pub(super) fn check<'p>(
        &self,
        params: impl ExactSizeIterator<Item = Param<'p>>,
    ) -> Result<(), Error> {
        let (name, signature) = (params.len(), self.params.len());
        if name != signature {
            return Err(Error::new(ErrorKind::ParamCount { name, signature }));
        }
        let misfit = params.zip(self.params).position(|(param, &scalar)| {
            scalar == Type::Void
                || (param.step.is_some() && scalar.is_float())
                || (param.align.is_some() && !scalar.is_pointer())
        });
        misfit.map_or(Ok(()), |index| {
            Err(Error::at_param(ErrorKind::ParamType, index))
        })
    }

    /// The lane types of the result, if there is one, and then of the `v` parameters.
    pub(crate) fn lane_types<'p>(
        self,
        params: impl Iterator<Item = Param<'p>>,
    ) -> impl Iterator<Item = Type> {
        let vectors = params
            .zip(self.params)
            .filter(|(param, _)| param.kind == ParamKind::Vector);
        let result = Some(self.result).filter(|&result| result != Type::Void);
        result.into_iter().chain(vectors.map(|(_, &lane)| lane))
    }

    /// The type that sets the default lanes on x86, and the size of a mask's lanes.
    pub(crate) fn characteristic_type<'p>(self, params: impl Iterator<Item = Param<'p>>) -> Type {
        self.lane_types(params).next().unwrap_or(Type::I32)
    }
}

impl fmt::Display for Signature<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (", self.result)?;
        write_list(f, self.params)?;
        f.write_str(")")
    }
}

pub(super) fn write_list(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item: fmt::Display>,
) -> fmt::Result {
    let mut items = items.into_iter().enumerate();
    items.try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { ", " }))
}
