//! Vector variants from safe Rust: your own and a library's, over slices or for a code generator.
//!
//! | To | Use |
//! |---|---|
//! | Define or import a function's variants, and call them | [`#[declare_simd]`](crate::declare_simd) |
//! | Give such a function to a JIT, or declare it in C | Its constant `SIMD`, a [`Declared`] |
//! | Call a library's function that is chosen at run time | [`Library::unary`] and [`Library::binary`] |
//! | Call either kind from Cranelift, or another code generator | [`VectorEntry`] and [`BlockEntry`] |
//!
//! ```no_run
//! use kernel_names::library::Library;
//!
//! let exp = Library::libmvec()?.unary::<f64>("exp")?;
//! let mut y = [0.0; 3];
//! exp.map(&[0.0, 1.0, 2.0], &mut y);
//! # Ok::<(), kernel_names::library::Error>(())
//! ```
//!
//! [`Library::unary`]: crate::library::Library::unary
//! [`Library::binary`]: crate::library::Library::binary

// This feature needs Rust 1.89, and the rest of the crate 1.85.
#![allow(clippy::incompatible_msrv)]

#[allow(unsafe_code)]
mod builtin;
#[allow(unsafe_code)]
mod call;
pub(crate) mod declared;
mod entry;
#[allow(unsafe_code)]
mod functions;
mod limit;
#[allow(unsafe_code)]
pub(crate) mod support;

pub use call::Float;
pub use declared::Declared;
pub use entry::{BlockEntry, Role, VectorEntry};
pub use functions::{Binary, Unary};
pub use limit::{LimitIsaError, current_isa, limit_isa};
