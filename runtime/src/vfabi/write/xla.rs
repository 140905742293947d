//! XLA's name mangler.

use super::{Builder, Name};
use crate::vfabi::{Error, ErrorKind, Isa, Lanes, ParamCardinality};

/// The prefix that XLA writes, byte for byte, for a lane count that is known only at run time.
///
/// ```
/// use kernel_names::vfabi::{ParamCardinality::{Scalar, Vector}, mangled_name_prefix};
///
/// assert_eq!(mangled_name_prefix(true, 8, &[Vector, Scalar])?.to_string(), "_ZGV_LLVM_M8vs");
/// # Ok::<(), kernel_names::vfabi::Error>(())
/// ```
///
/// # Errors
///
/// Fails unless `lanes` is from 1 to 2^32 - 1.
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
