//! From a discriminant to its variant.

use std::ffi::c_int;

use kernel_names::LayoutName;

/// Checks `from_raw` against a cast of each variant, for the given numbers and around each value,
/// and that the values do not disturb the names.
macro_rules! agrees_with_casts {
    ($raw:ty, $numbers:expr, $(#[$attribute:meta])* { $($variants:tt)* }) => {{
        #[derive(LayoutName, Clone, Copy, Debug, PartialEq)]
        $(#[$attribute])*
        enum Sample { $($variants)* }

        let names: Vec<_> = Sample::VARIANTS.iter().map(Sample::layout_name).collect();
        assert_eq!(names, Sample::NAMES);
        let values = Sample::VARIANTS.iter().map(|&variant| variant as $raw);
        let nearby = values.flat_map(|value| [value.wrapping_sub(1), value, value.wrapping_add(1)]);
        for number in nearby.chain($numbers).chain([<$raw>::MIN, 0, <$raw>::MAX]) {
            let expected = Sample::VARIANTS.iter().find(|&&variant| variant as $raw == number);
            assert_eq!(Sample::from_raw(number).as_ref(), expected, "{number}");
        }
    }};
}

#[test]
fn from_raw_finds_consecutive_values() {
    agrees_with_casts!(isize, -9..9, { A, B, C });
    agrees_with_casts!(i8, -128..=127, #[repr(i8)] { A = -128, B, C = -126 });
    agrees_with_casts!(i8, -128..=127, #[repr(i8)] { A = -1, B, C });
    agrees_with_casts!(u8, 0..=255, #[repr(u8)] { A = 254, B });
    agrees_with_casts!(u64, [1 << 32, (1 << 32) + 1], #[repr(u64)] { A, B });
    agrees_with_casts!(i128, [1 << 64], #[repr(i128)] { A, B });
}

#[test]
fn from_raw_finds_sparse_and_unordered_values() {
    agrees_with_casts!(i8, -128..=127, #[repr(i8)] { A = 127, B = -128, C = 0 });
    agrees_with_casts!(i16, -999..999, #[repr(i16)] { A = 7, B, C = -300, D, E = 0x1_0i16 });
    agrees_with_casts!(i64, [], #[repr(i64)] { A = -9223372036854775808, B = 9223372036854775807 });
    agrees_with_casts!(u128, [], #[repr(u128)] { A = 0x7fff_ffff_ffff_ffff_ffff_ffff_ffff_ffff, B, C = 1 });
}

#[test]
fn from_raw_finds_discriminants_that_are_expressions() {
    const BASE: u8 = 40;
    const fn double(n: u8) -> u8 {
        2 * n
    }
    agrees_with_casts!(u8, 0..=255, #[repr(u8)] { A = BASE + 2, B, C });
    agrees_with_casts!(u8, 0..=255, #[repr(u8)] {
        A = 1 << 4, B, C = b'x', D = double(BASE), E = if BASE > 1 { 3 } else { 4 }, F = !0,
        G = size_of::<Result<u8, u8>>() as u8, H = 200,
    });
}

#[test]
fn repr_c_takes_a_c_int() {
    agrees_with_casts!(c_int, -9..9, #[repr(C)] { Invalid = -1, Dense });
    agrees_with_casts!(c_int, -9..9, #[repr(C, align(16))] { A = 1 << 2, B });
}

#[cfg(target_pointer_width = "64")]
#[test]
#[allow(clippy::enum_clike_unportable_variant)]
fn repr_c_values_above_the_int_range_wrap_as_in_c() {
    agrees_with_casts!(c_int, -9..9, #[repr(C)] { A = 1, B = 0x8000_0000, C = 0xFFFF_FFFF });
    agrees_with_casts!(c_int, -9..9, #[repr(C)] { A = 0x7FFF_FFFF, B, C });
}

#[cfg(target_pointer_width = "64")]
#[test]
#[allow(overflowing_literals)]
fn an_overflowing_literal_counts_as_what_it_wraps_to() {
    agrees_with_casts!(u8, 0..=255, #[repr(u8)] { A = 1, B = 0x140, C = 0x20 });
    agrees_with_casts!(u8, 0..=255, #[repr(u8)] { A = 0x101, B, C = 0 });
    agrees_with_casts!(i8, -128..=127, #[repr(i8)] { A = 0xFF, B, C = 0x80, D = -200 });
}

#[test]
fn the_integer_is_found_among_other_repr_hints() {
    agrees_with_casts!(u16, 0..9, #[repr(align(8))] #[repr(u16)] { A = 3, B = 5 });
}

#[test]
fn the_fallback_stands_for_every_unknown_number() {
    #[derive(LayoutName, Debug, PartialEq)]
    #[repr(u8)]
    enum Status {
        Ready = 1,
        #[layout_name(fallback)]
        Unknown = 5,
        Failed = 9,
    }
    const ANY: Status = Status::from_raw_or_fallback(99);
    const KNOWN: Option<Status> = Status::from_raw(99);
    assert_eq!((ANY, KNOWN), (Status::Unknown, None));
    for raw in 0..=255 {
        let expected = Status::from_raw(raw).unwrap_or(Status::Unknown);
        assert_eq!(Status::from_raw_or_fallback(raw), expected);
    }
}
