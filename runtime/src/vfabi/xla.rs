//! XLA's name mangler.

use super::{Builder, Error, ErrorKind, Isa, Lanes, Name, Param, Step};

/// How XLA describes a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ParamCardinality {
    /// `s`: one value for all lanes. The ABI's letter is `u`, and LLVM rejects `s` in a full name.
    Scalar,
    /// `v`: one value a lane.
    Vector,
    /// `l`: grows by 1 from lane to lane.
    Linear,
}

impl ParamCardinality {
    /// The parameter's letter.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Scalar => "s",
            Self::Vector => "v",
            Self::Linear => "l",
        }
    }

    pub(super) const fn param(self) -> Param<'static> {
        match self {
            Self::Scalar => Param::SCALAR,
            Self::Vector => Param::VECTOR,
            Self::Linear => Param::linear(Step::Constant(1)),
        }
    }
}

/// The prefix that XLA writes, byte for byte, for a width that is known only at run time.
///
/// Lanes outside 1 to 2^32 - 1 are an error.
///
/// ```
/// use kernel_names::vfabi::{ParamCardinality::{Scalar, Vector}, mangled_name_prefix};
///
/// assert_eq!(mangled_name_prefix(true, 8, &[Vector, Scalar])?.to_string(), "_ZGV_LLVM_M8vs");
/// # Ok::<(), kernel_names::vfabi::Error>(())
/// ```
#[inline]
pub fn mangled_name_prefix(
    masked: bool,
    lanes: usize,
    params: &[ParamCardinality],
) -> Result<Name<'_>, Error> {
    let lanes = u32::try_from(lanes).map_err(|_| Error::new(ErrorKind::Lanes))?;
    let mut builder = Builder::new(Isa::Llvm, Lanes::Fixed(lanes), &[]).masked(masked);
    builder.0.cardinalities = params;
    builder.build()
}
