//! Bindings under strict lints. Clippy checks them here, and a `no_std` consumer in every edition.

#![no_implicit_prelude]
#![forbid(unsafe_code)]
#![deny(
    warnings,
    missing_docs,
    unreachable_pub,
    unused_qualifications,
    unused_results
)]
#![deny(trivial_numeric_casts, rust_2018_idioms)]
#![deny(clippy::pedantic, clippy::nursery)]
#![deny(
    clippy::indexing_slicing,
    clippy::unwrap_used,
    clippy::as_conversions,
    clippy::panic
)]

/// A newtype.
pub struct Status(pub i128);

#[::kernel_names::layout_names(prefix = "S_", lenient, flags, impls(TryFrom))]
impl Status {
    /// A constant.
    pub const READY: Self = Self(1);
    /// A constant.
    #[deprecated]
    #[layout_name(unlisted)]
    pub const OLD: Self = Self(2);
}

/// A module, where no `allow` may be emitted.
#[::kernel_names::layout_names]
#[forbid(deprecated)]
pub mod sys {
    /// An enum.
    #[derive(::core::clone::Clone, ::core::marker::Copy)]
    #[repr(u32)]
    pub enum Mode {
        /// A variant.
        Fast = 1_000_000,
    }

    /// A newtype.
    pub struct Kind(pub ::core::ffi::c_long);

    impl Kind {
        /// A constant.
        pub const BIG: Self = Self(0x1_0000_0000);
    }
}

/// bindgen's default style.
#[::kernel_names::layout_names(constants, impls(Debug, Error), flags("*"), defines(Family: u8 = "*"))]
pub mod aliases {
    /// An alias.
    #[allow(non_camel_case_types)]
    pub type status_t = ::core::ffi::c_int;
    /// A constant.
    pub const READY: status_t = 1 << 1;
    /// A constant.
    #[deprecated]
    pub const OLD: status_t = 3;
}

#[::kernel_names::layout_names(constants)]
mod private_aliases {
    pub(super) type Level = u8;
    pub(super) const LOW: Level = 0;
}

/// Uses a constant, and none of the items in `named`.
pub const LOW: u8 = private_aliases::LOW;

struct Private(u8);

#[::kernel_names::layout_names]
impl Private {
    const USED: Self = Self(0);
    const UNUSED: Self = Self(1);
}

/// Uses one of the many items of a private newtype.
pub const NAME: ::core::option::Option<&str> = Private::USED.layout_name();
