//! `||`, `&&` and `!` together.

use std::cell::RefCell;

use kernel_names::require;
use kernel_names::requirements::Unmet;

use crate::{accepts, refuses};

#[test]
fn each_failed_alternative_is_reported() {
    let (a, b, c) = (1, 2, 3);
    accepts!(a == 1 || b == 0, a == 0 || b == 2);
    refuses!([a == 0 || (b == 2 && c == 0) || b > 2]
        "a {1} expected to be equal to 0; or c {3} expected to be equal to 0; \
         or b {2} expected to be greater than 2");
}

#[test]
fn an_alternative_that_was_made_good_is_not_reported() {
    let (a, b, c) = (1, 2, 3);
    refuses!([(a == 0 || b == 2) && c == 0] "c {3} expected to be equal to 0");
}

#[test]
fn a_negated_formula_reports_its_negated_parts() {
    let (a, b) = (1, 2);
    refuses!([!(a == 0 || b == 2)] "b {2} expected to be different from 2");
    refuses!([!(a == 1 && b < 3)]
        "a {1} expected to be different from 1; or b {2} expected to be at least 3");
}

#[test]
fn a_failed_side_may_borrow_from_its_temporaries() {
    let name = "NCHW";
    refuses!([name.to_lowercase().as_str() == "nhwc" || name.len() == 5]
        "name.to_lowercase().as_str() {\"nchw\"} expected to be equal to \"nhwc\"; \
         or name.len() {4} expected to be equal to 5");
}

#[test]
fn a_later_side_may_change_what_an_earlier_one_read() {
    let mut sizes = vec![1, 2];
    refuses!([sizes[1] == 0 || sizes.pop() == None]
        "sizes[1] {2} expected to be equal to 0; \
         or sizes.pop() {Some(2)} expected to be equal to None");
}

#[test]
fn a_failed_boolean_gives_up_its_temporaries() {
    let seen = RefCell::new(std::collections::BTreeSet::new());
    accepts!(seen.borrow().contains(&1) || seen.borrow_mut().insert(1));
}

/// Holds a formula in `require!` to the same formula in Rust, on every input: the same result from
/// the same calls in the same order.
macro_rules! agrees_with_rust {
    ($bit:ident, $bits:literal: $($formula:tt)*) => {
        for bits in 0..1_u32 << $bits {
            let calls = RefCell::new(Vec::new());
            let $bit = |index: u32| {
                calls.borrow_mut().push(index);
                bits >> index & 1 == 1
            };
            let (holds, expected_calls) = ($($formula)*, calls.take());
            let outcome = require!("op", $($formula)*);
            assert_eq!((outcome.is_ok(), calls.take()), (holds, expected_calls), "{bits:b}");
        }
    };
}

#[test]
fn nested_formulas_agree_with_rust() {
    agrees_with_rust!(b, 5: ((b(0) || b(1)) && b(2)) || !(b(3) && b(4)));
    agrees_with_rust!(b, 6: !((b(0) && b(1)) || (b(2) && !(b(3) || b(4)))) && b(5));
    agrees_with_rust!(b, 12:
        (((b(0) && b(1) && b(2)) || (b(3) && b(4) && b(5)) || (b(6) && b(7) && b(8))
            || (b(9) && b(1) && !b(3)) || (b(8) && !b(0) && b(4))) && (b(10) || !b(5)) && b(2))
        || (b(11) && b(0) && !b(7)) || (!b(11) && b(3) && b(9)) || (b(6) && !b(2) && b(4))
        || (b(1) && b(5) && b(10)));
}

/// Copying every later alternative into each earlier one would take 3^16 copies.
pub(crate) fn one_of_sixteen(a: u8, b: u8, c: u8) -> Result<(), Unmet> {
    macro_rules! table {
        ($($n:literal)*) => { require!("op", $((a == $n && b == $n + 1 && c == $n + 2))||*) };
    }
    table!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
}

#[test]
fn a_long_table_of_alternatives_compiles_and_reports_each_in_order() {
    assert!((0..16).all(|n| one_of_sixteen(n, n + 1, n + 2).is_ok()));
    let unmet = one_of_sixteen(7, 8, 0).unwrap_err();
    let reported = (unmet.alternatives()).map(|side| (side.subject(), side.expected().unwrap()));
    let reported: Vec<_> = reported
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    let expected = (0..16).map(|n| {
        if n == 7 {
            "c=9".into()
        } else {
            format!("a={n}")
        }
    });
    assert_eq!(reported, expected.collect::<Vec<String>>());
}
