#![allow(unused)]

use kernel_names::declare_simd;

#[declare_simd(uniform(scal))]
fn misspelt(x: f32, scale: *const f32) {}

#[declare_simd(uniform(i), linear(i))]
fn listed_twice(i: i32) {}

#[declare_simd(linear(x))]
fn linear_float(x: f32) {}

#[declare_simd(linear(a: 0, b: -1, c: 300, d: 300000000, e: 99999999999999999999))]
fn steps(a: i32, b: u32, c: i8, d: *const f64, e: i64) {}

#[declare_simd(linear(i: n, j: STEP))]
fn step_sources(i: i32, j: i32, n: i32) {}

#[declare_simd(linear(p))]
fn unknown_size(p: *const String) {}

#[declare_simd]
fn conditional(#[cfg(any())] x: f32) {}

fn main() {}
