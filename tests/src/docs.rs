//! Runs the manual's Rust examples as doctests. Those that use inkwell are toolchain checks.

#[doc = include_str!(concat!(env!("OUT_DIR"), "/README.md"))]
struct Readme;

#[doc = include_str!("../../docs/layout-names.md")]
struct LayoutNames;

#[doc = include_str!("../../docs/vector-names.md")]
struct VectorNames;

#[doc = include_str!(concat!(env!("OUT_DIR"), "/jit.md"))]
struct Jit;

#[doc = include_str!(concat!(env!("OUT_DIR"), "/llvm.md"))]
struct Llvm;

#[doc = include_str!("../../docs/libraries.md")]
struct Libraries;

#[doc = include_str!("../../docs/requirements.md")]
struct Requirements;

#[doc = include_str!("../../docs/simd.md")]
struct Simd;

#[doc = include_str!("../../docs/math.md")]
struct Math;
