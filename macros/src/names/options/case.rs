//! The values of `rename_all`.

use heck::{
    ToKebabCase, ToLowerCamelCase, ToShoutyKebabCase, ToShoutySnakeCase, ToSnakeCase,
    ToUpperCamelCase,
};

use super::syntax::Setting;
use crate::errors::Errors;

/// Turns a variant's identifier into the part of its name after the prefix.
pub(crate) type Case = fn(&str) -> String;

pub(super) const DEFAULT: Case = str::to_shouty_snake_case;
pub(crate) const DEFAULT_NAME: &str = "SCREAMING_SNAKE_CASE";

const CASES: [(&str, Case); 9] = [
    (DEFAULT_NAME, DEFAULT),
    ("snake_case", str::to_snake_case),
    ("SCREAMING-KEBAB-CASE", str::to_shouty_kebab_case),
    ("kebab-case", str::to_kebab_case),
    ("PascalCase", str::to_upper_camel_case),
    ("camelCase", str::to_lower_camel_case),
    ("UPPERCASE", str::to_uppercase),
    ("lowercase", str::to_lowercase),
    ("verbatim", str::to_owned),
];

/// Our word for a value of strum's `serialize_all`, if we have that case.
pub(crate) fn of_strum(style: &str) -> Option<&str> {
    match style {
        "camel_case" => Some("PascalCase"),
        "mixed_case" => Some("camelCase"),
        "kebab_case" => Some("kebab-case"),
        "snek_case" => Some("snake_case"),
        "shouty_snake_case" | "shouty_snek_case" => Some(DEFAULT_NAME),
        _ => CASES
            .iter()
            .any(|(known, _)| *known == style)
            .then_some(style),
    }
}

/// The case that `rename_all` names.
pub(super) fn read(rename_all: &Setting, errors: &mut Errors) -> Option<Case> {
    let literal = rename_all.string(errors)?;
    let spelling = literal.value();
    let found = CASES.iter().find(|(known, _)| *known == spelling);
    if found.is_none() {
        let known = CASES.map(|(known, _)| format!("{known:?}")).join(", ");
        errors.report(
            literal,
            format!("unknown case {spelling:?}; write one of {known}"),
        );
    }
    found.map(|&(_, case)| case)
}
