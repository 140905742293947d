//! Reads the file that an `include!` names.

use std::path::Path;

use proc_macro2::{Group, TokenStream, TokenTree};
use syn::{Error, Lit, Result};

use super::items::{Item, Items, is_punct, last_of_path};
use crate::names::options::syntax::split_at_commas;

/// The brackets with the path, if the item is a call of `include!`.
pub(super) fn argument(item: &Item) -> Option<&Group> {
    let tokens = match item.tokens() {
        [tokens @ .., semicolon] if is_punct(semicolon, ';') => tokens,
        tokens => tokens,
    };
    let (name, argument) = macro_call(tokens)?;
    (name == "include").then_some(argument)
}

/// The path that an `include!` has as its `argument`.
pub(super) fn path(argument: &Group) -> Result<String> {
    concatenate(argument)
}

/// The items of the file at `path`, which is the value of `argument`. The files that are `open`
/// have led to this one.
pub(super) fn read(path: &str, argument: &Group, open: &[String]) -> Result<Items> {
    let error = |message: &str| Error::new_spanned(argument.stream(), message);
    if Path::new(path).is_relative() {
        return Err(error(
            "`include` cannot follow a relative path, since a macro is not told which file it is \
             in; start from the package's folder, as in \
             `concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/src/bindings.rs\")`",
        ));
    }
    if open.iter().any(|open| open == path) {
        return Err(error(&format!(
            "`{path}` includes itself; remove that `include!`"
        )));
    }
    let text = std::fs::read_to_string(path)
        .map_err(|why| error(&format!("cannot read `{path}`: {why}; correct the path")))?;
    // proc-macro2 would first check the text with a lexer of its own, which is slow.
    let tokens: proc_macro::TokenStream = text
        .parse()
        .map_err(|_| error(&format!("`{path}` is not Rust; generate it again")))?;
    let mut items = Items::split(TokenStream::from(tokens));
    for item in &mut items.list {
        (item.is_included, item.pending_span) = (true, Some(argument.span()));
    }
    Ok(items)
}

fn macro_call(tokens: &[TokenTree]) -> Option<(String, &Group)> {
    match tokens {
        [path @ .., bang, TokenTree::Group(arguments)] if is_punct(bang, '!') => {
            Some((last_of_path(path)?.to_string(), arguments))
        }
        _ => None,
    }
}

fn concatenate(arguments: &Group) -> Result<String> {
    let arguments = split_at_commas(arguments.stream());
    arguments.iter().map(|tokens| evaluate(tokens)).collect()
}

fn evaluate(tokens: &[TokenTree]) -> Result<String> {
    let written = TokenStream::from_iter(tokens.iter().cloned());
    match (macro_call(tokens), syn::parse2(written.clone())) {
        (Some((name, arguments)), _) if name == "concat" => concatenate(arguments),
        (Some((name, arguments)), _) if name == "env" => {
            let arguments = split_at_commas(arguments.stream());
            let variable = evaluate(arguments.first().map_or(&[], Vec::as_slice))?;
            std::env::var(&variable).map_err(|_| {
                let cure = match &*variable {
                    "OUT_DIR" => "Cargo sets it only for a package that has a `build.rs`",
                    _ => "set it, or have `build.rs` print `cargo::rustc-env`",
                };
                let message = format!("the environment variable `{variable}` is not set; {cure}");
                Error::new_spanned(written, message)
            })
        }
        (_, Ok(Lit::Str(text))) => Ok(text.value()),
        (_, Ok(Lit::Char(letter))) => Ok(letter.value().into()),
        (_, Ok(Lit::Int(number))) => Ok(number.base10_digits().into()),
        _ => {
            let message = "`include` cannot work out this path; write it with only `concat!`, \
                `env!` and string literals";
            Err(Error::new_spanned(written, message))
        }
    }
}
