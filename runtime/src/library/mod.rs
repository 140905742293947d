//! Vector math libraries: glibc's libmvec, SLEEF, and others with their names.
//!
//! ```no_run
//! use kernel_names::library::{Accuracy, Library};
//!
//! let libmvec = Library::libmvec()?.without(&["log", "logf"]);
//! let sleef = Library::sleef(Accuracy::Fast)?.only(&["log", "logf"]);
//! assert!(sleef.functions().eq(["log", "logf"]));
//! # Ok::<(), kernel_names::library::Error>(())
//! ```
//!
//! Give a [`Library`] to `llvm::Mappings::add` for a JIT or, with the feature `simd`, call its
//! functions over slices. Either way a result is within 4 ulp for every input: where a library is
//! wrong on part of the range, those lanes are computed again by the scalar function.

// Slices and JITs each use a part of this.
#![cfg_attr(not(all(feature = "simd", feature = "inkwell")), allow(dead_code))]

#[cfg(feature = "library")]
mod error;
pub(crate) mod export;
pub(crate) mod libm;
#[cfg(feature = "library")]
#[allow(unsafe_code)]
#[cfg_attr(not(any(unix, windows)), path = "no_loader.rs")]
pub(crate) mod loader;
mod naming;
pub(crate) mod repairs;
#[cfg(feature = "library")]
#[allow(unsafe_code)]
pub(crate) mod selection;
pub(crate) mod vendor;

#[cfg(feature = "library")]
pub use {
    error::{Error, ErrorKind},
    selection::Library,
    vendor::Accuracy,
};
