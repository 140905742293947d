//! Runs the manual's Rust examples as doctests. Pages that use inkwell are toolchain checks.

#[cfg(feature = "jit")]
#[doc = include_str!("../../README.md")]
struct Readme;

#[doc = include_str!("../../docs/layout-names.md")]
struct LayoutNames;

#[doc = include_str!("../../docs/vector-names.md")]
struct VectorNames;

#[cfg(feature = "jit")]
#[doc = include_str!("../../docs/llvm.md")]
struct Llvm;

#[doc = include_str!("../../docs/requirements.md")]
struct Requirements;
