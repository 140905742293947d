//! What a user calls: `SIMD`, `map`, `map_in_place` and `lanes`.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::Ident;
use syn::ext::IdentExt;

use super::{arguments, inputs, nested, result_type, unlinted};
use crate::declare_simd::header;
use crate::declare_simd::model::{Form, Function, Kind, Param, Step, unused_name};
use crate::declare_simd::types::{Shape, Value};

pub(super) fn all(function: &Function) -> TokenStream {
    let name = unlinted(&function.name);
    let (scalar, block) = (scalar(function), block(function));
    let (constant, lanes) = (constant(function), lanes(function));
    let map = map(function, None);
    let result = function.result.as_ref().and_then(Value::number);
    let overwritten = (function.vectors().next()).filter(|first| first.value.number() == result);
    let map_in_place = overwritten.map(|first| self::map(function, Some(first)));
    // The output may be the one parameter too many.
    let allow = (function.params.len() >= 7).then(|| quote!(#[allow(clippy::too_many_arguments)]));
    quote! {
        #scalar
        #block
        #allow
        impl #name { #constant #map #map_in_place #lanes }
    }
}

/// `__SCALAR`, the address of the scalar function in C's convention.
fn scalar(function: &Function) -> TokenStream {
    let name = unlinted(&function.name);
    if function.form == Form::Import {
        let name = &function.name;
        return quote!(const __SCALAR: *const () = #name as *const (););
    }
    let (export, arguments) = (&function.attributes.export, arguments(function));
    let passed = (function.params.iter().zip(&arguments)).map(|(param, argument)| {
        let written = &param.value.written;
        match param.value.bytes() {
            Some(1 | 2) => (
                quote!(__simd::Unextended<#written>),
                quote!(#argument as #written),
            ),
            _ => (quote!(#written), quote!(#argument)),
        }
    });
    let (types, values): (Vec<_>, Vec<_>) = passed.unzip();
    let lane = nested(values);
    // It has the function's own name for `no_mangle`'s sake, and so a scope of its own.
    quote! {
        const __SCALAR: *const () = {
            #export
            unsafe extern "C" fn #name(#(#arguments: #types),*) -> __Result {
                unsafe { __one(#lane) }
            }
            #name as *const ()
        };
    }
}

/// `__block`, which is `map` in C's convention.
fn block(function: &Function) -> TokenStream {
    let arguments = arguments(function);
    let types = param_types(function, |lane| quote!(*const #lane));
    let inputs = inputs(function, &arguments);
    let (output_param, output) = match function.result {
        Some(_) => (quote!(__output: *mut __Result,), quote!(__output)),
        None => (quote!(), quote!(&mut ())),
    };
    quote! {
        unsafe extern "C" fn __block(
            _: *const (),
            #(#arguments: #types,)*
            #output_param
            __length: ::core::primitive::usize,
        ) {
            unsafe { __run(__simd::Job::new(#inputs, #output, __length)) }
        }
    }
}

fn constant(function: &Function) -> TokenStream {
    let (runtime, symbol) = (&function.runtime, &function.attributes.symbol);
    let result = (function.result.as_ref()).map_or(quote!(__simd::Type::Void), abi_type);
    let types = function.params.iter().map(|param| abi_type(&param.value));
    let params = function.params.iter().map(|param| match param.kind {
        Kind::Vector => quote!(__simd::Param::VECTOR),
        Kind::Uniform => quote!(__simd::Param::UNIFORM),
        Kind::Linear(Step::Param(at)) => quote!(__simd::Param::linear(__simd::Step::Arg(#at))),
        Kind::Linear(Step::Constant(step)) => {
            let step = step * param.value.step_unit().unwrap_or(1);
            quote!(__simd::Param::linear(__simd::Step::Constant(#step)))
        }
    });
    let is_imported = function.form == Form::Import;
    let c_declaration = header::declaration(function);
    quote! {
        /// The function's names, types and addresses, for a JIT, and its declaration for a C header.
        pub const SIMD: #runtime::simd::Declared = unsafe {
            __simd::declared(__simd::Facts {
                name: #symbol,
                signature: __simd::Signature::new(#result, &[#(#types),*]),
                params: const { &[#(#params),*] },
                c_declaration: #c_declaration,
                scalar: __simd::Address(__SCALAR),
                block: __simd::Address(__block as *const ()),
                is_imported: #is_imported,
                variants: __VARIANTS,
            })
        };
    }
}

fn abi_type(value: &Value) -> TokenStream {
    let written = &value.written;
    match &value.shape {
        Shape::Number(_) => quote!(<#written as __simd::Number>::TYPE),
        Shape::Void | Shape::Unknown => quote!(__simd::Type::Void),
        Shape::Pointer { to, .. } => {
            let to = abi_type(to);
            quote!(__simd::Type::PtrTo(&#to))
        }
    }
}

/// `map`, or `map_in_place` if the results go over a parameter.
fn map(function: &Function, overwritten: Option<&Param>) -> TokenStream {
    let local = |wanted| binding(&unused_name(wanted, &function.params));
    let names = bindings(function);
    let mut types = param_types(function, |lane| quote!(&[#lane]));
    let slices = function.vectors().map(|param| binding(&param.name));
    let mut slices: Vec<Ident> = slices.collect();
    let result = result_type(function);

    let (name, summary, last_param, output) = match (overwritten, &function.result) {
        (Some(first), _) => {
            let position = function.params.iter().position(|it| it.name == first.name);
            let (first, lane) = (binding(&first.name), &first.value.written);
            types[position.unwrap_or(0)] = quote!(&mut [#lane]);
            let summary = format!("Replaces each element of `{}` by", first.unraw());
            ("map_in_place", summary, None, Some(first))
        }
        (None, Some(_)) => {
            let output = local("output");
            slices.push(output.clone());
            let param = quote!(#output: &mut [#result]);
            let summary = format!("Sets each element of `{output}` to");
            ("map", summary, Some(param), Some(output))
        }
        (None, None) => {
            let count = local("count");
            let param = (slices.is_empty()).then(|| quote!(#count: ::core::primitive::usize));
            ("map", "For each position, calls".to_owned(), param, None)
        }
    };
    let texts = slices.iter().map(|slice| slice.unraw().to_string());
    let length = if slices.is_empty() {
        let count = local("count");
        quote!(#count)
    } else {
        quote!(__simd::common_length([#((#texts, #slices.len())),*]))
    };
    let pointers = function.vectors().map(|param| {
        let name = binding(&param.name);
        if output.as_ref() == Some(&name) {
            quote!(let #name = __output.cast_const();)
        } else {
            quote!(let #name = #name.as_ptr();)
        }
    });
    let output = (output.as_ref()).map_or(quote!(&mut ()), |it| quote!(#it.as_mut_ptr()));
    let panics = (slices.len() > 1).then_some("\n\n# Panics\n\nIf the slices differ in length.");
    let head = head(function, name, &summary, panics.unwrap_or(""));
    let inputs = inputs(function, &names);
    quote! {
        #[inline]
        #[track_caller]
        #head(#(#names: #types,)* #last_param) {
            let __length = #length;
            let __output: *mut __Result = #output;
            #(#pointers)*
            unsafe { __run(__simd::Job::new(#inputs, __output, __length)) }
        }
    }
}

fn lanes(function: &Function) -> TokenStream {
    let names = bindings(function);
    let length = format_ident!("LANES");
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
    let head = head(function, "lanes", summary, "");
    let inputs = inputs(function, &names);
    quote! {
        #[inline(always)]
        #must_use
        #head<const #length: ::core::primitive::usize>(#(#names: #types),*) #result {
            #(let #vectors = #vectors.as_ptr();)*
            unsafe { __simd::collect::<_, _, #length>(#inputs, #[inline(always)] |__job| __run(__job)) } #discard
        }
    }
}

/// A method's docs and its words up to the name.
fn head(function: &Function, name: &str, summary: &str, sections: &str) -> TokenStream {
    let (name, link) = (format_ident!("{name}"), function.name.unraw());
    let mut doc = format!("{summary} [`{link}()`], with the best variant for this CPU.");
    let is_linear = |param: &Param| matches!(param.kind, Kind::Linear(_));
    if function.params.iter().any(is_linear) {
        doc += " A linear parameter is given by its first value.";
    }
    doc += sections;
    let safety = function.is_unsafe.then(|| {
        doc += &format!("\n\n# Safety\n\nAs for [`{link}()`], at every position.");
        quote!(unsafe)
    });
    quote!(#[doc = #doc] pub #safety fn #name)
}

/// Each parameter's type, with `vector` making it from a lane's for a vector parameter.
fn param_types(
    function: &Function,
    vector: impl Fn(&syn::Type) -> TokenStream,
) -> Vec<TokenStream> {
    let types = function.params.iter().map(|param| {
        let written = &param.value.written;
        match param.kind {
            Kind::Vector => vector(written),
            Kind::Uniform | Kind::Linear(_) => quote!(#written),
        }
    });
    types.collect()
}

fn bindings(function: &Function) -> Vec<Ident> {
    function.params.iter().map(|it| binding(&it.name)).collect()
}

/// A parameter under the user's name for it, which may be a keyword.
fn binding(name: &str) -> Ident {
    match syn::parse_str::<Ident>(name) {
        Ok(_) if name != "gen" => Ident::new(name, Span::call_site()),
        _ => Ident::new_raw(name, Span::call_site()),
    }
}
