//! The constant `SIMD`, and the two functions in C's convention whose addresses it holds.

use proc_macro2::TokenStream;
use quote::quote;

use super::header;
use super::hygiene::unlinted;
use super::parts::{arguments, inputs, nested, param_types};
use crate::declare_simd::ast::types::{Shape, Value};
use crate::declare_simd::ast::{Form, Function, Kind, Step};

/// `$SCALAR`, the address of the scalar function in C's convention.
pub(super) fn scalar(function: &Function) -> TokenStream {
    let name = unlinted(&function.name);
    if function.form == Form::Import {
        let name = &function.name;
        return quote!(const $SCALAR: *const () = #name as *const (););
    }
    let (export, arguments) = (&function.attributes.export, arguments(function));
    let passed = (function.params.iter().zip(&arguments)).map(|(param, argument)| {
        let written = &param.value.written;
        match param.value.bytes() {
            Some(1 | 2) => (
                quote!($support::Unextended<#written>),
                quote!(#argument as #written),
            ),
            _ => (quote!(#written), quote!(#argument)),
        }
    });
    let (types, values): (Vec<_>, Vec<_>) = passed.unzip();
    let lane = nested(values);
    // `no_mangle` exports a function under its Rust name, so this wrapper needs the user's name, and
    // therefore a scope of its own.
    quote! {
        const $SCALAR: *const () = {
            #export
            unsafe extern "C" fn #name(#(#arguments: #types),*) -> $Result {
                unsafe { $one(#lane) }
            }
            #name as *const ()
        };
    }
}

/// `$block`, which is `map` in C's convention.
pub(super) fn block(function: &Function) -> TokenStream {
    let arguments = arguments(function);
    let types = param_types(function, |lane| quote!(*const #lane));
    let inputs = inputs(function, &arguments);
    let (output_param, output) = match function.result {
        Some(_) => (quote!($output: *mut $Result,), quote!($output)),
        None => (quote!(), quote!(&mut ())),
    };
    quote! {
        unsafe extern "C" fn $block(
            _: *const (),
            #(#arguments: #types,)*
            #output_param
            $length: ::core::primitive::usize,
        ) {
            unsafe { $run($support::Job::new(#inputs, #output, $length)) }
        }
    }
}

pub(super) fn constant(function: &Function) -> TokenStream {
    let (runtime, symbol) = (&function.runtime, &function.attributes.symbol);
    let result = (function.result.as_ref()).map_or(quote!($support::Type::Void), abi_type);
    let types = function.params.iter().map(|param| abi_type(&param.value));
    let params = function.params.iter().map(|param| match param.kind {
        Kind::Vector => quote!($support::Param::VECTOR),
        Kind::Uniform => quote!($support::Param::UNIFORM),
        Kind::Linear(Step::Param(at)) => quote!($support::Param::linear($support::Step::Arg(#at))),
        Kind::Linear(Step::Constant(step)) => {
            let step = step * param.value.step_unit().unwrap_or(1);
            quote!($support::Param::linear($support::Step::Constant(#step)))
        }
    });
    let is_imported = function.form == Form::Import;
    let c_declaration = header::declaration(function);
    quote! {
        /// The function's names, types and addresses, for a JIT, and its declaration for a C header.
        pub const SIMD: #runtime::simd::Declared = unsafe {
            $support::declared($support::Facts {
                name: #symbol,
                signature: $support::Signature::new(#result, &[#(#types),*]),
                params: const { &[#(#params),*] },
                c_declaration: #c_declaration,
                scalar: $support::Address($SCALAR),
                block: $support::Address($block as *const ()),
                is_imported: #is_imported,
                variants: $VARIANTS,
            })
        };
    }
}

fn abi_type(value: &Value) -> TokenStream {
    let written = &value.written;
    match &value.shape {
        Shape::Number(_) => quote!(<#written as $support::Number>::TYPE),
        Shape::Void | Shape::Unknown => quote!($support::Type::Void),
        Shape::Pointer { to, .. } => {
            let to = abi_type(to);
            quote!($support::Type::PtrTo(&#to))
        }
    }
}
