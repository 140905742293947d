//! Guesses which name was meant by text that did not parse.
//!
//! People follow a suggestion, so a wrong one is worse than none. The text must have every word of
//! the name, in order: each as it is, or changed as [`typos`] allows. Case and separators do not
//! count, and only leading words that tell no two names apart may be left out.

use super::vocabulary::Vocabulary;
use super::{lenient, typos};

/// The most bytes of text that get a suggestion.
pub(super) const LONGEST_TEXT: usize = 110;
/// How many of a name's last letters are compared. It may be longer than text that abbreviates it.
const LETTERS: usize = LONGEST_TEXT + 18;
/// When more variants than this are equally close, the text singles out none of them.
const MAX_TIES: usize = 3;
const MAX_CHANGED_WORDS: u8 = 2;

/// How far text is from a name. Earlier fields matter more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    changed_words: u8,
    differs_in_more_than_case: bool,
    differs: bool,
}

/// The closest names and aliases, one for each variant.
#[derive(Default)]
pub(super) struct Suggestions {
    distance: Option<Distance>,
    ties: [(&'static str, usize); MAX_TIES],
    count: usize,
}

impl Suggestions {
    #[inline]
    pub(super) fn find(vocabulary: &Vocabulary, text: &str) -> Self {
        let search = Search {
            vocabulary,
            trimmed: text.trim(),
            typed: Spelling::new(text, 0),
        };
        let shared = shared_bytes(vocabulary);
        let mut suggestions = Self::default();
        for (name, variant) in vocabulary.spellings() {
            let closest = suggestions.distance.map(|best| best.changed_words);
            let allowed = closest.unwrap_or(MAX_CHANGED_WORDS);
            if let Some(distance) = search.distance_to(name, shared, allowed) {
                suggestions.consider(name, variant, distance);
            }
        }
        suggestions
    }

    #[inline]
    fn consider(&mut self, name: &'static str, variant: usize, distance: Distance) {
        if self.distance.is_none_or(|best| distance < best) {
            self.distance = Some(distance);
            self.count = 0;
        }
        let mut listed = self.ties.iter().take(self.count);
        if self.distance == Some(distance) && listed.all(|&(_, other)| other != variant) {
            if let Some(tie) = self.ties.get_mut(self.count) {
                *tie = (name, variant);
            }
            self.count += 1;
        }
    }

    #[inline]
    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        let ties = self.ties.get(..self.count).unwrap_or_default();
        ties.iter().map(|&(name, _)| name)
    }
}

/// The length of what all the variants' names start with, if there are several.
#[inline]
fn shared_bytes(vocabulary: &Vocabulary) -> usize {
    let [first, others @ ..] = vocabulary.names else {
        return 0;
    };
    let shared = |other: &&str| {
        first
            .bytes()
            .zip(other.bytes())
            .take_while(|(a, b)| a == b)
            .count()
    };
    others.iter().map(shared).min().unwrap_or(0)
}

struct Search<'a> {
    vocabulary: &'a Vocabulary,
    trimmed: &'a str,
    typed: Spelling,
}

impl Search<'_> {
    #[inline]
    fn distance_to(&self, name: &str, shared: usize, allowed: u8) -> Option<Distance> {
        let stem = name.strip_prefix(self.vocabulary.prefix).unwrap_or(name);
        let prefix = name.len() - stem.len();
        let changed_words = if self.typed.len == 0 {
            (self.trimmed == name || self.trimmed == stem).then_some(0)?
        } else {
            let name = Spelling::new(name, prefix);
            // The first letter after the prefix may have separators before it.
            let optional = prefix.max(shared);
            let starts = (0..name.len).take_while(|&at| name.previous_end[at] <= optional);
            let starts = starts.filter(|&at| name.starts_word[at]);
            starts
                .filter_map(|at| self.changes(&name, at, 0, allowed, &|| true))
                .min()?
        };
        let ending = name.as_bytes().rchunks(self.trimmed.len().max(1)).next();
        let (ending, typed) = (ending.unwrap_or_default(), self.trimmed.as_bytes());
        Some(Distance {
            changed_words,
            differs_in_more_than_case: !ending.eq_ignore_ascii_case(typed),
            differs: ending != typed,
        })
    }

    /// The fewest changed words that make the text from `typed_at` on of the name from `at` on.
    /// `are_typos` vets the changes so far. It reads every name, so it waits for a whole match.
    #[inline]
    fn changes(
        &self,
        name: &Spelling,
        at: usize,
        typed_at: usize,
        allowed: u8,
        are_typos: &dyn Fn() -> bool,
    ) -> Option<u8> {
        let typed = &self.typed;
        if at == name.len || typed_at == typed.len {
            return (at == name.len && typed_at == typed.len && are_typos()).then_some(0);
        }
        let word = name.word_at(at);
        let (next, typed_word) = (at + word.len(), typed.word_at(typed_at));
        let is_exact = if word[0].is_numeric() {
            typed_word == word
        } else {
            typed.letters[typed_at..typed.len].starts_with(word)
        };
        let exact =
            is_exact.then(|| self.changes(name, next, typed_at + word.len(), allowed, are_typos));
        if allowed == 0 || name.is_acronym(at) || exact == Some(Some(0)) {
            return exact.flatten();
        }
        let changed = (1..=typed_word.len()).filter_map(|len| {
            let written = &typed_word[..len];
            if !typos::may_stand_for(written, word, len == typed_word.len()) {
                return None;
            }
            let are_typos = || are_typos() && !self.means_something_else(written, word);
            Some(1 + self.changes(name, next, typed_at + len, allowed - 1, &are_typos)?)
        });
        changed.chain(exact.flatten()).min()
    }

    /// Whether `written` is itself a word of some name, or the order of `word`'s letters tells names
    /// apart, as in `nchw` and `nhwc`.
    #[inline]
    fn means_something_else(&self, written: &[char], word: &[char]) -> bool {
        self.vocabulary.spellings().any(|(name, _)| {
            let name = Spelling::new(name, 0);
            let starts = (0..name.len).filter(|&at| name.starts_word[at]);
            let mut words = starts.map(|at| name.word_at(at));
            words.any(|other| other == written || typos::is_reordering(other, word))
        })
    }
}

/// The last letters of some text, in lower case and without separators, and where its words start.
struct Spelling {
    letters: [char; LETTERS],
    starts_word: [bool; LETTERS],
    is_capital: [bool; LETTERS],
    is_camel_case: bool,
    /// The offset in the text at which the letter before ends.
    previous_end: [usize; LETTERS],
    len: usize,
}

impl Spelling {
    /// A word also starts at the offset `prefix`.
    #[inline]
    fn new(text: &str, prefix: usize) -> Self {
        let mut spelling = Self {
            letters: ['\0'; LETTERS],
            starts_word: [false; LETTERS],
            is_capital: [false; LETTERS],
            is_camel_case: text
                .chars()
                .zip(text.chars().skip(1))
                .any(|(a, b)| a.is_uppercase() && b.is_lowercase()),
            previous_end: [0; LETTERS],
            len: 0,
        };
        let letters = text
            .char_indices()
            .filter(|&(at, _)| !is_separator(text, at));
        let mut dropped = letters.clone().count().saturating_sub(LETTERS);
        let mut previous_end = 0;
        for (at, letter) in letters {
            if dropped > 0 {
                dropped -= 1;
            } else {
                let len = spelling.len;
                spelling.letters[len] = letter.to_lowercase().next().unwrap_or(letter);
                spelling.starts_word[len] =
                    at > previous_end || at == prefix || starts_word(text, at);
                spelling.is_capital[len] = letter.is_uppercase();
                spelling.previous_end[len] = previous_end;
                spelling.len += 1;
            }
            previous_end = at + letter.len_utf8();
        }
        spelling
    }

    /// Whether the word at `at` is capitals in a camel-case name. Each may then stand for a word, as
    /// in `LLVMUIToFP` and `LLVMSIToFP`.
    #[inline]
    fn is_acronym(&self, at: usize) -> bool {
        self.is_camel_case
            && self.is_capital[at..][..self.word_at(at).len()]
                .iter()
                .all(|&is| is)
    }

    /// The letters from `at` to the end of their word.
    #[inline]
    fn word_at(&self, at: usize) -> &[char] {
        let end = (at + 1..self.len).find(|&end| self.starts_word[end]);
        &self.letters[at..end.unwrap_or(self.len)]
    }
}

/// The characters before, at and after an offset, with a space for each that is missing.
#[inline]
fn around(text: &str, at: usize) -> [char; 3] {
    let (mut before, mut rest) = (text[..at].chars(), text[at..].chars());
    [before.next_back(), rest.next(), rest.next()].map(|letter| letter.unwrap_or(' '))
}

#[inline]
fn is_separator(text: &str, at: usize) -> bool {
    match around(text, at) {
        [' ', '-', '0'..='9'] => false,
        [_, '"' | '\'' | '`', _] => true,
        [_, c, _] => c.is_whitespace() || u8::try_from(c).is_ok_and(lenient::is_separator),
    }
}

/// Whether a word starts with no separator before it: `Row|Major`, `B|Float|16`.
#[inline]
fn starts_word(text: &str, at: usize) -> bool {
    let [before, letter, after] = around(text, at);
    !before.is_alphanumeric()
        || !letter.is_alphanumeric()
        || before.is_numeric() != letter.is_numeric()
        || letter.is_uppercase() && (before.is_lowercase() || after.is_lowercase())
}
