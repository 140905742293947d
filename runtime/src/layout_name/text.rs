//! Any value as text, and back: a name, a number, or flags such as `A | B | 0x40`.

use core::fmt::{self, Display, Formatter, Write};

use super::described::{Described, Tables};
use super::error::{ParseLayoutNameError, Rejected};
use super::integer::{Integer, NoNumber, Width};
use super::pad::pad;
use super::traits::{Named, value_of};
use super::vocabulary::Unnamed;

/// The body of `Display`.
///
/// # Errors
///
/// Fails when the formatter does.
#[inline]
pub fn display<T: Described>(value: &T, f: &mut Formatter<'_>) -> fmt::Result {
    if const { T::__DESCRIPTION.vocabulary.width().is_some() } {
        if let Text::Nameless(nameless) = Text::of(value) {
            return nameless.fmt(f);
        }
    }
    f.pad(value.name().unwrap_or_default())
}

/// How a value is stored.
pub enum Text {
    /// As its name.
    Name(&'static str),
    /// As a number or flags.
    Nameless(Nameless),
    /// Not at all, since the name would lose the variant's fields.
    HasFields,
}

impl Text {
    /// That of `value`.
    #[inline]
    pub fn of<T: Described>(value: &T) -> Self {
        let vocabulary = const { T::__DESCRIPTION.vocabulary };
        match (
            vocabulary.names[..vocabulary.without_fields].get(value.__index()),
            value.__kept(),
        ) {
            (Some(name), _) => Self::Name(name),
            (None, Some(number)) => Self::Nameless(Nameless {
                unnamed: vocabulary.unnamed,
                names: vocabulary.names,
                flags: const { T::__DESCRIPTION.listed_flags() },
                number,
            }),
            (None, None) => Self::HasFields,
        }
    }
}

/// A number that has no name of its own.
pub struct Nameless {
    unnamed: Unnamed,
    names: &'static [&'static str],
    flags: &'static [i128],
    number: i128,
}

impl Nameless {
    #[inline]
    fn write(&self, out: &mut dyn Write) -> fmt::Result {
        match self.unnamed {
            Unnamed::Refused => Ok(()),
            Unnamed::Number(width) => width.write(self.number, out),
            Unnamed::Flags(width) => self.write_flags(width, out),
        }
    }

    /// In order, each flag that is wholly set and adds a bit, as the `bitflags` crate chooses.
    #[inline]
    fn write_flags(&self, width: Width, out: &mut dyn Write) -> fmt::Result {
        let (mut left, mut separator) = (self.number, "");
        for (&flag, name) in self.flags.iter().zip(self.names) {
            if self.number & flag == flag && left & flag != 0 {
                write!(out, "{separator}{name}")?;
                (left, separator) = (left & !flag, " | ");
            }
        }
        if left != 0 || self.number == 0 {
            write!(out, "{separator}{:#x}", width.bits_of(left))?;
        }
        Ok(())
    }
}

/// Pads as a name does, so that columns line up.
impl Display for Nameless {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        pad(f, |out| self.write(out))
    }
}

/// The body of `FromStr`.
///
/// # Errors
///
/// Fails if the text is no value of the type.
#[inline]
pub fn parse<T: Described>(text: &str) -> Result<T, ParseLayoutNameError> {
    match T::from_name(text) {
        Some(value) => Ok(value),
        None if const { T::__DESCRIPTION.vocabulary.width().is_some() } => parse_nameless(text),
        None => Err(reject::<T>(Rejected::Name, text)),
    }
}

#[inline(never)]
fn parse_nameless<T: Described>(text: &str) -> Result<T, ParseLayoutNameError> {
    let read = |width: Width, text, is_flag| {
        width.read(text, is_flag).map_err(|why| match why {
            NoNumber::NotDigits => reject::<T>(Rejected::Name, text),
            NoNumber::OutOfRange => reject::<T>(Rejected::OutOfRange, text),
        })
    };
    let number = match const { T::__DESCRIPTION.vocabulary.unnamed } {
        Unnamed::Number(width) if const { T::__DESCRIPTION.lenient.is_some() } => {
            read(width, text.trim(), false)?
        }
        Unnamed::Number(width) => read(width, text, false)?,
        // `bitflags` writes no flags as no text.
        Unnamed::Flags(_) if text.trim().is_empty() => 0,
        Unnamed::Flags(width) => text.split('|').map(str::trim).try_fold(0, |all, flag| {
            let named = const { T::__DESCRIPTION.numbers }.get(T::__Sizes::index_of_name(flag));
            Ok(all | named.map_or_else(|| read(width, flag, true), |&bits| Ok(bits))?)
        })?,
        Unnamed::Refused => return Err(reject::<T>(Rejected::Name, text)),
    };
    value_of(number).ok_or_else(|| reject::<T>(Rejected::OutOfRange, text))
}

#[inline(always)]
fn reject<T: Described>(what: Rejected, text: &str) -> ParseLayoutNameError {
    ParseLayoutNameError::new(const { T::__DESCRIPTION.vocabulary }, what, text)
}

/// The error of `TryFrom` for a raw number.
pub fn unknown_number<T: Described, Raw: Integer>(number: i128) -> ParseLayoutNameError {
    ParseLayoutNameError::for_number(const { T::__DESCRIPTION.vocabulary }, Raw::WIDTH, number)
}

/// Parses as [`parse`] does, and with clap's own `ignore_case` if an argument asks for it.
///
/// # Errors
///
/// Fails if the text is no value of the type, or if ignoring case makes it several.
pub fn parse_argument<T: Described>(
    text: &str,
    ignore_case: bool,
) -> Result<T, ParseLayoutNameError> {
    parse(text).or_else(|error| {
        let spellings = const { T::__DESCRIPTION.vocabulary }.spellings();
        let mut alike =
            spellings.filter(|(name, _)| ignore_case && name.eq_ignore_ascii_case(text));
        // Names that differ only in case are different things, so neither is guessed.
        let only = alike
            .next()
            .filter(|first| alike.all(|other| other.1 == first.1));
        only.and_then(|(_, index)| T::__at(index)).ok_or(error)
    })
}
