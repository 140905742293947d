//! `sum`, `max` and `min`. `toolchain/simd` checks their order on every ISA.

use kernel_names::declare_simd;

use crate::{LENGTHS, values};

#[declare_simd(reduction(+, max, min))]
fn value(x: f32) -> f32 {
    x
}

#[test]
fn an_empty_slice_gives_the_identity() {
    #[declare_simd(reduction(+), reduction(max, min))]
    fn small(x: i8) -> i8 {
        x
    }
    let floats = [value::sum(&[]), value::max(&[]), value::min(&[])];
    assert_eq!(floats, [0.0, f32::NEG_INFINITY, f32::INFINITY]);
    let integers = [small::sum(&[]), small::max(&[]), small::min(&[])];
    assert_eq!(integers, [0, i8::MIN, i8::MAX]);
}

#[test]
fn max_and_min_ignore_nan_wherever_it_stands_and_sum_does_not() {
    for length in LENGTHS {
        for at in 0..length {
            let mut x = values(length);
            x[at] = f32::NAN;
            let fold = |combine: fn(f32, f32) -> f32| x.iter().copied().fold(f32::NAN, combine);
            assert_eq!(value::max(&x).to_bits(), fold(f32::max).to_bits());
            assert_eq!(value::min(&x).to_bits(), fold(f32::min).to_bits());
            assert!(value::sum(&x).is_nan());
        }
    }
}

#[test]
fn max_and_min_are_nan_only_if_every_value_is() {
    for length in 1..=200 {
        let mut x = vec![f32::NAN; length];
        assert!(value::max(&x).is_nan() && value::min(&x).is_nan());
        for only in [f32::NEG_INFINITY, f32::INFINITY, 1.0] {
            x[length * 2 / 3] = only;
            assert_eq!([value::max(&x), value::min(&x)], [only; 2]);
        }
    }
}

#[test]
fn the_error_of_a_long_sum_does_not_grow_with_its_length() {
    #[declare_simd(uniform(x), reduction(+))]
    fn constant(x: f32) -> f32 {
        x
    }
    let error = |sum: f32, truth: f64| (f64::from(sum) / truth - 1.0).abs();
    assert!(error(constant::sum(0.1, 51_200_000), 5_120_000.0) < 2e-6);
    for (x, length) in values(40).into_iter().zip((1..).map(|n| n * n * 97)) {
        let truth = f64::from(x) * length as f64;
        assert!(
            error(constant::sum(x, length), truth) < 2e-6,
            "{x} {length}"
        );
    }
}

#[test]
fn the_parts_of_a_long_sum_cover_each_position_once() {
    #[declare_simd(linear(i: 3), reduction(+))]
    fn offset(x: f64, i: i32) -> f64 {
        x + f64::from(i)
    }
    for length in [4095, 4096, 4097, 8192, 8193, 12_289, 70_001] {
        let x: Vec<f64> = (0..length).map(f64::from).collect();
        let truth: f64 = x.iter().map(|x| 4.0 * x + 5.0).sum();
        assert_eq!(offset::sum(&x, 5), truth);
    }
}

#[test]
fn a_sum_of_integers_wraps() {
    #[declare_simd(reduction(+))]
    fn byte(x: u8) -> u8 {
        x
    }
    assert_eq!(byte::sum(&[201; 1001]), (201 * 1001 % 256) as u8);
}

#[test]
fn a_reduction_takes_what_map_takes_less_the_output() {
    #[declare_simd(uniform(scale), linear(i), reduction(+, min))]
    fn weighted(x: u8, scale: i64, i: i64) -> i64 {
        i64::from(x) * scale + i
    }
    #[declare_simd(linear(i), reduction(+))]
    fn square(i: u64) -> u64 {
        i * i
    }
    assert_eq!(weighted::sum(&[1, 2, 3], 100, 10), 633);
    assert_eq!(weighted::min(&[3, 2, 3], 100, 10), 211);
    assert_eq!(square::sum(1, 100), 338_350);
}

#[test]
fn padding_is_not_added_to_a_sum() {
    #[declare_simd(simdlen(32), reduction(+))]
    fn one_more<const N: usize>(x: [f64; N]) -> [f64; N] {
        x.map(|x| x + 1.0)
    }
    for length in LENGTHS {
        assert_eq!(one_more::sum(&vec![1.0; length]), 2.0 * length as f64);
    }
}

#[cfg(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu"))]
#[test]
fn an_import_can_be_reduced() {
    #[declare_simd(notinbranch, reduction(+, max))]
    #[link(name = "mvec")]
    unsafe extern "C" {
        safe fn exp(x: f64) -> f64;
    }
    assert_eq!(exp::sum(&[0.0; 21]), 21.0);
    assert_eq!(exp::max(&[-3.0, 0.0, -1.0]), 1.0);
}

#[test]
#[should_panic = "the slices differ in length: `x` has 2 elements, and `y` 1"]
fn a_reduction_of_unequal_slices_panics() {
    #[declare_simd(reduction(+))]
    fn product(x: f32, y: f32) -> f32 {
        x * y
    }
    let _ = product::sum(&[1.0, 2.0], &[1.0]);
}
