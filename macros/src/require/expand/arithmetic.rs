//! Rewrites arithmetic so that it is checked before it is done. `x.rank() - 2` becomes:
//!
//! ```text
//! match (x.rank(), 2) {
//!     (left, right) => match Dispatch((&left, &right)).check(Sub, &["x.rank() - 2", "{} - {}"]) {
//!         Ok(()) => left - right,
//!         Err(fault) => break 'lacking MissingValue::Result(fault),
//!     }
//! }
//! ```

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, UnOp};

use super::context::{Context, hygienic};
use crate::require::ast::shapes::{is_place, is_variable};

/// The methods of integers that are checked, their number of arguments, and their `Operation`.
const METHODS: [(&str, usize, &str); 7] = [
    ("abs", 0, "Neg"),
    ("div_ceil", 1, "Div"),
    ("div_euclid", 1, "Div"),
    ("next_multiple_of", 1, "NextMultiple"),
    ("next_power_of_two", 0, "NextPowerOfTwo"),
    ("pow", 1, "Pow"),
    ("rem_euclid", 1, "Div"),
];

/// The runtime's `Operation`, if the expression is arithmetic that can fail.
pub(super) fn operation(expr: &Expr) -> Option<Ident> {
    let name = match expr {
        Expr::Binary(pair) => match pair.op {
            BinOp::Add(_) => "Add",
            BinOp::Sub(_) => "Sub",
            BinOp::Mul(_) => "Mul",
            BinOp::Div(_) | BinOp::Rem(_) => "Div",
            BinOp::Shl(_) | BinOp::Shr(_) => "Shift",
            _ => return None,
        },
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => "Neg",
        Expr::MethodCall(call) if call.turbofish.is_none() => {
            let is_called = |row: &&(_, _, _)| call.method == row.0 && call.args.len() == row.1;
            METHODS.iter().find(is_called)?.2
        }
        _ => return None,
    };
    Some(Ident::new(name, Span::call_site()))
}

/// The checked form of an [`operation`]. `on_missing` may use `__missing` and `__pair`.
pub(super) fn checked(
    cx: &Context,
    expr: &Expr,
    operation: &Ident,
    source: &str,
    on_missing: &TokenStream,
) -> TokenStream {
    // Type errors point at the user's operands.
    let name = |name, at: &Expr| Ident::new(name, Span::mixed_site().located_at(at.span()));
    let (left, right, result, pattern) = match expr {
        Expr::Binary(pair) => {
            let (left, right) = (name("__left", &pair.left), name("__right", &pair.right));
            let op = pair.op.to_token_stream();
            let (result, pattern) = (quote!(#left #op #right), format!("{{}} {op} {{}}"));
            let left = pair.left.to_token_stream();
            (left, Some(&*pair.right), result, pattern)
        }
        Expr::Unary(unary) => {
            let (op, operand) = (&unary.op, &unary.expr);
            let left = name("__left", operand);
            (quote!(#operand), None, quote!(#op #left), "-({})".into())
        }
        Expr::MethodCall(call) => {
            let (receiver, method, argument) = (&call.receiver, &call.method, call.args.first());
            // The method may want its receiver by reference or by value, so no place is moved here.
            let borrow = is_place(receiver).then(|| quote!(&));
            let left = match is_variable(receiver) {
                true => receiver.to_token_stream(),
                false => name("__left", receiver).into_token_stream(),
            };
            let right = argument.map(|argument| name("__right", argument));
            let pattern = format!("({{}}).{method}({})", argument.map_or("", |_| "{}"));
            let result = quote_spanned!(method.span()=> #left.#method(#right));
            (quote!(#borrow #receiver), argument, result, pattern)
        }
        other => return other.to_token_stream(),
    };
    let right = right.map_or(quote!(0_u8), Expr::to_token_stream);
    hygienic!((match (#left, #right) {
        (__left, __right) => {
            let __pair = (&__left, &__right);
            match #cx::Dispatch(__pair).check(#cx::Operation::#operation, &[#source, #pattern]) {
                ::core::result::Result::Ok(()) => #result,
                ::core::result::Result::Err(__fault) => {
                    let __missing = #cx::MissingValue::Result(__fault);
                    #on_missing
                }
            }
        }
    }))
}
