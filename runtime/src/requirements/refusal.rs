//! Why a condition failed: first as bare values, then, if no alternative holds, in words.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::panic::Location;

use super::capture::{Opaque, Show};
use super::subject::{Name, Subject};
use super::unmet::{Details, Unmet};
use crate::messages::{EXPECTED_TO_EXIST, MISSING_MSG};

/// A value in a condition, with its name.
pub struct Side<'a, T> {
    pub(super) subject: Subject<'a>,
    /// `None` for a property that the operand lacks.
    pub value: Option<T>,
}

impl<'a, T> Side<'a, T> {
    /// A value that is labelled with its source.
    #[inline]
    pub fn plain(source: &'a str, value: T) -> Self {
        let (subject, value) = (Subject(Name::Text(source)), Some(value));
        Self { subject, value }
    }

    /// A literal, a constant or a variant.
    #[inline]
    pub fn constant(source: &'a str, value: T) -> Self {
        let (subject, value) = (Subject(Name::Constant(source)), Some(value));
        Self { subject, value }
    }

    /// The same value under the user's label.
    #[inline]
    pub fn labelled(self, label: &'a str) -> Self {
        let subject = Subject(Name::Text(label));
        Self { subject, ..self }
    }

    /// Captures a value that the side owns.
    #[inline]
    pub fn map<'s, U>(&'s self, capture: impl FnOnce(&'s T) -> U) -> Side<'a, U> {
        let (subject, value) = (self.subject, self.value.as_ref().map(capture));
        Side { subject, value }
    }
}

impl<'a, 'v, T: ?Sized> Side<'a, &'v T> {
    /// Captures a value that the side borrows.
    #[inline]
    pub fn map_borrowed<U>(&self, capture: impl FnOnce(&'v T) -> U) -> Side<'a, U> {
        self.map(|value| capture(value))
    }
}

impl<'a, T> Side<'a, T> {
    /// This side failed what `words` and `expected` ask of it, in the caller's condition.
    #[inline]
    #[track_caller]
    pub fn failed<E>(self, words: &'static str, expected: E) -> Refusal<'a, T, E> {
        Refusal {
            actual: self,
            words,
            expected,
            location: Location::caller(),
        }
    }
}

impl<'a> Subject<'a> {
    /// The caller's condition needs this property, which does not exist.
    #[inline]
    #[track_caller]
    pub fn missing(self) -> Refusal<'a, Opaque, Existence> {
        let (subject, value) = (self, None);
        Side { subject, value }.failed(EXPECTED_TO_EXIST, Existence)
    }
}

impl<T: Show> Side<'_, T> {
    fn text(&self) -> Option<String> {
        let shown = self.value.as_ref()?.show();
        Some(shown.unwrap_or_else(|| match self.subject.0 {
            Name::Constant(source) => source.into(),
            _ => "_".into(),
        }))
    }

    /// The value, after its label unless it is a constant.
    fn phrase(&self, value: Option<&str>) -> String {
        let value = value.unwrap_or(MISSING_MSG);
        match self.subject.0 {
            Name::Constant(_) => value.into(),
            _ => format!("{} {{{value}}}", self.subject),
        }
    }
}

/// What a condition asks for.
pub trait Expectation {
    /// The expected value, and what follows "expected to be .." in the message.
    fn describe(&self) -> (Option<String>, Option<String>);
}

pub struct Existence;

impl Expectation for Existence {
    fn describe(&self) -> (Option<String>, Option<String>) {
        (None, None)
    }
}

impl Expectation for bool {
    fn describe(&self) -> (Option<String>, Option<String>) {
        (Some(self.to_string()), None)
    }
}

impl<T: Show> Expectation for Side<'_, T> {
    fn describe(&self) -> (Option<String>, Option<String>) {
        let value = self.text();
        let phrase = self.phrase(value.as_deref());
        (value, Some(phrase))
    }
}

/// A range or a list after `in`, as one value.
pub struct InSet<'a, T>(pub Side<'a, T>);

impl<T: Show> Expectation for InSet<'_, T> {
    fn describe(&self) -> (Option<String>, Option<String>) {
        let Self(set) = self;
        let text = set.text().unwrap_or_default();
        let Some(members) = text.strip_prefix('[').and_then(|it| it.strip_suffix(']')) else {
            return set.describe();
        };
        let value = format!("{{{members}}}");
        let phrase = match set.subject.0 {
            Name::Constant(_) => value.clone(),
            _ => set.phrase(Some(members)),
        };
        (Some(value), Some(phrase))
    }
}

/// A list that is written out after `in`, as `(((), first), second)`.
pub struct InList<L>(pub L);

pub trait Members {
    fn push_to(&self, values: &mut Vec<String>, phrases: &mut Vec<String>);
}

impl Members for () {
    fn push_to(&self, _: &mut Vec<String>, _: &mut Vec<String>) {}
}

impl<L: Members, T: Show> Members for (L, Side<'_, T>) {
    fn push_to(&self, values: &mut Vec<String>, phrases: &mut Vec<String>) {
        let (earlier, last) = self;
        earlier.push_to(values, phrases);
        let value = last.text();
        phrases.push(last.phrase(value.as_deref()));
        values.push(value.unwrap_or_else(|| MISSING_MSG.into()));
    }
}

impl<L: Members> Expectation for InList<L> {
    fn describe(&self) -> (Option<String>, Option<String>) {
        let (mut values, mut phrases) = (Vec::new(), Vec::new());
        self.0.push_to(&mut values, &mut phrases);
        let braced = |members: Vec<String>| Some(format!("{{{}}}", members.join(", ")));
        (braced(values), braced(phrases))
    }
}

/// A failed condition, of which nothing has been formatted yet.
pub struct Refusal<'a, T, E> {
    actual: Side<'a, T>,
    words: &'static str,
    expected: E,
    location: &'static Location<'static>,
}

/// The refusals of the alternatives so far, as `(((), first), second)`.
pub trait Refusals {
    fn before(self, later: Unmet) -> Unmet;
}

impl Refusals for () {
    fn before(self, later: Unmet) -> Unmet {
        later
    }
}

impl<R: Refusals, T: Show, E: Expectation> Refusals for (R, Refusal<'_, T, E>) {
    fn before(self, later: Unmet) -> Unmet {
        self.0.before(self.1.into_unmet(Some(later)))
    }
}

impl<T: Show, E: Expectation> Refusal<'_, T, E> {
    fn into_unmet(self, alternative: Option<Unmet>) -> Unmet {
        let (expected, phrase) = self.expected.describe();
        Unmet::new(Details {
            operation: String::new(),
            subject: self.actual.subject.to_string(),
            actual: self.actual.text(),
            words: self.words,
            expected,
            phrase,
            location: self.location,
            alternative,
        })
    }
}

/// Puts the refusals of all the alternatives into words.
#[cold]
#[inline(never)]
pub fn explain<T: Show, E: Expectation>(refusals: (impl Refusals, Refusal<'_, T, E>)) -> Unmet {
    refusals.0.before(refusals.1.into_unmet(None))
}

/// The same, when the later alternatives are in words already.
#[cold]
#[inline(never)]
pub fn explain_before(refusals: impl Refusals, later: Unmet) -> Unmet {
    refusals.before(later)
}

/// The name of an operation, or a label.
#[inline]
pub fn text(text: &(impl AsRef<str> + ?Sized)) -> &str {
    text.as_ref()
}
