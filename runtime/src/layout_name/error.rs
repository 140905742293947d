//! The error for text that names no variant.

use core::fmt::{self, Debug, Display, Formatter, Write};

use super::integer::Width;
use super::suggest::{LONGEST_TEXT, Suggestions};
use super::vocabulary::{Unnamed, Vocabulary};

/// How many bytes of the rejected text are kept. The error stays below the 128 bytes at which
/// clippy objects to a `Result`.
const KEPT_BYTES: usize = LONGEST_TEXT;
const LISTED_NAMES: usize = 16;
const LISTED_BYTES: usize = 512;

/// The error of a generated `FromStr` or `TryFrom`: the text or number is no value of the type.
///
/// Its message has the text, the type, the valid names and, for a near miss, the name that was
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
///
/// # Suggestions
///
/// People follow a suggestion, so the message makes none when it is in doubt.
///
/// | Text still gets a suggestion if it | Example |
/// |---|---|
/// | Differs in case, separators, spaces and quotes | `'row-major'` |
/// | Leaves out the prefix, or leading words that all names have | `ROW_MAJOR` for `LAYOUT_ROW_MAJOR` |
/// | Has a typo in up to two words | `row_mjaor` |
/// | Abbreviates a word | `col_major`, `fwd_data` |
///
/// | Text gets no suggestion if it | Example |
/// |---|---|
/// | Has another number | `BLOCK18` for `BLOCK16` |
/// | Starts a word with another letter | `u16` for `i16`, `FLOAT16` for `BFLOAT16` |
/// | Replaces, adds or drops a word | `row_minor` for `ROW_MAJOR`, `TRANS` for `NO_TRANS` |
/// | Changes a short word, other than by a neighbouring key or a swap with a consonant | `AND` for `ADD`, `TAN` for `TANH`, `ldoi` for `ldio` |
/// | Changes an acronym in a camel-case name | `LLVMUIToFP` for `LLVMSIToFP` |
/// | Reorders letters whose order tells names apart | `nhcw`, where there are `nchw` and `nhwc` |
/// | Has a word that another name has | `FAST_LOG` for `FAST_LOGISTIC`, where there is `EXACT_LOG` |
///
/// Up to three equally close names are all suggested. If there are more, none is. The message
/// shows up to 16 names and up to 110 bytes of the text, and longer text gets no suggestion.
#[derive(Clone, PartialEq, Eq)]
pub struct ParseLayoutNameError {
    vocabulary: &'static Vocabulary,
    kept: Kept,
    rejected: Rejected,
}

/// What the kept text is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rejected {
    Name,
    /// The start of text that is too long to keep.
    Cut,
    OutOfRange,
    /// The argument of `TryFrom`, in decimal.
    Number,
}

#[derive(Clone, PartialEq, Eq)]
struct Kept {
    bytes: [u8; KEPT_BYTES],
    len: u8,
}

impl Kept {
    #[inline]
    fn push(&mut self, text: &str) {
        let free = &mut self.bytes[self.len.into()..];
        let len = text.len().min(free.len());
        free[..len].copy_from_slice(&text.as_bytes()[..len]);
        self.len += len as u8;
    }

    /// The text, less a character that the cut went through.
    #[inline]
    fn text(&self) -> &str {
        let mut chunks = self.bytes[..self.len.into()].utf8_chunks();
        chunks.next().map_or("", |chunk| chunk.valid())
    }
}

impl Write for Kept {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}

impl ParseLayoutNameError {
    // `inline` shows callers that the call can go when they drop the error.
    #[cold]
    #[inline]
    pub(super) fn new(vocabulary: &'static Vocabulary, rejected: Rejected, text: &str) -> Self {
        let bytes = [0; KEPT_BYTES];
        let mut kept = Kept { bytes, len: 0 };
        kept.push(text);
        let is_cut = text.len() > KEPT_BYTES;
        Self {
            vocabulary,
            kept,
            rejected: if is_cut { Rejected::Cut } else { rejected },
        }
    }

    #[cold]
    #[inline]
    pub(super) fn for_number(vocabulary: &'static Vocabulary, width: Width, number: i128) -> Self {
        let mut error = Self::new(vocabulary, Rejected::Number, "");
        // Writing to `Kept` cannot fail.
        let _ = width.write(number, &mut error.kept);
        error
    }
}

impl Display for ParseLayoutNameError {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let vocabulary = self.vocabulary;
        let (type_name, text) = (vocabulary.type_name, self.kept.text());
        let with_fields = &vocabulary.names[vocabulary.without_fields..];
        let is_flags = matches!(vocabulary.unnamed, Unnamed::Flags(_));
        match (self.rejected, vocabulary.width()) {
            (Rejected::Number, _) => {
                return write!(f, "no variant of {type_name} has the number {text}");
            }
            (Rejected::OutOfRange, Some(width)) => {
                let (least, greatest) = width.limits();
                write!(f, "{type_name} {text:?} is out of range; ")?;
                return write!(f, "expected a number from {least} to {greatest}");
            }
            (Rejected::Cut, _) => write!(f, "unknown {type_name} {text:?}...")?,
            _ if is_flags && text.is_empty() => {
                return write!(f, "a `|` in {type_name} has no flag on one side; remove it");
            }
            _ if with_fields.contains(&text) => {
                write!(f, "{type_name} {text:?} has fields and cannot be parsed")?;
            }
            _ => {
                write!(f, "unknown {type_name} {text:?}")?;
                write_suggestions(f, &Suggestions::find(vocabulary, text))?;
            }
        }
        match (vocabulary.listed_names(), vocabulary.width()) {
            ([], Some(_)) => f.write_str("; expected a number"),
            ([], None) if vocabulary.without_fields > 0 => f.write_str("; it lists no names"),
            (names, Some(_)) => {
                write_valid_names(f, names)?;
                f.write_str(match is_flags {
                    true => ", or a number; join several with `|`",
                    false => ", or a number",
                })
            }
            (names, None) => write_valid_names(f, names),
        }
    }
}

#[inline]
fn write_suggestions(f: &mut Formatter<'_>, suggestions: &Suggestions) -> fmt::Result {
    let mut names = suggestions.names();
    let Some(first) = names.next() else {
        return Ok(());
    };
    write!(f, " (did you mean {first:?}")?;
    names.try_for_each(|name| write!(f, " or {name:?}"))?;
    f.write_str("?)")
}

#[inline]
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
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "ParseLayoutNameError({self})")
    }
}

impl core::error::Error for ParseLayoutNameError {}
