//! What the syntax of an expression tells without its type.

use syn::{BinOp, Expr, ExprLit, Lit, LitStr, UnOp};

/// The expression inside any brackets.
pub(crate) fn unbracketed(expr: &Expr) -> &Expr {
    match expr {
        Expr::Group(group) => unbracketed(&group.expr),
        Expr::Paren(paren) => unbracketed(&paren.expr),
        other => other,
    }
}

pub(crate) fn unbracketed_mut(expr: &mut Expr) -> &mut Expr {
    match expr {
        Expr::Group(group) => unbracketed_mut(&mut group.expr),
        Expr::Paren(paren) => unbracketed_mut(&mut paren.expr),
        other => other,
    }
}

/// Whether the operator compares or joins booleans.
pub(crate) fn is_boolean(op: &BinOp) -> bool {
    use BinOp::{And, Eq, Ge, Gt, Le, Lt, Ne, Or};
    matches!(op, Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_)) || matches!(op, And(_) | Or(_))
}

pub(crate) fn string_literal(expr: &Expr) -> Option<&LitStr> {
    match unbracketed(expr) {
        Expr::Lit(ExprLit {
            lit: Lit::Str(text),
            ..
        }) => Some(text),
        _ => None,
    }
}

/// Whether the expression is made of literals and of names that start with a capital letter.
pub(crate) fn is_constant(expr: &Expr) -> bool {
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

pub(crate) fn is_negative_literal(expr: &Expr) -> bool {
    match unbracketed(expr) {
        Expr::Unary(it) => matches!(
            (&it.op, unbracketed(&it.expr)),
            (UnOp::Neg(_), Expr::Lit(_))
        ),
        // Another procedural macro can put the sign inside the literal.
        Expr::Lit(it) => matches!(&it.lit, Lit::Int(n) if n.base10_digits().starts_with('-')),
        _ => false,
    }
}

/// Whether using the expression by value would move out of something.
pub(crate) fn is_place(expr: &Expr) -> bool {
    match unbracketed(expr) {
        Expr::Path(_) | Expr::Field(_) | Expr::Index(_) => true,
        Expr::Unary(unary) => matches!(unary.op, UnOp::Deref(_)),
        _ => false,
    }
}

/// Whether the expression is a variable or a field of one, and so may be evaluated twice.
pub(crate) fn is_variable(expr: &Expr) -> bool {
    match unbracketed(expr) {
        Expr::Path(_) => !is_constant(expr),
        Expr::Field(field) => is_variable(&field.base),
        _ => false,
    }
}

/// Whether the value is surely worked out without borrowing a temporary.
pub(crate) fn is_lasting(expr: &Expr) -> bool {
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

/// Whether the expression can be borrowed without making a temporary. Literals become statics.
fn has_lasting_address(expr: &Expr) -> bool {
    let is_literal = |expr| matches!(unbracketed(expr), Expr::Lit(_)) || is_negative_literal(expr);
    match unbracketed(expr) {
        Expr::Path(_) => !is_constant(expr),
        Expr::Array(array) => array.elems.iter().all(is_literal),
        _ => is_literal(expr) || (is_place(expr) && is_lasting(expr)),
    }
}

/// Whether an operand that is used as this receiver borrows no temporary.
pub(crate) fn is_lasting_receiver(receiver: &Expr) -> bool {
    match is_place(receiver) {
        true => has_lasting_address(receiver),
        false => unwrapped(receiver).map_or_else(|| is_lasting(receiver), is_lasting_receiver),
    }
}

/// Whether the expression is a place inside what a lasting expression gives, as `state().mode` and
/// `*mutex.lock().unwrap()` are. The place's type was there before the temporary was, so a copy of
/// its value cannot borrow from that temporary.
pub(crate) fn is_part_of_temporary(expr: &Expr) -> bool {
    let Some(mut whole) = container(expr) else {
        return false;
    };
    while let Some(outer) = container(whole).or_else(|| unwrapped(whole)) {
        whole = outer;
    }
    is_lasting(whole)
}

/// What a field, an element or a dereferenced value lies in.
fn container(expr: &Expr) -> Option<&Expr> {
    match unbracketed(expr) {
        Expr::Field(field) => Some(&field.base),
        Expr::Index(index) => Some(&index.expr),
        Expr::Unary(unary) if is_place(expr) => Some(&unary.expr),
        _ => None,
    }
}

/// What `?`, `.await`, `unwrap` or `expect` consumes.
fn unwrapped(expr: &Expr) -> Option<&Expr> {
    match unbracketed(expr) {
        Expr::Try(attempt) => Some(&attempt.expr),
        Expr::Await(wait) => Some(&wait.base),
        Expr::MethodCall(it) if it.method == "unwrap" || it.method == "expect" => {
            Some(&it.receiver)
        }
        _ => None,
    }
}
