//! When conditions run, and what they do to their values.

use std::cell::RefCell;
use std::num::ParseIntError;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use kernel_names::require;

use crate::{accepts, input, reason};

#[test]
fn conditions_run_in_order_once_each_until_one_fails() {
    let log = RefCell::new(Vec::new());
    let step = |n: usize| {
        log.borrow_mut().push(n);
        n
    };
    let operand = |n| (step(n), input(&[1, 2, 3, 4, 5, 6], &[1; 6])).1;
    let outcome = require!("op",
        step(0) < step(1),
        operand(2).dim(step(3)) == step(4),
        step(5) in [step(6), step(7)] || operand(8).dim(operand(9).rank() - 1) % 2 == 0,
        step(10) == 0,
        step(11) == 11,
    );
    assert_eq!(reason(outcome), "step(10) {10} expected to be equal to 0");
    assert_eq!(log.take(), (0..=10).collect::<Vec<_>>());
}

#[test]
fn values_are_borrowed() {
    let (name, other, names) = (
        String::from("a"),
        String::from("b"),
        vec![String::from("a")],
    );
    accepts!(name != other, name in names, !(name in [other]), !names.is_empty());
    accepts!(
        label("name", name) == "a",
        *name == *"a",
        names[..] == ["a"]
    );
    drop((name, other, names));
}

#[test]
fn the_operation_and_labels_are_evaluated_only_on_failure() {
    let calls = RefCell::new(Vec::new());
    let text = |text: &'static str| {
        calls.borrow_mut().push(text);
        String::from(text)
    };
    let check = |n: u8| require!(text("op"), label(text("size"), n) == 1);
    assert!(check(1).is_ok() && calls.borrow().is_empty());
    assert_eq!(reason(check(2)), "size {2} expected to be equal to 1");
    assert_eq!(calls.take(), ["size", "op"]);
}

#[test]
fn a_borrow_ends_with_its_condition() {
    let cell = RefCell::new(1);
    accepts!(
        *cell.borrow_mut() == 1 && *cell.borrow_mut() > 0,
        *cell.borrow_mut() < 2
    );
}

#[test]
fn the_question_mark_leaves_the_enclosing_function() {
    fn check(text: &str, n: u8) -> Result<bool, ParseIntError> {
        let outcome = require!(
            "op",
            (n == 1 && n > 0 && n < 9)
                || (n == 2 && n > 0 && n < 9)
                || (n == 3 && n > 0 && n < 9)
                || (n == 4 && n > 0 && n < 9)
                || text.parse::<u8>()? == n
        );
        Ok(outcome.is_ok())
    }
    assert_eq!(
        (check("x", 4), check("7", 7), check("7", 8)),
        (Ok(true), Ok(true), Ok(false))
    );
    assert!(check("x", 5).is_err());
}

#[test]
fn the_question_mark_leaves_the_function_after_any_number_of_alternatives() {
    fn check(a: bool, last: Option<bool>) -> Option<bool> {
        macro_rules! table {
            ($($n:literal)*) => { require!("op", $((a && $n > 9 && a && a) ||)* last?) };
        }
        Some(table!(0 1 2 3 4 5 6 7).is_ok())
    }
    assert_eq!(
        (check(true, Some(true)), check(true, None)),
        (Some(true), None)
    );
}

#[test]
fn a_condition_may_await_in_a_future_that_is_send() {
    fn finish<T>(future: impl Future<Output = T> + Send) -> Poll<T> {
        pin!(future).poll(&mut Context::from_waker(Waker::noop()))
    }
    let x = input(&[4], &[1]);
    let rank = || async { 1 };
    let future = async { require!("op", x.dim(0) % 3 == 0 || x.rank() == rank().await) };
    assert_eq!(finish(future), Poll::Ready(Ok(())));
}
