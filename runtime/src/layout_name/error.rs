//! The error for text that names no variant.

use core::fmt::{self, Debug, Display, Formatter};

use super::Vocabulary;
use super::suggest::{LONGEST_TEXT, Suggestions};

/// How many bytes of the rejected text are kept. The error stays below the 128 bytes at which
/// clippy objects to a `Result`.
const KEPT_BYTES: usize = LONGEST_TEXT;
const LISTED_NAMES: usize = 16;
const LISTED_BYTES: usize = 512;

/// The error of a derived `FromStr`: the text is not the name of a variant.
///
/// Its message has the text, the enum, the valid names and, for a near miss, the name that was
/// probably meant. Long text and long lists are cut short. Nothing is allocated, and the search for
/// a suggestion happens only when the error is displayed. The wording may change between releases.
///
/// ```
/// use kernel_names::LayoutName;
///
/// #[derive(LayoutName, Debug)]
/// enum Storage { Tiled, Packed }
///
/// assert_eq!(
///     "Tild".parse::<Storage>().unwrap_err().to_string(),
///     r#"unknown Storage "Tild" (did you mean "TILED"?); expected one of "TILED", "PACKED""#,
/// );
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct ParseLayoutNameError {
    vocabulary: &'static Vocabulary,
    kept: [u8; KEPT_BYTES],
    kept_len: u8,
    is_cut: bool,
}

impl ParseLayoutNameError {
    // `inline` shows callers that the call can go when they drop the error.
    #[cold]
    #[inline]
    pub(super) fn new(vocabulary: &'static Vocabulary, text: &str) -> Self {
        let kept_len = text.len().min(KEPT_BYTES);
        let mut kept = [0; KEPT_BYTES];
        kept[..kept_len].copy_from_slice(&text.as_bytes()[..kept_len]);
        Self {
            vocabulary,
            kept,
            kept_len: kept_len as u8,
            is_cut: kept_len < text.len(),
        }
    }

    /// The kept text, less a character that the cut went through.
    fn text(&self) -> &str {
        let mut chunks = self.kept[..self.kept_len.into()].utf8_chunks();
        chunks.next().map_or("", |chunk| chunk.valid())
    }
}

impl Display for ParseLayoutNameError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Vocabulary {
            enum_name,
            names,
            without_fields,
            ..
        } = *self.vocabulary;
        let (valid, with_fields) = names.split_at(without_fields);
        let text = self.text();
        if self.is_cut {
            write!(f, "unknown {enum_name} {text:?}...")?;
        } else if with_fields.contains(&text) {
            write!(f, "{enum_name} {text:?} has fields and cannot be parsed")?;
        } else {
            write!(f, "unknown {enum_name} {text:?}")?;
            write_suggestions(f, &Suggestions::find(self.vocabulary, text))?;
        }
        write_valid_names(f, valid)
    }
}

fn write_suggestions(f: &mut Formatter<'_>, suggestions: &Suggestions) -> fmt::Result {
    let mut names = suggestions.names();
    let Some(first) = names.next() else {
        return Ok(());
    };
    write!(f, " (did you mean {first:?}")?;
    names.try_for_each(|name| write!(f, " or {name:?}"))?;
    f.write_str("?)")
}

fn write_valid_names(f: &mut Formatter<'_>, names: &[&str]) -> fmt::Result {
    let (first, others) = match names {
        [] => return f.write_str("; it has no variant that can be parsed"),
        [only] => return write!(f, "; expected {only:?}"),
        [first, others @ ..] => (first, others),
    };
    write!(f, "; expected one of {first:?}")?;
    let mut bytes = first.len();
    for (at, name) in others.iter().enumerate() {
        bytes += name.len();
        if at + 1 == LISTED_NAMES || bytes > LISTED_BYTES {
            return write!(f, " and {} more", others.len() - at);
        }
        write!(f, ", {name:?}")?;
    }
    Ok(())
}

/// Shows the message, which is what `unwrap` and an error returned from `main` should print.
impl Debug for ParseLayoutNameError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "ParseLayoutNameError({self})")
    }
}

impl core::error::Error for ParseLayoutNameError {}
