//! Calls vector code from safe Rust, over slices, or gives it to a code generator.
//!
//! Start with [`#[declare_simd]`](crate::declare_simd), which runs a function of yours over slices.
//!
//! | To | Use |
//! |---|---|
//! | Define or import a function's variants, and call them | [`#[declare_simd]`](crate::declare_simd) |
//! | Test on an older ISA, or avoid AVX-512 | [`limit_isa`] and [`current_isa`] |
//! | Give a declared function to a JIT, or declare it in C | Its constant `SIMD`, a [`Declared`] |
//! | Call a library's function that is chosen at run time | [`Library::unary`] and [`Library::binary`] |
//! | Call either kind from Cranelift, or another code generator | [`VectorEntry`] and [`BlockEntry`] |
//!
//! ```
//! use kernel_names::library::Library;
//!
//! let exp = Library::builtin().unary::<f64>("exp")?;
//! let mut y = [0.0; 3];
//! exp.map(&[0.0, 1.0, 2.0], &mut y);
//! assert_eq!(y[0], 1.0);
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
