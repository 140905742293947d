//! The families of a module's `defines(Status: i32 = "OK"..="DONE" | "ERROR_*")`.

use proc_macro2::Ident;
use syn::parse::{ParseStream, Parser};
use syn::{Error, LitStr, Path, Result, Token};

use crate::errors::Errors;
use crate::names::options::syntax::Setting;

const EXAMPLE: &str = r#"`Status: i32 = "STATUS_*"`"#;

/// Constants that belong together, though their types do not show it.
pub(crate) struct Family {
    pub(crate) ident: Ident,
    /// The integer type. `None` after an error.
    pub(crate) raw: Option<Path>,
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
    let mut families = Vec::new();
    for entry in entries {
        let outcome = (|input: ParseStream| family(input, &mut families)).parse2(entry.clone());
        if let Err(error) = outcome {
            errors.report(entry, error);
        }
    }
    families
}

/// A family is added as soon as it has a name, so that its uses add no errors to one in the rest.
fn family(input: ParseStream, families: &mut Vec<Family>) -> Result<()> {
    let cause = "a family starts with the name of its new type";
    let refuse = |_| {
        input.error(format!(
            "{cause}; write one like {EXAMPLE}, with `|` between patterns"
        ))
    };
    let ident: Ident = input.parse().map_err(refuse)?;
    let at = families.len();
    families.push(Family {
        ident,
        raw: None,
        selectors: Vec::new(),
    });
    let Family {
        ident,
        raw,
        selectors,
    } = &mut families[at];

    let cause = "a family needs an integer type, since bindgen gives each `#define` its own";
    let refuse = |_| input.error(format!("{cause}; write `{ident}: i32 = \"..\"`"));
    input.parse::<Token![:]>().map_err(refuse)?;
    *raw = Some(input.call(Path::parse_mod_style).map_err(refuse)?);

    let cure = r#"write `= "PREFIX_*"` or `= "FIRST"..="LAST"`, with `|` between several"#;
    let refuse =
        |_: Error| input.error(format!("expected the family's constants in quotes; {cure}"));
    input.parse::<Token![=]>().map_err(refuse)?;
    loop {
        let first = input.parse().map_err(refuse)?;
        selectors.push(match input.parse::<Option<Token![..=]>>()? {
            Some(_) => Selector::Run(first, input.parse().map_err(refuse)?),
            None if input.peek(Token![..]) => {
                return Err(input.error("a run includes its last constant; write `..=`"));
            }
            None => Selector::Pattern(first),
        });
        if input.is_empty() {
            return Ok(());
        }
        input.parse::<Token![|]>().map_err(refuse)?;
    }
}
