//! The expansion raises no lint. CI's clippy checks this file too.

#![forbid(
    unsafe_code,
    non_camel_case_types,
    unused_qualifications,
    unused_results
)]
#![deny(warnings, missing_docs, missing_debug_implementations, trivial_casts)]
#![deny(
    trivial_numeric_casts,
    unused,
    unsafe_op_in_unsafe_fn,
    let_underscore_drop
)]
#![deny(clippy::all, clippy::pedantic, clippy::nursery)]
#![deny(
    clippy::undocumented_unsafe_blocks,
    clippy::missing_docs_in_private_items
)]
#![deny(
    clippy::as_conversions,
    clippy::indexing_slicing,
    clippy::multiple_unsafe_ops_per_block
)]

use kernel_names::declare_simd;

/// A scalar function, with a pointer and as many parameters as clippy allows.
#[declare_simd(uniform(tag), linear(index: 2))]
fn many(one: i8, two: i8, six: i8, ten: i8, wide: i32, index: i64, tag: *const u8) -> i64 {
    i64::from(one + two + six + ten) + i64::from(wide) + index + i64::from(tag.is_null())
}

/// A function of arrays.
#[declare_simd(reduction(+, max, min))]
fn halve<const N: usize>(x: [u32; N]) -> [u32; N] {
    x.map(|x| x / 2)
}

/// A function with no result.
#[declare_simd(linear(index))]
const fn nothing(index: i32) {
    assert!(index < 3);
}

/// What is allowed on the function is allowed on the rest.
#[declare_simd]
#[expect(non_snake_case)]
#[deprecated = "to see that nothing warns until it is used"]
const fn Old(X: u8) -> u8 {
    X
}

/// An unused function is still seen to be unused.
#[declare_simd]
#[expect(dead_code)]
const fn unused(x: u8) -> u8 {
    x
}

/// A function whose whole body is a fragment.
macro_rules! with_body {
    ($x:ident => $body:expr) => {
        /// Its brackets are not the user's, so they are not unnecessary.
        #[declare_simd]
        const fn bracketed($x: u8) -> u8 {
            $body
        }
    };
}
with_body!(x => x + 1);

#[test]
fn a_crate_that_defines_and_maps_needs_no_unsafe() {
    let mut output = [0];
    many::map(
        &[1],
        &[2],
        &[6],
        &[10],
        &[100],
        1000,
        std::ptr::null(),
        &mut output,
    );
    assert_eq!(output, [1120]);
    assert_eq!(halve::lanes([9, 10]), [4, 5]);
    assert_eq!(bracketed::lanes([1]), [2]);
    nothing::map(0, 3);
    #[expect(deprecated)]
    let old = Old::lanes([1]);
    assert_eq!(old, [1]);
}
