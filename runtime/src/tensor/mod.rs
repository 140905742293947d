//! How a tensor's elements lie in memory.

pub(crate) mod memory_layout;
pub(crate) mod placement;
pub(crate) mod strides;

pub use memory_layout::MemoryLayout;
pub use strides::{Orders, StridesError};
