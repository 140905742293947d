//! Enums under strict lints. Clippy checks them here, and a `no_std` consumer in every edition.

#![no_implicit_prelude]
#![forbid(unsafe_code)]
#![deny(
    warnings,
    missing_docs,
    unreachable_pub,
    unused_qualifications,
    unused_results
)]
#![deny(
    trivial_numeric_casts,
    rust_2018_idioms,
    single_use_lifetimes,
    unused_lifetimes
)]
#![deny(clippy::pedantic, clippy::nursery)]
#![deny(
    clippy::indexing_slicing,
    clippy::unwrap_used,
    clippy::as_conversions,
    clippy::panic
)]

use ::kernel_names::LayoutName;

/// Consecutive values, where no `allow` may be emitted.
#[forbid(deprecated, dead_code)]
pub mod plain {
    /// An enum.
    #[derive(super::LayoutName)]
    #[layout_name(prefix = "L_", ignore_case)]
    #[repr(u8)]
    pub enum Layout {
        /// A variant.
        #[layout_name(alias = "C")]
        RowMajor,
        /// A variant.
        #[layout_name(fallback)]
        Other,
    }
}

/// Computed values.
#[derive(LayoutName)]
#[repr(C)]
pub enum Flag {
    /// A variant.
    #[deprecated]
    Old = 1 << 4,
    /// A variant.
    New = -1,
}

/// Scattered values.
#[derive(LayoutName)]
#[repr(i16)]
pub enum Tag {
    /// A variant.
    Low = -90,
    /// A variant.
    High = 90,
}

/// A kept number, and the traits that need no other crate.
#[derive(LayoutName)]
#[layout_name(lenient, impls(AsRef, Into, TryFrom))]
#[repr(u8)]
pub enum Status {
    /// A variant.
    Ready = 1 << 1,
    /// A variant.
    #[layout_name(unlisted)]
    Last,
    /// A variant.
    #[layout_name(fallback)]
    Other(u8),
}

/// A deprecated enum.
#[derive(LayoutName)]
#[deprecated]
pub enum Retired {
    /// A variant.
    Only,
}

/// Generics and fields.
#[derive(LayoutName)]
pub enum Source<'a, T> {
    /// A variant.
    Borrowed(&'a T),
}

/// No variants.
#[derive(LayoutName)]
pub enum Never {}

#[derive(LayoutName)]
enum Private {
    Used,
    Unused,
}

/// Uses one of the many items of a private enum.
pub const NAME: &str = Private::Used.layout_name();
