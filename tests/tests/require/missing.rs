//! Properties that an operand does not have.

use kernel_names::MemoryLayout::{ColumnMajor, Other, RowMajor};
use kernel_names::require;

use crate::{accepts, input, refuses};

const NO_AXIS_5: &str =
    "the Dimension of the Input NDArray#0 along axis 5 {none} expected to exist";

#[test]
fn a_missing_property_fails_every_comparison() {
    let x = input(&[2, 3], &[8, 1]);
    let ews = |rest| format!("the EWS of the Input NDArray#0 {{none}} expected to be {rest}");
    refuses!([x.ews() == 1] ews("equal to 1"));
    refuses!([x.ews() != 1] ews("different from 1"));
    refuses!([!(x.ews() == 1)] ews("different from 1"));
    refuses!([x.ews() < 1] ews("less than 1"));
    refuses!([!(x.ews() in [1])] ews("none of {1}"));
    refuses!([x.ews() in ..] ews("one of .."));
    refuses!([x.stride(1) != x.ews()]
        "the Stride of the Input NDArray#0 along axis 1 {1} expected to be different from \
         the EWS of the Input NDArray#0 {none}");
}

#[test]
fn a_broadcast_has_a_step_of_0() {
    let x = input(&[2, 3], &[0, 0]);
    accepts!(x.ews() == 0, x.ews() != 1);
}

#[test]
fn a_missing_property_inside_an_expression_names_its_operand() {
    let x = input(&[2, 3], &[3, 1]);
    refuses!([x.dim(5) % 2 == 0] NO_AXIS_5);
    refuses!([!(x.dim(5) % 2 == 0)] NO_AXIS_5);
    refuses!([x.dim(x.dim(5)) == 3] NO_AXIS_5);
    refuses!([1 in 0..x.dim(5)] NO_AXIS_5);
    refuses!([if x.dim(5) == 1 { x.rank() == 2 }] NO_AXIS_5);
}

#[test]
fn a_missing_property_inside_a_closure_fails_whatever_the_closure_returns() {
    let (x, axes) = (input(&[2, 3], &[3, 1]), [0, 5, 6]);
    refuses!([axes.iter().all(|&axis| x.dim(axis) > 0)] NO_AXIS_5);
    refuses!([!axes.iter().any(move |&axis| 6 / x.dim(axis) == 0)] NO_AXIS_5);
    refuses!([if axes.iter().any(|&axis| x.dim(axis) == 9) { x.rank() == 2 }] NO_AXIS_5);
}

#[test]
fn an_alternative_may_hold_after_one_whose_property_is_missing() {
    let x = input(&[2, 3], &[3, 1]);
    accepts!(x.dim(5) % 2 == 0 || x.dim(5) == 1 || x.rank() == 2);
}

#[test]
fn counting_back_past_the_first_axis_fails_without_overflow() {
    let (x, huge) = (input(&[], &[]), usize::MAX);
    refuses!([x.stride(x.rank() - 1) == 1]
        "the Stride of the Input NDArray#0 along axis -1 {none} expected to be equal to 1");
    let x = input(&[4], &[1]);
    accepts!(x.dim(x.rank() - 2 + 1) == 4);
    assert!(require!("op", x.dim(x.rank() - huge - 2) == 4).is_err());
    assert!(require!("op", x.dim(x.rank() + huge) == 4).is_err());
}

#[test]
fn a_malformed_tensor_meets_no_condition_on_its_layout() {
    let huge = 1 << (usize::BITS / 2);
    for x in [
        input(&[2, 3], &[1]),
        input(&[3], &[1, 1]),
        input(&[0], &[]),
        input(&[huge, huge], &[huge as isize, 1]),
        input(&[usize::MAX], &[1]),
    ] {
        let outcome = require!("op",
            x.ordering() in [RowMajor, ColumnMajor, Other] || x.ordering() != RowMajor || x.ews() in ..
        );
        assert!(
            outcome
                .unwrap_err()
                .alternatives()
                .all(|side| side.actual().is_none())
        );
    }
    assert_eq!(input(&[2, 3], &[1]).stride(0), None);
}

#[test]
fn a_length_that_overflows_is_missing_unless_an_axis_is_empty() {
    refuses!([input(&[usize::MAX, 2], &[2, 1]).length() >= 0]
        "the Length of the Input NDArray#0 {none} expected to be at least 0");
    accepts!(input(&[usize::MAX, 2, 0], &[1, 1, 1]).length() == 0);
}
