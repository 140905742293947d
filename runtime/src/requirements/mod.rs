//! The operands and the error of [`require!`](crate::require), which checks what a kernel needs of
//! its tensors.
//!
//! Start by describing a tensor with a [`View`], or by implementing [`Tensor`] for your own type.
//! Wrap the tensor in an [`Operand`], which records which input or output it is. `require!` tests
//! the operand's properties, and returns an [`Unmet`] that names the first one to fail.
//!
//! ```
//! use kernel_names::require;
//! use kernel_names::requirements::{Operand, View};
//!
//! let view = View::new(&[2, 3, 4], &[12, 4, 1], "f32");
//! let x = Operand::input(0, &view);
//!
//! let unmet = require!("conv2d", x.rank() == 4).unwrap_err();
//! assert_eq!(
//!     unmet.to_string(),
//!     "conv2d: the Rank of the Input NDArray#0 {3} expected to be equal to 4",
//! );
//! ```

#[cfg(feature = "ndarray")]
mod ndarray;
mod operand;
mod properties;
mod require;
pub(crate) mod support;
mod tensor;
mod unmet;

#[cfg(feature = "ndarray")]
pub use self::ndarray::ElementType;
pub use operand::{Key, Operand};
pub use tensor::{Tensor, UnsignedView, View};
pub use unmet::Unmet;
