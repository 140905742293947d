//! The rules that make every text mean one value, one function each.

use std::collections::HashMap;

use super::model::{Listing, Name, Names, Unnamed, Variant};
use crate::errors::Errors;

/// The size of the runtime's buffer for folded text.
const LONGEST_LENIENT: usize = 256;

impl Names<'_> {
    pub(crate) fn check(&self, errors: &mut Errors) {
        let exact_keys = |name: &Name| vec![self.exact_key(name)];
        let are_distinct = names_are_distinct(self, &exact_keys, "ignore_case", errors);
        if are_distinct && self.options.lenient {
            names_are_distinct(self, &|name| self.lenient_keys(name), "lenient", errors);
        }
        for alias in self
            .with(Listing::WithFields)
            .flat_map(|variant| &variant.aliases)
        {
            let message = "a variant with fields is never parsed; remove this alias";
            errors.report(alias, message);
        }
        for name in self.without_fields().flat_map(Variant::spellings) {
            name_is_no_number(self, name, errors);
            lenient_name_fits(self, name, errors);
            #[cfg(feature = "bindings")]
            flag_survives_splitting(self, name, errors);
        }
    }
}

fn names_are_distinct(
    model: &Names,
    keys: &dyn Fn(&Name) -> Vec<String>,
    option: &str,
    errors: &mut Errors,
) -> bool {
    let mut owners = HashMap::with_capacity(model.variants.len());
    let mut are_distinct = true;
    for (position, variant) in model.variants.iter().enumerate() {
        for name in variant.spellings() {
            let taken = keys(name).into_iter().find_map(|key| {
                let (owner, first) = *owners.entry(key).or_insert((position, name));
                // A variant may well have two spellings that `lenient` finds alike.
                let is_harmless =
                    owner == position && (option == "lenient" || std::ptr::eq(first, name));
                (!is_harmless).then_some((owner, first))
            });
            let Some((owner, first)) = taken else {
                continue;
            };
            let cure = if owner == position {
                "remove this alias"
            } else {
                "give one of them another name"
            };
            let (text, owner) = (&name.text, &model.variants[owner].ident);
            let mut cause = format!("{text:?} already names `{owner}`");
            if *text != first.text {
                cause += &format!(" under `{option}`");
            }
            errors.report(name, format!("{cause}; {cure}"));
            errors.report(
                first,
                format!("{:?} first names `{owner}` here", first.text),
            );
            are_distinct = false;
        }
    }
    are_distinct
}

fn name_is_no_number(model: &Names, name: &Name, errors: &mut Errors) {
    if matches!(model.unnamed, Unnamed::Refused) {
        return;
    }
    let is_number = |text: &str| {
        let text = text
            .strip_prefix(['+', '-'])
            .unwrap_or(text)
            .to_ascii_lowercase();
        let (digits, radix) = text
            .strip_prefix("0x")
            .map_or((&*text, 10), |hex| (hex, 16));
        !digits.is_empty() && digits.chars().all(|c| c.is_digit(radix))
    };
    let text = &name.text;
    let under = if is_number(text) {
        ""
    } else if model.options.lenient && model.lenient_keys(name).iter().any(|key| is_number(key)) {
        " under `lenient`"
    } else {
        return;
    };
    let cause = format!("{text:?} reads as a number{under}, and so does a value with no name");
    errors.report(name, format!("{cause}; put a letter in it with `rename`"));
}

fn lenient_name_fits(model: &Names, name: &Name, errors: &mut Errors) {
    if model.options.lenient && name.text.len() > LONGEST_LENIENT {
        let cause = format!("under `lenient` a name has at most {LONGEST_LENIENT} bytes");
        errors.report(name, format!("{cause}; shorten it, or use `ignore_case`"));
    }
}

#[cfg(feature = "bindings")]
fn flag_survives_splitting(model: &Names, name: &Name, errors: &mut Errors) {
    let text = &name.text;
    let survives = !text.is_empty() && !text.contains('|') && text.trim() == text;
    if matches!(model.unnamed, Unnamed::Flags(_)) && !survives {
        let cause = "a flag's name cannot be empty, contain `|`, or start or end with a space";
        errors.report(name, format!("{cause}; give it another"));
    }
}
