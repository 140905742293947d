//! Writes what goes beside a function. In outline, for `fn twice(x: f32) -> f32`:
//!
//! ```text
//! enum twice {}
//! const _: () = {
//!     unsafe fn __one((x, ()): ..) -> f32 { twice(x) }
//!     by_target! {
//!         x86_64 {
//!             #[target_feature(enable = "avx2,fma")]
//!             unsafe extern "C" fn __avx2_n8(x: __m256) -> __m256 { .. }   // and 7 more variants
//!             const __VARIANTS: &[_] = &[("_ZGVdN8v_twice", __avx2_n8), ..];
//!
//!             #[target_feature(enable = "avx2,fma")]
//!             unsafe fn __avx2(job: Job) { job.each(__one) }               // and 2 more loops
//!             unsafe fn __run(job: Job) { if host.runs(Avx2) { return __avx2(job) } .. }
//!         }
//!         aarch64 { .. }
//!         other { .. }
//!     }
//!     impl twice {
//!         pub const SIMD: Declared = ..;
//!         pub fn map(x: &[f32], output: &mut [f32]) { __run(Job::new((Vector(x), ()), output, ..)) }
//!     }
//! };
//! ```
//!
//! Arguments travel as nested pairs, so that the runtime's loops serve any signature. `__0` is the
//! first argument, and `__0_1` the second register of it.

mod api;
mod loops;
mod registers;
mod variants;

use proc_macro2::{Literal, Span, TokenStream};
use quote::{format_ident, quote};
use syn::Ident;
use syn::ext::IdentExt;

use super::abi::{self, Arch};
use super::model::{Form, Function, Kind, Step};
use super::types::{Class, Value};

pub(super) fn function(function: &Function) -> TokenStream {
    let Function {
        visibility,
        runtime,
        attributes,
        ..
    } = function;
    let (on_all, on_type) = (&attributes.on_all, &attributes.on_type);
    let name = unlinted(&function.name);
    let doc = format!(
        "The vector variants of [`{}()`], and the calls that use them.",
        name.unraw()
    );
    let inputs = nested(function.params.iter().map(|param| {
        let lane = &param.value.written;
        match param.kind {
            Kind::Vector => quote!(__simd::Vector<#lane>),
            Kind::Uniform => quote!(__simd::Uniform<#lane>),
            Kind::Linear(_) => quote!(__simd::Linear<#lane>),
        }
    }));
    let result = result_type(function);
    let body = body(function);
    let [x86_64, aarch64] = [Arch::X86_64, Arch::Aarch64].map(|arch| {
        let variants = abi::variants(function, arch);
        let checks = type_checks(function);
        let loops = loops::run(function, &variants);
        let variants = variants::all(function, &variants);
        quote!(#checks #variants #loops)
    });
    let (no_variants, scalar_loop) = (variants::all(function, &[]), loops::run(function, &[]));
    let api = api::all(function);
    quote! {
        #[doc = #doc]
        #on_all
        #on_type
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
        #visibility enum #name {}

        #on_all
        const _: () = {
            use #runtime::__private::simd as __simd;
            type __Inputs = #inputs;
            type __Result = #result;
            #body
            __simd::by_target! {
                x86_64 { #x86_64 }
                aarch64 { #aarch64 }
                other { #no_variants #scalar_loop }
            }
            #api
        };
    }
}

/// The name, in a span that lints take for generated code. An `allow` would not get past a `forbid`.
pub(super) fn unlinted(name: &Ident) -> Ident {
    let mut name = name.clone();
    name.set_span(Span::call_site().located_at(name.span()));
    name
}

/// `__one`, which calls the function on one lane, and for a function of arrays `__many`.
fn body(function: &Function) -> TokenStream {
    let name = &function.name;
    let arguments = arguments(function);
    let pattern = nested(&arguments);
    if function.form != Form::Array {
        return quote! {
            #[inline(always)]
            unsafe fn __one(#pattern: <__Inputs as __simd::Inputs>::Lane) -> __Result {
                unsafe { #name(#(#arguments),*) }
            }
        };
    }
    let widened =
        (function.params.iter().zip(&arguments)).map(|(param, argument)| match param.kind {
            Kind::Uniform => quote!(#argument),
            Kind::Vector | Kind::Linear(_) => quote!([#argument]),
        });
    let widened = nested(widened);
    let unit_results = function.result.is_none().then(|| quote!(; [(); __N]));
    quote! {
        #[inline(always)]
        unsafe fn __many<const __N: ::core::primitive::usize>(
            #pattern: <__Inputs as __simd::Inputs>::Lanes<__N>,
        ) -> [__Result; __N] {
            unsafe { #name::<__N>(#(#arguments),*) #unit_results }
        }
        #[inline(always)]
        unsafe fn __one(#pattern: <__Inputs as __simd::Inputs>::Lane) -> __Result {
            unsafe { __many::<1>(#widened)[0] }
        }
    }
}

/// Stops the build if a number's name stands for another type here.
fn type_checks(function: &Function) -> TokenStream {
    let values = (function.params.iter().map(|param| &param.value)).chain(&function.result);
    let checks = values.filter_map(|value| {
        let value = value.pointee().unwrap_or(value);
        let (written, number) = (&value.written, value.number()?);
        let (bytes, is_float) = (number.bytes, number.class == Class::Float);
        Some(quote!(__simd::check_type::<#written>(#bytes, #is_float);))
    });
    quote!(const _: () = { #(#checks)* };)
}

/// A closure that calls `body`. A function's own `Fn` shim might not be inlined, and would then run
/// without the ISA's features.
fn inlined(body: &TokenStream) -> TokenStream {
    quote!(#[inline(always)] |__arguments| #body(__arguments))
}

/// The value of `__Inputs`, where each of `arguments` is a value, or a pointer for a vector.
fn inputs(function: &Function, arguments: &[Ident]) -> TokenStream {
    let params = function.params.iter().zip(arguments);
    nested(params.map(|(param, argument)| match param.kind {
        Kind::Vector => quote!(__simd::Vector(#argument)),
        Kind::Uniform => quote!(__simd::Uniform(#argument)),
        Kind::Linear(Step::Constant(step)) => quote!(__simd::Linear(#argument, #step)),
        Kind::Linear(Step::Param(position)) => {
            let step = &arguments[position];
            quote!(__simd::Linear(#argument, #step as ::core::primitive::i64))
        }
    }))
}

/// `(a, (b, ()))`
fn nested(
    items: impl IntoIterator<Item: quote::ToTokens, IntoIter: DoubleEndedIterator>,
) -> TokenStream {
    (items.into_iter()).rfold(quote!(()), |rest, item| quote!((#item, #rest)))
}

fn arguments(function: &Function) -> Vec<Ident> {
    let positions = 0..function.params.len();
    positions.map(|at| format_ident!("__{at}")).collect()
}

fn result_type(function: &Function) -> TokenStream {
    match &function.result {
        Some(Value { written, .. }) => quote!(#written),
        None => quote!(()),
    }
}

fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

fn target_feature(isa: &abi::Isa) -> Option<TokenStream> {
    let features = isa.features?;
    Some(quote!(#[target_feature(enable = #features)]))
}
