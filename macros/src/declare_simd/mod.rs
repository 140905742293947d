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
pub(crate) use expand::for_each_isa;

pub(crate) fn expand(clauses: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let clauses = Clauses::parse(clauses, &mut errors);
    let item = bracket_fragments(item);
    let (item, functions) = match syn::parse2(item.clone()) {
        Ok(Item::Fn(mut function)) => {
            let read = valid::definition(&mut function, &clauses, &mut errors);
            if let Some(read) = read.as_ref().filter(|read| read.form == Form::Array) {
                expand::inline_closures(&mut function, &read.runtime);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::isa::declarable;

    fn read(clauses: &str, source: &str) -> ast::Function {
        let mut errors = Errors::default();
        let clauses = Clauses::parse(clauses.parse().unwrap(), &mut errors);
        valid::definition(&mut syn::parse_str(source).unwrap(), &clauses, &mut errors).unwrap()
    }

    fn prefixes(clauses: &str, source: &str) -> String {
        let function = read(clauses, source);
        let variants = declarable().flat_map(|isa| abi::variants_for(&function, isa));
        let prefixes: Vec<String> = variants.map(|it| it.prefix(&function)).collect();
        prefixes.join(" ")
    }

    #[test]
    fn avx_has_half_as_many_lanes_for_integers_as_for_floats() {
        let of = |lane| prefixes("notinbranch", &format!("fn f(x: {lane}) -> {lane} {{ x }}"));
        assert!(of("f32").contains("_ZGVdN8v_ _ZGVcN8v_"));
        assert!(of("i32").contains("_ZGVdN8v_ _ZGVcN4v_"));
    }

    #[test]
    fn aarch64_has_no_variant_whose_vectors_would_not_fit_a_register() {
        let of = |lane| prefixes("inbranch", &format!("fn f(x: f64) -> {lane} {{ 0 as _ }}"));
        assert!(of("f32").ends_with("_ZGVbM4v_ _ZGVnM2v_"));
        assert!(of("u8").ends_with("_ZGVbM16v_"));
    }

    #[test]
    fn stds_math_counts_as_a_call_of_libm_and_ours_does_not() {
        let calls = |body| read("", &format!("fn f(x: f32) -> f32 {{ {body} }}")).calls_libm;
        assert!(calls("1.0 / (1.0 + (-x).exp())") && calls("f32::sin(x)"));
        assert!(!calls("math::exp(x) + ln(x)") && !calls("x.sqrt()"));
    }
}
