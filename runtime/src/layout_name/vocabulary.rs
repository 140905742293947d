//! The words of a type, which its parse errors carry.

use super::integer::Width;

/// What printing and parse errors know about a type. A variant here is also a newtype's constant.
#[derive(PartialEq, Eq)]
pub struct Vocabulary {
    /// The type's identifier.
    pub type_name: &'static str,
    /// The `prefix` option.
    pub prefix: &'static str,
    /// The name at each index: listed variants, then unlisted ones, then those with fields.
    pub names: &'static [&'static str],
    /// How many variants are listed.
    pub listed: usize,
    /// The public `NAMES`, where it leaves out listed constants that repeat a number.
    pub distinct_names: Option<&'static [&'static str]>,
    /// How many variants have no fields.
    pub without_fields: usize,
    /// Each alias, prefix included, with the index of its variant.
    pub aliases: &'static [(&'static str, usize)],
    /// What becomes of a number that has no name.
    pub unnamed: Unnamed,
}

/// What becomes of a number that has no name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unnamed {
    /// The type cannot hold it.
    Refused,
    /// It is written as itself.
    Number(Width),
    /// It is written as the names of its bits, and the other bits.
    Flags(Width),
}

impl Vocabulary {
    /// The public `NAMES`.
    #[inline]
    pub(super) const fn listed_names(&self) -> &'static [&'static str] {
        match self.distinct_names {
            Some(names) => names,
            None => self.names.split_at(self.listed).0,
        }
    }

    /// The range of the numbers that the type holds, if it holds any beside its variants'.
    #[inline]
    pub(super) const fn width(&self) -> Option<Width> {
        match self.unnamed {
            Unnamed::Refused => None,
            Unnamed::Number(width) | Unnamed::Flags(width) => Some(width),
        }
    }

    /// Each name and alias that parses, with the index of its variant.
    #[inline]
    pub(super) fn spellings(&self) -> impl Iterator<Item = (&'static str, usize)> + Clone {
        let names = self.names.iter().copied().zip(0..self.without_fields);
        names.chain(self.aliases.iter().copied())
    }
}
