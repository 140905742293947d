//! Rewrites arithmetic and casts so that they are checked. `x.rank() - 2` becomes:
//!
//! ```text
//! match (x.rank(), 2) {
//!     (left, right) => match Dispatch((&left, &right)).check(Sub, &["x.rank() - 2", "{} - {}"]) {
//!         Ok(()) => left - right,
//!         Err(missing) => break 'lacking missing,
//!     }
//! }
//! ```

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Lifetime;

use super::context::{Context, hygienic};
use crate::require::ast::expr::{Expr, Kind, Part};
use crate::require::ast::grammar::is_among;
use crate::require::ast::source;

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

const INTEGERS: &str = "i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

/// The runtime's `Operation`, if the expression may be integer arithmetic that can fail.
pub(super) fn operation(expr: &Expr) -> Option<&'static str> {
    let operands = expr.operands();
    let last = operands.last()?.literal().unwrap_or_default();
    // Only `values.sum::<usize>()` shows that it adds integers.
    let is_total = || matches!(&expr.parts[..], [_, _, _, _, _, Part::Generic(it), _, _] if is_among(&it.text, INTEGERS));
    Some(match (expr.kind, &*expr.key()?.text) {
        _ if !expr.is_complete() => return None,
        (Kind::Binary, "+" | "+=") => "Add",
        (Kind::Binary, "-" | "-=") => "Sub",
        (Kind::Binary, "*" | "*=") => "Mul",
        (Kind::Binary, "/" | "%") if last.starts_with(|c| matches!(c, '1'..='9')) => return None,
        (Kind::Binary, "/" | "%" | "/=" | "%=") => "Div",
        (Kind::Binary, "<<" | "<<=") => "Shl",
        (Kind::Binary, ">>" | ">>=") => "Shr",
        (Kind::Unary, "-") if expr.literal().is_none() => "Neg",
        // A pointer or a reference is no integer.
        (Kind::Cast, _) if expr.parts.iter().any(|it| it.is("*") || it.is("&")) => return None,
        (Kind::Cast, _) if !takes_type_of_cast(operands[0]) => "Cast",
        (Kind::Method, "sum") if operands.len() == 1 && is_total() => "Add",
        (Kind::Method, "product") if operands.len() == 1 && is_total() => "Mul",
        _ => METHODS.iter().find(|row| expr.calls(row.0, row.1))?.2,
    })
}

/// Whether this is a literal with no type of its own, as in `1 as u64`. rustc checks that it fits.
fn takes_type_of_cast(value: &Expr) -> bool {
    match value.unbracketed() {
        signed if signed.kind == Kind::Unary => takes_type_of_cast(signed.operands()[0]),
        bare => bare
            .literal()
            .is_some_and(|text| !text.contains(['i', 'u'])),
    }
}

/// The checked form of an [`operation`], whose `operands` have been rewritten. If it has no result, the
/// code leaves by `exit`. A closure has none, so it notes the fault and goes on.
pub(super) fn checked(
    cx: &Context,
    (expr, operation): (&Expr, &str),
    operands: &[TokenStream],
    exit: Option<Lifetime>,
) -> TokenStream {
    let (written, key, first) = (expr.operands(), expr.key(), &operands[0]);
    // Type errors point at the user's operands.
    let name = |name, at: &Expr| Ident::new(name, Span::mixed_site().located_at(at.span()));
    let (left, right) = (
        name("__left", written[0]),
        written.get(1).map(|it| name("__right", it)),
    );
    let second = operands.get(1).map_or(quote!(0_u8), Clone::clone);
    let word = key.map_or("", |key| &key.text);
    let (source, operation) = (source::text(expr), Ident::new(operation, Span::call_site()));

    let check = |values: &TokenStream, pattern: &str, result, stand_in| {
        let on_missing = match &exit {
            Some(exit) => hygienic!(break #exit __missing),
            None => hygienic!({ __first_missing.note(__missing); #stand_in }),
        };
        hygienic!(match #cx::Dispatch(#values).check(#cx::Operation::#operation, &[#source, #pattern]) {
            ::core::result::Result::Ok(__checked) => #result,
            ::core::result::Result::Err(__missing) => #on_missing,
        })
    };
    let pair = hygienic!((&__left, &__right));
    let with_pair = |first: &TokenStream, pattern: &str, result| {
        let check = check(
            &pair,
            pattern,
            result,
            hygienic!(#cx::Dispatch(#pair).stand_in()),
        );
        hygienic!((match (#first, #second) { (__left, __right) => #check }))
    };
    match (expr.kind, &expr.parts[2..]) {
        (Kind::Unary, _) => with_pair(first, "-({})", quote!(#key #left)),
        (Kind::Binary, _) if word.ends_with('=') => {
            let pattern = format!("{{}} {} {{}}", word.trim_end_matches('='));
            let check = check(
                &hygienic!((&*__left, &__right)),
                &pattern,
                quote!(*#left #key #right),
                quote!(),
            );
            hygienic!((match (#second, &mut #first) { (__right, __left) => #check }))
        }
        (Kind::Binary, _) => with_pair(
            first,
            &format!("{{}} {word} {{}}"),
            quote!(#left #key #right),
        ),
        (Kind::Cast, target) => {
            let pattern = format!("{{}} does not fit in {}", source::text(quote!(#(#target)*)));
            let check = check(
                &hygienic!((__left, &__right)),
                &pattern,
                hygienic!(__right),
                hygienic!(__right),
            );
            // The cast may move its value, which then is no integer.
            hygienic!((match (#first,) {
                (__value,) => match (#cx::Dispatch(&__value).integer(), __value #key #(#target)*) {
                    (__left, __right) => #check,
                },
            }))
        }
        (_, [_, colons, open, integer, rest @ ..]) => {
            let pattern = if word == "sum" { "{} + {}" } else { "{} * {}" };
            let total = hygienic!(#first.#key #colons #open #cx::Total<#integer> #(#rest)*);
            let check = check(&total, pattern, hygienic!(__checked), quote!(1));
            hygienic!((#check))
        }
        _ => {
            // The method may want its receiver by reference or by value, so no place is moved here.
            let borrow = written[0].is_place().then(|| quote!(&));
            let receiver = if written[0].is_variable() {
                first.clone()
            } else {
                left.to_token_stream()
            };
            let pattern = format!("({{}}).{word}({})", right.as_ref().map_or("", |_| "{}"));
            let result =
                quote_spanned!(key.map_or(expr.span(), |it| it.span())=> #receiver.#key(#right));
            with_pair(&quote!(#borrow #first), &pattern, result)
        }
    }
}
