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
    let (header, raw) = (enums::header(model), has_raw.then(|| model.repr.raw()));
    let inherent = enums::items(model, &header, &tables, raw.as_ref());
    let parts = model.names.options.parts.iter();
    let traits = traits(&model.names, parts, &header, raw.as_ref());
    let block = block(&model.names, &tables, quote!(#inherent #traits));
    // An `allow` is written only where its lint could fire, since it is an error under `forbid`.
    match model.generics.lifetimes().next() {
        Some(_) => quote!(#[allow(single_use_lifetimes)] #block),
        None => block,
    }
}

/// The items of a newtype. After errors, those errors and stubs of the items.
pub(super) fn for_newtype(model: &Newtype, errors: Result<()>) -> TokenStream {
    let names = model.names.own_items.ident("NAMES");
    let distinct_names = model.may_repeat.then(|| quote!(Self::#names));
    let tables = Tables::new(&model.names, distinct_names, errors);
    let (path, inherent) = (&model.path, newtype::items(model, &tables));
    // `valid` has refused these two, and their code would add errors of its own.
    let parts = model.names.options.parts.iter();
    let parts = parts.filter(|part| !matches!(part, Part::AsRef | Part::Into));
    let traits = traits(&model.names, parts, &quote!([] #path []), None);
    block(&model.names, &tables, quote!(#inherent #traits))
}

/// The traits that `skip` and `impls` choose. `raw` is the type that `from_raw` takes.
fn traits(
    names: &Names,
    parts: impl Iterator<Item = Part>,
    header: &TokenStream,
    raw: Option<&TokenStream>,
) -> TokenStream {
    let runtime = &names.options.runtime;
    let mut imports = TokenStream::new();
    // With one import, a missing dependency is one error, and rustc shows it at the user's word.
    let mut import = |part, name, alias| {
        let written = names.options.parts.written(part).cloned();
        let first = written.and_then(|tokens| tokens.into_iter().next());
        let span = Span::call_site().located_at(first.map_or(Span::call_site(), |it| it.span()));
        let (name, alias) = (Ident::new(name, span), Ident::new(alias, span));
        imports.extend(quote_spanned!(span=> use ::#name as #alias;));
    };
    let calls = parts.filter_map(|part| {
        Some(match part {
            // rustc names the macro when it reports conflicting impls, so the name gives the cure.
            Part::Display => quote!(to_write_your_own_Display_add_skip_Display!(Display #header)),
            Part::FromStr => quote!(to_write_your_own_FromStr_add_skip_FromStr!(FromStr #header)),
            Part::Debug => quote!(with_impls_Debug_remove_your_own_Debug!(Debug #header)),
            // It is inherent, so `enums` writes it.
            Part::FromRaw => return None,
            Part::Error => quote!(implement!(Error #header)),
            Part::AsRef => quote!(implement!(AsRef #header)),
            Part::Into => quote!(implement!(Into #header #raw)),
            Part::TryFrom => quote!(implement!(TryFrom #header #raw)),
            Part::Serde => {
                import(part, "serde", "__layout_name_serde");
                quote!(implement!(serde #header))
            }
            Part::Clap => {
                import(part, "clap", "__layout_name_clap");
                let (variants, values) = (names.own_items.ident("VARIANTS"), clap::values(names));
                quote!(implement!(clap #header #variants #values))
            }
        })
    });
    let calls = quote!(#(#runtime::__private::#calls;)*);
    quote!(#imports #calls)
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
