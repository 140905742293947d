//! The families of a module's `defines(Status: i32 = "OK"..="DONE" | "ERROR_*")`.

use proc_macro2::{Ident, TokenTree};
use syn::LitStr;

use crate::errors::Errors;
use crate::names::options::syntax::{Setting, string_literal};
use crate::tokens::{is_punct, last_of_path, stream};

const EXAMPLE: &str = r#"`Status: i32 = "STATUS_*"`"#;

/// Constants that belong together, though their types do not show it.
pub(crate) struct Family {
    pub(crate) ident: Ident,
    /// The last word of the integer type. `None` after an error.
    pub(crate) raw: Option<Ident>,
    pub(crate) selectors: Vec<Selector>,
}

pub(crate) enum Selector {
    Pattern(LitStr),
    /// The first and the last of a run of constants.
    Run(LitStr, LitStr),
}

pub(super) fn read(defines: &Setting, errors: &mut Errors) -> Vec<Family> {
    let entries = defines.list();
    let message = format!("`defines` takes a list of families; write one like {EXAMPLE}");
    errors.ensure(!entries.is_empty(), defines, message);
    entries
        .iter()
        .filter_map(|entry| family(entry, errors))
        .collect()
}

/// A family that has a name is kept, so that its uses add no errors to one in the rest of it.
fn family(tokens: &[TokenTree], errors: &mut Errors) -> Option<Family> {
    let [TokenTree::Ident(ident), rest @ ..] = tokens else {
        let cure = format!("write one like {EXAMPLE}, with `|` between patterns");
        errors.report(
            stream(tokens),
            format!("a family starts with the name of its new type; {cure}"),
        );
        return None;
    };
    let equals = rest.iter().position(|token| is_punct(token, '='));
    let (typed, rest) = rest.split_at(equals.unwrap_or(rest.len()));
    let raw = typed
        .split_first()
        .filter(|(colon, _)| is_punct(colon, ':'));
    let raw = raw.and_then(|(_, path)| last_of_path(path)).cloned();
    let cause = "a family needs an integer type, since bindgen gives each `#define` its own";
    errors.ensure(
        raw.is_some(),
        ident,
        format!("{cause}; write `{ident}: i32 = \"..\"`"),
    );

    let mut selectors = Vec::new();
    for written in rest
        .get(1..)
        .unwrap_or_default()
        .split(|token| is_punct(token, '|'))
    {
        match selector(written) {
            Some(selector) => selectors.push(selector),
            None => {
                let cure =
                    r#"write `= "PREFIX_*"` or `= "FIRST"..="LAST"`, with `|` between several"#;
                let culprit = if written.is_empty() { tokens } else { written };
                errors.report(
                    stream(culprit),
                    format!("expected a pattern or an inclusive run, in quotes; {cure}"),
                );
            }
        }
    }
    Some(Family {
        ident: ident.clone(),
        raw,
        selectors,
    })
}

fn selector(tokens: &[TokenTree]) -> Option<Selector> {
    match tokens {
        [_, a, b, c, _] if is_punct(a, '.') && is_punct(b, '.') && is_punct(c, '=') => Some(
            Selector::Run(string_literal(&tokens[..1])?, string_literal(&tokens[4..])?),
        ),
        _ => string_literal(tokens).map(Selector::Pattern),
    }
}
