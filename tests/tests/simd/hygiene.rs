//! The expansion works wherever a function can stand, whatever names are around it.

use kernel_names::declare_simd;

mod inner {
    #[kernel_names::declare_simd]
    pub(super) fn negate(x: i32) -> i32 {
        -x
    }
}

#[test]
fn one_use_brings_the_function_and_its_calls() {
    use inner::negate;
    assert_eq!((negate(1), negate::lanes([2])), (-1, [-2]));
}

#[test]
fn it_works_from_macro_rules() {
    macro_rules! kernels {
        ($vis:vis $name:ident, $array:ident, $lane:ty, $by:ident, $step:literal, $lanes:literal, $body:expr) => {
            #[declare_simd(uniform($by), linear(i: $step), simdlen($lanes))]
            $vis fn $name(x: $lane, $by: $lane, i: i32) -> $lane {
                x * $body + i as $lane
            }
            #[declare_simd]
            $vis fn $array<const N: usize>(x: [$lane; N]) -> [$lane; N] {
                $name::lanes(x, 1.0, 0)
            }
        };
    }
    kernels!(pub(crate) scale, twice, f32, by, -2, 4, by + 1.0);
    assert_eq!(scale::lanes([2.0, 3.0], 9.0, 100), [120.0, 128.0]);
    assert_eq!(twice::lanes([2.0]), [4.0]);
}

#[test]
fn parameters_may_have_any_name_or_pattern() {
    #[declare_simd(uniform(count))]
    fn sum(mut output: i32, _: i32, count: i32, r#in: i32, r#gen: i32) -> i32 {
        output += count;
        output + r#in + r#gen
    }
    let mut output = [0];
    sum::map(&[1], &[0], 20, &[300], &[4000], &mut output);
    assert_eq!(output, [4321]);
}

#[test]
fn a_function_may_be_called_like_one_of_its_calls_or_parameters() {
    #[declare_simd]
    fn map(map: u8) -> u8 {
        if map == 0 {
            0
        } else {
            2 + self::inner::negate(-1) as u8
        }
    }
    #[declare_simd]
    fn factorial(n: u64) -> u64 {
        if n == 0 { 1 } else { n * factorial(n - 1) }
    }
    assert_eq!(map::lanes([0, 1]), [0, 3]);
    assert_eq!(factorial::lanes([0, 5]), [1, 120]);
}

#[test]
fn a_parameter_may_be_called_like_a_generated_variable() {
    #[declare_simd(uniform(__length, __declare_simd_length, __job), reduction(+))]
    fn add(__output: usize, __length: usize, __declare_simd_length: usize, __job: usize) -> usize {
        __output + __length + __declare_simd_length + __job
    }
    let mut output = [0; 2];
    add::map(&[1, 2], 10, 200, 3000, &mut output);
    assert_eq!(output, [3211, 3212]);
    assert_eq!(add::sum(&[1, 2], 10, 200, 3000), 6423);
}

#[test]
#[allow(dead_code, non_upper_case_globals, clippy::upper_case_acronyms)]
fn the_users_items_may_be_called_like_generated_ones() {
    const output: u8 = 0;
    static count: u8 = 0;
    const __length: u8 = 0;
    struct LANES;
    struct __Inputs;

    #[declare_simd(uniform(tag))]
    fn __one(x: i32, tag: *const __Inputs) -> i32 {
        x + i32::from(tag.is_null())
    }
    #[declare_simd(uniform(tag), linear(i), reduction(max))]
    fn __run(i: i32, tag: *const LANES) -> i32 {
        i + i32::from(tag.is_null())
    }
    assert_eq!(__one::lanes([1], std::ptr::null()), [2]);
    assert_eq!(__run::lanes(1, std::ptr::null()), [2, 3]);
    assert_eq!(__run::max(1, std::ptr::null(), 5), 6);
}

#[no_implicit_prelude]
mod bare {
    use ::kernel_names as renamed;

    #[renamed::declare_simd(crate = "renamed", uniform(by))]
    pub(super) fn shift(x: ::core::primitive::u32, by: ::core::ffi::c_uint) -> u32 {
        x << by
    }
}

#[test]
fn it_needs_no_prelude_and_the_crate_may_be_elsewhere() {
    assert_eq!(bare::shift::lanes([1, 2], 3), [8, 16]);
}

#[test]
fn cfg_removes_everything_or_nothing() {
    #[declare_simd]
    #[cfg(any())]
    fn which(x: i8) -> i8 {
        x
    }
    #[declare_simd]
    #[cfg(test)]
    #[cfg_attr(test, unsafe(export_name = "hygiene_which"))]
    fn which(x: i8) -> i8 {
        -x
    }
    assert_eq!(
        (which::lanes([1]), which::SIMD.name()),
        ([-1], "hygiene_which")
    );
}
