//! Arithmetic and casts that are not exact.

use std::num::Wrapping;
use std::ops::Mul;
use std::time::Duration;

use kernel_names::require;

use crate::{accepts, input, refuses};

fn no_result(source: &str, cause: &str) -> String {
    format!("{source} {{none}} expected to exist, but {cause}")
}

#[test]
fn an_overflow_fails_its_condition_whatever_surrounds_it() {
    let (x, g, sizes) = (input(&[4], &[1]), input(&[], &[]), [1, 2]);
    let message = no_result("x.rank() - 2", "1 - 2 overflows");
    refuses!([g.rank() <= x.rank() - 2] message);
    refuses!([!(g.rank() > x.rank() - 2)] message);
    refuses!([(x.rank() - 2) * 0 == 0] message);
    refuses!([sizes[x.rank() - 2] > 0] message);
    refuses!([!(5 in [x.rank() - 2])] message);
    refuses!([0 in 0..x.rank() - 2] message);
    refuses!([if x.rank() - 2 > 0 { true }] message);
    refuses!([matches!(x.rank() - 2, 1..)] message);
    refuses!([sizes.iter().all(|&size| size <= x.rank() - 2)] message);
    refuses!([!sizes.iter().any(move |&size| size == 9 + (x.rank() - 2))] message);
    accepts!(x.rank() - 2 == 0 || x.rank() - 1 == 0);
}

#[test]
fn an_overflow_message_names_the_operation_and_its_numbers() {
    let (x, zero) = (input(&[6, 0], &[isize::MIN, -1]), 0);
    let min = isize::MIN;
    refuses!([x.dim(0) % x.dim(1) == 0] no_result("x.dim(0) % x.dim(1)", "6 % 0 divides by zero"));
    refuses!([x.dim(0).div_ceil(zero) < 9]
        no_result("x.dim(0).div_ceil(zero)", "(6).div_ceil(0) divides by zero"));
    refuses!([x.stride(0) / x.stride(1) < 0]
        no_result("x.stride(0) / x.stride(1)", &format!("{min} / -1 overflows")));
    refuses!([-x.stride(0) < 0] no_result("-x.stride(0)", &format!("-({min}) overflows")));
    refuses!([x.dim(0) as u8 * 50 < 99] no_result("x.dim(0) as u8 * 50", "6 * 50 overflows"));
    refuses!([u128::MAX + x.rank() as u128 > 0]
        no_result("u128::MAX + x.rank() as u128", &format!("{} + 2 overflows", u128::MAX)));
}

#[test]
fn arithmetic_on_values_derived_from_a_property_is_checked() {
    let x = input(&[6, 0], &[isize::MIN, 1]);
    refuses!([x.shape()[1] - 1 > 0] no_result("x.shape()[1] - 1", "0 - 1 overflows"));
    refuses!([x.shape().iter().all(|length| 12 % length == 0)]
        no_result("12 % length", "12 % 0 divides by zero"));
    refuses!([{ let rank = x.rank(); rank - 3 } > 0] no_result("rank - 3", "2 - 3 overflows"));
    assert!(require!("op", x.strides().iter().all(|stride| stride.abs() < 8)).is_err());
    assert!(require!("op", x.strides()[0].abs() < 8).is_err());
}

/// Each operation must have a result exactly where std's checked one does, and the same result.
#[test]
fn every_operation_agrees_with_its_checked_form() {
    let edges = [0, 1, 2, 3, 7, 31, 32, 63, 64, 65, 1 << 31, usize::MAX >> 1];
    let edges = edges.map(|n| [n, !n]).concat();
    for (&a, &b) in edges.iter().flat_map(|a| edges.iter().map(move |b| (a, b))) {
        let (s, t, count) = (a as isize, b as isize, b as u32);
        let x = input(&[a], &[s]);
        macro_rules! agree {
            ($($value:expr => $checked:expr;)*) => {$(
                let expected = $checked;
                let outcome = require!("op", Some($value) == expected);
                let lacked = outcome.map_err(|unmet| unmet.actual().is_none());
                assert_eq!(lacked, expected.map(drop).ok_or(true), "{} {a} {b}", stringify!($value));
            )*};
        }
        agree! {
            x.dim(0) + b => a.checked_add(b);
            b - x.dim(0) => b.checked_sub(a);
            x.dim(0) * b => a.checked_mul(b);
            x.dim(0) / b => a.checked_div(b);
            x.dim(0) << b => (b < 64).then(|| usize::try_from((a as u128) << b).ok()).flatten();
            x.stride(0) << b => (b < 64).then(|| isize::try_from((s as i128) << b).ok()).flatten();
            x.dim(0) >> t => u32::try_from(t).ok().and_then(|t| a.checked_shr(t));
            x.dim(0).pow(count) => a.checked_pow(count);
            x.dim(0).div_ceil(b) => (b != 0).then(|| a.div_ceil(b));
            x.dim(0).next_multiple_of(b) => a.checked_next_multiple_of(b);
            x.dim(0).next_power_of_two() => a.checked_next_power_of_two();
            x.stride(0) - t => s.checked_sub(t);
            x.stride(0) % t => s.checked_rem(t);
            x.stride(0).div_euclid(t) => s.checked_div_euclid(t);
            x.stride(0).rem_euclid(t) => s.checked_rem_euclid(t);
            -x.stride(0) => s.checked_neg();
            x.stride(0).abs() => s.checked_abs();
            a + b => a.checked_add(b);
            s * t => s.checked_mul(t);
            a.pow(count) => a.checked_pow(count);
            { let mut rest = a; rest -= b; rest } => a.checked_sub(b);
            { let mut rest = [s]; rest[0] /= t; rest[0] } => s.checked_div(t);
            [a, b].iter().sum::<usize>() => a.checked_add(b);
            [s, t].into_iter().product::<isize>() => s.checked_mul(t);
        }
    }
}

#[test]
fn plain_integers_do_not_wrap() {
    let (x, offset, len) = (input(&[1 << 32, 1 << 32], &[-1, 1]), usize::MAX, 2);
    refuses!([offset + len <= x.dim(0)] no_result("offset + len", &format!("{offset} + 2 overflows")));
    refuses!([(x.dim(0) as u32) < 10] no_result("x.dim(0) as u32", "4294967296 does not fit in u32"));
    refuses!([x.stride(0) as usize > 0] no_result("x.stride(0) as usize", "-1 does not fit in usize"));
    refuses!([x.dim(0) << 32 == 0] no_result("x.dim(0) << 32", "4294967296 << 32 overflows"));
    refuses!([x.shape().iter().product::<usize>() == 0]
        no_result("x.shape().iter().product::<usize>()", "4294967296 * 4294967296 overflows"));
    refuses!([[256_i32].iter().all(|&n| n as u8 == 0)] no_result("n as u8", "256 does not fit in u8"));
    refuses!([[1].iter().all(|n| { let mut m = 0_u8; m -= n; m == 0 })] no_result("m -= n", "0 - 1 overflows"));
    refuses!([matches!(len, n if n + offset == 1)] no_result("n + offset", &format!("2 + {offset} overflows")));
    let is_zero = |n: usize| n == 0;
    refuses!([is_zero(x.shape().iter().product())]
        no_result("x.shape().iter().product()", "4294967296 * 4294967296 overflows"));
    const WIDE: u32 = 256;
    refuses!([WIDE as u8 == 0] no_result("WIDE as u8", "256 does not fit in u8"));
    refuses!([300_u16 as u8 > 0] no_result("300_u16 as u8", "300 does not fit in u8"));
    let is_small = |n: u8| n < 10;
    refuses!([is_small(x.dim(0) as _)] no_result("x.dim(0) as _", "4294967296 does not fit in _"));
}

#[test]
fn a_cast_between_integers_holds_exactly_where_try_from_does() {
    macro_rules! each_pair {
        ($($from:ty)*; $targets:tt) => {$(each_pair!(@from $from, $targets);)*};
        (@from $from:ty, [$($to:ty)*]) => {$({
            fn holds(value: $from) -> bool {
                require!("op", value as $to in ..).is_ok()
            }
            for bits in (0..128).flat_map(|at| [1_u128 << at, (1 << at) - 1, !0 << at, !(1 << at)]) {
                let value = bits as $from;
                assert_eq!(holds(value), <$to>::try_from(value).is_ok(), "{value} {}", stringify!($to));
            }
        })*};
    }
    each_pair!(i8 u8 i32 u64 isize i128 u128; [i8 u16 std::ffi::c_int u32 i64 usize i128 u128]);
}

#[test]
#[allow(clippy::char_lit_as_u8, clippy::unnecessary_cast)]
fn casts_of_other_types_stay_as_in_rust() {
    enum Mode {
        Wide = 257,
    }
    let (value, large, minus) = (7_u8, 1e10, -1_i32);
    let is_half = |x: f32| x == 3.5;
    accepts!(
        large as u8 == 255,
        u64::MAX as f32 > 1e19,
        minus as f64 == -1.0,
        Mode::Wide as u8 == 1,
        true as u8 + 'ā' as u8 == 2,
        value as char == '\u{7}',
        &raw const value as u8 == (&raw const value).addr().to_le_bytes()[0],
        !(minus as *const u8).is_null(),
        !is_half(value as _),
        5_000_000_000 as u64 > !0 as u32 as u64,
    );
}

#[test]
fn other_types_keep_their_own_arithmetic_and_inference() {
    struct Tile(Vec<usize>);
    impl Mul<usize> for &Tile {
        type Output = usize;
        fn mul(self, count: usize) -> usize {
            self.0[0] * count
        }
    }
    impl Tile {
        fn pow(self, count: usize) -> usize {
            self.0.len() + count
        }
    }
    let (x, tile, four) = (input(&[4], &[1]), Tile(vec![2]), &4);
    let array = ndarray::arr1(&[2.0_f32, 3.0]);
    let fits = |scale, limit| require!("op", x.dim(0) as f32 * 0.5 <= scale * limit);
    assert_eq!(fits(2.0_f32, 1.0_f32), Ok(()));
    accepts!(
        2 * x.dim(0) == 8,
        array.sum() + array.view().product() == 11.0 && array.iter().sum::<f32>() == 5.0,
        [Some(1), Some(2)].into_iter().sum::<Option<u8>>() == Some(3),
        [1, 2].iter().sum::<u8>() == 3,
        1 << x.rank() == 2_u64,
        x.dim(0) / four == 1,
        (x.dim(0) as f64 / 0.0).is_infinite(),
        Wrapping(x.rank()) - Wrapping(2) == Wrapping(usize::MAX),
        x.rank().wrapping_sub(2) == usize::MAX,
        x.rank() as u32 * Duration::from_secs(2) == Duration::from_secs(2),
        String::from("n") + &x.rank().to_string() == "n1",
        [x.rank(); 3 - 1].len() == 2,
        &tile * x.dim(0) == 8,
        tile.pow(x.rank()) == 2,
    );
}
