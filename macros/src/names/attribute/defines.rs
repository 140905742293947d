//! Picks the constants of each family in `defines(..)`, and checks that they fit its type.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::LitStr;

use super::bindgen::range_of_integer;
use super::integers::Integers;
use super::items::{Constant, integer_literal};
use super::named::Raw;
use crate::errors::Errors;
use crate::names::ast::is_deprecated;
use crate::names::options::module::family::{Family, Selector};
use crate::names::options::module::pattern;

/// An integer constant anywhere in the module.
pub(super) struct Define {
    /// Its name in C.
    pub(super) name: String,
    /// The way to its module from the outermost one, such as `::root`.
    pub(super) module: TokenStream,
    /// `None` if a `cfg` leaves it out. It may still match a pattern or end a run.
    pub(super) constant: Option<Constant>,
}

/// The family's constants, in the order of the file.
pub(super) fn select<'a>(
    family: &Family,
    all: &'a [Define],
    errors: &mut Errors,
) -> Vec<&'a Define> {
    let mut is_selected = vec![false; all.len()];
    let mut missing = |text: &LitStr, cure| {
        errors.report(
            text,
            format!("no integer constant matches {:?}; {cure}", text.value()),
        );
    };
    let mut reversed = Vec::new();
    for selector in &family.selectors {
        match selector {
            Selector::Pattern(written) => {
                let (text, mut has_matched) = (written.value(), false);
                for (define, is_selected) in all.iter().zip(&mut is_selected) {
                    if pattern::matches(&text, &define.name) {
                        (*is_selected, has_matched) = (true, true);
                    }
                }
                if !has_matched {
                    missing(
                        written,
                        "write a whole name that bindgen's output has, with `*` for any text",
                    );
                }
            }
            Selector::Run(first, last) => {
                let names = [first.value(), last.value()];
                let start = all.iter().position(|define| define.name == names[0]);
                let end = all.iter().rposition(|define| define.name == names[1]);
                let cure = "an end of a run is a whole name that bindgen's output has, with no `*`";
                match (start, end) {
                    (None, _) => missing(first, cure),
                    (_, None) => missing(last, cure),
                    (Some(start), Some(end)) if start <= end => is_selected[start..=end].fill(true),
                    _ => reversed.push((quote!(#first #last), names)),
                }
            }
        }
    }
    for (ends, [first, last]) in reversed {
        let cause = format!("`{first}` comes after `{last}` in the file");
        errors.report(ends, format!("{cause}; write `{last:?}..={first:?}`"));
    }
    let selected = all.iter().zip(is_selected).filter(|pair| pair.1);
    selected.map(|pair| pair.0).collect()
}

/// The family's type.
pub(super) fn raw_type(family: &Family, integers: &Integers, errors: &mut Errors) -> Option<Raw> {
    let path = family.raw.as_ref()?;
    let last = &path.segments.last()?.ident;
    let name = last.to_string();
    let Some(range) = integers.range(&name) else {
        let cure = "write one such as `i32` or `c_uint`, or an integer alias of the module";
        errors.report(
            path,
            format!("`{name}` is not known to be an integer type; {cure}"),
        );
        return None;
    };
    Some(match range_of_integer(&name) {
        Some(_) if name.starts_with("c_") => Raw::absolute(quote!(::core::ffi::#last), range),
        Some(_) => Raw::absolute(quote!(::core::primitive::#last), range),
        None => Raw::local(&quote!(::#last), range),
    })
}

/// Has the compiler check the values that are not plainly in range, since it alone knows the
/// value of an expression and the width of `c_long`. It stops at the first that does not fit.
pub(super) fn fit(family: &Family, members: &[&Define], raw: &Raw) -> TokenStream {
    let (raw, range) = (&raw.path, &raw.range);
    let span = Span::call_site().located_at(family.ident.span());
    let checks = members.iter().filter_map(|Define { name, module, constant }| {
        let Constant { ident, value, .. } = constant.as_ref()?;
        let which = match integer_literal(value) {
            Some(value) if range.contains(&value) => return None,
            Some(value) => format!("`{name}`, which is {value},"),
            None => format!("`{name}`"),
        };
        let message = format!(
            "{which} does not fit the type of `{}`; give the family a type that holds it",
            family.ident,
        );
        Some(quote_spanned! {span=>
            let __value = self #module::#ident as ::core::primitive::i128;
            ::core::assert!(<#raw>::MIN as ::core::primitive::i128 <= __value && __value as #raw as ::core::primitive::i128 == __value, #message);
        })
    });
    let mut constants = members.iter().flat_map(|define| &define.constant);
    let allow = constants
        .any(|it| is_deprecated(&it.attributes))
        .then(|| quote!(#[allow(deprecated)]));
    quote_spanned!(span=> #allow const _: () = { #(#checks)* };)
}
