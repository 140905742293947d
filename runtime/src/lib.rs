//! Names for JITs, code generators and tensor libraries.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {}
