//! Reads the file that an `include!` names.

use std::path::Path;

use proc_macro2::{Group, TokenStream, TokenTree};
use syn::Result;

use super::items::{Item, Items};
use crate::errors::error;
use crate::tokens::{concat_piece, is_punct, literal, macro_call, split_at_commas, stream};

/// The brackets with the path, if the item is a call of `include!`.
pub(super) fn argument(item: &Item) -> Option<&Group> {
    let tokens = match item.tokens() {
        [tokens @ .., semicolon] if is_punct(semicolon, ';') => tokens,
        tokens => tokens,
    };
    let (name, argument) = macro_call(tokens)?;
    (name == "include").then_some(argument)
}

/// The path that an `include!` has as its `argument`, or the text of a `concat!` in that.
pub(super) fn path(argument: &Group) -> Result<String> {
    let mut path = String::new();
    for piece in split_at_commas(argument.stream()) {
        path += &evaluate(&piece)?;
    }
    Ok(path)
}

/// The items of the file at `path`, which is the value of `argument`. The files that are `open`
/// have led to this one.
pub(super) fn read(path: &str, argument: &Group, open: &[String]) -> Result<Items> {
    let error = |message: &str| error(&argument.stream(), &message);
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

fn evaluate(tokens: &[TokenTree]) -> Result<String> {
    let message = match macro_call(tokens) {
        Some((name, arguments)) if name == "concat" => return path(arguments),
        Some((name, arguments)) if name == "env" => {
            let arguments = split_at_commas(arguments.stream());
            let variable = evaluate(arguments.first().map_or(&[], Vec::as_slice))?;
            let cure = match (std::env::var(&variable), &*variable) {
                (Ok(value), _) => return Ok(value),
                (_, "OUT_DIR") => "Cargo sets it only for a package that has a `build.rs`",
                _ => "set it, or have `build.rs` print `cargo::rustc-env`",
            };
            format!("the environment variable `{variable}` is not set; {cure}")
        }
        _ => match literal(tokens).as_ref().and_then(concat_piece) {
            Some(text) => return Ok(text),
            None => {
                "`include` cannot work out this path; write it with only `concat!`, `env!` and \
                string literals"
                    .to_owned()
            }
        },
    };
    Err(error(&stream(tokens), &message))
}
