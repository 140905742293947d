//! `kernel_names::vfabi`.

mod building;
mod choosing;
mod declare_simd;
mod explaining;
mod properties;
mod reading;
mod refusing;
mod signatures;
