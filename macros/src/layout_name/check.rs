//! The rules that span several options or variants, one function each.

use std::collections::hash_map::{Entry, HashMap};

use super::model::Enum;
use crate::shared::Mistakes;

pub(super) fn all(model: &Enum, mistakes: &mut Mistakes) {
    names_are_distinct(model, mistakes);
    aliases_can_parse(model, mistakes);
    fallback_is_single_and_usable(model, mistakes);
}

fn names_are_distinct(model: &Enum, mistakes: &mut Mistakes) {
    let mut owners = HashMap::with_capacity(model.variants.len());
    for variant in &model.variants {
        for name in variant.spellings() {
            let mut key = name.text.clone();
            if model.options.ignore_case {
                key.make_ascii_lowercase();
            }
            let (owner, first) = match owners.entry(key) {
                Entry::Occupied(taken) => *taken.get(),
                Entry::Vacant(free) => {
                    free.insert((variant.ident, name));
                    continue;
                }
            };
            let text = &name.text;
            let mut cause = format!("{text:?} already names `{owner}`");
            if *text != first.text {
                cause += " under `ignore_case`";
            }
            let cure = if owner == variant.ident {
                "remove this alias"
            } else {
                "give one of them another name"
            };
            mistakes.report(name, format!("{cause}; {cure}"));
            mistakes.report(
                first,
                format!("{:?} first names `{owner}` here", first.text),
            );
        }
    }
}

fn aliases_can_parse(model: &Enum, mistakes: &mut Mistakes) {
    for alias in model.with_fields().flat_map(|variant| &variant.aliases) {
        let message = "a variant with fields is never parsed; remove this alias";
        mistakes.report(alias, message);
    }
}

fn fallback_is_single_and_usable(model: &Enum, mistakes: &mut Mistakes) {
    let with_fields = model.with_fields().next();
    let mut first = None;
    for variant in &model.variants {
        let Some(fallback) = &variant.fallback else {
            continue;
        };
        let cause = if let Some(first) = first {
            format!("`{first}` is already the fallback")
        } else if let Some(culprit) = with_fields {
            let culprit = culprit.ident;
            format!(
                "`fallback` is for `from_raw`, which is left out because `{culprit}` has fields"
            )
        } else if model.options.skip.from_raw {
            "`fallback` is for `from_raw`, which is skipped".to_owned()
        } else {
            first = Some(variant.ident);
            continue;
        };
        mistakes.report(fallback, format!("{cause}; remove this `fallback`"));
    }
}
