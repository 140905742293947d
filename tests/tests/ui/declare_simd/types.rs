#![allow(unused)]

use kernel_names::declare_simd;

type Real = f32;

#[declare_simd]
fn unsupported(a: bool, b: Real, c: u128, d: &f32, e: [f32; 4]) -> (f32, f32) { (0.0, 0.0) }

#[declare_simd(uniform(slice))]
fn pointers(each: *const f32, slice: *const [f32]) -> *const f32 { each }

#[declare_simd(uniform(scale), linear(i))]
fn arrays<const N: usize>(x: [f32; 4], scale: [f32; N], i: i32) -> f32 { 0.0 }

fn main() {}
