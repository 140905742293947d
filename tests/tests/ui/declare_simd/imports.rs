#![allow(unused)]

use kernel_names::declare_simd;

#[declare_simd(isa(sse2), unsafe(export_name = "f"))]
unsafe extern "C" {
    fn first(x: f32) -> f32;
}

#[declare_simd(uniform(m))]
unsafe extern "C" {
    fn second(x: f32, n: i32, ...) -> f32;
    #[cfg_attr(unix, link_name = "other")]
    fn third(x: f32) -> f32;
}

unsafe extern "C" {
    #[declare_simd]
    fn alone(x: f32) -> f32;
}

fn main() {
    third::lanes([1.0]);
}
