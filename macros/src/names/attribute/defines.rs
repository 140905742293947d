//! Picks the constants of each family in `defines(..)`, and checks that they fit its type.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::bindgen::range_of_integer;
use super::integers::Integers;
use super::named::Raw;
use crate::errors::Errors;
use crate::names::options::module::family::{Family, Selector};
use crate::names::options::module::pattern;
use crate::names::source::{Member, has_attribute, integer_literal};

/// An integer constant anywhere in the module.
pub(super) struct Define {
    /// Its name in C.
    pub(super) name: String,
    /// The way to its module from the outermost one, such as `::root`.
    pub(super) module: TokenStream,
    /// `None` if a `cfg` leaves it out. It may still match a pattern or end a run.
    pub(super) constant: Option<Member>,
}

/// The family's constants, in the order of the file.
pub(super) fn select<'a>(
    family: &Family,
    all: &'a [Define],
    errors: &mut Errors,
) -> Vec<&'a Define> {
    let mut is_selected = vec![false; all.len()];
    for selector in &family.selectors {
        let (missing, cure) = match selector {
            Selector::Pattern(written) => {
                let (text, mut has_matched) = (written.value(), false);
                for (at, define) in all.iter().enumerate() {
                    if pattern::matches(&text, &define.name) {
                        (is_selected[at], has_matched) = (true, true);
                    }
                }
                ((!has_matched).then_some(written), "with `*` for any text")
            }
            Selector::Run(first, last) => {
                let (from, to) = (first.value(), last.value());
                let start = all.iter().position(|define| define.name == from);
                let end = all.iter().rposition(|define| define.name == to);
                match start.zip(end) {
                    Some((start, end)) if start <= end => is_selected[start..=end].fill(true),
                    Some(_) => {
                        let message = format!(
                            "`{from}` comes after `{to}` in the file; write `{to:?}..={from:?}`"
                        );
                        errors.report(quote!(#first #last), message);
                    }
                    None => {}
                }
                let missing = start.map_or(Some(first), |_| end.is_none().then_some(last));
                (missing, "with no `*`, at each end of a run")
            }
        };
        if let Some(text) = missing {
            let cause = format!("no integer constant matches {:?}", text.value());
            errors.report(
                text,
                format!("{cause}; write a whole name that bindgen's output has, {cure}"),
            );
        }
    }
    (0..all.len())
        .filter(|&at| is_selected[at])
        .map(|at| &all[at])
        .collect()
}

/// The family's type.
pub(super) fn raw_type(family: &Family, integers: &Integers, errors: &mut Errors) -> Option<Raw> {
    let last = family.raw.as_ref()?;
    let name = last.to_string();
    let Some(range) = integers.range(&name) else {
        let cure = "write one such as `i32` or `c_uint`, or an integer alias of the module";
        errors.report(
            last,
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
    let (mut checks, mut allow) = (TokenStream::new(), None);
    for Define {
        name,
        module,
        constant,
    } in members
    {
        let Some(Member {
            attributes,
            ident,
            value,
            ..
        }) = constant
        else {
            continue;
        };
        let which = match integer_literal(value) {
            Some(value) if range.contains(&value) => continue,
            Some(value) => format!("`{name}`, which is {value},"),
            None => format!("`{name}`"),
        };
        let cure = "give the family a type that holds it";
        let message = format!(
            "{which} does not fit the type of `{}`; {cure}",
            family.ident
        );
        checks.extend(quote_spanned! {span=>
            let __value = self #module::#ident as ::core::primitive::i128;
            let __is_kept = __value as #raw as ::core::primitive::i128 == __value;
            ::core::assert!(__is_kept && <#raw>::MIN as ::core::primitive::i128 <= __value, #message);
        });
        if has_attribute(attributes, "deprecated") {
            allow = Some(quote!(#[allow(deprecated)]));
        }
    }
    quote_spanned!(span=> #allow const _: () = { #checks };)
}
