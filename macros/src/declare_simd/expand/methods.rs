//! What a user calls: `map`, `map_in_place`, `lanes` and the reductions.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::Ident;
use syn::ext::IdentExt;

use super::hygiene::binding;
use super::parts::{inlined, inputs, param_types, result_type};
use crate::declare_simd::ast::clauses::Operator;
use crate::declare_simd::ast::types::Value;
use crate::declare_simd::ast::{Function, Kind, Param, unused_name};

pub(super) fn all(function: &Function) -> TokenStream {
    let (map, in_place, lanes) = (map(function), map_in_place(function), lanes(function));
    let reductions = function.reductions.iter().map(|it| reduction(function, it));
    quote!(#map #in_place #lanes #(#reductions)*)
}

/// Functions that hide any constant or static of the user's that has the name of a method's parameter.
/// A parameter can shadow a function, but not a constant.
pub(super) fn shields(function: &Function) -> TokenStream {
    let added = ["output", "count"].map(|name| unused_name(name, &function.params));
    let names = function.params.iter().map(|it| &it.name).chain(&added);
    let names = names.filter(|&name| function.name.unraw() != name);
    let names = names.map(|name| binding(name));
    quote!(#(fn #names() {})*)
}

/// A method that takes a slice for each vector parameter.
struct OverSlices {
    /// The method's parameters, by name and type.
    params: Vec<(Ident, TokenStream)>,
    /// The slices, which must all have one length.
    slices: Vec<Ident>,
}

impl OverSlices {
    fn new(function: &Function) -> Self {
        let types = param_types(function, |lane| quote!(&[#lane]));
        Self {
            params: bindings(function).into_iter().zip(types).collect(),
            slices: function.vectors().map(|it| binding(&it.name)).collect(),
        }
    }

    /// The method. Its `body` may use `$length`.
    fn finish(
        mut self,
        function: &Function,
        (name, summary): (&str, &str),
        result: &TokenStream,
        body: &TokenStream,
    ) -> TokenStream {
        let slices = &self.slices;
        let length = if slices.is_empty() {
            let count = binding(&unused_name("count", &function.params));
            (self.params).push((count.clone(), quote!(::core::primitive::usize)));
            quote!(#count)
        } else {
            let texts = slices.iter().map(|slice| slice.unraw().to_string());
            quote!($support::common_length([#((#texts, #slices.len())),*]))
        };
        let head = head(function, name, summary, slices.len() > 1);
        let params = self.params.iter().map(|(name, it)| quote!(#name: #it));
        quote! {
            #[inline]
            #[track_caller]
            #head(#(#params),*) #result {
                let $length = #length;
                #body
            }
        }
    }
}

fn map(function: &Function) -> TokenStream {
    let mut method = OverSlices::new(function);
    let (summary, output) = if function.result.is_some() {
        let output = binding(&unused_name("output", &function.params));
        let result = result_type(function);
        method.params.push((output.clone(), quote!(&mut [#result])));
        method.slices.push(output.clone());
        let summary = format!("Sets each element of `{output}` to");
        (summary, quote!(#output.as_mut_ptr()))
    } else {
        ("For each position, calls".to_owned(), quote!(&mut ()))
    };
    let body = store(function, &output, None);
    method.finish(function, ("map", &summary), &quote!(), &body)
}

/// It exists if the first vector parameter has the result's type.
fn map_in_place(function: &Function) -> Option<TokenStream> {
    let position = (function.params.iter()).position(|param| param.kind == Kind::Vector)?;
    let first = &function.params[position];
    if first.value.number() != function.result.as_ref()?.number() {
        return None;
    }
    let (name, lane) = (binding(&first.name), &first.value.written);
    let mut method = OverSlices::new(function);
    method.params[position].1 = quote!(&mut [#lane]);
    let summary = format!("Replaces each element of `{}` by", first.name);
    let body = store(function, &quote!(#name.as_mut_ptr()), Some(first));
    Some(method.finish(function, ("map_in_place", &summary), &quote!(), &body))
}

/// Runs a job that stores its results at `output`, which may be the `overwritten` parameter.
fn store(function: &Function, output: &TokenStream, overwritten: Option<&Param>) -> TokenStream {
    let pointers = function.vectors().map(|param| {
        let name = binding(&param.name);
        if overwritten.is_some_and(|it| it.name == param.name) {
            quote!(let #name = $output.cast_const();)
        } else {
            quote!(let #name = #name.as_ptr();)
        }
    });
    let inputs = inputs(function, &bindings(function));
    quote! {
        let $output: *mut $Result = #output;
        #(#pointers)*
        unsafe { $run($support::Job::new(#inputs, $output, $length)) }
    }
}

fn reduction(function: &Function, operator: &Operator) -> TokenStream {
    let method = OverSlices::new(function);
    let (slices, result) = (&method.slices, result_type(function));
    let (inputs, run) = (inputs(function, &bindings(function)), inlined(quote!($run)));
    let combine = format_ident!("{}", operator.runtime_type);
    let body = quote! {
        #(let #slices = #slices.as_ptr();)*
        unsafe { $support::reduce::<$support::#combine, _, _>(#inputs, $length, #run) }
    };
    let docs = (operator.method, operator.summary);
    let method = method.finish(function, docs, &quote!(-> #result), &body);
    quote!(#[must_use] #method)
}

fn lanes(function: &Function) -> TokenStream {
    let (names, length) = (bindings(function), lanes_parameter(function));
    let types = param_types(function, |lane| quote!([#lane; #length]));
    let vectors: Vec<Ident> = function.vectors().map(|it| binding(&it.name)).collect();
    let (must_use, result, summary, discard) = match &function.result {
        Some(Value { written, .. }) => (
            quote!(#[must_use]),
            quote!(-> [#written; #length]),
            "For each lane, gives",
            quote!(),
        ),
        None => (quote!(), quote!(), "For each lane, calls", quote!(;)),
    };
    let head = head(function, "lanes", summary, false);
    let (inputs, run) = (inputs(function, &names), inlined(quote!($run)));
    quote! {
        #[inline(always)]
        #must_use
        #head<const #length: ::core::primitive::usize>(#(#names: #types),*) #result {
            #(let #vectors = #vectors.as_ptr();)*
            unsafe { $support::collect::<_, _, { #length }>(#inputs, #run) } #discard
        }
    }
}

/// `LANES`, lengthened until it hides nothing that a parameter's name or type mentions.
fn lanes_parameter(function: &Function) -> Ident {
    let text = |it: &Param| format!("{}: {}", it.name, it.value.written.to_token_stream());
    let mentioned: String = function.params.iter().map(text).collect();
    let mut name = "LANES".to_owned();
    while mentioned.contains(&name) {
        name.push('_');
    }
    format_ident!("{name}")
}

/// A method's docs, and its words up to the name.
fn head(function: &Function, name: &str, summary: &str, compares_lengths: bool) -> TokenStream {
    let (name, link) = (format_ident!("{name}"), function.name.unraw());
    let mut doc = format!("{summary} [`{link}()`], with the best ISA of this CPU.");
    if function.has_linear() {
        doc += " A linear parameter is given by its first value.";
    }
    if compares_lengths {
        doc += "\n\n# Panics\n\nIf the slices differ in length.";
    }
    let safety = function.is_unsafe.then(|| {
        doc += &format!("\n\n# Safety\n\nAs for [`{link}()`], at every position.");
        quote!(unsafe)
    });
    quote!(#[doc = #doc] pub #safety fn #name)
}

fn bindings(function: &Function) -> Vec<Ident> {
    function.params.iter().map(|it| binding(&it.name)).collect()
}
