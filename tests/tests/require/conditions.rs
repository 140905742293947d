//! What may be written as a condition.

use crate::DType::{self, F16, F32, I8};
use crate::{accepts, input, refuses};

#[test]
fn each_comparison_has_its_words() {
    let n = 2;
    accepts!(n == 2, n != 3, n < 3, n <= 2, n > 1, n >= 2);
    refuses!([n == 3] "n {2} expected to be equal to 3");
    refuses!([n != 2] "n {2} expected to be different from 2");
    refuses!([n < 2] "n {2} expected to be less than 2");
    refuses!([n <= 1] "n {2} expected to be at most 1");
    refuses!([n > 2] "n {2} expected to be greater than 2");
    refuses!([n >= 3] "n {2} expected to be at least 3");
}

#[test]
fn a_negated_comparison_has_the_opposite_words() {
    let n = 2;
    refuses!([!(n == 2)] "n {2} expected to be different from 2");
    refuses!([!(n != 3)] "n {2} expected to be equal to 3");
    refuses!([!(n < 3)] "n {2} expected to be at least 3");
    refuses!([!(n <= 2)] "n {2} expected to be greater than 2");
    refuses!([!(n > 1)] "n {2} expected to be at most 1");
    refuses!([!(n >= 2)] "n {2} expected to be less than 2");
    refuses!([!!(n == 3)] "n {2} expected to be equal to 3");
}

#[test]
fn a_constant_on_the_left_is_reported_as_the_expected_value() {
    let n = 2;
    refuses!([3 == n] "n {2} expected to be equal to 3");
    refuses!([2 < n] "n {2} expected to be greater than 2");
    refuses!([3 <= n] "n {2} expected to be at least 3");
    refuses!([2 > n] "n {2} expected to be less than 2");
    refuses!([!(2 >= n)] "n {2} expected to be greater than 2");
    const LANES: usize = 6;
    refuses!([LANES == 8] "LANES {6} expected to be equal to 8");
}

#[test]
fn nan_compares_as_in_rust() {
    let nan = f64::NAN;
    accepts!(!(nan < 1.0), !(nan >= 1.0), nan != 1.0, !(nan in 0.0..));
    refuses!([nan >= 1.0] "nan {NaN} expected to be at least 1.0");
}

#[test]
fn in_takes_a_list() {
    let (dtype, other) = (I8, F16);
    accepts!(dtype in [F32, I8], !(dtype in [F32]));
    refuses!([dtype in [DType::F16, DType::F32,]] "dtype {I8} expected to be one of {F16, F32}");
    refuses!([!(dtype in [F32, I8])] "dtype {I8} expected to be none of {F32, I8}");
    refuses!([dtype in [other, F32]] "dtype {I8} expected to be one of {other {F16}, F32}");
}

#[test]
fn members_of_a_list_may_differ_in_type() {
    accepts!(input(&[2, 3], &[3, 1]).shape() in [[6], [2, 3], [1, 2, 3]]);
}

#[test]
fn in_takes_every_kind_of_range() {
    let (n, top) = (7_usize, 5);
    accepts!(n in 7..8, n in 3..=7, n in 7.., n in ..8, n in ..=7, n in .., n in (1..9));
    refuses!([n in 3..7] "n {7} expected to be one of 3..7");
    refuses!([n in 8..] "n {7} expected to be one of 8..");
    refuses!([!(n in ..=7)] "n {7} expected to be none of ..=7");
    refuses!([n + 1 in 1..=top + 1] "n + 1 {8} expected to be one of 1..=top + 1 {1..=6}");
}

#[test]
fn in_takes_a_list_or_a_range_by_name() {
    const FLOATS: &[DType] = &[F16, F32];
    let (dtype, allowed, ranks) = (I8, vec![F16, F32], 3..=6);
    accepts!(F32 in allowed, F32 in &allowed[1..], F16 in FLOATS, 4 in ranks, 4 in vec![3, 4]);
    refuses!([dtype in FLOATS] "dtype {I8} expected to be one of {F16, F32}");
    refuses!([dtype in allowed] "dtype {I8} expected to be one of allowed {F16, F32}");
    refuses!([2 in ranks] "2 {2} expected to be one of ranks {3..=6}");
}

#[test]
fn in_binds_like_a_comparison_at_any_depth() {
    let (n, sizes) = (4, [2, 4, 8]);
    accepts!(
        n * 2 in [8] && n in 1..5 && !(n in [5]),
        n in [1] || n | 1 in 5..,
        sizes.iter().all(|&size| size in 2..=8 && !(size in [3, 5])),
        label("small", n in ..5),
        (n in [4]) == (n in 4..5),
        if n in 1..5 { n == 4 } else { n == 0 },
        match n { m if m in 1..5 => m in [4], _ => false },
    );
}

#[test]
fn a_for_loop_keeps_its_own_in() {
    accepts!(
        {
            let mut evens = 0;
            for n in 0..5 {
                evens += u8::from(n in [0, 2, 4]);
            }
            evens
        } == 3
    );
}

#[test]
fn closures_and_turbofish_may_hold_commas_and_angle_brackets() {
    fn pair<A: From<B>, B: Default>() -> [A; 2] {
        [B::default().into(), B::default().into()]
    }
    let sizes = [2_u32, 4];
    accepts!(
        sizes.iter().fold(0, |sum, size| 2 * sum + size) == 8,
        sizes.iter().sum::<u32>() < 7,
        "7".parse::<u8>() == Ok::<u8, _>(7),
        size_of::<Result<u8, Vec<u8>>>() > 1,
        0 in pair::<u16, u8>(),
    );
}

#[test]
fn any_boolean_is_a_condition() {
    let (yes, no) = (true, &false);
    accepts!(yes, !no, yes ^ *no, matches!(3, 1..=4));
    refuses!([*no] "*no {false} expected to be true");
    refuses!([!yes] "yes {true} expected to be false");
}

#[test]
fn a_group_applies_only_when_its_if_holds() {
    let check = |bias: Option<u8>, groups: u8| {
        let outcome = kernel_names::require!("op",
            if let Some(bias) = bias {
                bias > 0,
                if groups > 1 { bias % groups == 0 },
            } else if groups > 4 {
                groups == 8
            } else {
                groups != 3,
            },
            groups != 0,
        );
        outcome.err().map(|unmet| unmet.subject().to_owned())
    };
    assert_eq!(check(Some(4), 2), None);
    assert_eq!(check(None, 8), None);
    assert_eq!(check(Some(0), 2).unwrap(), "bias");
    assert_eq!(check(Some(3), 2).unwrap(), "bias % groups");
    for groups in [0, 3, 5] {
        assert_eq!(check(None, groups).unwrap(), "groups");
    }
}

#[test]
fn an_if_with_a_boolean_value_is_an_ordinary_condition() {
    let n = 3;
    accepts!(
        if n > 2 {
            let half = n / 2;
            half == 1
        } else {
            false
        },
        if n > 2 { 1 } else { 2 } == 1,
        n == 0 || if n > 2 { true } else { n == 1 },
    );
}
