//! Reads the arguments of `require!` into the tree.

use std::mem;

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{BinOp, Error, Expr, Result, Token, UnOp, braced, bracketed, parenthesized};

use super::shapes::is_boolean;
use super::{Comparison, Condition, Group, Item, Property, Require, Test, membership};

pub(crate) const USAGE: &str = "as in `require!(\"conv2d\", x.rank() == 4)`";
pub(crate) const REASON_USAGE: &str = "as in `n > 0 => \"{n} is too few\"`";

impl Parse for Require {
    fn parse(input: ParseStream) -> Result<Self> {
        let (runtime, properties) = (input.parse()?, properties(input)?);
        let arguments = membership::mark(parenthesized(input)?)?;
        let (operation, items) = operation_and_items.parse2(arguments)?;
        Ok(Self {
            runtime,
            properties,
            operation,
            items,
        })
    }
}

/// Reads `[always rank() optional dim(axis) ..]`.
fn properties(input: ParseStream) -> Result<Vec<Property>> {
    let content;
    bracketed!(content in input);
    let mut rows = Vec::new();
    while !content.is_empty() {
        rows.push(Property {
            may_be_missing: content.parse::<Ident>()? == "optional",
            method: content.parse()?,
            arguments: parenthesized(&content)?.into_iter().count(),
        });
    }
    Ok(rows)
}

fn parenthesized(input: ParseStream) -> Result<TokenStream> {
    let content;
    parenthesized!(content in input);
    content.parse()
}

fn operation_and_items(input: ParseStream) -> Result<(Expr, Vec<Item>)> {
    if input.is_empty() {
        let message = format!("expected the name of the operation first, {USAGE}");
        return Err(Error::new(Span::call_site(), message));
    }
    let operation = input.parse()?;
    separator(input)?;
    Ok((operation, items(input)?))
}

fn separator(input: ParseStream) -> Result<()> {
    if input.is_empty() || input.parse::<Option<Token![,]>>()?.is_some() {
        Ok(())
    } else {
        Err(input.error("expected `,` before the next condition"))
    }
}

fn items(input: ParseStream) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        let mut item = item(input)?;
        if let Some(arrow) = input.parse::<Option<Token![=>]>>()? {
            let message = format!("expected a string literal after `=>`, {REASON_USAGE}");
            let reason = (input.parse()).map_err(|_| Error::new_spanned(arrow, message))?;
            item = Item::Explained(Box::new(item), reason);
        }
        items.push(item);
        separator(input)?;
    }
    Ok(items)
}

fn item(input: ParseStream) -> Result<Item> {
    if !input.peek(Token![if]) {
        return Ok(Item::Condition(condition(input.parse()?, false)));
    }
    let ahead = input.fork();
    match group(&ahead) {
        Ok(group) if ahead.is_empty() || ahead.peek(Token![,]) || ahead.peek(Token![=>]) => {
            input.advance_to(&ahead);
            Ok(group)
        }
        // An `if` with statements in it, or one that starts a longer expression, is ordinary Rust.
        attempt => match (input.parse(), attempt) {
            (Ok(Expr::If(it)), Err(error)) if it.else_branch.is_none() => Err(error),
            (Ok(expr), _) => Ok(Item::Condition(condition(expr, false))),
            (Err(_), Err(error)) => Err(error),
            (Err(_), Ok(_)) => Err(ahead.error("expected `,` after a group of conditions")),
        },
    }
}

fn group(input: ParseStream) -> Result<Item> {
    let block = || {
        let content;
        braced!(content in input);
        items(&content)
    };
    Ok(Item::Group(Box::new(Group {
        if_token: input.parse()?,
        head: Expr::parse_without_eager_brace(input)?,
        then: block()?,
        otherwise: match input.parse::<Option<Token![else]>>()? {
            Some(_) if input.peek(Token![if]) => vec![group(input)?],
            Some(_) => block()?,
            None => Vec::new(),
        },
    })))
}

fn condition(expr: Expr, negated: bool) -> Condition {
    match expr {
        Expr::Group(group) => condition(*group.expr, negated),
        Expr::Paren(paren) => condition(*paren.expr, negated),
        Expr::Unary(not) if matches!(not.op, UnOp::Not(_)) => condition(*not.expr, !negated),
        Expr::Binary(ref pair) if matches!(pair.op, BinOp::And(_) | BinOp::Or(_)) => {
            // By De Morgan's laws, negation turns each connective into the other.
            let is_all = matches!(pair.op, BinOp::And(_)) != negated;
            let connective = mem::discriminant(&pair.op);
            let parts = chain(expr, connective).map(|part| condition(part, negated));
            if is_all {
                return Condition::All(parts.collect());
            }
            let alternatives = parts.flat_map(|part| match part {
                Condition::Any(alternatives) => alternatives,
                part => vec![part],
            });
            Condition::Any(alternatives.collect())
        }
        expr => Condition::Comparison(Box::new(comparison(expr, negated))),
    }
}

/// The parts of `a || b || ..`, taken apart in a loop so that no length overflows the stack.
fn chain(mut expr: Expr, connective: mem::Discriminant<BinOp>) -> impl Iterator<Item = Expr> {
    let mut later = Vec::new();
    loop {
        match expr {
            Expr::Binary(pair) if mem::discriminant(&pair.op) == connective => {
                later.push(*pair.right);
                expr = *pair.left;
            }
            first => return [first].into_iter().chain(later.into_iter().rev()),
        }
    }
}

fn comparison(expr: Expr, negated: bool) -> Comparison {
    let span = first_span(expr.to_token_stream());
    let (subject, test) = match expr {
        Expr::Binary(mut pair) if is_boolean(&pair.op) => match membership::take_set(&mut pair) {
            Some(set) => (*pair.left, Test::In(set)),
            None => (*pair.left, Test::Compare(pair.op, *pair.right)),
        },
        boolean => (boolean, Test::IsTrue),
    };
    Comparison {
        subject,
        test,
        negated,
        span,
    }
}

fn first_span(tokens: TokenStream) -> Span {
    match tokens.into_iter().next() {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::None => {
            first_span(group.stream())
        }
        token => token.map_or_else(Span::call_site, |token| token.span()),
    }
}
