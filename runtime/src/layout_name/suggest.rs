//! Guesses which name was meant by text that did not parse.

use super::Vocabulary;

/// The most bytes of text that get a suggestion.
pub(super) const LONGEST_TEXT: usize = 110;
/// When more variants than this are equally close, the text singles out none of them.
const MAX_TIES: usize = 3;
/// Names with fewer letters are all one edit apart.
const LETTERS_FOR_ONE_EDIT: usize = 3;
const LETTERS_FOR_TWO_EDITS: usize = 8;

/// How far text is from a name. Earlier fields matter more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    edits: u8,
    /// The text leaves out leading words that are not just the prefix.
    is_partial: bool,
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
    pub(super) fn find(vocabulary: &Vocabulary, text: &str) -> Self {
        let typed = Typed::new(text);
        let names = vocabulary
            .names
            .iter()
            .copied()
            .zip(0..vocabulary.without_fields);
        let mut suggestions = Self::default();
        for (name, variant) in names.chain(vocabulary.aliases.iter().copied()) {
            if let Some(distance) = typed.distance_to_name(name, vocabulary.prefix) {
                suggestions.consider(name, variant, distance);
            }
        }
        suggestions
    }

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

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        let ties = self.ties.get(..self.count).unwrap_or_default();
        ties.iter().map(|&(name, _)| name)
    }
}

/// The rejected text.
struct Typed<'a> {
    trimmed: &'a str,
    letters: [char; LONGEST_TEXT],
    count: usize,
}

impl<'a> Typed<'a> {
    fn new(text: &'a str) -> Self {
        let mut typed = Self {
            trimmed: text.trim(),
            letters: ['\0'; LONGEST_TEXT],
            count: 0,
        };
        for (place, letter) in typed.letters.iter_mut().zip(letters(text)) {
            *place = letter;
            typed.count += 1;
        }
        typed
    }

    /// The distance to the closest of the whole name, the part after the prefix, and the name from
    /// each of its later words on.
    fn distance_to_name(&self, name: &str, prefix: &str) -> Option<Distance> {
        let stem = name.strip_prefix(prefix).unwrap_or(name);
        let stem_letters = letters(stem).count();
        let separators = name.match_indices(is_separator);
        let endings = separators.map(|(at, separator)| (&name[at + separator.len()..], true));
        let parts = [(name, false), (stem, false)].into_iter().chain(endings);
        let distances = parts.filter_map(|(part, is_partial)| {
            let count = letters(part).count();
            // A long prefix must not buy edits for a short stem.
            let allowed = u8::from(count >= LETTERS_FOR_ONE_EDIT)
                + u8::from(count.min(stem_letters) >= LETTERS_FOR_TWO_EDITS);
            let is_blank = count == 0 && (is_partial || part != self.trimmed);
            if is_blank || count.abs_diff(self.count) > allowed.into() {
                return None;
            }
            let edits = self.edits_to(part);
            (edits <= allowed).then(|| Distance {
                edits,
                is_partial,
                differs_in_more_than_case: !part.eq_ignore_ascii_case(self.trimmed),
                differs: part != self.trimmed,
            })
        });
        distances.min()
    }

    /// How many letters must be added, dropped, replaced or swapped with a neighbour to get `part`,
    /// which has about as many.
    fn edits_to(&self, part: &str) -> u8 {
        let typed = &self.letters[..self.count];
        // `row[n]` is the edits from the first `n` typed letters to the letters of `part` so far.
        let mut row: [u8; LONGEST_TEXT + 1] = core::array::from_fn(|n| n as u8);
        let mut above = row;
        let mut previous = None;
        for letter in letters(part) {
            let two_above = core::mem::replace(&mut above, row);
            row[0] += 1;
            for (n, &own) in typed.iter().enumerate() {
                let replaced = above[n] + u8::from(own != letter);
                row[n + 1] = replaced.min(above[n + 1] + 1).min(row[n] + 1);
                if n > 0 && previous == Some(own) && typed[n - 1] == letter {
                    row[n + 1] = row[n + 1].min(two_above[n - 1] + 1);
                }
            }
            previous = Some(letter);
        }
        row[typed.len()]
    }
}

/// The text in lower case, without separators.
fn letters(text: &str) -> impl Iterator<Item = char> {
    let kept = text.chars().filter(|&c| !is_separator(c));
    kept.map(|c| c.to_lowercase().next().unwrap_or(c))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '_' | '-' | '.' | ':' | '/' | '"' | '\'')
}
