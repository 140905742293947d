//! Names the constants in the `impl` of one newtype.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use syn::Error;
use syn::ext::IdentExt;

use super::cfg::Cfgs;
use super::items::{Item, Items};
use crate::errors::Errors;
use crate::names::ast::{Names, Newtype};
use crate::names::options::{Options, Part, Place, VariantOptions};
use crate::names::source::{Attribute, Member};
use crate::names::{expand, valid};
use crate::tokens::{generics_len, is_punct, is_word, last_of_path, stream};

/// The `impl` and its generated items, or `None` if `cfgs` has questions to ask first.
pub(super) fn expand(
    mut item: Item,
    options: Options,
    cfgs: &mut Cfgs,
    mut errors: Errors,
) -> Option<TokenStream> {
    let runtime = options.runtime.clone();
    let members = Items::split(item.body().unwrap_or_default()).list;
    let model = read(&item, &members, options, cfgs, &mut errors);
    if cfgs.has_questions() && runtime.is_some() {
        return None;
    }
    if members
        .iter()
        .any(|it| it.attributes().iter().any(Attribute::is_ours))
    {
        item.remove_our_attributes();
    }
    let Some(model) = model else {
        let errors = errors.finish().err().map(Error::into_compile_error);
        return Some(quote!(#item #errors));
    };
    // A second `impl` with the attribute conflicts with this one, and the trait's name is the cure.
    let path = &model.path;
    let only = runtime.map(|runtime| {
        quote!(impl #runtime::__private::PutAllConstantsInOneLayoutNamesImpl for #path {})
    });
    let allow = only.is_some() && model.names.mentions_deprecated;
    let allow = allow.then(|| quote!(#[allow(deprecated)]));
    let items = expand::for_newtype(&model, errors.finish());
    Some(quote!(#item #allow #only #items))
}

/// `None` if the type is no newtype, so that not even stubs could be written for it.
fn read(
    item: &Item,
    members: &[Item],
    options: Options,
    cfgs: &mut Cfgs,
    errors: &mut Errors,
) -> Option<Newtype> {
    let written = item.rest().split_last()?.1;
    let path = stream(written);
    let (name, arguments) =
        written.split_at(written.iter().take_while(|it| !is_punct(it, '<')).count());
    let Some(ident) = last_of_path(name).filter(|_| {
        !name.iter().any(|it| is_word(it, "for")) && generics_len(arguments) == arguments.len()
    }) else {
        let message = "expected `impl Type`, with no trait and no generic parameters; \
            move the constants to such an `impl`";
        errors.report(path, message);
        return None;
    };

    let (type_name, mut has_constants) = (ident.to_string(), false);
    let mut names = Names::new(ident, &item.attributes(), options);
    for member in members {
        // The name of a `const fn` is its second word.
        for token in member.rest().iter().take(2) {
            names.give_way_to(token);
        }
        let Some(constant) = member.as_constant_of(&type_name) else {
            for stray in member.attributes().iter().filter(|it| it.is_ours()) {
                let cause = format!("only a constant of type `Self` or `{ident}` has a name");
                errors.report(stray, format!("{cause}; remove this"));
            }
            continue;
        };
        has_constants = true;
        if cfgs.keeps(&constant.attributes) {
            field_is_unnamed(&constant, &type_name, errors)?;
            let own = VariantOptions::read(&constant.attributes, Place::Constant, errors);
            let ident = &constant.ident;
            let mut variant = names.variant(&constant, Some(&ident.unraw().to_string()), &own);
            variant.number = Some(quote!(Self::#ident.0 as ::core::primitive::i128));
            names.variants.push(variant);
        }
    }
    errors.ensure(
        has_constants,
        &path,
        "there is nothing to name; write constants of the type itself, such as `pub const A: Self = \
        Self(0);`, in this `impl` and not in another macro's call",
    );
    if let Some(from_raw) = names.options.parts.written(Part::FromRaw) {
        errors.report(from_raw, "a newtype gets no `from_raw`; remove this");
    }
    valid::newtype_impls(&names.options, errors);
    names.hold_any_number();
    valid::names(&names, errors);
    Some(Newtype {
        path,
        names,
        may_repeat: true,
    })
}

/// The attribute cannot see the struct, but a value such as `Self { raw: 0 }` gives it away.
fn field_is_unnamed(constant: &Member, type_name: &str, errors: &mut Errors) -> Option<()> {
    let [path @ .., TokenTree::Group(fields)] = &constant.value[..] else {
        return Some(());
    };
    let is_own = last_of_path(path).is_some_and(|last| last == "Self" || last == type_name);
    match fields.stream().into_iter().next() {
        Some(TokenTree::Ident(field)) if is_own && fields.delimiter() == Delimiter::Brace => {
            let cause = "`#[layout_names]` needs a struct with one unnamed integer field";
            let cure = format!("declare it like `struct {type_name}(u32);`");
            errors.report(
                &field,
                format!("{cause}, but this one has `{field}`; {cure}"),
            );
            None
        }
        _ => Some(()),
    }
}
