//! How long each side of `||` keeps its temporaries.

use std::cell::RefCell;
use std::sync::Mutex;

use kernel_names::require;
use kernel_names::requirements::{Operand, View};

use crate::DType::{F16, F32, I8};
use crate::{accepts, input, reason, refuses};

#[test]
fn a_lock_ends_with_its_side_if_the_values_are_copy() {
    // Where `lock` would wait for ever, `try_lock` fails.
    let state = Mutex::new((3, F32, vec![1], (1.0, Some('a'))));
    let lock = || state.try_lock().unwrap();
    let x = input(&[2], &[1]);
    accepts!(
        lock().0 == 1 || lock().0 in [4, 5] || lock().0 in 6.. || 3 == lock().0,
        lock().1 == F16 || lock().1.clone() == I8 || lock().1 == x.dtype(),
        lock().2.is_empty() || lock().2.len() == x.dim(0) || lock().2.len() == 1,
        lock().3 == (0.0, None) || lock().3.1 == Some('a'),
        ((lock().0 == 1 || lock().0 == 3) && lock().1 == I8) || lock().0 == 3,
        label(format!("{:?}", lock().1), lock().0) == 1 || lock().0 == 3,
    );
    refuses!([lock().0 == 1 || lock().1 == F16 || lock().2 == [2]]
        "lock().0 {3} expected to be equal to 1; or lock().1 {F32} expected to be equal \
         to F16; or lock().2 {[1]} expected to be equal to [2]");
}

#[test]
fn a_lock_ends_with_its_side_in_a_long_condition() {
    let (count, mut sizes) = (Mutex::new(40), vec![1]);
    macro_rules! table {
        ($($n:literal)*) => {
            require!("op", (sizes == [1] && sizes.pop().is_none())
                $(|| *count.try_lock().unwrap() as u8 == $n)*)
        };
    }
    let unmet = table!(0 1 2 3 4 5 6 7 8 9 10 11).unwrap_err();
    assert!(
        unmet
            .alternatives()
            .skip(1)
            .map(|side| side.actual())
            .eq([Some("40"); 12])
    );
}

#[test]
fn a_side_that_keeps_its_temporaries_does_not_make_later_ones_keep_theirs() {
    let (name, count) = ("NCHW", RefCell::new(3));
    refuses!([name.to_lowercase() == "a" || *count.borrow_mut() == 1 || *count.borrow_mut() == 2]
        "name.to_lowercase() {\"nchw\"} expected to be equal to \"a\"; \
         or *count.borrow_mut() {3} expected to be equal to 1; \
         or *count.borrow_mut() {3} expected to be equal to 2");
    refuses!([name.to_lowercase().as_str() == "a" || *count.borrow_mut() < 1 || *count.borrow_mut() > 4]
        "name.to_lowercase().as_str() {\"nchw\"} expected to be equal to \"a\"; \
         or *count.borrow_mut() {3} expected to be less than 1; \
         or *count.borrow_mut() {3} expected to be greater than 4");
}

#[test]
fn values_that_are_copy_may_still_borrow_from_temporaries() {
    let (name, shape) = ("2X3", || vec![2]);
    let outcome = require!(
        "op",
        name.to_lowercase().get(..2) == Some("3x")
            || name.to_lowercase().split_once('x') == Some(("3", "2"))
            || (1, &*name.to_lowercase()) == (1, "")
            || Operand::input(0, &View::new(&shape(), &[1], F32)).rank() == 2
            || name.is_empty()
    );
    let unmet = outcome.unwrap_err();
    let values = unmet.alternatives().map(|side| side.actual().unwrap());
    assert_eq!(
        values.collect::<Vec<_>>(),
        [
            "Some(\"2x\")",
            "Some((\"2\", \"3\"))",
            "(1, \"2x3\")",
            "1",
            "false"
        ]
    );
}

#[test]
fn constants_and_results_need_not_be_copy() {
    const NONE: Vec<u8> = Vec::new();
    static ONE: [Mutex<u8>; 1] = [Mutex::new(1)];
    let mut sizes = vec![1];
    assert_eq!(
        reason(require!(
            "op",
            sizes.clone() == NONE || *ONE[0].try_lock().unwrap() == 0
        )),
        "sizes.clone() {[1]} expected to be equal to []; \
         or *ONE[0].try_lock().unwrap() {1} expected to be equal to 0"
    );
    // A comparison that holds borrows nothing afterwards.
    accepts!((sizes == [1] && sizes.pop().is_some()) || false);
}

/// Every mix of sides whose values are copied, keep their temporaries, or become words at once.
#[test]
fn the_same_sides_are_reported_however_they_are_held() {
    for bits in 0..1_u32 << 11 {
        let calls = RefCell::new(Vec::new());
        let text = |index: u32| {
            calls.borrow_mut().push(index);
            String::from(if bits >> index & 1 == 1 { "1" } else { "0" })
        };
        let outcome = require!(
            "op",
            label("0", &*text(0)) == "1"
                || (label("1", text(1).as_bytes()[0]) == b'1' && label("2", &*text(2)) == "1")
                || ((label("3", text(3)) == "1" || label("4", &*text(4)) == "1")
                    && (label("5", &*text(5)) == "1" || label("6", text(6).as_bytes()[0]) == b'1')
                    && label("7", &*text(7)) == "1")
                || label("8", &*text(8)) == "1"
                || (label("9", text(9)) == "1" && label("10", &*text(10)) == "1")
        );
        let called = calls.take();

        // Each gives the sides to report.
        let bit = |index| (text(index) == "0").then(|| vec![index.to_string()]);
        let or = |a: Option<Vec<_>>, b: &dyn Fn() -> Option<Vec<_>>| Some([a?, b()?].concat());
        let expected = or(bit(0), &|| bit(1).or_else(|| bit(2)));
        let expected = or(expected, &|| {
            (or(bit(3), &|| bit(4)).or_else(|| or(bit(5), &|| bit(6)))).or_else(|| bit(7))
        });
        let expected = or(or(expected, &|| bit(8)), &|| bit(9).or_else(|| bit(10)));

        let unmet = outcome.err();
        let reported = unmet.map(|it| {
            it.alternatives()
                .map(|side| side.subject().into())
                .collect()
        });
        assert_eq!((reported, called), (expected, calls.take()), "{bits:b}");
    }
}

#[test]
fn a_closure_that_reads_a_property_is_send_and_sync() {
    fn on_threads(test: impl Fn(usize) -> bool + Send + Sync) -> bool {
        std::thread::scope(|scope| {
            let threads = [0, 1].map(|axis| (&test, axis));
            let threads = threads.map(|(test, axis)| scope.spawn(move || test(axis)));
            threads.into_iter().all(|thread| thread.join().unwrap())
        })
    }
    let (x, y) = (input(&[2, 3], &[3, 1]), input(&[2], &[1]));
    accepts!(on_threads(|axis| x.dim(axis) * 2 > 2 && x.stride(axis) > 0));
    refuses!([on_threads(move |axis| y.dim(axis) > 0)]
        "the Dimension of the Input NDArray#0 along axis 1 {none} expected to exist");
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Token<'a>(&'a str);

trait AsToken {
    fn token(&self) -> Token<'_>;
}

impl AsToken for String {
    fn token(&self) -> Token<'_> {
        Token(self)
    }
}

#[test]
fn a_copy_type_of_the_users_may_borrow_from_a_temporary() {
    let (name, state) = ("NCHW", Mutex::new(Some(F32)));
    accepts!(
        Token(&name.to_lowercase()) == Token("nhwc") || name.len() == 4,
        name.to_lowercase().token() == Token("nhwc") || name.len() == 4,
        (name.to_lowercase().token(), 1).0 == Token("nhwc") || name.len() == 4,
        state.try_lock().unwrap().unwrap() == F16 || state.try_lock().unwrap().unwrap() == F32,
    );
}

#[test]
fn a_lock_ends_with_its_side_even_if_the_value_borrows_from_the_guard() {
    struct Label(Mutex<String>);
    impl Label {
        fn read(&self, _: &str) -> std::sync::MutexGuard<'_, String> {
            self.0.try_lock().unwrap()
        }
    }
    // The last is too long for the stack.
    for text in ["", "nchw", &"é\n".repeat(100)] {
        let (name, label) = (
            RefCell::new(text.to_owned()),
            Label(Mutex::new(text.into())),
        );
        let outcome = require!(
            "op",
            name.borrow_mut().token() == Token("a")
                || Token(&name.borrow_mut()) == Token("b")
                || label.read(&text.to_lowercase()).token() == Token("d")
                || label.0.try_lock().unwrap().token().clone() == Token("e")
                || label.0.try_lock().unwrap().token() == Token("f")
        );
        let (unmet, shown) = (outcome.unwrap_err(), format!("{:?}", Token(text)));
        let values: Vec<_> = unmet.alternatives().map(|side| side.actual()).collect();
        assert_eq!(values, [Some(&*shown); 5]);
    }
}

#[test]
fn a_guard_ends_with_its_side_whatever_its_method_is_called() {
    struct State(u32);
    struct Guard<'a>(&'a mut u32);
    impl State {
        fn grab(&mut self) -> Guard<'_> {
            Guard(&mut self.0)
        }
    }
    impl std::ops::Deref for Guard<'_> {
        type Target = u32;
        fn deref(&self) -> &u32 {
            self.0
        }
    }
    impl Drop for Guard<'_> {
        fn drop(&mut self) {
            *self.0 += 1;
        }
    }
    let mut state = State(1);
    accepts!(*state.grab() == 0 || *state.grab() == 2);
    refuses!([*state.grab() == 0 || state.grab().pow(2) == 0]
        "*state.grab() {3} expected to be equal to 0; \
         or state.grab().pow(2) {16} expected to be equal to 0");
}

#[test]
fn a_later_side_may_change_a_variable_whose_clone_was_compared() {
    let mut sizes = vec![1];
    refuses!([sizes.clone() == [2] || sizes.pop() == Some(2)]
        "sizes.clone() {[1]} expected to be equal to [2]; \
         or sizes.pop() {Some(1)} expected to be equal to Some(2)");
}
