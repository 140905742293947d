//! Puts a failed condition into words.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Debug;
use core::panic::Location;

use super::lack::Lack;
use super::probe::{AsOperand, Probe};
use super::side::{Term, Words};
use super::unmet::{Details, Unmet, none_of};
use super::{Operand, Tensor};
use crate::messages::{EXPECTED_TO_EXIST, MISSING_MSG};

/// Why a condition failed.
pub enum Cause<'a> {
    /// What was tested, words such as "expected to be at most", and what follows them.
    Test(&'a dyn Term, &'static str, Expected<'a>),
    /// There was nothing to test.
    Lack(Lack<'a>),
}

/// What a condition asks for.
pub enum Expected<'a> {
    /// `true` or `false`, which the words have said.
    Boolean(bool),
    /// The other side of a comparison.
    Value(&'a dyn Term),
    /// A range, or a list that is not written out.
    Set(&'a dyn Term),
    /// The members of `in [..]`.
    List(&'a [&'a dyn Term]),
}

/// A failed condition, of which nothing has been formatted yet.
pub struct Failure<'a> {
    cause: Cause<'a>,
    operands: &'a [&'a dyn Describe],
    location: &'static Location<'static>,
}

impl<'a> Cause<'a> {
    /// The failure of the caller's condition, which reads these operands.
    #[inline]
    #[track_caller]
    pub fn here(self, operands: &'a [&'a dyn Describe]) -> Failure<'a> {
        let (cause, location) = (self, Location::caller());
        Failure {
            cause,
            operands,
            location,
        }
    }
}

/// Puts a failure, or one for each side of `||`, into words.
// One call does it all. With several, the caller would save registers even when its conditions hold.
#[cold]
#[inline(never)]
pub fn explain(failures: &[Failure<'_>]) -> Unmet {
    none_of(failures.iter().map(Failure::in_words).collect())
}

impl Failure<'_> {
    fn in_words(&self) -> Unmet {
        let (subject, actual, expected, demand) = match &self.cause {
            Cause::Test(subject, words, expected) => {
                let (subject, (expected, phrase)) = (subject.words(), expected.describe());
                let demand = phrase.map_or((*words).into(), |phrase| format!("{words} {phrase}"));
                (subject.name, subject.value, expected, demand)
            }
            Cause::Lack(Lack::Property(name)) => {
                (name.to_string(), None, None, EXPECTED_TO_EXIST.into())
            }
            Cause::Lack(Lack::Result(fault)) => {
                let demand = format!("{EXPECTED_TO_EXIST}, but {}", fault.cause());
                (fault.source().into(), None, None, demand)
            }
        };
        Unmet::new(Details {
            operation: String::new(),
            subject,
            actual,
            expected,
            demand,
            reason: None,
            operands: self
                .operands
                .iter()
                .filter_map(|it| it.describe())
                .collect(),
            location: self.location,
            alternative: None,
        })
    }
}

impl Expected<'_> {
    /// The expected value, and how the message gives it.
    fn describe(&self) -> (Option<String>, Option<String>) {
        let whole = |term: Words| (term.value.clone(), Some(term.phrase(term.shown())));
        match self {
            Self::Boolean(value) => (Some(value.to_string()), None),
            Self::Value(term) => whole(term.words()),
            Self::Set(term) => {
                let set = term.words();
                match set
                    .shown()
                    .strip_prefix('[')
                    .and_then(|it| it.strip_suffix(']'))
                {
                    Some(members) if set.is_constant => (braced([members]), braced([members])),
                    Some(members) => (braced([members]), Some(set.phrase(members))),
                    None => whole(set),
                }
            }
            Self::List(terms) => {
                let members: Vec<Words> = terms.iter().map(|term| term.words()).collect();
                let phrases = members.iter().map(|member| member.phrase(member.shown()));
                (braced(members.iter().map(Words::shown)), braced(phrases))
            }
        }
    }
}

fn braced(members: impl IntoIterator<Item = impl Into<String>>) -> Option<String> {
    let members: Vec<String> = members.into_iter().map(Into::into).collect();
    Some(format!("{{{}}}", members.join(", ")))
}

impl Words {
    fn shown(&self) -> &str {
        self.value.as_deref().unwrap_or(MISSING_MSG)
    }

    /// The value, after its label unless it is a constant.
    fn phrase(&self, value: &str) -> String {
        match self.is_constant {
            true => value.into(),
            false => format!("{} {{{value}}}", self.name),
        }
    }
}

/// Something whose property a condition reads.
pub trait Describe {
    /// Its line in the long form, if it is an operand.
    fn describe(&self) -> Option<String>;
}

/// An operand, and how to write its element type.
pub struct Mention<O, D>(Option<O>, fn(&D) -> String);

impl<'a, T: Tensor + ?Sized + 'a, O: AsOperand<Operand = Operand<'a, T>>> Describe
    for Mention<O, T::DType>
{
    fn describe(&self) -> Option<String> {
        let x = self.0.as_ref()?.operand();
        let (shape, strides, dtype) = (x.shape(), x.strides(), self.1(&x.dtype()));
        let (role, key) = (x.role, x.key);
        Some(format!(
            "the {role:?} NDArray#{key} has shape {shape:?}, strides {strides:?} and type {dtype}"
        ))
    }
}

impl<'a, T: Tensor<DType: Debug> + ?Sized + 'a, O: AsOperand<Operand = Operand<'a, T>>>
    Probe<Option<O>>
{
    /// The operand, ready to be described.
    #[inline]
    pub fn mention(self) -> Mention<O, T::DType> {
        Mention(self.0, |dtype| format!("{dtype:?}"))
    }
}

/// What a [`Probe`] does with an operand whose element type is not `Debug`.
pub trait OpaqueType<O, D> {
    /// The operand, ready to be described.
    fn mention(self) -> Mention<O, D>;
}

impl<'a, T: Tensor + ?Sized + 'a, O: AsOperand<Operand = Operand<'a, T>>> OpaqueType<O, T::DType>
    for Probe<Option<O>>
{
    #[inline]
    fn mention(self) -> Mention<O, T::DType> {
        Mention(self.0, |_| "_".into())
    }
}

/// The name of an operation, or a label.
#[inline]
pub fn text(text: &(impl AsRef<str> + ?Sized)) -> &str {
    text.as_ref()
}
