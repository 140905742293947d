//! What plain values are called.

use kernel_names::{messages, require};

use crate::{input, refuses};

#[test]
fn a_label_replaces_the_source() {
    let (peephole, axis, x) = (true, 1, input(&[2, 3], &[3, 1]));
    refuses!([!label(messages::HAVE_PEEPHOLE, peephole)]
        "the presence of peephole connections {true} expected to be false");
    refuses!([label(format!("axis {axis}"), x.dim(axis)) > label("the limit", 4)]
        "axis 1 {3} expected to be greater than the limit {4}");
    refuses!([label(messages::TYPECHECK_MSG, axis == 0 || x.rank() in [1])]
        "the combination of operand types {false} expected to be true");
    refuses!([label(messages::NO_MSG, axis) == 0] "{1} expected to be equal to 0");
}

#[test]
fn an_expected_value_is_labelled_unless_it_is_constant() {
    const LIMIT: i32 = 4;
    let (n, limit) = (9, 4);
    refuses!([n <= limit] "n {9} expected to be at most limit {4}");
    refuses!([n <= 2 * LIMIT] "n {9} expected to be at most 8");
    refuses!([n == -1] "n {9} expected to be equal to -1");
    refuses!([Some(n) == Some(LIMIT)] "Some(n) {Some(9)} expected to be equal to Some(4)");
}

#[test]
fn a_struct_of_constants_is_constant() {
    #[derive(Debug, PartialEq)]
    struct Tile {
        rows: u8,
    }
    let tile = Tile { rows: 2 };
    refuses!([tile == Tile { rows: 4 }]
        "tile {Tile { rows: 2 }} expected to be equal to Tile { rows: 4 }");
}

#[test]
fn a_value_need_not_be_debug() {
    #[derive(PartialEq)]
    enum Mode {
        Same,
        Valid,
    }
    let mode = Mode::Same;
    refuses!([mode == Mode::Valid] "mode {_} expected to be equal to Mode::Valid");
}

#[test]
fn source_text_reads_as_it_was_written() {
    macro_rules! reads_as {
        ($text:literal, $($value:tt)*) => {
            let unmet = require!("op", ($($value)*) != ($($value)*)).unwrap_err();
            assert_eq!(unmet.subject(), $text);
        };
    }
    let (v, pair, x) = ([3_i32, 4], (1_i32, &2_i32), input(&[2, 3], &[3, 1]));
    reads_as!("v[0]", v[0]);
    reads_as!(
        "v[1..][0] - -pair.0 * *pair.1",
        v[1..][0] - -pair.0 * *pair.1
    );
    reads_as!(
        "std::cmp::max(v[0], 1) << 2 | 1",
        std::cmp::max(v[0], 1) << 2 | 1
    );
    reads_as!("(v[0] + 1) as u8 & !1", (v[0] + 1) as u8 & !1);
    reads_as!("v.iter().all(|&l| l <= 256)", v.iter().all(|&l| l <= 256));
    reads_as!("v.iter().any(|l: &i32| *l in 1..=3)", v.iter().any(|l: &i32| *l in 1..=3));
    reads_as!(
        "v.iter().fold(0, |a, b| a ^ b)",
        v.iter().fold(0, |a, b| a ^ b)
    );
    reads_as!("size_of::<Vec<Option<u8>>>()", size_of::<Vec<Option<u8>>>());
    reads_as!("<i32 as From<u8>>::from(1)", <i32 as From<u8>>::from(1));
    reads_as!("matches!(v, [3 | 4, _])", matches!(v, [3 | 4, _]));
    reads_as!("x.dim(x.rank() - 1) % 2", x.dim(x.rank() - 1) % 2);
    reads_as!(
        "if v[0] > 1 { 'a' } else { 'b' }",
        if v[0] > 1 { 'a' } else { 'b' }
    );
    reads_as!("v[0] < 9 && !v.is_empty()", v[0] < 9 && !v.is_empty());
    reads_as!("(v[0] > 1).then(|| v[1] + 1)", (v[0] > 1).then(|| v[1] + 1));
}
