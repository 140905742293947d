//! The rules that a type must follow, one function each. Most make every text mean one value.

use std::collections::HashMap;

use proc_macro2::{Group, Ident};

use super::ast::{Listing, Name, Names, Unnamed};
use super::numbers::{Repr, range_of};
use super::options::{Options, Part, VariantOptions};
use super::source::{self, Member};
use crate::errors::Errors;
use crate::tokens::stream;

/// The size of the runtime's buffer for folded text.
const LONGEST_LENIENT: usize = 256;

pub(super) fn names(model: &Names, errors: &mut Errors) {
    let exact_keys = |name: &Name| vec![model.exact_key(name)];
    let are_distinct = names_are_distinct(model, &exact_keys, "ignore_case", errors);
    if are_distinct && model.options.lenient {
        names_are_distinct(model, &|name| model.lenient_keys(name), "lenient", errors);
    }
    for variant in &model.variants {
        if variant.listing != Listing::WithFields {
            variant
                .spellings()
                .for_each(|name| one_name(model, name, errors));
            continue;
        }
        for alias in &variant.aliases {
            let message = "a variant with fields is never parsed; remove this alias";
            errors.report(alias, message);
        }
    }
}

/// The rules that a name must follow whatever the other names are.
pub(super) fn one_name(model: &Names, name: &Name, errors: &mut Errors) {
    name_is_no_number(model, name, errors);
    lenient_name_fits(model, name, errors);
    flag_survives_splitting(model, name, errors);
}

fn names_are_distinct(
    model: &Names,
    keys: &dyn Fn(&Name) -> Vec<String>,
    option: &str,
    errors: &mut Errors,
) -> bool {
    let mut owners = HashMap::<String, usize>::with_capacity(model.variants.len());
    let mut seen = Vec::new();
    let mut are_distinct = true;
    for (position, variant) in model.variants.iter().enumerate() {
        for name in variant.spellings() {
            seen.push((position, name));
            let taken = keys(name).into_iter().find_map(|key| {
                let (owner, first) = seen[*owners.entry(key).or_insert(seen.len() - 1)];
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

fn flag_survives_splitting(model: &Names, name: &Name, errors: &mut Errors) {
    let text = &name.text;
    let survives = !text.is_empty() && !text.contains('|') && text.trim() == text;
    if matches!(model.unnamed, Unnamed::Flags(_)) && !survives {
        let cause = "a flag's name cannot be empty, contain `|`, or start or end with a space";
        errors.report(name, format!("{cause}; give it another"));
    }
}

pub(super) fn variant_with_fields(fields: &Group, own: &VariantOptions, errors: &mut Errors) {
    for field in source::fields(fields) {
        for attribute in &field.attributes {
            let message = "a field has no name to set; move this to the variant";
            errors.ensure(!attribute.is_ours(), attribute, message);
        }
    }
    if let Some(unlisted) = &own.unlisted {
        let message = "a variant with fields is never listed; remove `unlisted`";
        errors.report(unlisted, message);
    }
}

/// Checks the variants that are `marked` as the fallback, each with the token that marks it.
pub(super) fn fallbacks(
    marked: &[(Ident, &Member)],
    names: &Names,
    repr: &Repr,
    errors: &mut Errors,
) {
    let [(key, variant), others @ ..] = marked else {
        return;
    };
    let ident = &variant.ident;
    let mut refuse =
        |key, cause: &str| errors.report(key, format!("{cause}; remove this `fallback`"));
    let with_fields = names.with(Listing::WithFields);
    if let Some(other) = with_fields.iter().find(|other| other.ident != *ident) {
        let other = &other.ident;
        let cause =
            format!("`fallback` is for `from_raw`, which is left out because `{other}` has fields");
        refuse(key, &cause);
    } else if !names.options.parts.has(Part::FromRaw) {
        refuse(key, "`fallback` is for `from_raw`, which is skipped");
    }
    for (key, _) in others {
        refuse(key, &format!("`{ident}` is already the fallback"));
    }
    if let Some(fields) = &variant.fields {
        fallback_can_keep_the_number(key, fields, repr, errors);
    }
}

fn fallback_can_keep_the_number(key: &Ident, fields: &Group, repr: &Repr, errors: &mut Errors) {
    let Some(raw) = &repr.integer else {
        let cause = "a fallback that keeps the number needs an integer `repr`";
        let cure = "put one such as `#[repr(i32)]` on the enum";
        return errors.report(key, format!("{cause}; {cure}"));
    };
    // An alias such as `c_int` is left to the compiler.
    let may_be_raw = |written: String| written == *raw || range_of(&written).is_none();
    errors.ensure(
        matches!(&source::fields(fields)[..], [only] if may_be_raw(stream(&only.type_tokens).to_string())),
        fields,
        format!("a fallback keeps the number in one field of the `repr` type; write `({raw})`"),
    );
}

/// Refuses the traits that a newtype cannot have.
pub(super) fn newtype_impls(options: &Options, errors: &mut Errors) {
    for (name, part) in [("AsRef", Part::AsRef), ("Into", Part::Into)] {
        if let Some(written) = options.parts.written(part) {
            let cause = "a newtype may hold a number that has no name";
            let cure = "call `layout_name()` or read its field";
            let message = format!("cannot implement `{name}`, since {cause}; {cure}");
            errors.report(written, message);
        }
    }
}
