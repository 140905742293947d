//! The operands and the error of [`require!`](crate::require).
//!
//! An [`Operand`] is a [`Tensor`] in its place among the inputs or outputs of an operation, so a
//! refusal takes its label and its value from the same place. [`View`] makes a tensor of any shape
//! and strides.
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

mod capture;
#[cfg(feature = "ndarray")]
mod ndarray;
mod operand;
mod probe;
mod refusal;
mod require;
mod set;
mod subject;
mod tensor;
mod unmet;

#[cfg(feature = "ndarray")]
pub use self::ndarray::ElementType;
pub use operand::{Key, Operand};
pub use tensor::{Tensor, View};
pub use unmet::Unmet;

/// What `require!` expands to.
pub(crate) mod support {
    pub use kernel_names_macros::require as expand;

    pub use super::capture::{Capture, CaptureCopy, CaptureDebug, CaptureNothing};
    pub use super::probe::{Gap, NotOperand, NotProperty, Probe};
    pub use super::refusal::{InList, InSet, Side, explain, explain_before, text};
    pub use super::set::Candidate;
    pub use super::subject::Subject;
    pub use super::unmet::of_operation;
    pub use crate::messages;
}
