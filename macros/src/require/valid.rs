//! The rules that a `require!` must meet. Every mistake is reported, in the order of the source.

use syn::{Expr, Result};

use super::ast::parse::{REASON_USAGE, USAGE};
use super::ast::shapes::{is_boolean, string_literal, unbracketed};
use super::ast::{Comparison, Condition, Item, Require, Test};
use crate::errors::Errors;

/// The most alternatives of one `||`, and members of one list. rustc's time grows faster than they do.
const LONGEST: usize = 1024;

pub(super) fn check(require: &Require) -> Result<()> {
    let (mut errors, operation) = (Errors::default(), &require.operation);
    if matches!(unbracketed(operation), Expr::Binary(pair) if is_boolean(&pair.op)) {
        let message = format!("expected the name of the operation first, {USAGE}");
        errors.report(operation, message);
    } else if require.items.is_empty() {
        let message = format!("expected a condition after the name, {USAGE}");
        errors.report(operation, message);
    }
    (require.items.iter()).for_each(|item| check_item(item, &mut errors));
    errors.finish()
}

fn check_item(item: &Item, errors: &mut Errors) {
    match item {
        Item::Condition(condition) => check_condition(condition, errors),
        Item::Group(group) => {
            (group.then.iter().chain(&group.otherwise)).for_each(|item| check_item(item, errors));
        }
        Item::Explained(item, reason) => {
            check_item(item, errors);
            check_reason(reason, errors);
        }
    }
}

fn check_reason(reason: &Expr, errors: &mut Errors) {
    let Some(format) = string_literal(reason) else {
        let message = format!("expected a string literal after `=>`, {REASON_USAGE}");
        return errors.report(reason, message);
    };
    // `{}`, `{:?}` and `{0}` would each need an argument.
    let is_positional = |text: &str| text.starts_with(|c| matches!(c, '0'..='9' | '}' | ':'));
    let unescaped = format.value().replace("{{", "");
    if unescaped.split('{').skip(1).any(is_positional) {
        let message = format!("a reason takes no arguments; name a variable, {REASON_USAGE}");
        errors.report(format, message);
    }
}

fn check_condition(condition: &Condition, errors: &mut Errors) {
    match condition {
        Condition::Comparison(comparison) => match &comparison.test {
            Test::IsTrue => check_boolean(&comparison.subject, errors),
            Test::In(set) => check_set(set, errors),
            Test::Compare(..) => {}
        },
        Condition::Any(alternatives) if alternatives.len() > LONGEST => {
            let message = format!(
                "a condition has at most {LONGEST} alternatives; put the values in a constant and \
                 write `value in ALLOWED`, or move some into a function"
            );
            errors.report_at(first_comparison(&alternatives[LONGEST]).span, message);
        }
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().for_each(|part| check_condition(part, errors));
        }
    }
}

fn first_comparison(condition: &Condition) -> &Comparison {
    match condition {
        Condition::Comparison(comparison) => comparison,
        Condition::All(parts) | Condition::Any(parts) => first_comparison(&parts[0]),
    }
}

fn check_boolean(boolean: &Expr, errors: &mut Errors) {
    let is_format = matches!(boolean, Expr::Macro(call) if call.mac.path.is_ident("format"));
    match boolean {
        Expr::Assign(assignment) => errors.report_at(
            assignment.eq_token.span,
            "a condition cannot assign; write `==` to compare",
        ),
        Expr::Let(binding) => errors.report_at(
            binding.let_token.span,
            "a condition cannot bind; write `if let PATTERN = VALUE { CONDITIONS }` or `matches!`",
        ),
        text if is_format || string_literal(text).is_some() => errors.report(
            text,
            format!("a reason follows its condition after `=>`, not a comma, {REASON_USAGE}"),
        ),
        _ => {}
    }
}

fn check_set(set: &Expr, errors: &mut Errors) {
    match unbracketed(set) {
        Expr::Array(list) if list.elems.is_empty() => errors.report(
            list,
            "nothing is in an empty list; write the values that are allowed",
        ),
        Expr::Array(list) if list.elems.len() > LONGEST => errors.report(
            &list.elems[LONGEST],
            format!(
                "a list has at most {LONGEST} members; put them in a constant and write \
                 `value in ALLOWED`"
            ),
        ),
        Expr::Tuple(tuple) => errors.report(
            tuple,
            "`in` takes a list or a range; write the list in square brackets",
        ),
        _ => {}
    }
}
