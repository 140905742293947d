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

mod arithmetic;
mod axis;
mod detach;
mod lack;
#[cfg(feature = "ndarray")]
mod ndarray;
mod operand;
mod probe;
mod refusal;
mod require;
mod set;
mod side;
mod subject;
mod tensor;
mod unmet;
mod unwrapped;
mod written;

#[cfg(feature = "ndarray")]
pub use self::ndarray::ElementType;
pub use operand::{Key, Operand};
pub use tensor::{Tensor, UnsignedView, View};
pub use unmet::Unmet;

/// What `require!` expands to.
pub(crate) mod support {
    pub use alloc::{format, vec::Vec};

    pub use kernel_names_macros::require as expand;

    pub use super::arithmetic::Operation;
    pub use super::detach::{Detach, Locked, Part, Unknown};
    pub use super::lack::{Gap, Lack};
    pub use super::probe::Probe;
    pub use super::refusal::{Cause, Expected, explain, text};
    pub use super::set::Candidate;
    pub use super::side::{Labelled, Side};
    pub use super::unmet::{because, none_of, of_operation};
    pub use crate::messages;

    /// The traits that a method call falls back on.
    pub mod fallbacks {
        pub use super::super::detach::{
            CopyPart as _, CopyPlain as _, KeepBorrowing as _, KeepOthers as _, WriteLocked as _,
        };
        pub use super::super::probe::PassThrough as _;
        pub use super::super::refusal::OpaqueType as _;
        pub use super::super::side::Opaque as _;
        pub use super::super::unwrapped::Unwrapped as _;
    }
}
