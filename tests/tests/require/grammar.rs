//! The macro has its own parser, which must find the arithmetic in any Rust, and touch nothing else.

#![allow(
    clippy::all,
    unsafe_code,
    unused,
    reason = "the syntax is odd on purpose"
)]

use std::ops::Add;

use kernel_names::require;

#[derive(Debug, PartialEq)]
struct Pair {
    a: u8,
    b: u8,
}

/// Each expression must have Rust's value if `n` is 1, and overflow if `n` is 255.
macro_rules! finds_the_sum {
    ($n:ident: $([$($value:tt)*])*) => {$({
        let plain = |$n: u8| { $($value)* };
        let expected = plain(1);
        let check = |$n: u8| require!("op", ($($value)*) == expected);
        assert_eq!(check(1), Ok(()));
        let message = check(255).unwrap_err().to_string();
        assert!(message.ends_with("but 255 + 1 overflows"), "{message}: {}", stringify!($($value)*));
    })*};
}

#[test]
fn arithmetic_is_found_in_every_kind_of_expression() {
    finds_the_sum! { n:
        [!(n + 1) & 7 | 8 ^ 1]
        [*&&(n + 1) == &2]
        [&mut (n + 1) == &mut 2]
        [(0..n + 1).len()]
        [(..=n + 1).end]
        [[1, 2, 3][usize::from(n + 1)..].len()]
        [((n + 1, 0),).0.0]
        [[n + 1; 3 - 1]]
        [Pair { a: n + 1, ..Pair { a: 0, b: 0 } }]
        [<u16 as From<u8>>::from(n + 1)]
        [Vec::<Option<u8>>::from([Some(n + 1)])]
        [Some(n).map::<u8, _>(|n: u8| -> u8 { n + 1 })]
        [Some(n).map(#[inline] move |n| n + 1)]
        [(|| Some(Some(n)? + 1))()]
        [(|| { if n > 0 { return n + 1; } 0 })()]
        [(|_: Option<Vec<u8>>, (a, _)| a + n)(None, (0, 0)) + 1]
        [if n == 0 { 0 } else if n + 1 > 1 { 1 } else { 2 }]
        [if let Some(1..=255) = Some(n) { n + 1 } else { 0 }]
        [match -1_i8 { -2 | 0..=3 => { 0 } -1 if n + 1 > 0 => 1, _ => 2 }]
        [match (Pair { a: n, b: 0 }) { Pair { a: 0, .. } => 0, Pair { a, .. } => a + 1 }]
        // SAFETY: the block does nothing unsafe.
        [unsafe { n + 1 }]
        [(n + 1) * const { 2 * 3 }]
        [(&n as &dyn ToString).to_string() + &(n + 1).to_string()]
        [(u8::pow as fn(u8, u32) -> u8)(n + 1, 1)]
        [&raw const n as usize * 0 + usize::from(n + 1)]
    }
}

#[test]
fn arithmetic_is_found_in_every_kind_of_statement_and_not_in_types_or_items() {
    finds_the_sum! { n:
        [{ let all: Box<dyn Iterator<Item = u8> + Send> = Box::new([n + 1].into_iter()); all.count() }]
        [{ let Some(m) = Some(n) else { unreachable!() }; m + 1 }]
        [{ let m = &mut 0; for _ in 0..2 {} *m = n + 1; *m }]
        [{ let mut m = n; while m < 2 || m == 255 { m += 1 } m }]
        [{ let m: [u8; 1 + 1]; m = [n + 1, 0]; m }]
        [{ 'outer: loop { loop { break 'outer n + 1; } } }]
        [{ #[allow(unused)] let m = n + 1; m }]
        [{ const TWO: u8 = 1 + 1; static SIX: u8 = { TWO } * 3; SIX * (n + 1) }]
        [{ fn add<T: Add<Output = T> + Copy>(a: T) -> T { a + a } add(n + 1) }]
        [{ struct S(u8); impl S { const fn get(&self) -> u8 { self.0 * 1 } } S(n + 1).get() }]
        [{ use std::cmp::{self, *}; enum E { A = 1 << 2 } max(E::A as u8, n + 1) }]
        [{ macro_rules! first { ($a:tt + +) => { $a }; } first!(n + +) + 1 }]
    }
}

#[test]
fn a_fragment_may_be_a_type_a_path_a_pattern_or_a_block() {
    macro_rules! rule {
        ($type:ty, $path:path, $pattern:pat, $block:block, $value:expr) => {
            require!("op",
                <$type>::new().len() == 0,
                $path(1) == Some(1),
                matches!(2, $pattern),
                if $value > 0 $block,
                $value * 2 == 6,
            )
        };
    }
    assert_eq!(
        rule!(Vec<u8>, Option::Some, 1 | 2, { true }, [1][0] + 2),
        Ok(())
    );
}
