//! Reads numbers and their types off the source, where that can be done.

use std::ops::RangeInclusive;

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, Expr, Lit, Meta, UnOp};

use super::options::syntax::split_at_commas;

/// The numbers that the integer type of this name holds on every target.
pub(super) fn range_of(name: &str) -> Option<RangeInclusive<i128>> {
    let (is_signed, bits) = match name {
        "isize" => (true, 16),
        "usize" => (false, 16),
        _ => (
            name.starts_with('i'),
            name.strip_prefix(['i', 'u'])?.parse().ok()?,
        ),
    };
    let greatest = match bits {
        8 | 16 | 32 | 64 => (1 << (bits - u32::from(is_signed))) - 1,
        128 => i128::MAX,
        _ => return None,
    };
    Some(if is_signed { !greatest } else { 0 }..=greatest)
}

/// An `i128` expression for what rustc makes of the literal `value` where the type is `raw`. That
/// is another number if it overflows, which a user may allow.
pub(super) fn number(value: i128, raw: &dyn ToTokens, range: &RangeInclusive<i128>) -> TokenStream {
    match i32::try_from(value) {
        _ if !range.contains(&value) => quote!(#value as #raw as ::core::primitive::i128),
        Ok(small) => Literal::i32_unsuffixed(small).into_token_stream(),
        // In a cast, a literal with no suffix would be an `i32`.
        Err(_) => value.into_token_stream(),
    }
}

/// What an enum's variant has after its `=`.
pub(super) enum Discriminant {
    Literal(i128),
    Expression(TokenStream),
}

impl Discriminant {
    pub(super) fn of(variant: &syn::Variant) -> Option<Self> {
        let (_, expression) = variant.discriminant.as_ref()?;
        let written = || Self::Expression(expression.to_token_stream());
        Some(integer_literal(expression).map_or_else(written, Self::Literal))
    }
}

fn integer_literal(expression: &Expr) -> Option<i128> {
    match expression {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Int(digits) => digits.base10_parse().ok(),
            _ => None,
        },
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
            integer_literal(&unary.expr)?.checked_neg()
        }
        Expr::Group(group) => integer_literal(&group.expr),
        _ => None,
    }
}

/// What an enum's `repr` says.
pub(super) struct Repr {
    pub(super) integer: Option<String>,
    /// Whether it is `repr(C)`, with no integer type.
    pub(super) is_c: bool,
    pub(super) is_aligned: bool,
}

impl Repr {
    pub(super) fn of(attributes: &[Attribute]) -> Self {
        let hints = attributes
            .iter()
            .flat_map(|attribute| match &attribute.meta {
                Meta::List(list) if list.path.is_ident("repr") => {
                    split_at_commas(list.tokens.clone())
                }
                _ => Vec::new(),
            });
        let words: Vec<String> = hints.map(|hint| TokenTree::to_string(&hint[0])).collect();
        let has = |wanted| words.iter().any(|word| word == wanted);
        let integer = words.iter().find(|word| range_of(word).is_some()).cloned();
        Self {
            is_c: integer.is_none() && has("C"),
            is_aligned: has("align"),
            integer,
        }
    }

    /// The type of the discriminants.
    pub(super) fn discriminant(&self) -> TokenStream {
        let name = Ident::new(
            self.integer.as_deref().unwrap_or("isize"),
            Span::call_site(),
        );
        quote!(::core::primitive::#name)
    }

    /// The type that `from_raw` takes.
    pub(super) fn raw(&self) -> TokenStream {
        if self.is_c {
            quote!(::core::ffi::c_int)
        } else {
            self.discriminant()
        }
    }

    /// The numbers that the discriminants' type holds on every target.
    pub(super) fn range(&self) -> RangeInclusive<i128> {
        range_of(self.integer.as_deref().unwrap_or("isize")).expect("only an integer is kept")
    }
}
