//! The values of a failed comparison, which stay unformatted until a refusal is certain.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Debug, Display};

use super::dispatch::Dispatch;

/// A value in a condition, with its name.
#[derive(Clone, Copy)]
pub struct Side<N, T> {
    pub(super) name: N,
    /// `None` for a property that the operand lacks.
    pub value: Option<T>,
    /// The value was not `Debug`, and `()` has replaced it.
    is_opaque: bool,
}

/// The name of a [`Side`].
pub trait Named: Display {
    /// Whether the value says all that the name does.
    fn is_constant(&self) -> bool {
        false
    }
}

/// The text of an expression.
#[derive(Clone, Copy)]
pub struct Source {
    text: &'static str,
    is_constant: bool,
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text)
    }
}

impl Named for Source {
    fn is_constant(&self) -> bool {
        self.is_constant
    }
}

impl<N, T> Side<N, T> {
    #[inline]
    pub(crate) fn new(name: N, value: Option<T>) -> Self {
        let is_opaque = false;
        Self {
            name,
            value,
            is_opaque,
        }
    }

    #[inline]
    pub(super) fn map<M, U>(self, name: fn(N) -> M, value: fn(T) -> U) -> Side<M, U> {
        Side {
            name: name(self.name),
            value: self.value.map(value),
            is_opaque: self.is_opaque,
        }
    }
}

impl<T> Side<Source, T> {
    /// A value that is labelled with its source.
    #[inline]
    pub fn of_source(text: &'static str, is_constant: bool, value: T) -> Self {
        Self::new(Source { text, is_constant }, Some(value))
    }
}

impl<T: Copy> Dispatch<&T> {
    /// A copy, which ends the borrow and lets the value stay in a register.
    #[inline]
    pub fn copied(self) -> T {
        *self.0
    }
}

/// A reference to a value that cannot be copied. It is not `Copy` itself, so that nothing takes it
/// for a copy of the value.
pub struct Borrowed<R>(pub(super) R);

impl<R: Debug> Debug for Borrowed<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<N, T: Debug> Dispatch<Side<N, T>> {
    /// The side, as a [`Term`].
    #[inline]
    pub fn printable(self) -> Side<N, T> {
        self.0
    }
}

/// What a [`Dispatch`] does with a side that is not `Debug`.
pub trait Opaque<N> {
    /// The side without its value, which can then be put into words.
    fn printable(self) -> Side<N, ()>;
}

impl<N, T> Opaque<N> for Dispatch<Side<N, T>> {
    #[inline]
    fn printable(self) -> Side<N, ()> {
        Side {
            is_opaque: true,
            ..self.0.map(|name| name, drop)
        }
    }
}

/// A side that can be put into words.
pub trait Term {
    fn words(&self) -> Words;
}

pub struct Words {
    pub(super) name: String,
    pub(super) is_constant: bool,
    /// `None` for a property that the operand lacks.
    pub(super) value: Option<String>,
}

impl<N: Named, T: Debug> Term for Side<N, T> {
    fn words(&self) -> Words {
        let (name, is_constant) = (self.name.to_string(), self.name.is_constant());
        let value = self.value.as_ref().map(|value| match self.is_opaque {
            false => format!("{value:?}"),
            true if is_constant => name.clone(),
            true => "_".into(),
        });
        Words {
            name,
            is_constant,
            value,
        }
    }
}

/// A side under the user's label.
pub struct Labelled<'a>(pub &'a str, pub &'a dyn Term);

impl Term for Labelled<'_> {
    fn words(&self) -> Words {
        let (name, is_constant, value) = (self.0.into(), false, self.1.words().value);
        Words {
            name,
            is_constant,
            value,
        }
    }
}
