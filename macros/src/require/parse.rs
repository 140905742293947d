//! Reads the arguments of `require!` into the model.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{BinOp, Error, Expr, Result, Token, UnOp, braced};

use super::ast::{Condition, Group, Item, Kind, Leaf, Require, Side, Support, Test};
use super::properties::{Rewriter, is_property, unbracketed};
use super::{hygienic, membership, source};

impl Parse for Require {
    fn parse(input: ParseStream) -> Result<Self> {
        let support = Support::new(input.parse()?);
        input.parse::<Token![,]>()?;

        let usage = "as in `require!(\"conv2d\", x.rank() == 4)`";
        let no_name = format!("expected the name of the operation first, {usage}");
        if input.is_empty() {
            return Err(Error::new(Span::call_site(), no_name));
        }
        let mut operation: Expr = input.parse()?;
        if matches!(unbracketed(&mut operation), Expr::Binary(it) if is_boolean(&it.op)) {
            return Err(Error::new_spanned(operation, no_name));
        }
        separator(input)?;
        if input.is_empty() {
            let message = format!("expected a condition after the name, {usage}");
            return Err(Error::new_spanned(operation, message));
        }
        Ok(Self {
            items: items(input, &support)?,
            operation: operation.into_token_stream(),
            support,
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

fn items(input: ParseStream, support: &Support) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        items.push(item(input, support)?);
        separator(input)?;
    }
    Ok(items)
}

fn item(input: ParseStream, support: &Support) -> Result<Item> {
    let ordinary = |mut expr| condition(&mut expr, false, support).map(Item::Condition);
    if !input.peek(Token![if]) {
        return ordinary(input.parse()?);
    }
    let ahead = input.fork();
    match group(&ahead, support) {
        Ok(group) if ahead.is_empty() || ahead.peek(Token![,]) => {
            input.advance_to(&ahead);
            Ok(Item::Group(group))
        }
        // An `if` with statements in it, or one that starts a longer expression.
        attempt => match (input.parse(), attempt) {
            (Ok(Expr::If(branch)), Err(error)) if branch.else_branch.is_none() => Err(error),
            (Ok(expr), _) => ordinary(expr),
            (Err(_), Err(error)) => Err(error),
            (Err(_), Ok(_)) => Err(ahead.error("expected `,` after a group of conditions")),
        },
    }
}

fn group(input: ParseStream, support: &Support) -> Result<Group> {
    let block = || {
        let content;
        braced!(content in input);
        items(&content, support)
    };
    let if_token = input.parse()?;
    let mut rewriter = Rewriter::new(support);
    let head = rewriter.plain(&mut Expr::parse_without_eager_brace(input)?);
    let then = block()?;
    let otherwise = match input.parse::<Option<Token![else]>>()? {
        Some(_) if input.peek(Token![if]) => vec![Item::Group(group(input, support)?)],
        Some(_) => block()?,
        None => Vec::new(),
    };
    Ok(Group {
        if_token,
        head,
        gaps: rewriter.finish()?,
        then,
        otherwise,
    })
}

fn condition(expr: &mut Expr, negated: bool, support: &Support) -> Result<Condition> {
    match unbracketed(expr) {
        Expr::Unary(not) if matches!(not.op, UnOp::Not(_)) => {
            condition(&mut not.expr, !negated, support)
        }
        Expr::Binary(pair) if matches!(pair.op, BinOp::And(_) | BinOp::Or(_)) => {
            // De Morgan: negation turns each connective into the other.
            let is_all = matches!(pair.op, BinOp::And(_)) != negated;
            let mut parts = Vec::new();
            for part in [&mut pair.left, &mut pair.right] {
                match condition(part, negated, support)? {
                    Condition::Any(alternatives) if !is_all => parts.extend(alternatives),
                    part => parts.push(part),
                }
            }
            Ok(if is_all {
                Condition::All(parts)
            } else {
                Condition::Any(parts)
            })
        }
        Expr::Assign(assignment) => Err(Error::new(
            assignment.eq_token.span,
            "a condition cannot assign; write `==` to compare",
        )),
        Expr::Let(binding) => Err(Error::new(
            binding.let_token.span,
            "a condition cannot bind; write `if let PATTERN = VALUE { CONDITIONS }` or `matches!`",
        )),
        expr => Ok(Condition::Leaf(Box::new(leaf(expr, negated, support)?))),
    }
}

fn leaf(expr: &mut Expr, negated: bool, support: &Support) -> Result<Leaf> {
    let span = first_span(expr.to_token_stream());
    let jump = find_jump(expr.to_token_stream());
    let mut rewriter = Rewriter::new(support);
    let (subject, test) = match expr {
        Expr::Binary(comparison) if is_boolean(&comparison.op) => {
            let subject = side(&mut comparison.left, &mut rewriter);
            let test = match membership::set_of(comparison) {
                Some(set) => set_test(set?, &mut rewriter)?,
                None => {
                    // Without its feature `clone-impls`, syn cannot copy even an operator.
                    let op = syn::parse2(comparison.op.to_token_stream())?;
                    Test::Compare(op, side(&mut comparison.right, &mut rewriter))
                }
            };
            (subject, test)
        }
        expr => {
            let mut subject = side(expr, &mut rewriter);
            if subject.kind != Kind::Property {
                // A boolean borrows nothing, so a match arm can drop its temporaries at once.
                let value = subject.value;
                subject.value = hygienic!(match () { () => #value });
            }
            (subject, Test::IsTrue)
        }
    };
    Ok(Leaf {
        subject,
        test,
        negated,
        gaps: rewriter.finish()?,
        span,
        jump,
    })
}

fn set_test(mut set: Expr, rewriter: &mut Rewriter) -> Result<Test> {
    match unbracketed(&mut set) {
        Expr::Array(list) if list.elems.is_empty() => Err(Error::new_spanned(
            list,
            "nothing is in an empty list; write the values that are allowed",
        )),
        Expr::Array(list) => {
            let members = list.elems.iter_mut().map(|member| side(member, rewriter));
            Ok(Test::InList(members.collect()))
        }
        Expr::Tuple(tuple) => Err(Error::new_spanned(
            tuple,
            "`in` takes a list or a range; write the list in square brackets",
        )),
        set => Ok(Test::InSet(side(set, rewriter))),
    }
}

fn side(expr: &mut Expr, rewriter: &mut Rewriter) -> Side {
    let expr = unbracketed(expr);
    let (source, span) = (source::text(expr), expr.span());
    let (kind, value) = match expr {
        Expr::Call(call) if call.args.len() == 2 && is_label(&call.func) => {
            return Side {
                label: Some(call.args[0].to_token_stream()),
                ..side(&mut call.args[1], rewriter)
            };
        }
        Expr::MethodCall(call) if is_property(call) => (Kind::Property, rewriter.probe(call)),
        expr if is_constant(expr) => (Kind::Constant, rewriter.plain(expr)),
        expr => (Kind::Plain, rewriter.plain(expr)),
    };
    Side {
        value,
        kind,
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

/// Constants and variants are known by their capital letter.
fn is_constant(expr: &Expr) -> bool {
    match expr {
        Expr::Lit(_) => true,
        Expr::Path(name) => (name.path.segments.last())
            .is_some_and(|last| last.ident.to_string().starts_with(char::is_uppercase)),
        Expr::Array(array) => array.elems.iter().all(is_constant),
        Expr::Tuple(tuple) => tuple.elems.iter().all(is_constant),
        Expr::Call(call) => is_constant(&call.func) && call.args.iter().all(is_constant),
        Expr::Struct(it) => it.rest.is_none() && it.fields.iter().all(|f| is_constant(&f.expr)),
        Expr::Binary(pair) => is_constant(&pair.left) && is_constant(&pair.right),
        Expr::Range(range) => range.start.iter().chain(&range.end).all(|e| is_constant(e)),
        Expr::Cast(cast) => is_constant(&cast.expr),
        Expr::Group(group) => is_constant(&group.expr),
        Expr::Paren(paren) => is_constant(&paren.expr),
        Expr::Reference(reference) => is_constant(&reference.expr),
        Expr::Unary(unary) => is_constant(&unary.expr),
        _ => false,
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

fn find_jump(tokens: TokenStream) -> Option<Span> {
    const JUMPS: [&str; 5] = ["?", "await", "return", "break", "continue"];
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Group(group) => find_jump(group.stream()),
        token => JUMPS.contains(&&*token.to_string()).then(|| token.span()),
    })
}
