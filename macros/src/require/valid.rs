//! The rules that a `require!` must meet. Every mistake is reported, in the order of the source.

use quote::{ToTokens, quote};
use syn::{LitStr, Result};

use super::ast::expr::{Expr, Kind, Part};
use super::ast::grammar::{is_among, is_comparison};
use super::ast::{Condition, Item, REASON_USAGE, Require, USAGE, source};
use crate::errors::Errors;

// The memory of rustc and of LLVM grows with the square of a condition's size, and fastest with the
// properties that it reads. These limits hold it under 1 GB, which the test `require::sizes` checks.
const MOST_ALTERNATIVES: usize = 128;
const MOST_METHODS: usize = 256;
const MOST_TERMS: usize = 1280;
const SHORTEN: &str =
    "put the values in a constant and write `value in ALLOWED`, or move some into a function";

pub(super) fn check(require: &Require) -> Result<()> {
    let (mut errors, operation) = (Errors::default(), &require.operation);
    let operator = operation.unbracketed().key_of(Kind::Binary);
    if is_comparison(operator) || is_among(operator, "&& ||") {
        let message = format!("expected the name of the operation first, {USAGE}");
        errors.report(operation, message);
    } else if require.items.is_empty() {
        let message = format!("expected a condition after the name, {USAGE}");
        errors.report(operation, message);
    }
    require
        .items
        .iter()
        .for_each(|item| check_item(item, &mut errors));
    errors.finish()
}

fn check_item(item: &Item, errors: &mut Errors) {
    match item {
        Item::Condition(condition) => check_condition(condition, errors),
        Item::Group(_, head, lists) => {
            check_size(&[head], errors);
            lists
                .iter()
                .flatten()
                .for_each(|item| check_item(item, errors));
        }
        Item::Explained(item, reason) => {
            check_item(item, errors);
            check_reason(reason, errors);
        }
    }
}

fn check_reason(reason: &Expr, errors: &mut Errors) {
    let Some(format) = string(reason) else {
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
        Condition::All(parts) => parts.iter().for_each(|part| check_condition(part, errors)),
        Condition::Any(parts) if parts.len() > MOST_ALTERNATIVES => {
            let message =
                format!("a condition has at most {MOST_ALTERNATIVES} alternatives; {SHORTEN}");
            errors.report_at(tests(&parts[MOST_ALTERNATIVES])[0].span(), message);
        }
        _ => {
            let tests = tests(condition);
            check_size(&tests, errors);
            tests.iter().for_each(|test| check_test(test, errors));
        }
    }
}

fn tests(condition: &Condition) -> Vec<&Expr> {
    match condition {
        Condition::Test(test, _) => vec![test],
        Condition::All(parts) | Condition::Any(parts) => parts.iter().flat_map(tests).collect(),
    }
}

fn check_size(tests: &[&Expr], errors: &mut Errors) {
    let (mut waiting, mut terms, mut methods) = (tests.to_vec(), 0, 0);
    while let Some(expr) = waiting.pop() {
        terms += usize::from(expr.kind != Kind::Brackets);
        methods += usize::from(expr.kind == Kind::Method);
        waiting.extend(expr.operands());
    }
    if terms > MOST_TERMS || methods > MOST_METHODS {
        let limits = format!("{MOST_TERMS} values and operators, and {MOST_METHODS} method calls");
        errors.report_at(
            tests[0].span(),
            format!("a condition has at most {limits}; {SHORTEN}"),
        );
    }
}

fn check_test(test: &Expr, errors: &mut Errors) {
    let (operator, sides) = (test.key_of(Kind::Binary), test.operands());
    let message: String = match (test.kind, operator) {
        (_, "in") if !test.is_complete() => {
            "expected a list or a range after `in`, such as `[1, 2]` or `1..=4`".into()
        }
        _ if !test.is_complete() || sides.first().is_some_and(|it| it.parts.is_empty()) => {
            "a value is missing here; write one on each side of an operator".into()
        }
        _ if is_comparison(operator) && is_comparison(sides[0].key_of(Kind::Binary)) => {
            "comparison operators cannot be chained; write `a < b && b < c`".into()
        }
        (_, "in") => return check_set(sides[1].unbracketed(), errors),
        (_, "=") => "a condition cannot assign; write `==` to compare".into(),
        (Kind::Let, _) => {
            "a condition cannot bind; write `if let PATTERN = VALUE { CONDITIONS }` or `matches!`"
                .into()
        }
        (Kind::For, _) => format!(
            "a condition cannot be a loop; write `{}`",
            as_call_of_all(test)
        ),
        _ if test.key_of(Kind::Other) == "format" || string(test).is_some() => {
            let message =
                format!("a reason follows its condition after `=>`, not a comma, {REASON_USAGE}");
            return errors.report(test, message);
        }
        _ => return,
    };
    errors.report(test.key(), message);
}

fn check_set(set: &Expr, errors: &mut Errors) {
    match (set.kind, &set.operands()[..]) {
        (Kind::Array, []) => {
            let message = "nothing is in an empty list; write the values that are allowed";
            errors.report(set, message);
        }
        (Kind::Tuple, _) => {
            let message = "`in` takes a list or a range; write the list in square brackets";
            errors.report(set, message);
        }
        _ => {}
    }
}

fn string(expr: &Expr) -> Option<LitStr> {
    syn::parse2(
        expr.literal()
            .map(|_| expr.unbracketed().to_token_stream())?,
    )
    .ok()
}

/// `(0..2).all(|i| a && b)`, for `for i in 0..2 { a, b }`.
fn as_call_of_all(a_loop: &Expr) -> String {
    let pattern = a_loop
        .parts
        .iter()
        .filter(|it| matches!(it, Part::Pattern(_)));
    let operands = a_loop.operands();
    let (values, body) = (operands[0], &operands[1..]);
    let iterator = match values.kind {
        Kind::Range => quote!((#values)),
        Kind::Path | Kind::Array | Kind::Field | Kind::Call | Kind::Method => {
            quote!(#values.into_iter())
        }
        _ => quote!((#values).into_iter()),
    };
    source::text(quote!(#iterator.all(|#(#pattern)*| #(#body)&&*)))
}
