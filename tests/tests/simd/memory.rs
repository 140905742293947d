//! No call allocates.

use std::hint::black_box;

use kernel_names::declare_simd;
use kernel_names_tests::allocations::{Counting, allocations};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[declare_simd]
fn square(x: f32) -> f32 {
    x * x
}

#[declare_simd]
fn fourth<const N: usize>(x: [f32; N]) -> [f32; N] {
    square::lanes(square::lanes(x))
}

#[test]
fn declared_functions_allocate_nothing() {
    assert_eq!(allocations(|| drop(black_box(vec![1]))), 1);
    let (x, mut y) = ([2.0; 1001], [0.0; 1001]);
    let count = allocations(|| {
        square::map(&x, &mut y);
        fourth::map_in_place(&mut y);
    });
    assert_eq!((count, y), (0, [256.0; 1001]));
}

#[cfg(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu"))]
#[test]
fn a_librarys_functions_allocate_nothing() {
    let libmvec = kernel_names::library::Library::libmvec().unwrap();
    let exp = libmvec.unary("exp").unwrap();
    let (x, mut y) = ([0.0; 1001], [0.0; 1001]);
    let count = allocations(|| {
        crate::libmvec::all::exp::map(&x, &mut y);
        y = exp.lanes(y.map(|y| y - 1.0));
    });
    assert_eq!((count, y), (0, [1.0; 1001]));
}
