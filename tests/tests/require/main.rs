//! `require!`, its operands, its words and the stride methods of `MemoryLayout`.

#![deny(warnings)]

mod allocation;
mod alternatives;
mod arithmetic;
mod arrays;
mod broadcasts;
mod conditions;
mod evaluation;
mod grammar;
mod hygiene;
mod labels;
mod layouts;
mod messages;
mod missing;
mod placement;
mod properties;
mod reasons;
mod rules;
mod sizes;
mod temporaries;
mod unmet;

use kernel_names::requirements::{Operand, Unmet, View};

#[derive(Clone, Copy, Debug, PartialEq)]
enum DType {
    F16,
    F32,
    F64,
    I8,
    U8,
}

type Arg = Operand<'static, View<'static, DType>>;

/// Leaked, so that a test can make an operand in one expression.
fn view(shape: &[usize], strides: &[isize], dtype: DType) -> &'static View<'static, DType> {
    let (shape, strides) = (shape.to_vec().leak(), strides.to_vec().leak());
    Box::leak(Box::new(View::new(shape, strides, dtype)))
}

/// Input 0, of f32.
fn input(shape: &[usize], strides: &[isize]) -> Arg {
    Operand::input(0, view(shape, strides, DType::F32))
}

/// The message of a refusal, after the operation's name.
#[track_caller]
fn reason(outcome: Result<(), Unmet>) -> String {
    let unmet = outcome.expect_err("a condition should fail");
    let name = format!("{}: ", unmet.operation());
    unmet.to_string().strip_prefix(&name).unwrap().into()
}

/// Asserts that the conditions fail with this message.
macro_rules! refuses {
    ([$($conditions:tt)*] $message:expr) => {
        assert_eq!($crate::reason(kernel_names::require!("op", $($conditions)*)), $message)
    };
}

/// Asserts that the conditions hold.
macro_rules! accepts {
    ($($conditions:tt)*) => {
        assert_eq!(kernel_names::require!("op", $($conditions)*), Ok(()))
    };
}
use {accepts, refuses};
