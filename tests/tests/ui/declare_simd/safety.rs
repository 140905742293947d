#![forbid(unsafe_code)]

use kernel_names::declare_simd;

#[declare_simd(unsafe(export_name = "exported"))]
fn exported<const N: usize>(x: [f32; N]) -> [f32; N] { x }

fn main() {}
