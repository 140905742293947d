//! What the syntax of an expression tells without its type.

use syn::{Expr, UnOp};

use super::ast::Origin;

/// The expression inside any brackets.
pub(super) fn unbracketed(expr: &Expr) -> &Expr {
    match expr {
        Expr::Group(group) => unbracketed(&group.expr),
        Expr::Paren(paren) => unbracketed(&paren.expr),
        other => other,
    }
}

pub(super) fn unbracketed_mut(expr: &mut Expr) -> &mut Expr {
    match expr {
        Expr::Group(group) => unbracketed_mut(&mut group.expr),
        Expr::Paren(paren) => unbracketed_mut(&mut paren.expr),
        other => other,
    }
}

/// Constants and variants are known by their capital letter.
pub(super) fn is_constant(expr: &Expr) -> bool {
    match unbracketed(expr) {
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
        Expr::Reference(reference) => is_constant(&reference.expr),
        Expr::Unary(unary) => is_constant(&unary.expr),
        _ => false,
    }
}

pub(super) fn is_negative_literal(expr: &Expr) -> bool {
    match unbracketed(expr) {
        Expr::Unary(it) => matches!(
            (&it.op, unbracketed(&it.expr)),
            (UnOp::Neg(_), Expr::Lit(_))
        ),
        // Another procedural macro can make one token of it.
        Expr::Lit(it) => matches!(&it.lit, syn::Lit::Int(n) if n.base10_digits().starts_with('-')),
        _ => false,
    }
}

/// Whether using the expression by value would move out of something.
pub(super) fn is_place(expr: &Expr) -> bool {
    match unbracketed(expr) {
        Expr::Path(_) | Expr::Field(_) | Expr::Index(_) => true,
        Expr::Unary(unary) => matches!(unary.op, UnOp::Deref(_)),
        _ => false,
    }
}

/// A variable or a field of one, which can be written twice with no effect.
pub(super) fn is_variable(expr: &Expr) -> bool {
    match unbracketed(expr) {
        Expr::Path(_) => !is_constant(expr),
        Expr::Field(field) => is_variable(&field.base),
        _ => false,
    }
}

/// Whether the value is surely worked out without borrowing a temporary.
pub(super) fn is_lasting(expr: &Expr) -> bool {
    match unbracketed(expr) {
        Expr::Lit(_) | Expr::Path(_) | Expr::Closure(_) => true,
        Expr::Field(field) => has_lasting_address(&field.base),
        Expr::Index(index) => has_lasting_address(&index.expr) && is_lasting(&index.index),
        Expr::Unary(unary) if is_place(expr) => has_lasting_address(&unary.expr),
        Expr::Unary(unary) => is_lasting(&unary.expr),
        Expr::Reference(it) => it.mutability.is_none() && has_lasting_address(&it.expr),
        Expr::MethodCall(it) => has_lasting_address(&it.receiver) && it.args.iter().all(is_lasting),
        Expr::Call(it) => matches!(*it.func, Expr::Path(_)) && it.args.iter().all(is_lasting),
        Expr::Array(array) => array.elems.iter().all(is_lasting),
        Expr::Tuple(tuple) => tuple.elems.iter().all(is_lasting),
        Expr::Struct(it) => it.rest.is_none() && it.fields.iter().all(|f| is_lasting(&f.expr)),
        Expr::Binary(pair) => is_lasting(&pair.left) && is_lasting(&pair.right),
        Expr::Range(range) => range.start.iter().chain(&range.end).all(|e| is_lasting(e)),
        Expr::Cast(cast) => is_lasting(&cast.expr),
        Expr::Try(attempt) => is_lasting(&attempt.expr),
        _ => false,
    }
}

/// Borrowing anything else makes a temporary of it. Literals are promoted to statics.
fn has_lasting_address(expr: &Expr) -> bool {
    let is_literal = |expr| matches!(unbracketed(expr), Expr::Lit(_)) || is_negative_literal(expr);
    match unbracketed(expr) {
        Expr::Path(_) => !is_constant(expr),
        Expr::Array(array) => array.elems.iter().all(is_literal),
        _ => is_literal(expr) || (is_place(expr) && is_lasting(expr)),
    }
}

pub(super) fn origin(expr: &Expr) -> Origin {
    let chain = || std::iter::successors(Some(expr), |&link| base(link));
    match chain().find(|&link| !takes_part(link)) {
        Some(whole) if is_lasting(whole) => Origin::Part,
        _ if chain().any(takes_lock) => Origin::Locked,
        _ => Origin::Unknown,
    }
}

/// Whether its type was already there in its [`base`], and so cannot borrow from that.
fn takes_part(expr: &Expr) -> bool {
    match unbracketed(expr) {
        Expr::Path(_) => false,
        Expr::Try(_) | Expr::Await(_) => true,
        Expr::MethodCall(call) if call.method == "unwrap" || call.method == "expect" => {
            takes_lock(&call.receiver)
        }
        Expr::MethodCall(call) => call.method == "clone",
        _ => is_place(expr),
    }
}

/// What a field, a method or the like is taken from, or the one argument of a call.
fn base(expr: &Expr) -> Option<&Expr> {
    match unbracketed(expr) {
        Expr::Field(field) => Some(&field.base),
        Expr::Index(index) => Some(&index.expr),
        Expr::Unary(unary) => Some(&unary.expr),
        Expr::Reference(reference) => Some(&reference.expr),
        Expr::Try(attempt) => Some(&attempt.expr),
        Expr::Await(wait) => Some(&wait.base),
        Expr::MethodCall(call) => Some(&call.receiver),
        Expr::Call(call) if call.args.len() == 1 => call.args.first(),
        _ => None,
    }
}

fn takes_lock(expr: &Expr) -> bool {
    let name = match unbracketed(expr) {
        Expr::MethodCall(call) => Some(&call.method),
        Expr::Call(call) => match &*call.func {
            Expr::Path(name) => name.path.segments.last().map(|last| &last.ident),
            _ => None,
        },
        _ => None,
    };
    let is_it = |word: &str| matches!(word, "lock" | "locked" | "read" | "write" | "borrow");
    name.is_some_and(|name| name.to_string().split('_').any(is_it))
}
