//! `map`, `map_in_place` and `lanes` of a scalar function.

use std::cell::Cell;
use std::panic::catch_unwind;

use kernel_names::declare_simd;

use crate::{LENGTHS, values};

#[declare_simd(uniform(scale))]
fn softsign(x: f32, scale: f32) -> f32 {
    scale * x / (1.0 + x.abs())
}

#[declare_simd]
const fn divide(a: i32, b: i32) -> i32 {
    a / b
}

#[test]
fn every_call_agrees_with_the_function_at_any_length_and_alignment() {
    for length in LENGTHS {
        for offset in 0..3 {
            let x = &values(offset + length)[offset..];
            let expected: Vec<f32> = x.iter().map(|&x| softsign(x, 2.0)).collect();
            let mut y = vec![-9.0; length + 2];
            softsign::map(x, 2.0, &mut y[1..=length]);
            assert_eq!(y, [&[-9.0], &expected[..], &[-9.0]].concat());

            let mut x = x.to_vec();
            softsign::map_in_place(&mut x, 2.0);
            assert_eq!(x, expected);
        }
    }
}

#[test]
fn a_body_that_calls_libm_is_right_at_any_length() {
    #[declare_simd(reduction(max))]
    fn grown(x: f32) -> f32 {
        x.exp()
    }
    for length in LENGTHS {
        let mut x = values(length);
        let expected: Vec<f32> = x.iter().map(|x| x.exp()).collect();
        let greatest = expected.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        assert_eq!(grown::max(&x), greatest);
        grown::map_in_place(&mut x);
        assert_eq!(x, expected);
    }
}

#[test]
fn lanes_takes_arrays_of_any_length() {
    assert_eq!(divide::lanes([], []), [0; 0]);
    assert_eq!(divide::lanes([7], [2]), [3]);
    assert_eq!(divide::lanes([7, 8, 9], [1, 2, 3]), [7, 4, 3]);
    assert_eq!(divide::lanes([12; 8], [4; 8]), [3; 8]);
    assert_eq!(divide::lanes([12; 37], [-5; 37]), [-2; 37]);
}

#[test]
fn the_function_is_unchanged() {
    const THREE: i32 = divide(7, 2);
    let pointer: fn(f32, f32) -> f32 = softsign;
    assert_eq!((THREE, pointer(3.0, 2.0)), (3, 1.5));
}

#[test]
fn types_may_differ_in_size() {
    #[declare_simd(uniform(shift))]
    fn mix(shift: u8, small: i8, large: f64, count: usize) -> u16 {
        ((f64::from(small) * large) as u16 + count as u16) << shift
    }
    let mut output = [0; 3];
    mix::map(
        1,
        &[-1, 2, 3],
        &[-1.0, 2.0, 3.0],
        &[10, 20, 30],
        &mut output,
    );
    assert_eq!(output, [22, 48, 78]);
}

#[test]
fn in_place_overwrites_the_first_vector_wherever_it_stands() {
    #[declare_simd(uniform(a))]
    fn axpy(a: f64, y: f64, x: f64) -> f64 {
        a * x + y
    }
    let mut y = [1.0, 2.0, 3.0];
    axpy::map_in_place(10.0, &mut y, &[4.0, 5.0, 6.0]);
    assert_eq!(y, [41.0, 52.0, 63.0]);
}

#[test]
fn linear_parameters_advance_by_their_steps_and_wrap() {
    #[declare_simd(linear(a, b: -3), linear(c), uniform(_n), linear(d: _n))]
    fn digits(a: i32, b: i64, c: u8, d: i16, _n: i8) -> i64 {
        ((i64::from(a) * 1000 + b) * 1000 + i64::from(c)) * 1000 + i64::from(d)
    }
    let expected = [9_020_254_100, 6_017_255_093, 3_014_000_086];
    assert_eq!(digits::lanes(9, 20, 254, 100, -7), expected);
}

#[test]
fn a_pointers_step_counts_elements() {
    #[declare_simd(linear(from: 2), linear(to: -1))]
    unsafe fn add_pair(from: *const f64, to: *mut f32) {
        // SAFETY: the test's arrays are long enough.
        unsafe { *to += (*from + *from.add(1)) as f32 }
    }
    let (from, mut to) = ([1.0, 2.0, 3.0, 4.0, 5.0, 6.0], [100.0; 3]);
    // SAFETY: three positions stay inside both.
    unsafe { add_pair::map(from.as_ptr(), to.as_mut_ptr().add(2), 3) };
    assert_eq!(to, [111.0, 107.0, 103.0]);
}

#[test]
fn the_body_runs_once_for_each_position() {
    #[declare_simd(uniform(calls))]
    unsafe fn count(_: f32, calls: *const Cell<usize>) {
        // SAFETY: the cell outlives the call.
        let calls = unsafe { &*calls };
        calls.set(calls.get() + 1);
    }
    for length in LENGTHS {
        let calls = Cell::new(0);
        // SAFETY: as above.
        unsafe { count::map(&values(length), &calls) };
        assert_eq!(calls.get(), length);
    }
}

#[test]
#[should_panic = "the slices differ in length: `a` has 2 elements, and `b` 3"]
fn inputs_of_unequal_length_panic() {
    divide::map(&[1, 2], &[1, 2, 3], &mut [0; 2]);
}

#[test]
#[should_panic = "`x` has 2 elements, and `output` 1"]
fn a_short_output_panics() {
    softsign::map(&[1.0, 2.0], 1.0, &mut [0.0]);
}

#[test]
fn a_panic_in_the_body_unwinds_out_of_map() {
    let panic = catch_unwind(|| divide::map(&[1, 2], &[1, 0], &mut [0; 2])).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"attempt to divide by zero"));
}
