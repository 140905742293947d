//! What the options mean, on a type and on a variant or constant.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Attribute, LitStr};

use super::settings::{self, Setting};
use crate::errors::Errors;

const SKIPS: [&str; 3] = ["Display", "FromStr", "from_raw"];
const IMPLS: [&str; 5] = ["AsRef", "Into", "TryFrom", "serde", "clap"];

/// Somewhere that options can be written.
pub(crate) struct Place {
    pub(crate) name: &'static str,
    pub(crate) options: &'static [&'static str],
    /// Options that belong somewhere else, and where.
    pub(crate) misplaced: (&'static [&'static str], &'static str),
}

impl Place {
    fn admits(&self, setting: &Setting, errors: &mut Errors) -> bool {
        let (word, (misplaced, home)) = (setting.word.as_str(), self.misplaced);
        let message = if self.options.contains(&word) {
            return true;
        } else if misplaced.contains(&word) {
            format!("`{word}` applies to {home}; move it there")
        } else {
            let known = self.options.join("`, `");
            format!("unknown option `{word}`; {} takes `{known}`", self.name)
        };
        errors.report(&setting.key, message);
        false
    }
}

/// The options that all kinds of type have.
pub(crate) struct Options {
    pub(crate) prefix: String,
    pub(crate) ignore_case: bool,
    pub(crate) lenient: bool,
    pub(crate) skip: Words,
    pub(crate) impls: Words,
    /// The path of the runtime crate. `None` after a mistake in `crate`.
    pub(crate) runtime: Option<TokenStream>,
}

/// The words in an option's lists, each with its tokens.
#[derive(Default)]
pub(crate) struct Words(Vec<(&'static str, TokenStream)>);

impl Options {
    /// `other` reads the options that only `place` has.
    pub(crate) fn read(
        settings: Vec<Setting>,
        place: &Place,
        errors: &mut Errors,
        mut other: impl FnMut(&Setting, &mut Errors),
    ) -> Self {
        let mut options = Self {
            prefix: String::new(),
            ignore_case: false,
            lenient: false,
            skip: Words::default(),
            impls: Words::default(),
            runtime: Some(quote!(::kernel_names)),
        };
        for setting in &settings {
            match setting.word.as_str() {
                _ if !place.admits(setting, errors) => {}
                "prefix" => {
                    let prefix = setting.name(errors);
                    options.prefix = prefix.map(|text| text.value()).unwrap_or_default();
                }
                "ignore_case" => options.ignore_case = setting.switch(errors),
                "lenient" => options.lenient = setting.switch(errors),
                "skip" => options
                    .skip
                    .add(setting, &SKIPS, ["skip", "skipped"], errors),
                "impls" => options
                    .impls
                    .add(setting, &IMPLS, ["implement", "listed"], errors),
                "crate" => options.runtime = setting.path(errors),
                _ => other(setting, errors),
            }
        }
        options
    }
}

impl Words {
    /// Where `word` was written, if it was.
    pub(crate) fn find(&self, word: &str) -> Option<&TokenStream> {
        let found = self.0.iter().find(|(known, _)| *known == word);
        found.map(|(_, tokens)| tokens)
    }

    pub(crate) fn has(&self, word: &str) -> bool {
        self.find(word).is_some()
    }

    fn add(
        &mut self,
        setting: &Setting,
        known: &[&'static str],
        [verb, participle]: [&str; 2],
        errors: &mut Errors,
    ) {
        let (option, entries) = (&setting.word, setting.list());
        if entries.is_empty() {
            let all = known.join(", ");
            let message = format!("`{option}` takes a list; write `{option}({all})` or part of it");
            errors.report(setting, message);
        }
        let letters = |word: &str| word.to_lowercase().replace(['_', '"'], "");
        for entry in entries {
            let written = entry.to_string();
            // A near miss still counts, or the placeholder would clash with the user's own item.
            let last = letters(written.rsplit([':', ' ']).next().unwrap_or_default());
            let Some(&word) = known.iter().find(|word| letters(word) == last) else {
                let (others, last) = known.split_at(known.len() - 1);
                let cure = format!("write `{}` or `{}`", others.join("`, `"), last[0]);
                errors.report(entry, format!("cannot {verb} `{written}`; {cure}"));
                continue;
            };
            if written != word {
                errors.report(&entry, format!("cannot {verb} `{written}`; write `{word}`"));
            } else if self.has(word) {
                errors.report(
                    &entry,
                    format!("`{word}` is {participle} twice; remove one"),
                );
            }
            self.0.push((word, entry));
        }
    }
}

#[derive(Default)]
pub(crate) struct VariantOptions {
    pub(super) naming: Naming,
    pub(super) aliases: Vec<LitStr>,
    pub(crate) fallback: Option<Ident>,
    pub(crate) unlisted: Option<Ident>,
}

#[derive(Default)]
pub(super) enum Naming {
    #[default]
    FromIdent,
    AfterPrefix(LitStr),
    Whole(LitStr),
    Mistaken,
}

impl VariantOptions {
    pub(crate) fn read(attributes: &[Attribute], place: &Place, errors: &mut Errors) -> Self {
        let mut options = Self::default();
        for setting in settings::in_attributes(attributes, errors) {
            let mut naming = |kind: fn(LitStr) -> Naming, errors: &mut Errors| {
                options.naming = if matches!(options.naming, Naming::FromIdent) {
                    setting.name(errors).map_or(Naming::Mistaken, kind)
                } else {
                    let message = "`rename` and `full_name` both set the name; remove one";
                    errors.report(&setting.key, message);
                    Naming::Mistaken
                };
            };
            match setting.word.as_str() {
                _ if !place.admits(&setting, errors) => {}
                "rename" => naming(Naming::AfterPrefix, errors),
                "full_name" => naming(Naming::Whole, errors),
                "alias" => options.aliases.extend(setting.name(errors)),
                "fallback" => options.fallback = setting.switch(errors).then_some(setting.key),
                _ => options.unlisted = setting.switch(errors).then_some(setting.key),
            }
        }
        options
    }
}
