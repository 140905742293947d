//! Loads the vector variants of libm's functions from glibc's libmvec, SLEEF or another library.
//!
//! Start at [`Library`]. Give one to `llvm::Mappings::add` for a JIT. With the feature `simd`, you
//! can also call its functions over slices.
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
//! A variant is a little less accurate than the scalar function, and some variants are plainly wrong
//! for some inputs. This crate does not use those that it knows of. The manual's page
//! `docs/libraries.md` lists them, with the errors that were measured.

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
