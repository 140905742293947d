#![allow(unused)]

use kernel_names::declare_simd;

#[declare_simd(unifrom(n), simdlen(3), inbranch, notinbranch)]
fn all_at_once(x: f32, n: *const f32) -> f32 { x }

#[declare_simd(aligned(p: 32), uniform(p))]
fn aligned(p: *const f32) {}

#[declare_simd(uniform, linear(), linear(i = 2), simdlen = 8, "inbranch")]
fn malformed(i: i32) {}

#[declare_simd(simdlen(4), simdlen(8))]
fn twice(x: f32) {}

#[declare_simd(simdlen(64))]
fn too_long(x: f64) {}

#[declare_simd(isa(avx2))]
fn some_isas(x: f32) {}

#[declare_simd(crate = "not a path!")]
fn elsewhere(x: f32) {}

#[declare_simd(notinbranch)]
#[declare_simd(inbranch)]
fn two_attributes(x: f32) {}

#[declare_simd(reduction(*), reduction(+: sum), reduction)]
fn other_operators(x: f32) -> f32 { x }

#[declare_simd(reduction(max, max))]
fn operator_twice(x: f32) -> f32 { x }

#[declare_simd(reduction(+))]
fn nothing_to_reduce(x: f32) {}

fn main() {
    // No error follows from those above.
    all_at_once::map(&[1.0], std::ptr::null(), &mut [0.0]);
    let _ = (twice::SIMD, twice(1.0));
}
