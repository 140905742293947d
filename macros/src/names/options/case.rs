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

const CASES: [(&str, Case); 9] = [
    ("SCREAMING_SNAKE_CASE", DEFAULT),
    ("snake_case", str::to_snake_case),
    ("SCREAMING-KEBAB-CASE", str::to_shouty_kebab_case),
    ("kebab-case", str::to_kebab_case),
    ("PascalCase", str::to_upper_camel_case),
    ("camelCase", str::to_lower_camel_case),
    ("UPPERCASE", str::to_uppercase),
    ("lowercase", str::to_lowercase),
    ("verbatim", str::to_owned),
];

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
