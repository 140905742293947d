//! `#[layout_names]`: names the constants of an `impl`, or every enum in a module.
//!
//! The item passes through as it is, less our own attributes, and what `names` writes is
//! added after it, or at the end of the module.

mod bindgen;
mod cfg;
mod items;
mod module;
mod newtype;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{Error, Type};

use crate::errors::Errors;
use crate::names::{Options, Place, Variant, VariantOptions, is_deprecated, settings};
use cfg::Cfgs;
use items::{Item, Items};
use newtype::Newtype;

const IMPL_OPTIONS: &[&str] = &[
    "prefix",
    "flags",
    "ignore_case",
    "lenient",
    "impls",
    "skip",
    "crate",
];
const CONSTANT_OPTIONS: &[&str] = &["rename", "full_name", "alias", "unlisted"];

const IMPL: Place = Place {
    name: "an `impl`",
    options: IMPL_OPTIONS,
    misplaced: (CONSTANT_OPTIONS, "one constant, in `#[layout_name(..)]`"),
};
const MODULE: Place = Place {
    name: "a module",
    options: &["ignore_case", "lenient", "impls", "skip", "crate"],
    misplaced: (&["prefix", "flags"], "the `impl` of one type"),
};
const CONSTANT: Place = Place {
    name: "a constant",
    options: CONSTANT_OPTIONS,
    misplaced: (IMPL_OPTIONS, "the whole type, in `#[layout_names(..)]`"),
};

/// What the attribute was asked for, and what has gone wrong outside any one type.
struct Context<'a> {
    options: &'a Options,
    cfgs: Cfgs,
    errors: Errors,
}

pub(crate) fn expand(arguments: TokenStream, input: TokenStream) -> TokenStream {
    let mut items = Items::new(input.clone());
    let item = items.split().into_iter().next();
    let Some((item, body)) = item.and_then(|item| item.body().map(|body| (item, body))) else {
        return misplaced(input);
    };
    let place = match item.keyword.as_str() {
        "impl" => &IMPL,
        "mod" => &MODULE,
        _ => return misplaced(input),
    };

    let mut errors = Errors::default();
    let mut settings = Vec::new();
    settings::add_from(arguments.clone(), &mut settings, &mut errors);
    let cfgs = Cfgs::take_from(&mut settings);
    let mut is_flags = false;
    let options = Options::read(settings, place, &mut errors, |flags, errors| {
        is_flags = flags.switch(errors);
    });
    let mut context = Context {
        options: &options,
        cfgs,
        errors,
    };

    let (new_body, added) = if item.keyword == "mod" {
        let (new_body, count) = module::expand(&body, &mut context);
        context
            .errors
            .ensure(count > 0, &item.rest[0], module::NOTHING_TO_NAME);
        (new_body, TokenStream::new())
    } else {
        let added = name_impl(&item, is_flags, &mut context);
        (items::without_our_attributes(&body), added)
    };
    if let Some(again) = context.cfgs.ask_the_compiler(&options, &arguments, &input) {
        return again;
    }
    let end = item.end;
    items.replace(end - 1, new_body);
    let errors = context.errors.finish().err().map(Error::into_compile_error);
    quote!(#items #added #errors)
}

fn misplaced(input: TokenStream) -> TokenStream {
    let message = "`#[layout_names]` goes on a module with a body, or on the `impl` that has a \
        newtype's constants; on an enum write `#[derive(LayoutName)]`";
    let error = Error::new(Span::call_site(), message).into_compile_error();
    quote!(#error #input)
}

fn name_impl(item: &Item, is_flags: bool, context: &mut Context) -> TokenStream {
    let head = TokenStream::from_iter(item.rest[..item.rest.len() - 1].iter().cloned());
    let ident = match syn::parse2(head.clone()) {
        Ok(Type::Path(path)) => path.path.segments.last().map(|last| last.ident.clone()),
        _ => None,
    };
    let Some(ident) = ident else {
        let message = "expected `impl Type`, with no trait and no generic parameters; \
            move the constants to such an `impl`";
        context.errors.report(head, message);
        return TokenStream::new();
    };

    let mut errors = std::mem::take(&mut context.errors);
    let mut mentions_deprecated = is_deprecated(&item.attributes());
    let mut variants = Vec::new();
    for constant in item.constants(&ident.to_string(), &mut context.cfgs) {
        let own = VariantOptions::read(&constant.attributes, &CONSTANT, &mut errors);
        let stem = constant.ident.unraw().to_string();
        variants.push(Variant::new(
            &constant.ident,
            Some(&stem),
            &own,
            &context.options.prefix,
        ));
        mentions_deprecated |= is_deprecated(&constant.attributes);
    }
    for stray in item.stray_attributes(&ident.to_string()) {
        let message =
            format!("only a constant of type `Self` or `{ident}` has a name; remove this");
        errors.report(stray.meta, message);
    }
    errors.ensure(
        !variants.is_empty() || context.cfgs.left_any_out(),
        &head,
        "there is nothing to name; write constants of the type itself, such as `pub const A: Self = \
        Self(0);`, in this `impl` and not in another macro's call",
    );
    if let Some(from_raw) = context.options.skip.find("from_raw") {
        errors.report(from_raw, "a newtype gets no `from_raw`; remove this");
    }
    newtype::check_impls(context.options, &mut errors);
    let newtype = Newtype {
        path: head,
        type_name: ident.unraw().to_string(),
        prefix: context.options.prefix.clone(),
        variants,
        is_flags,
        mentions_deprecated,
    };
    newtype.expand(context.options, errors)
}
