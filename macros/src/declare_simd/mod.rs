//! `#[declare_simd]`: `clauses`, `types` and `read` fill the `model`, `abi` says which variants it
//! has, and `expand` writes them.

mod abi;
mod attributes;
mod clauses;
mod expand;
mod header;
mod model;
mod read;
mod types;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Error, ForeignItem, Item};

use crate::errors::Errors;
use crate::tokens::bracket_fragments;
use clauses::Clauses;

pub(crate) fn expand(clauses: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let clauses = Clauses::parse(clauses, &mut errors);
    let item = bracket_fragments(item);
    let (item, functions) = match syn::parse2(item.clone()) {
        Ok(Item::Fn(mut function)) => {
            let read = read::definition(&mut function, &clauses, &mut errors);
            (Item::Fn(function), Vec::from_iter(read))
        }
        Ok(Item::ForeignMod(mut block)) => {
            let read = read::imports(&mut block, &clauses, &mut errors);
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

/// The errors, with the first inside the type of each function's name, so that rustc says nothing more
/// about `f::map`.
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
            let name = expand::unlinted(&signature.ident);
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
