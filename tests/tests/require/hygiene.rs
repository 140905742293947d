//! `require!` among the user's own macros, names and crates.

use kernel_names::require;
use kernel_names_tests::consumer::{Consumer, runtime_path};
use kernel_names_tests::process::run;

use crate::{input, reason};

#[test]
fn fragments_of_a_users_macro_keep_their_precedence() {
    macro_rules! doubled {
        ($n:expr, $range:expr) => {
            require!("op", $range.contains(&2), [$n].iter().all(|n| *n in $range), $n * 2 in $range)
        };
    }
    assert_eq!(doubled!(1 + 1, 2..5), Ok(()));
    assert_eq!(
        reason(doubled!(1 + 1, 2..4)),
        "(1 + 1) * 2 {4} expected to be one of 2..4"
    );
}

#[test]
fn a_whole_condition_or_an_operand_may_be_a_fragment() {
    macro_rules! matrix {
        ($x:expr, $($condition:expr),*) => { require!("op", $x.rank() == 2, $($condition),*) };
    }
    let (x, bias) = (input(&[2, 3], &[3, 1]), Some(0));
    assert_eq!(
        reason(matrix!(
            &x,
            if let Some(bias) = bias {
                bias == 0
            },
            x.ews() == 2
        )),
        "the EWS of the Input NDArray#0 {1} expected to be equal to 2"
    );
}

#[test]
fn the_users_names_are_not_captured() {
    let (__why, __side0, __holds, __unmet) = (1, 2, 3, "op");
    let outcome = require!(
        __unmet,
        __why == 0 || __side0 == 0 || __holds + __why + __side0 == 6
    );
    assert_eq!(outcome, Ok(()));
}

#[test]
fn a_require_may_stand_inside_another() {
    let n = 2;
    assert_eq!(
        require!("outer", require!("inner", n in [1]).is_err()),
        Ok(())
    );
}

#[test]
fn require_compiles_cleanly_in_a_strict_no_std_crate_of_an_old_edition_under_another_name() {
    let manifest = format!(
        "edition = '2018'\n[dependencies]\n\
         names = {{ package = 'kernel-names', {}, default-features = false, features = ['require'] }}",
        runtime_path()
    );
    let library = r#"
        #![no_std]
        #![no_implicit_prelude]
        #![forbid(warnings, unsafe_code, unused, unused_qualifications, unused_results)]
        use ::names::requirements::{Operand, Unmet, View};
        pub struct Ok;
        pub struct Some;
        pub mod core {}

        pub fn check(x: Operand<'_, View<'_, u8>>, n: usize) -> ::core::result::Result<(), Unmet> {
            ::names::require!("op",
                x.dim(x.rank() - 1) % 2 == 0 || n in [1, 2] || !(n in 3..),
                if n > 1 { !label("empty", x.is_empty()) },
                x.shape()[0] == 1 || x.shape().contains(&(n * x.dim(-1))) => "{n} is odd",
                (|axis| x.dim(axis) - 1 > 0)(0),
            )
        }
    "#;
    let consumer = Consumer::new("strict", &manifest).file("src/lib.rs", library);
    run(&mut consumer.cargo(&["check", "--quiet"]));
}
