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
use crate::require::ast::expr::{Expr, Kind};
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

/// The runtime's `Operation`, if the expression may be integer arithmetic that can fail.
pub(super) fn operation(expr: &Expr) -> Option<&'static str> {
    let operands = expr.operands();
    let last = operands.last()?.literal().unwrap_or_default();
    // An iterator is moved into its check. In `array.sum()`, a variable may be something else.
    let is_total = operands.len() == 1 && (!operands[0].is_place() || expr.parts.len() > 4);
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
        (Kind::Method, "sum") if is_total => "Add",
        (Kind::Method, "product") if is_total => "Mul",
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
    let (word, rest) = (key.map_or("", |key| &key.text), &expr.parts[1..]);
    let second = operands.get(1).map_or(quote!(0_u8), Clone::clone);
    // Type errors point at the user's operands.
    let name = |name, at: &Expr| Ident::new(name, Span::mixed_site().located_at(at.span()));
    let left = name("__left", written[0]);
    let right = written.get(1).map(|it| name("__right", it));
    let operation = Ident::new(operation, Span::call_site());
    let (operation, source) = (quote!(#cx::Operation::#operation), source::text(expr));

    // `inputs` gives `(__left, __right)`, of which `tested` is checked before `result` is worked out.
    let mut inputs = quote!((#first, #second));
    let mut tested = hygienic!((&__left, &__right));
    let mut stand_in = hygienic!(#cx::Dispatch(#tested).stand_in());
    let (pattern, result) = match (expr.kind, word.strip_suffix('=')) {
        (Kind::Unary, _) => ("-({})".into(), quote!(#key #left)),
        (Kind::Binary, None) => (format!("{{}} {word} {{}}"), quote!(#left #key #right)),
        (Kind::Binary, Some(operator)) => {
            // As in Rust, the value comes before the place.
            inputs = hygienic!(match (#second, &mut #first) { (__value, __place) => (__place, __value) });
            (tested, stand_in) = (hygienic!((&*__left, &__right)), quote!());
            (format!("{{}} {operator} {{}}"), quote!(*#left #key #right))
        }
        (Kind::Cast, _) => {
            // The cast may move its value, which then is no integer.
            let both = hygienic!((#cx::Dispatch(&__value).integer(), __value #(#rest)*));
            inputs = hygienic!(match (#first,) { (__value,) => #both });
            (tested, stand_in) = (hygienic!((__left, &__right)), hygienic!(__right));
            let target = &rest[1..];
            let target = source::text(quote!(#(#target)*));
            (format!("{{}} does not fit in {target}"), stand_in.clone())
        }
        _ if word == "sum" || word == "product" => {
            let total = hygienic!(#cx::Dispatch(#first).guarded(#operation, __fault) #(#rest)*);
            inputs = hygienic!(match &mut ::core::option::Option::None { __fault => (#total, *__fault) });
            (tested, stand_in) = (hygienic!(__right), hygienic!(__left));
            let operator = if word == "sum" { '+' } else { '*' };
            (format!("{{}} {operator} {{}}"), stand_in.clone())
        }
        _ => {
            // The method may want its receiver by reference or by value, so no place is moved here.
            let borrow = written[0].is_place().then(|| quote!(&));
            inputs = quote!((#borrow #first, #second));
            let receiver: &dyn ToTokens = if written[0].is_variable() {
                first
            } else {
                &left
            };
            let argument = right.as_ref().map_or("", |_| "{}");
            let result = quote_spanned!(rest[1].span()=> #receiver.#key(#right));
            (format!("({{}}).{word}({argument})"), result)
        }
    };
    let on_missing = match exit {
        Some(exit) => hygienic!(break #exit __missing),
        None => hygienic!({ __first_missing.note(__missing); #stand_in }),
    };
    hygienic!((match #inputs {
        (__left, __right) => match #cx::Dispatch(#tested).check(#operation, &[#source, #pattern]) {
            ::core::result::Result::Ok(()) => #result,
            ::core::result::Result::Err(__missing) => #on_missing,
        },
    }))
}
