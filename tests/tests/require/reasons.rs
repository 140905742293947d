//! The user's own reason, and the long form.

use std::fmt;

use kernel_names::MemoryLayout::RowMajor;
use kernel_names::require;
use kernel_names::requirements::{Operand, Unmet, View};

use crate::DType::{F32, I8};
use crate::{Arg, accepts, input, reason, refuses, view};

#[test]
fn a_reason_is_added_to_the_message_of_its_own_condition() {
    let (heads, groups) = (6, 4);
    refuses!([heads > 0 => "none", heads % groups == 0 => "each of {groups} groups needs {{whole}} heads",]
        "heads % groups {2} expected to be equal to 0: each of 4 groups needs {whole} heads");
    refuses!([heads > 0 => "none", heads == 1] "heads {6} expected to be equal to 1");
    refuses!([heads in ..4 || groups in 5.. => "{heads:>2}"]
        "heads {6} expected to be one of ..4; or groups {4} expected to be one of 5..:  6");
    let x = input(&[], &[]);
    let unmet = require!("op", x.dim(0) % 2 == 0 => "pairs").unwrap_err();
    assert_eq!(unmet.reason(), Some("pairs"));
    assert_eq!(require!("op", heads == 1).unwrap_err().reason(), None);
}

#[test]
fn a_reason_may_be_in_a_group_after_one_or_a_fragment() {
    let bias = Some(3);
    refuses!([if let Some(bias) = bias { bias == 0 => "not {bias}" } => "no bias"]
        "bias {3} expected to be equal to 0: not 3: no bias");
    macro_rules! rule {
        ($condition:expr, $reason:expr) => { require!("op", $condition => $reason) };
    }
    assert!(reason(rule!(bias.is_none(), "got {bias:?}")).ends_with("true: got Some(3)"));
}

#[test]
fn a_reason_is_formatted_only_on_failure() {
    struct Unprintable;
    impl fmt::Display for Unprintable {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            panic!("formatted")
        }
    }
    let (n, value) = (1, Unprintable);
    accepts!(n == 0 || n == 1 => "{value}");
}

const Q: &str = "the Input NDArray#q has shape [1, 6], strides [6, 1] and type F32";
const K: &str = "the Output NDArray#1 has shape [1, 4], strides [8, 2] and type I8";

fn q_and_k() -> [Arg; 2] {
    [
        Operand::input("q", view(&[1, 6], &[6, 1], F32)),
        Operand::output(1, view(&[1, 4], &[8, 2], I8)),
    ]
}

/// The lines that the long form adds.
fn added(outcome: Result<(), Unmet>) -> Vec<String> {
    let unmet = outcome.unwrap_err();
    let long = format!("{unmet:#}");
    let added = long.strip_prefix(&unmet.to_string()).unwrap();
    added.split("\n  ").skip(1).map(String::from).collect()
}

#[test]
fn the_long_form_describes_each_operand_of_what_failed_once() {
    let [q, k] = q_and_k();
    assert_eq!(
        added(require!("op", q.dim(1) % k.dim(1) == 0 => "why")),
        [Q, K]
    );
    assert_eq!(
        added(require!("op", q.rank() == 2, k.ordering() == RowMajor)),
        [K]
    );
    assert_eq!(
        added(require!("op", k.is_empty() || q.dim(0) == k.dim(1))),
        [K, Q]
    );
    assert_eq!(added(require!("op", q.rank() <= k.rank() - 3)), [Q, K]);
    assert_eq!(
        added(require!(
            "op",
            if k.dim(7) == 1 {
                q.is_empty()
            }
        )),
        [K]
    );
    assert_eq!(added(require!("op", "a".is_empty())), [""; 0]);
}

#[test]
fn the_long_form_finds_an_operand_however_it_is_reached() {
    let all @ [q, k] = q_and_k();
    let (pair, bias, shape) = ((q, &k), Some(k), || vec![1, 6]);
    assert_eq!(
        added(require!("op", pair.0.shape()[1] == pair.1.shape()[1])),
        [Q, K]
    );
    assert_eq!(
        added(require!("op", all[0].rank() + all[1].dim(0) == 0)),
        [Q, K]
    );
    assert_eq!(
        added(require!("op", bias.as_ref().unwrap().dim(1) % 3 == 0)),
        [K]
    );
    assert_eq!(
        added(require!(
            "op",
            (0..2).all(|axis| q.dim(axis) == k.dim(axis))
        )),
        [Q, K]
    );
    assert_eq!(
        added(require!("op", [q, k].iter().all(|it| it.rank() == 3))),
        [Q, K]
    );
    assert_eq!(
        added(require!(
            "op",
            Operand::input("q", &View::new(&shape(), &[6, 1], F32)).is_empty()
        )),
        [Q]
    );
}

#[test]
fn the_long_form_needs_no_debug_element_type() {
    #[derive(Clone)]
    struct Secret;
    let view = View::new(&[2], &[1], Secret);
    assert_eq!(
        added(require!("op", Operand::input(0, &view).rank() == 0)),
        ["the Input NDArray#0 has shape [2], strides [1] and type _"]
    );
}
