//! The parts of an expansion that `skip(..)` leaves out and `impls(..)` adds.

use proc_macro2::TokenStream;

use super::syntax::Setting;
use crate::errors::Errors;
use crate::tokens::stream;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Display,
    FromStr,
    FromRaw,
    AsRef,
    Into,
    TryFrom,
    Debug,
    Error,
    Serde,
    Clap,
}

/// A type has these unless `skip` lists them.
const DEFAULT: &[(&str, Part)] = &[
    ("Display", Part::Display),
    ("FromStr", Part::FromStr),
    ("from_raw", Part::FromRaw),
];

/// A type has these if `impls` lists them.
const OPT_IN: &[(&str, Part)] = &[
    ("AsRef", Part::AsRef),
    ("Into", Part::Into),
    ("TryFrom", Part::TryFrom),
    ("Debug", Part::Debug),
    ("Error", Part::Error),
    ("serde", Part::Serde),
    ("clap", Part::Clap),
];

/// The parts that one type gets.
#[derive(Clone, Default)]
pub(crate) struct Parts {
    /// The entries of `skip` and `impls`, each with the user's tokens.
    listed: Vec<(Part, TokenStream)>,
}

impl Parts {
    pub(crate) fn has(&self, part: Part) -> bool {
        is_default(part) != self.written(part).is_some()
    }

    /// Each part that the type has, with its word.
    pub(crate) fn all(&self) -> Vec<(&'static str, Part)> {
        let mut all = [DEFAULT, OPT_IN].concat();
        all.retain(|&(_, part)| self.has(part));
        all
    }

    /// Where `skip` or `impls` lists the part.
    pub(crate) fn written(&self, part: Part) -> Option<&TokenStream> {
        let found = self.listed.iter().find(|(listed, _)| *listed == part);
        found.map(|(_, tokens)| tokens)
    }

    /// Overrides the options, for one type of a module.
    pub(crate) fn set(&mut self, part: Part, is_wanted: bool) {
        self.listed.retain(|(listed, _)| *listed != part);
        if is_wanted != is_default(part) {
            self.listed.push((part, TokenStream::new()));
        }
    }

    pub(super) fn skip(&mut self, setting: &Setting, errors: &mut Errors) {
        self.read(setting, DEFAULT, ["skip", "skipped"], errors);
    }

    pub(super) fn add(&mut self, setting: &Setting, errors: &mut Errors) {
        self.read(setting, OPT_IN, ["implement", "listed"], errors);
    }

    fn read(
        &mut self,
        setting: &Setting,
        known: &[(&str, Part)],
        [verb, participle]: [&str; 2],
        errors: &mut Errors,
    ) {
        let (option, entries) = (&setting.word, setting.list());
        let words: Vec<_> = known.iter().map(|&(word, _)| word).collect();
        if entries.is_empty() {
            let all = words.join(", ");
            let message = format!("`{option}` takes a list; write `{option}({all})` or part of it");
            errors.report(setting, message);
        }
        let letters = |word: &str| word.to_lowercase().replace(['_', '"'], "");
        for entry in entries {
            let entry = stream(&entry);
            let written = entry.to_string();
            // A near miss still counts, or the stubs would clash with the user's own item.
            let last = letters(written.rsplit([':', ' ']).next().unwrap_or_default());
            let Some(&(word, part)) = known.iter().find(|(word, _)| letters(word) == last) else {
                let (others, last) = words.split_at(words.len() - 1);
                let cure = match &*written {
                    "Display" | "FromStr" => {
                        "a type has it unless it is skipped, so remove this".into()
                    }
                    "Serialize" | "Deserialize" => {
                        "`impls(serde)` gives both of serde's traits".into()
                    }
                    _ => format!("write `{}` or `{}`", others.join("`, `"), last[0]),
                };
                errors.report(entry, format!("cannot {verb} `{written}`; {cure}"));
                continue;
            };
            if written != word {
                errors.report(&entry, format!("cannot {verb} `{written}`; write `{word}`"));
            } else if self.written(part).is_some() {
                let message = format!("`{word}` is {participle} twice; remove one");
                errors.report(&entry, message);
            }
            self.listed.push((part, entry));
        }
    }
}

fn is_default(part: Part) -> bool {
    DEFAULT.iter().any(|&(_, default)| default == part)
}
