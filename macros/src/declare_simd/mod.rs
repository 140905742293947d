//! `#[declare_simd]`. `ast` reads the input, `valid` checks it, and `expand` writes the code. `abi` says
//! which variants a function has.

mod abi;
mod ast;
mod expand;
mod valid;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Error, ForeignItem, Item};

use crate::errors::Errors;
use crate::tokens::bracket_fragments;
use ast::clauses::Clauses;
use ast::{Form, types};

pub(crate) fn expand(clauses: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let clauses = Clauses::parse(clauses, &mut errors);
    let item = bracket_fragments(item);
    let (item, functions) = match syn::parse2(item.clone()) {
        Ok(Item::Fn(mut function)) => {
            let read = valid::definition(&mut function, &clauses, &mut errors);
            if let Some(read) = read.as_ref().filter(|read| read.form == Form::Array) {
                expand::inline_closures(&mut function, read);
            }
            (Item::Fn(function), Vec::from_iter(read))
        }
        Ok(Item::ForeignMod(mut block)) => {
            let read = valid::imports(&mut block, &clauses, &mut errors);
            (Item::ForeignMod(block), read)
        }
        _ => {
            let message = "`#[declare_simd]` goes on a function with a body, or on a whole `extern` block: move it there";
            errors.report_at(Span::call_site(), message);
            (Item::Verbatim(item), Vec::new())
        }
    };
    let generated = match errors.finish() {
        Ok(()) => functions.iter().map(expand::function).collect(),
        Err(errors) => stubs(&item, errors),
    };
    quote!(#item #generated)
}

/// The errors, and a type for each function's name. The first error stands inside that type, so that
/// rustc reports nothing more about uses such as `f::map`.
fn stubs(item: &Item, errors: Error) -> TokenStream {
    let functions = match item {
        Item::Fn(function) => vec![(&function.vis, &function.sig)],
        Item::ForeignMod(block) => (block.items.iter())
            .filter_map(|item| match item {
                ForeignItem::Fn(function) => Some((&function.vis, &function.sig)),
                _ => None,
            })
            .collect(),
        _ => Vec::new(),
    };
    let mut errors = errors.into_iter().map(Error::into_compile_error);
    let mut stubs = TokenStream::new();
    let mut first = None;
    for (visibility, signature) in functions {
        if signature.receiver().is_none() && !types::is_number(&signature.ident) {
            let name = expand::hygiene::unlinted(&signature.ident);
            let error = first
                .clone()
                .or_else(|| errors.next().map(|it| quote!([(); #it])));
            stubs.extend(quote!(#visibility type #name = #error;));
            first.get_or_insert(quote!(#name));
        }
    }
    stubs.extend(errors);
    stubs
}
