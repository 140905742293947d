//! Puts a failed condition into words.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Debug, Display, Formatter};
use core::panic::Location;

use super::dispatch::Dispatch;
use super::missing::MissingValue;
use super::property::AsOperand;
use super::side::{Term, Words};
use crate::messages::{EXPECTED_TO_EXIST, MISSING_MSG};
use crate::requirements::operand::Operand;
use crate::requirements::tensor::Tensor;
use crate::requirements::unmet::{Details, Unmet};

/// Why a condition failed.
pub enum Cause<'a> {
    /// What was tested, words such as "expected to be at most", and what follows them.
    Test(&'a dyn Term, &'static str, Expected<'a>),
    /// There was nothing to test.
    Missing(MissingValue<'a>),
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

impl Cause<'_> {
    /// Puts the failure of the caller's condition into words. The condition reads these operands.
    // One call does it all. With several, the caller would save registers even when it passes.
    #[cold]
    #[inline(never)]
    #[track_caller]
    pub fn explain(&self, operands: &[&dyn Describe]) -> Unmet {
        let (subject, actual, expected, demand) = match self {
            Cause::Test(subject, words, expected) => {
                let (subject, (expected, phrase)) = (subject.words(), expected.describe());
                let demand = phrase.map_or((*words).into(), |phrase| format!("{words} {phrase}"));
                (subject.name, subject.value, expected, demand)
            }
            Cause::Missing(MissingValue::Property(name)) => {
                (name.to_string(), None, None, EXPECTED_TO_EXIST.into())
            }
            Cause::Missing(MissingValue::Result(fault)) => {
                let demand = format!("{EXPECTED_TO_EXIST}, but {fault}");
                (fault.texts[0].into(), None, None, demand)
            }
        };
        Unmet::new(Details {
            operation: String::new(),
            subject,
            actual,
            expected,
            demand,
            reason: None,
            operands: operands.iter().filter_map(|it| it.describe()).collect(),
            location: Location::caller(),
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
                let members = set.shown().strip_prefix('[');
                match members.and_then(|it| it.strip_suffix(']')) {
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

impl<T: Display> Describe for Option<T> {
    fn describe(&self) -> Option<String> {
        self.as_ref().map(T::to_string)
    }
}

/// An operand, and how to write its element type. It displays as its line in the long form.
pub struct Mention<O, D>(O, fn(&D, &mut Formatter<'_>) -> fmt::Result);

impl<'a, T: Tensor + ?Sized + 'a, O: AsOperand<Operand = Operand<'a, T>>> Display
    for Mention<O, T::DType>
{
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Operand { tensor, name } = self.0.operand();
        let (shape, strides) = (tensor.shape(), tensor.strides());
        write!(f, "{name} has shape {shape:?}, ")?;
        write!(f, "strides {strides:?} and type ")?;
        self.1(&tensor.dtype(), f)
    }
}

impl<'a, T: Tensor<DType: Debug> + ?Sized + 'a, O: AsOperand<Operand = Operand<'a, T>>>
    Dispatch<Option<O>>
{
    /// The operand, ready to be described.
    #[inline]
    pub fn mention(self) -> Option<Mention<O, T::DType>> {
        Some(Mention(self.0?, Debug::fmt))
    }
}

/// What a [`Dispatch`] does with an operand whose element type is not `Debug`.
pub trait OpaqueType<O, D> {
    /// The operand, ready to be described.
    fn mention(self) -> Option<Mention<O, D>>;
}

impl<'a, T: Tensor + ?Sized + 'a, O: AsOperand<Operand = Operand<'a, T>>> OpaqueType<O, T::DType>
    for Dispatch<Option<O>>
{
    #[inline]
    fn mention(self) -> Option<Mention<O, T::DType>> {
        Some(Mention(self.0?, |_, f| f.write_str("_")))
    }
}

/// The name of an operation, or a label.
#[inline]
pub fn text(text: &(impl AsRef<str> + ?Sized)) -> &str {
    text.as_ref()
}
