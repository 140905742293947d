//! All that generated code calls. It is not part of the API.

pub use kernel_names_macros::{vec_variant, vec_variant_cstr};

pub use crate::layout_name::support::*;
pub use crate::vfabi::support::*;

#[cfg(feature = "require")]
pub mod require {
    pub use crate::requirements::support::*;
}

#[cfg(feature = "simd")]
pub mod simd {
    pub use crate::simd::declared::{Facts, declared};
    pub use crate::simd::support::*;
}
