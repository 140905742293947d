//! Reads the arguments of `require!` into the model.

use std::mem;

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{BinOp, Error, Expr, ExprLit, Lit, LitStr, Result, Token, UnOp, braced};

use super::ast::{Condition, Group, Holding, Item, Leaf, Require, Side, Support, Test};
use super::properties::{Rewriter, is_property};
use super::shapes::{is_constant, is_lasting, is_place, origin, unbracketed, unbracketed_mut};
use super::{hygienic, membership, source};
use crate::errors::Errors;

/// The most sides of one `||`, and members of one list. rustc's time grows faster than they do.
const MOST_ALTERNATIVES: usize = 1024;
const REASON_FORM: &str = "as in `n > 0 => \"{n} is too few\"`";

impl Parse for Require {
    fn parse(input: ParseStream) -> Result<Self> {
        let support = Support::new(input.parse()?);
        input.parse::<Token![,]>()?;

        let usage = "as in `require!(\"conv2d\", x.rank() == 4)`";
        let no_name = format!("expected the name of the operation first, {usage}");
        if input.is_empty() {
            return Err(Error::new(Span::call_site(), no_name));
        }
        let operation: Expr = input.parse()?;
        if matches!(unbracketed(&operation), Expr::Binary(it) if is_boolean(&it.op)) {
            return Err(Error::new_spanned(operation, no_name));
        }
        separator(input)?;

        let mut errors = Errors::default();
        let no_condition = format!("expected a condition after the name, {usage}");
        errors.ensure(!input.is_empty(), &operation, no_condition);
        let items = items(input, &support, &mut errors).unwrap_or_else(|error| {
            errors.add(error);
            Vec::new()
        });
        errors.finish()?;
        let operation = operation.into_token_stream();
        Ok(Self {
            support,
            operation,
            items,
        })
    }
}

fn separator(input: ParseStream) -> Result<()> {
    if input.is_empty() || input.parse::<Option<Token![,]>>()?.is_some() {
        Ok(())
    } else {
        Err(input.error("expected `,` before the next condition"))
    }
}

fn items(input: ParseStream, support: &Support, errors: &mut Errors) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        let mut item = item(input, support, errors)?;
        if let Some(arrow) = input.parse::<Option<Token![=>]>>()? {
            let message = format!("expected a string literal after `=>`, {REASON_FORM}");
            match input
                .parse()
                .map_err(|_| Error::new_spanned(arrow, &message))?
            {
                reason if is_string(&reason) => {
                    let reason: LitStr = syn::parse2(unbracketed(&reason).to_token_stream())?;
                    let message =
                        format!("a reason takes no arguments; name a variable, {REASON_FORM}");
                    errors.ensure(!wants_arguments(&reason.value()), &reason, message);
                    item = Item::Explained(Box::new(item), reason);
                }
                other => errors.report(other, message),
            }
        }
        items.push(item);
        separator(input)?;
    }
    Ok(items)
}

/// Whether a format string has `{}`, `{:?}`, `{0}` or the like.
fn wants_arguments(format: &str) -> bool {
    let unescaped = format.replace("{{", "");
    let mut placeholders = unescaped.split('{').skip(1);
    placeholders.any(|text| text.starts_with(|c: char| c.is_ascii_digit() || "}:".contains(c)))
}

fn item(input: ParseStream, support: &Support, errors: &mut Errors) -> Result<Item> {
    let expr = if input.peek(Token![if]) {
        let (ahead, mut in_group) = (input.fork(), Errors::default());
        match group(&ahead, support, &mut in_group) {
            Ok(group) if ahead.is_empty() || ahead.peek(Token![,]) || ahead.peek(Token![=>]) => {
                input.advance_to(&ahead);
                in_group.finish().unwrap_or_else(|error| errors.add(error));
                return Ok(Item::Group(group));
            }
            // An `if` with statements in it, or one that starts a longer expression.
            attempt => match (input.parse(), attempt) {
                (Ok(Expr::If(it)), Err(error)) if it.else_branch.is_none() => return Err(error),
                (Ok(expr), _) => expr,
                (Err(_), Err(error)) => return Err(error),
                (Err(_), Ok(_)) => {
                    return Err(ahead.error("expected `,` after a group of conditions"));
                }
            },
        }
    } else {
        input.parse()?
    };
    Ok(Item::Condition(condition(expr, false, support, errors)))
}

fn group(input: ParseStream, support: &Support, errors: &mut Errors) -> Result<Group> {
    let block = |errors: &mut Errors| {
        let content;
        braced!(content in input);
        items(&content, support, errors)
    };
    let if_token = input.parse()?;
    let mut rewriter = Rewriter::new(support, errors);
    let head = rewriter.plain(&mut Expr::parse_without_eager_brace(input)?);
    let reads = rewriter.reads;
    let then = block(errors)?;
    let otherwise = match input.parse::<Option<Token![else]>>()? {
        Some(_) if input.peek(Token![if]) => vec![Item::Group(group(input, support, errors)?)],
        Some(_) => block(errors)?,
        None => Vec::new(),
    };
    Ok(Group {
        if_token,
        head,
        reads,
        then,
        otherwise,
    })
}

fn condition(expr: Expr, negated: bool, support: &Support, errors: &mut Errors) -> Condition {
    match expr {
        Expr::Group(group) => return condition(*group.expr, negated, support, errors),
        Expr::Paren(paren) => return condition(*paren.expr, negated, support, errors),
        Expr::Unary(not) if matches!(not.op, UnOp::Not(_)) => {
            return condition(*not.expr, !negated, support, errors);
        }
        Expr::Binary(ref pair) if matches!(pair.op, BinOp::And(_) | BinOp::Or(_)) => {
            // De Morgan: negation turns each connective into the other.
            let is_all = matches!(pair.op, BinOp::And(_)) != negated;
            let connective = mem::discriminant(&pair.op);
            let parts = chain(expr, connective).map(|it| condition(it, negated, support, errors));
            let parts = parts.collect();
            return if is_all {
                Condition::All(parts)
            } else {
                any(parts, errors)
            };
        }
        Expr::Assign(assignment) => errors.report_at(
            assignment.eq_token.span,
            "a condition cannot assign; write `==` to compare",
        ),
        Expr::Let(binding) => errors.report_at(
            binding.let_token.span,
            "a condition cannot bind; write `if let PATTERN = VALUE { CONDITIONS }` or `matches!`",
        ),
        text if is_string(&text) || is_format(&text) => errors.report(
            text,
            format!("a reason follows its condition after `=>`, not a comma, {REASON_FORM}"),
        ),
        expr => {
            return Condition::Leaf(Box::new(leaf(
                expr,
                negated,
                Rewriter::new(support, errors),
            )));
        }
    }
    Condition::All(Vec::new())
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

fn any(parts: Vec<Condition>, errors: &mut Errors) -> Condition {
    let sides = parts.into_iter().flat_map(|part| match part {
        Condition::Any(sides) => sides,
        part => vec![part],
    });
    let sides: Vec<Condition> = sides.collect();
    let extra = sides
        .iter()
        .skip(MOST_ALTERNATIVES)
        .flat_map(Condition::leaves)
        .next();
    let Some(extra) = extra else {
        return Condition::Any(sides);
    };
    let message = format!(
        "a condition has at most {MOST_ALTERNATIVES} alternatives; put the values in a constant \
         and write `value in ALLOWED`, or move some into a function"
    );
    errors.report_at(extra.span, message);
    Condition::All(Vec::new())
}

fn leaf(mut expr: Expr, negated: bool, mut rewriter: Rewriter) -> Leaf {
    let span = first_span(expr.to_token_stream());
    let mut sides = Vec::new();
    let test = match expr {
        Expr::Binary(mut comparison) if is_boolean(&comparison.op) => {
            sides.push(side(&mut comparison.left, &mut rewriter));
            match membership::set_of(&comparison) {
                Some(Ok(set)) => set_test(set, &mut sides, &mut rewriter),
                Some(Err(error)) => {
                    rewriter.errors.add(error);
                    Test::InSet
                }
                None => {
                    sides.push(side(&mut comparison.right, &mut rewriter));
                    Test::Compare(comparison.op)
                }
            }
        }
        _ => {
            let mut subject = side(&mut expr, &mut rewriter);
            if let Holding::Reference = subject.holding {
                // A boolean borrows nothing, so a match arm can drop its temporaries at once.
                let value = subject.value;
                subject.value = hygienic!(match () { () => #value });
                (subject.holding, subject.has_temporaries) = (Holding::Value, false);
            }
            sides.push(subject);
            Test::IsTrue
        }
    };
    let reads = rewriter.reads;
    Leaf {
        sides,
        test,
        negated,
        reads,
        span,
    }
}

fn set_test(mut set: Expr, sides: &mut Vec<Side>, rewriter: &mut Rewriter) -> Test {
    match unbracketed_mut(&mut set) {
        Expr::Array(list) if list.elems.is_empty() => (rewriter.errors).report(
            list,
            "nothing is in an empty list; write the values that are allowed",
        ),
        Expr::Array(list) if list.elems.len() > MOST_ALTERNATIVES => {
            let message = format!(
                "a list has at most {MOST_ALTERNATIVES} members; put them in a constant and write \
                 `value in ALLOWED`"
            );
            rewriter
                .errors
                .report(&list.elems[MOST_ALTERNATIVES], message);
        }
        Expr::Array(list) => sides.extend(list.elems.iter_mut().map(|it| side(it, rewriter))),
        Expr::Tuple(tuple) => (rewriter.errors).report(
            tuple,
            "`in` takes a list or a range; write the list in square brackets",
        ),
        set => {
            sides.push(side(set, rewriter));
            return Test::InSet;
        }
    }
    Test::InList
}

fn side(expr: &mut Expr, rewriter: &mut Rewriter) -> Side {
    let (expr, support) = (unbracketed_mut(expr), rewriter.support);
    let (source, span) = (source::text(expr), expr.span());
    let (is_constant, is_lasting) = (is_constant(expr), is_lasting(expr));
    let origin = origin(expr);
    let (holding, value) = match expr {
        Expr::Call(call) if call.args.len() == 2 && is_label(&call.func) => {
            let label = Some(call.args[0].to_token_stream());
            return Side {
                label,
                ..side(&mut call.args[1], rewriter)
            };
        }
        Expr::MethodCall(it) if is_property(it) => (Holding::Property, rewriter.probe(it, false)),
        Expr::Path(path) if is_constant => (
            Holding::Hoisted(support.variable("constant")),
            path.to_token_stream(),
        ),
        expr if is_lasting && !is_place(expr) => (Holding::Value, rewriter.plain(expr)),
        expr => (Holding::Reference, rewriter.plain(expr)),
    };
    Side {
        variable: support.variable("side"),
        value,
        holding,
        has_temporaries: !is_lasting,
        origin,
        is_constant,
        source,
        label: None,
        span,
    }
}

fn is_boolean(op: &BinOp) -> bool {
    use BinOp::{And, Eq, Ge, Gt, Le, Lt, Ne, Or};
    matches!(
        op,
        Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_) | And(_) | Or(_)
    )
}

fn is_label(function: &Expr) -> bool {
    matches!(function, Expr::Path(name) if name.path.is_ident("label"))
}

fn is_string(expr: &Expr) -> bool {
    matches!(
        unbracketed(expr),
        Expr::Lit(ExprLit {
            lit: Lit::Str(_),
            ..
        })
    )
}

fn is_format(expr: &Expr) -> bool {
    matches!(expr, Expr::Macro(call) if call.mac.path.is_ident("format"))
}

fn first_span(tokens: TokenStream) -> Span {
    match tokens.into_iter().next() {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::None => {
            first_span(group.stream())
        }
        token => token.map_or_else(Span::call_site, |token| token.span()),
    }
}
