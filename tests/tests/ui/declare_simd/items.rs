#![allow(unused)]

use kernel_names::declare_simd;

#[declare_simd]
struct Kernel;

impl Kernel {
    #[declare_simd]
    fn method(&self, x: f32) -> f32 { x }
}

#[declare_simd]
async fn later(x: f32) -> f32 { x }

#[declare_simd]
fn generic<T>(x: T) -> T { x }

#[declare_simd]
fn two_lengths<const N: usize, const M: usize>(x: [f32; N]) {}

#[declare_simd]
extern "C-unwind" fn unwinding(x: f32) {}

#[declare_simd]
#[target_feature()]
unsafe fn featured(x: f32) {}

#[declare_simd]
fn u16(x: f32) {}

fn main() {}
