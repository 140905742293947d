//! `kernel_names::vfabi`.

mod building;
mod choosing;
mod declare_simd;
mod explaining;
mod isa_tables;
mod properties;
mod reading;
mod refusing;
mod signatures;
