//! A function's declaration in C, with the pragma that gives its variants the same names.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;

use crate::declare_simd::ast::types::{Shape, Value};
use crate::declare_simd::ast::{Function, Kind, Step, unused_name};

/// Rust's identifiers that C, C++ or their usual headers take for something else.
const RESERVED: &str = "alignas alignof and asm auto bitand bitor bool break case catch char class compl \
    complex concept const constexpr continue default delete do double else enum errno explicit export \
    extern false float for friend goto I if inline int linux long mutable namespace new noexcept not \
    nullptr operator or private protected public register requires restrict return short signed sizeof \
    static struct switch template this throw true try typedef typeid typename typeof union unix unsigned \
    using virtual void volatile while xor";

/// An expression that gives the pragma and the declaration as a string.
pub(super) fn declaration(function: &Function) -> TokenStream {
    let names = function.params.iter().map(|param| {
        if is_identifier(&param.name) {
            param.name.clone()
        } else {
            unused_name(&format!("{}_", param.name), &function.params)
        }
    });
    let names: Vec<String> = names.collect();
    let params = (function.params.iter().zip(&names))
        .map(|(param, name)| format!("{}{name}", c_type(&param.value)));
    let params = params.reduce(|all, next| format!("{all}, {next}"));
    let params = params.unwrap_or_else(|| "void".to_owned());
    let result = (function.result.as_ref()).map_or_else(|| "void ".to_owned(), c_type);

    let before = format!("{}\n{result}", pragma(function, &names));
    match function.attributes.symbol_text() {
        Some(symbol) if !is_identifier(&symbol) => {
            let name = function.name.unraw();
            let text = format!("{before}{name}_({params}) __asm__(\"{symbol}\");");
            quote!(#text)
        }
        _ => {
            let symbol = &function.attributes.symbol;
            quote!(::core::concat!(#before, #symbol, "(", #params, ");"))
        }
    }
}

fn pragma(function: &Function, names: &[String]) -> String {
    let params = function.params.iter().zip(names);
    let listed = params.filter_map(|(param, name)| match param.kind {
        Kind::Vector => None,
        Kind::Uniform => Some(format!("uniform({name})")),
        Kind::Linear(Step::Constant(1)) => Some(format!("linear({name})")),
        Kind::Linear(Step::Constant(step)) => Some(format!("linear({name}: {step})")),
        Kind::Linear(Step::Param(at)) => Some(format!("linear({name}: {})", names[at])),
    });
    let mut words = vec!["#pragma omp declare simd".to_owned()];
    words.extend(listed);
    words.extend(function.simdlen.map(|lanes| format!("simdlen({lanes})")));
    let branch = |masked| if masked { "inbranch" } else { "notinbranch" };
    words.extend(function.in_branch.map(branch).map(String::from));
    words.join(" ")
}

/// The type, ready for a name to follow.
fn c_type(value: &Value) -> String {
    match &value.shape {
        Shape::Number(number) => format!("{} ", number.c),
        Shape::Void | Shape::Unknown => "void ".to_owned(),
        Shape::Pointer { is_const, to } => match (is_const, to.pointee()) {
            (false, _) => format!("{}*", c_type(to)),
            (true, None) => format!("const {}*", c_type(to)),
            (true, Some(_)) => format!("{}const *", c_type(to)),
        },
    }
}

fn is_identifier(name: &str) -> bool {
    !name.starts_with(|first: char| first.is_ascii_digit())
        && !name.contains(['.', '$'])
        && RESERVED.split_whitespace().all(|word| word != name)
}
