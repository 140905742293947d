//! Three kinds of name that JITs, code generators and tensor libraries need exactly right.
//!
//! ```
//! use kernel_names::{LayoutName, vec_variant};
//!
//! #[derive(LayoutName)]
//! #[layout_name(prefix = "CUDNN_TENSOR_")]
//! enum Format { Nchw, Nhwc }
//!
//! const FORMAT: &str = Format::Nhwc.layout_name();
//! const SIN: &str = vec_variant!(unmasked, 4, [v], isa = avx2, name = "sin");
//! assert_eq!((FORMAT, SIN), ("CUDNN_TENSOR_NHWC", "_ZGVdN4v_sin"));
//! ```
//!
//! | For | Start at |
//! |---|---|
//! | An enum's C-style names, both ways, in `const` | [`#[derive(LayoutName)]`](derive@LayoutName) |
//! | The same for bindgen's output, newtypes and flags | `#[layout_names]`, and the traits in [`layout_name`] |
//! | hipTensor's layouts, and strides that fit them | [`MemoryLayout`] |
//! | Vector variant names at compile time | [`vec_variant!`] |
//! | Reading, building and choosing them at run time | [`vfabi`] |
//! | Writing and calling them in safe Rust | `#[declare_simd]`, and `simd` |
//! | `exp`, `sin` and `powf` that vectorize in a Rust loop | `math` |
//! | An LLVM loop that calls them and is right | `llvm::Jit` |
//! | Saying why a kernel rejects its operands | `require!`, with the words in [`messages`] |
//!
//! # Features
//!
//! With none, the crate is `no_std` and needs no allocator.
//!
//! | Feature | Default | Gives | Implies | Oldest Rust |
//! |---|---|---|---|---|
//! | `alloc` | yes | Nothing by itself. `require` needs an allocator | | 1.85 |
//! | `std` | yes | `vfabi::CpuFeatures::host` | `alloc` | 1.85 |
//! | `require` | yes | `require!` and `requirements` | `alloc` | 1.85 |
//! | `bindings` | yes | `#[layout_names]` | | 1.85 |
//! | `serde` | | `#[serde(with = "kernel_names::serde")]` | | 1.85 |
//! | `ndarray` | | Operands from ndarray 0.17 | `require` | 1.85 |
//! | `math` | | `math`: six functions that vectorize in any loop, and with `std` the 26 of `math::fused` | | 1.85 |
//! | `library` | | `library::Library`, which loads libmvec and SLEEF | `std` | 1.85 |
//! | `simd` | | `#[declare_simd]`, and a `Library`'s functions over slices | `library`, `math` | 1.89 |
//! | `llvm` | | `llvm::Catalog`, which writes IR as text and needs no LLVM | `std`, `math` | 1.85 |
//! | `inkwell` | | `llvm::Jit` and `llvm::Mappings`, on inkwell 0.11. Your own inkwell dependency picks the LLVM version | `llvm`, `library` | 1.88 |

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod layout_name;
#[cfg(feature = "library")]
pub mod library;
#[cfg(all(feature = "llvm", not(feature = "library")))]
mod library;
#[cfg(feature = "llvm")]
pub mod llvm;
#[cfg(feature = "math")]
pub mod math;
pub mod messages;
#[cfg(feature = "require")]
pub mod requirements;
#[cfg(feature = "serde")]
#[path = "layout_name/serde.rs"]
pub mod serde;
#[cfg(feature = "simd")]
pub mod simd;
mod tensor;
pub mod vfabi;

#[doc = include_str!("layout_name/derive.md")]
pub use kernel_names_macros::LayoutName;
#[cfg(feature = "simd")]
#[doc = include_str!("simd/declare_simd.md")]
pub use kernel_names_macros::declare_simd;
#[cfg(feature = "bindings")]
#[doc = include_str!("layout_name/attribute.md")]
pub use kernel_names_macros::layout_names;
pub use layout_name::{error::ParseLayoutNameError, traits::LayoutName};
pub use tensor::{MemoryLayout, Orders, StridesError};

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
