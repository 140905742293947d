//! `#[layout_names]`: names the constants of an `impl`, or every enum in a module.
//!
//! The item passes through as it is, less our own attributes. The generated items are added after
//! an `impl`, or at the end of a module.
//!
//! | File | Does |
//! |---|---|
//! | `items` | Splits tokens into items |
//! | `cfg` | Asks the compiler which `#[cfg]`s hold |
//! | `include` | Reads the files that a module includes |
//! | `impl_block` | Names one `impl` |
//! | `read` | Finds a module's types, and the constants of each |
//! | `integers` | Tells which of those types are integers |
//! | `defines` | Picks the constants of each family |
//! | `variants` | Turns those constants into names, by the habits in `bindgen` |
//! | `named` | Writes the newtypes for aliases and families |
//! | `module` | Checks the module's options, and writes the module with its names |

mod bindgen;
mod cfg;
mod defines;
mod impl_block;
mod include;
mod integers;
mod items;
mod module;
mod named;
mod read;
mod variants;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::Error;

use super::options::module::ModuleOptions;
use super::options::{Options, Place, syntax};
use crate::errors::Errors;
use cfg::Cfgs;
use items::{Item, Items};

pub(crate) fn expand(arguments: TokenStream, input: TokenStream) -> TokenStream {
    let Some(mut item) = Items::split(input.clone()).list.into_iter().next() else {
        return input;
    };
    let place = match (item.keyword.as_str(), item.body()) {
        ("impl", Some(_)) => Place::Impl,
        ("mod", Some(_)) => Place::Module,
        _ => return misplaced(&item, input),
    };
    let mut errors = Errors::default();
    let mut settings = syntax::in_list(arguments.clone(), &mut errors);
    let mut cfgs = Cfgs::take_answers(&mut settings, &mut item);
    let own = (place == Place::Module).then(|| ModuleOptions::take(&mut settings, &mut errors));
    let options = Options::read(&settings, place, &mut errors);
    let runtime = options.runtime.clone();

    let output = match own {
        Some(own) => module::expand(item, options, own, &mut cfgs, errors),
        None => impl_block::expand(item, options, &mut cfgs, errors),
    };
    output.unwrap_or_else(|| cfgs.ask(runtime, &arguments, &input))
}

fn misplaced(item: &Item, input: TokenStream) -> TokenStream {
    let cure = match item.keyword.as_str() {
        "enum" => {
            "on an enum write `#[derive(LayoutName)]`, with its options in `#[layout_name(..)]`"
        }
        "mod" => {
            "give this module a body that includes its file, as in `mod sys { \
             include!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/src/sys.rs\")); }`"
        }
        "include" => "write `pub mod sys { .. }` around this `include!`, with the attribute on it",
        "struct" if item.body().is_some() => {
            "give this struct one unnamed integer field, as in `struct Status(u32);`, and move the \
             attribute to its `impl`"
        }
        "struct" => "move the attribute to this struct's `impl`",
        _ => "move the attribute to one of those",
    };
    let message = format!(
        "`#[layout_names]` goes on a module with a body, or on the `impl` that has a newtype's \
         constants; {cure}"
    );
    let span = item.keyword_span().unwrap_or_else(Span::call_site);
    let error = Error::new(span, message).into_compile_error();
    quote!(#error #input)
}
