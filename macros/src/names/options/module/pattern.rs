//! The patterns of a module's `flags("..")` and `unlisted("..")`, in which `*` stands for any text.

use syn::LitStr;

use crate::errors::Errors;
use crate::names::options::syntax::{Setting, string_literal};
use crate::tokens::stream;

#[derive(Default)]
pub(crate) struct Patterns {
    texts: Vec<String>,
    /// Those that have matched nothing so far.
    pub(crate) unused: Vec<(String, LitStr)>,
}

impl Patterns {
    pub(super) fn add(&mut self, setting: &Setting, errors: &mut Errors) {
        let (word, entries) = (&setting.word, setting.list());
        let message = format!(
            "on a module, `{word}` takes a list of quoted patterns; write `{word}(\"..\")`, with \
             `*` for any text"
        );
        errors.ensure(!entries.is_empty(), setting, &message);
        for entry in entries {
            let Some(literal) = string_literal(&entry) else {
                errors.report(stream(&entry), &message);
                continue;
            };
            self.texts.push(literal.value());
            self.unused.push((literal.value(), literal));
        }
    }

    /// Whether any pattern matches the whole of `name`. Each one that does is marked as used.
    pub(crate) fn matches(&mut self, name: &str) -> bool {
        self.unused.retain(|(text, _)| !matches(text, name));
        self.texts.iter().any(|text| matches(text, name))
    }
}

pub(crate) fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('*') else {
        return pattern == name;
    };
    let (middle, end) = pattern.rsplit_once('*').unwrap_or(("", pattern));
    let between = name.strip_prefix(start);
    let between = between.and_then(|rest| rest.strip_suffix(end));
    let mut pieces = middle.split('*');
    between
        .and_then(|rest| pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)))
        .is_some()
}

#[cfg(test)]
mod tests {
    use super::matches;

    /// The definition, which takes exponential time.
    fn by_backtracking(pattern: &[u8], name: &[u8]) -> bool {
        match pattern {
            [] => name.is_empty(),
            [b'*', rest @ ..] => (0..=name.len()).any(|at| by_backtracking(rest, &name[at..])),
            [first, rest @ ..] => name.first() == Some(first) && by_backtracking(rest, &name[1..]),
        }
    }

    fn all_words(letters: &str, longest: usize) -> Vec<String> {
        let mut words = vec![String::new()];
        if longest > 0 {
            for rest in all_words(letters, longest - 1) {
                words.extend(letters.chars().map(|first| format!("{first}{rest}")));
            }
        }
        words
    }

    #[test]
    fn every_short_pattern_matches_what_backtracking_does() {
        let names = all_words("ab", 5);
        for pattern in all_words("ab*", 5) {
            for name in &names {
                let expected = by_backtracking(pattern.as_bytes(), name.as_bytes());
                assert_eq!(matches(&pattern, name), expected, "{pattern} on {name}");
            }
        }
    }
}
