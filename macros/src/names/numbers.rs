//! Reads numbers and their types off the source, where that can be done.

use std::ops::RangeInclusive;

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, Expr, Lit, Meta, UnOp};

use super::model::Variant;
use super::settings::split_at_commas;
use crate::tokens::bracket_fragments;

/// The numbers that the integer type of this name holds on every target.
pub(crate) fn range_of(name: &str) -> Option<RangeInclusive<i128>> {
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
pub(crate) fn number(value: i128, raw: &dyn ToTokens, range: &RangeInclusive<i128>) -> TokenStream {
    if range.contains(&value) {
        Literal::i128_unsuffixed(value).into_token_stream()
    } else {
        quote!(#value as #raw as ::core::primitive::i128)
    }
}

pub(crate) fn integer_literal(expression: &Expr) -> Option<i128> {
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
pub(crate) struct Repr {
    pub(crate) integer: Option<String>,
    /// `C`, with no integer.
    pub(crate) is_c: bool,
    pub(super) is_aligned: bool,
}

impl Repr {
    pub(crate) fn of(attributes: &[Attribute]) -> Self {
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
    pub(crate) fn discriminant(&self) -> TokenStream {
        let name = Ident::new(
            self.integer.as_deref().unwrap_or("isize"),
            Span::call_site(),
        );
        quote!(::core::primitive::#name)
    }

    /// The type that `from_raw` takes.
    pub(crate) fn raw(&self) -> TokenStream {
        if self.is_c {
            quote!(::core::ffi::c_int)
        } else {
            self.discriminant()
        }
    }

    /// The numbers that are sure to fit both.
    pub(crate) fn range(&self) -> RangeInclusive<i128> {
        range_of(self.integer.as_deref().unwrap_or("isize")).expect("only an integer is kept")
    }

    /// Gives each variant its number, and returns those that are literals or follow one.
    ///
    /// An enum with a destructor or with fields cannot be cast. So literals are copied, and so are
    /// expressions if there `are_fields`.
    pub(crate) fn number_variants(
        &self,
        variants: &mut [Variant],
        declared: &[&syn::Variant],
        are_fields: bool,
    ) -> Vec<Option<i128>> {
        let (raw, range) = (self.discriminant(), self.range());
        let mut literals = Vec::new();
        let (mut last_written, mut steps) = (None, 0);
        for (variant, declared) in variants.iter_mut().zip(declared) {
            if let Some((_, expression)) = &declared.discriminant {
                (last_written, steps) = (Some(expression), 0);
            }
            let literal = last_written.map_or(Some(0), integer_literal);
            let literal = literal.and_then(|literal| literal.checked_add(steps));
            let ident = &variant.ident;
            variant.number = Some(match literal {
                Some(value) => number(value, &raw, &range),
                None if are_fields => {
                    let written = bracket_fragments(last_written.to_token_stream());
                    quote!(({ let __raw: #raw = #written; __raw as ::core::primitive::i128 }) + #steps)
                }
                None => quote!(Self::#ident as #raw as ::core::primitive::i128),
            });
            literals.push(literal);
            steps += 1;
        }
        literals
    }
}
