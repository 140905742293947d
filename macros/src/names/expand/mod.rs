//! Turns a checked type into calls of the runtime's templates, in `layout_name/templates`.

mod clap;
mod enums;
mod newtype;
mod scattered;
mod tables;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Result;

use super::ast::{Enum, Names, Newtype};
use super::options::Part;
use tables::Tables;

/// The items of an enum. After errors, those errors and stubs of the items.
pub(super) fn for_enum(model: &Enum, errors: Result<()>) -> TokenStream {
    let tables = Tables::new(&model.names, None, errors);
    // After an error, the user may have meant the enum to have numbers.
    let has_raw = match tables.stub {
        Some(_) => model.names.options.parts.has(Part::FromRaw),
        None => model.has_raw,
    };
    let raw = has_raw.then(|| model.repr.raw());
    let inherent = enums::items(model, &tables, raw.as_ref());
    let traits = traits(&model.names, &[], &model.header, raw.as_ref());
    let block = block(&model.names, &tables, quote!(#inherent #traits));
    // An `allow` is written only where its lint could fire, since it is an error under `forbid`.
    match model.has_lifetime {
        true => quote!(#[allow(single_use_lifetimes)] #block),
        false => block,
    }
}

/// The items of a newtype. After errors, those errors and stubs of the items.
pub(super) fn for_newtype(model: &Newtype, errors: Result<()>) -> TokenStream {
    let names = model.names.own_item("NAMES");
    let distinct_names = model.may_repeat.then(|| quote!(Self::#names));
    let tables = Tables::new(&model.names, distinct_names, errors);
    let (path, inherent) = (&model.path, newtype::items(model, &tables));
    // `valid` has refused these two, and their code would add errors of its own.
    let traits = traits(
        &model.names,
        &[Part::AsRef, Part::Into],
        &quote!([] #path []),
        None,
    );
    block(&model.names, &tables, quote!(#inherent #traits))
}

/// The traits that `skip` and `impls` choose, less those `refused`. `raw` is the type that
/// `from_raw` takes.
fn traits(
    names: &Names,
    refused: &[Part],
    header: &TokenStream,
    raw: Option<&TokenStream>,
) -> TokenStream {
    let (runtime, mut traits) = (&names.options.runtime, TokenStream::new());
    for (word, part) in names.options.parts.all() {
        let (template, more) = match part {
            _ if refused.contains(&part) => continue,
            // It is inherent, so `enums` writes it.
            Part::FromRaw => continue,
            // rustc names the macro when it reports conflicting impls, so the name gives the cure.
            Part::Display => ("to_write_your_own_Display_add_skip_Display", None),
            Part::FromStr => ("to_write_your_own_FromStr_add_skip_FromStr", None),
            Part::Debug => ("with_impls_Debug_remove_your_own_Debug", None),
            Part::Into | Part::TryFrom => ("implement", raw.cloned()),
            Part::Clap => ("implement", Some(clap::arguments(names))),
            _ => ("implement", None),
        };
        if matches!(part, Part::Serde | Part::Clap) {
            // With one import, a missing dependency is one error, and rustc shows it at the user's word.
            let written = names.options.parts.written(part).cloned();
            let first = written.and_then(|tokens| tokens.into_iter().next());
            let span =
                Span::call_site().located_at(first.map_or(Span::call_site(), |it| it.span()));
            let (name, alias) = (
                Ident::new(word, span),
                Ident::new(&format!("__layout_name_{word}"), span),
            );
            traits.extend(quote_spanned!(span=> use ::#name as #alias;));
        }
        let [template, word] = [template, word].map(|it| Ident::new(it, Span::call_site()));
        traits.extend(quote!(#runtime::__private::#template!(#word #header #more);));
    }
    traits
}

/// Puts the tables and the `items` in a scope of their own.
fn block(names: &Names, tables: &Tables, items: TokenStream) -> TokenStream {
    let statics = &tables.statics;
    let items = names.options.runtime.is_some().then_some(items);
    let allow = names
        .mentions_deprecated
        .then(|| quote!(#[allow(deprecated)]));
    quote!(#allow const _: () = { #statics #items };)
}
