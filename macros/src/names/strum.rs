//! Refuses names that only strum was told.
//!
//! An enum that keeps one of strum's derives, such as `EnumIter`, may keep its `#[strum(..)]` too. It
//! would then compile, and print other names than it did.

use super::options::syntax::{self, Setting};
use super::options::{Naming, VariantOptions, case};
use super::source::{Attribute, Member};
use crate::errors::Errors;

const CAUSE: &str = "`LayoutName` does not read strum's attributes";

/// Each of strum's options that has a string, with that string.
fn settings(attributes: &[Attribute]) -> Vec<(Setting, String)> {
    // A mistake in them is for strum to report.
    let ignored = &mut Errors::default();
    let mut settings = Vec::new();
    for attribute in attributes {
        for setting in syntax::in_list(attribute.list("strum").unwrap_or_default(), ignored) {
            if let Some(text) = setting.string(ignored) {
                settings.push((setting, text.value()));
            }
        }
    }
    settings
}

/// `ours` are the enum's own options, and `namings` are those of its variants.
pub(super) fn whole_enum(
    attributes: &[Attribute],
    ours: &[Setting],
    namings: &[Naming],
    errors: &mut Errors,
) {
    let lacks = |word| !ours.iter().any(|setting| setting.word == word);
    let any_derived = namings.iter().any(|it| matches!(it, Naming::FromIdent));
    let any_prefixed = namings.iter().any(|it| !matches!(it, Naming::Whole(_)));
    let each = || "give each variant its name with `#[layout_name(rename = \"..\")]`".to_owned();
    for (setting, text) in settings(attributes) {
        let cure = match &*setting.word {
            "serialize_all" if any_derived && lacks("rename_all") => match case::of_strum(&text) {
                Some(case::DEFAULT_NAME) => continue,
                Some(case) => format!("add `#[layout_name(rename_all = {case:?})]`"),
                None => each(),
            },
            "prefix" if any_prefixed && lacks("prefix") => {
                format!("add `#[layout_name(prefix = {text:?})]`")
            }
            "suffix" if any_derived => each(),
            _ => continue,
        };
        errors.report(setting, format!("{CAUSE}; {cure}"));
    }
}

/// `stem` is the name that the variant gets from its identifier.
pub(super) fn variant(
    variant: &Member,
    own: &VariantOptions,
    stem: Option<&str>,
    errors: &mut Errors,
) {
    let mut names = settings(&variant.attributes);
    names.retain(|(setting, _)| setting.word == "serialize" || setting.word == "to_string");
    let is_told = !matches!(own.naming, Naming::FromIdent) || !own.aliases.is_empty();
    let is_same = names.iter().all(|(_, text)| Some(&**text) == stem);
    // strum prints `to_string`, or else the last of the longest.
    let printed = names
        .iter()
        .max_by_key(|(setting, text)| (setting.word == "to_string", text.len()));
    if let (Some((setting, printed)), false) = (printed, is_told || is_same) {
        let mut cure = format!("rename = {printed:?}");
        for (_, alias) in names.iter().filter(|(_, alias)| alias != printed) {
            cure += &format!(", alias = {alias:?}");
        }
        errors.report(setting, format!("{CAUSE}; add `#[layout_name({cure})]`"));
    }
}
