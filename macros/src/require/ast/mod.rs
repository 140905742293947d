//! The arguments of a `require!` as a tree. `lex` and `grammar` find the expressions, and this file
//! sorts them into conditions.

pub(super) mod expr;
pub(super) mod grammar;
pub(super) mod lex;
pub(super) mod source;

use proc_macro2::{Span, TokenStream};
use syn::{Error, Result};

use crate::tokens::bracket_fragments;
use expr::{Expr, Kind, Part};
use lex::{Token, lex};

pub(super) const USAGE: &str = "as in `require!(\"conv2d\", x.rank() == 4)`";
pub(super) const REASON_USAGE: &str = "as in `n > 0 => \"{n} is too few\"`";

pub(super) struct Require {
    /// The runtime's `$crate`.
    pub(super) runtime: Token,
    pub(super) properties: Vec<Property>,
    pub(super) operation: Expr,
    pub(super) items: Vec<Item>,
}

/// A row of the runtime's table of properties.
pub(super) struct Property {
    pub(super) method: String,
    pub(super) arguments: usize,
    pub(super) may_be_missing: bool,
}

/// One entry of a list of conditions.
pub(super) enum Item {
    Condition(Condition),
    /// `if HEAD { ITEMS } else { ITEMS }`, by its `if`, its head and its two lists.
    Group(Part, Expr, [Vec<Item>; 2]),
    /// `ITEM => "reason"`.
    Explained(Box<Item>, Expr),
}

/// A boolean formula, with each `!` pushed down to the comparisons.
pub(super) enum Condition {
    /// A comparison, a membership test or a plain boolean, and whether it is negated.
    Test(Expr, bool),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// Reads `$crate [always rank() optional dim(axis) ..] (OPERATION, ITEMS)`.
pub(super) fn parse(input: TokenStream) -> Result<Require> {
    let input = lex(bracket_fragments(input));
    let inside = |token: &Token| token.inside().unwrap_or_default();
    let [runtime, table, arguments] = &input[..] else {
        return Err(Error::new(
            Span::call_site(),
            "write `kernel_names::require!`",
        ));
    };
    let table = inside(table);
    let properties = table.chunks_exact(3).map(|row| Property {
        may_be_missing: row[0].text == "optional",
        method: row[1].text.clone(),
        arguments: inside(&row[2]).len(),
    });
    match &grammar::list(inside(arguments))[..] {
        [_, next, ..] if !next.is(",") => Err(no_comma(next)),
        [Part::Operand(operation), rest @ ..] => Ok(Require {
            runtime: runtime.clone(),
            properties: properties.collect(),
            operation: operation.clone(),
            items: items(rest)?,
        }),
        _ => {
            let message = format!("expected the name of the operation first, {USAGE}");
            Err(Error::new(Span::call_site(), message))
        }
    }
}

fn no_comma(at: &Part) -> Error {
    Error::new(at.span(), "expected `,` before the next condition")
}

fn items(parts: &[Part]) -> Result<Vec<Item>> {
    let entries = parts.split(|part| part.is(",")).filter(|it| !it.is_empty());
    let items = entries.map(|entry| match entry {
        [Part::Operand(expr)] => item(expr),
        [Part::Operand(expr), arrow, reason @ ..] if arrow.is("=>") => match reason {
            [Part::Operand(reason)] => Ok(Item::Explained(Box::new(item(expr)?), reason.clone())),
            [Part::Operand(_), next, ..] => Err(no_comma(next)),
            _ => {
                let message = format!("expected a string literal after `=>`, {REASON_USAGE}");
                Err(Error::new_spanned(arrow, message))
            }
        },
        [Part::Operand(_), next, ..] => Err(no_comma(next)),
        _ => Err(Error::new(entry[0].span(), "expected a condition")),
    });
    items.collect()
}

fn item(expr: &Expr) -> Result<Item> {
    let bare = expr.unbracketed();
    match group(bare) {
        // An `if` with an `else`, and with statements in it, is ordinary Rust.
        Some(group) if group.is_ok() || bare.parts.len() == 3 => group,
        _ => Ok(Item::Condition(condition(expr, false))),
    }
}

/// `None` if the expression is no `if`.
fn group(expr: &Expr) -> Option<Result<Item>> {
    let (Kind::If, [keyword, Part::Operand(head), then, rest @ ..]) = (expr.kind, &expr.parts[..])
    else {
        return None;
    };
    let otherwise = match rest {
        [_, Part::Operand(branch)] => match group(branch) {
            Some(inner) => inner.map(|inner| vec![inner]),
            None => items(branch.parts.first()?.inside()),
        },
        _ => Ok(Vec::new()),
    };
    let lists = items(then.inside()).and_then(|then| Ok([then, otherwise?]));
    Some(lists.map(|lists| Item::Group(keyword.clone(), head.clone(), lists)))
}

fn condition(expr: &Expr, negated: bool) -> Condition {
    let expr = expr.unbracketed();
    if expr.key_of(Kind::Unary) == "!" {
        return condition(expr.operands()[0], !negated);
    }
    let connective @ ("&&" | "||") = expr.key_of(Kind::Binary) else {
        return Condition::Test(expr.clone(), negated);
    };
    let parts = (expr.operands().into_iter()).map(|part| condition(part, negated));
    // By De Morgan's laws, negation turns each connective into the other.
    if (connective == "&&") != negated {
        return Condition::All(parts.collect());
    }
    let alternatives = parts.flat_map(|part| match part {
        Condition::Any(alternatives) => alternatives,
        part => vec![part],
    });
    Condition::Any(alternatives.collect())
}
