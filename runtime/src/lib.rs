//! Names for JITs, code generators and tensor libraries.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod layout_name;
#[cfg(feature = "alloc")]
pub mod llvm;
mod memory_layout;
pub mod messages;
#[cfg(feature = "require")]
pub mod requirements;
#[cfg(feature = "serde")]
pub mod serde;
mod strides;
mod vec_variant;
pub mod vfabi;

#[doc = include_str!("layout_name/derive.md")]
pub use kernel_names_macros::LayoutName;
pub use layout_name::{LayoutName, ParseLayoutNameError};
pub use memory_layout::MemoryLayout;
pub use strides::{Orders, StridesError};

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::layout_name::{Lookup, Vocabulary, parse_layout_name};
    pub use crate::vec_variant::ConstName;
    pub use kernel_names_macros::{vec_variant, vec_variant_cstr};
    #[cfg(feature = "require")]
    pub mod require {
        pub use crate::requirements::support::*;
    }
}
