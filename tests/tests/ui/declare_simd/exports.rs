#![allow(unused)]

use kernel_names::declare_simd;

#[declare_simd]
#[unsafe(no_mangle)]
fn by_attribute<const N: usize>(x: [f32; N]) {}

#[declare_simd(export_name = "f")]
fn without_unsafe<const N: usize>(x: [f32; N]) {}

#[declare_simd(unsafe(export_name = "f"))]
fn scalar(x: f32) {}

#[declare_simd(unsafe(export_name = "f, g"))]
fn two_names<const N: usize>(x: [f32; N]) {}

fn main() {}
