//! Writes the items that go beside a function. In outline, for `fn twice(x: f32) -> f32`:
//!
//! ```text
//! enum twice {}
//! const _: () = {
//!     unsafe fn $one((x, ()): ..) -> f32 { twice(x) }
//!
//!     // variants.rs, for each architecture
//!     #[target_feature(enable = "avx2,fma")]
//!     unsafe extern "C" fn $avx2_n8(x: __m256) -> __m256 { .. }        // and 7 more variants
//!     const $VARIANTS: &[_] = &[("_ZGVdN8v_twice", $avx2_n8), ..];
//!
//!     // loops.rs, for each architecture
//!     #[target_feature(enable = "avx2,fma")]
//!     unsafe fn $avx2(job: Job) { job.each_in_chunks::<8>($one) }      // and 3 more loops
//!     unsafe fn $run(job: Job) { if host.runs(Avx2) { return $avx2(job) } .. }
//!
//!     impl twice {
//!         pub const SIMD: Declared = ..;                               // declared.rs
//!         pub fn map(x: &[f32], output: &mut [f32]) { $run(..) }       // methods.rs
//!     }
//! };
//! ```
//!
//! `$name` is a private name, as `hygiene.rs` explains, and `$support` is the runtime's `simd::support`.
//! Arguments travel as nested pairs, so that the runtime's loops serve any signature.

mod closures;
mod declared;
mod header;
pub(super) mod hygiene;
mod loops;
mod methods;
mod parts;
mod registers;
mod variants;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;

use super::abi;
use super::ast::types::Class;
use super::ast::{Form, Function, Kind};
use crate::isa::{Arch, declarable};
pub(super) use closures::inline_closures;
use parts::{arguments, nested, result_type};

pub(super) fn function(function: &Function) -> TokenStream {
    let Function {
        visibility,
        runtime,
        attributes,
        ..
    } = function;
    let (on_all, on_type) = (&attributes.on_all, &attributes.on_type);
    let name = hygiene::unlinted(&function.name);
    let doc = format!(
        "The vector variants of [`{}()`], and the calls that use them.",
        name.unraw()
    );
    let inputs = nested(function.params.iter().map(|param| {
        let lane = &param.value.written;
        match param.kind {
            Kind::Vector => quote!($support::Vector<#lane>),
            Kind::Uniform => quote!($support::Uniform<#lane>),
            Kind::Linear(_) => quote!($support::Linear<#lane>),
        }
    }));
    let result = result_type(function);
    let (body, for_targets) = (body(function), for_targets(function));
    let (scalar, block) = (declared::scalar(function), declared::block(function));
    let (constant, methods) = (declared::constant(function), methods::all(function));
    let shields = methods::shields(function);
    // The output may be the one parameter too many.
    let allow = (function.params.len() >= 7).then(|| quote!(#[allow(clippy::too_many_arguments)]));
    hygiene::resolve(quote! {
        #[doc = #doc]
        #on_all
        #on_type
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
        #visibility enum #name {}

        #on_all
        const _: () = {
            use #runtime::__private::simd as $support;
            type $Inputs = #inputs;
            type $Result = #result;
            #body
            #for_targets
            #scalar
            #block
            #shields
            #allow
            impl #name { #constant #methods }
        };
    })
}

/// The variants and the loops of each architecture, of which the runtime's macro keeps one.
fn for_targets(function: &Function) -> TokenStream {
    let variants = |arch: Option<Arch>| {
        let isas = function.isas.iter().filter(|isa| isa.arch == arch);
        let all: Vec<_> = isas
            .flat_map(|isa| abi::variants_for(function, isa))
            .collect();
        let (checks, all) = (
            arch.map(|_| type_checks(function)),
            variants::all(function, &all),
        );
        quote!(#checks #all)
    };
    // Only an import's loops depend on the vector ABI, since they call the variants.
    let (of_variants, of_loops) = match function.form {
        Form::Import => (quote!(), quote!()),
        Form::Scalar | Form::Array => (quote!(definitions), quote!(loops)),
    };
    let variants = by_target(&of_variants, &variants);
    let loops = by_target(&of_loops, &|arch| loops::run(function, arch));
    quote!($support::#variants $support::#loops)
}

/// A call of the runtime's `by_target!`, without its path.
fn by_target(what: &TokenStream, items: &dyn Fn(Option<Arch>) -> TokenStream) -> TokenStream {
    let [x86_64, aarch64, other] = [Some(Arch::X86_64), Some(Arch::Aarch64), None].map(items);
    quote!(by_target! { #what x86_64 { #x86_64 } aarch64 { #aarch64 } other { #other } })
}

/// Calls a macro with a row such as `Avx avx 32 "avx";` for each ISA that has variants on the target.
pub(crate) fn for_each_isa(callback: &TokenStream) -> TokenStream {
    by_target(&quote!(definitions), &|arch| {
        let rows = declarable().filter(|isa| isa.arch == arch).map(|isa| {
            let [variant, keyword] = [isa.variant, isa.keyword].map(|it| format_ident!("{it}"));
            let (bytes, features) = (isa.float_bytes, isa.features);
            quote!(#variant #keyword #bytes #features;)
        });
        quote!(#callback! { #(#rows)* })
    })
}

/// `$one`, which calls the function on one lane, and for a function of arrays `$many`.
fn body(function: &Function) -> TokenStream {
    let name = &function.name;
    let arguments = arguments(function);
    let pattern = nested(&arguments);
    if function.form != Form::Array {
        return quote! {
            #[inline(always)]
            unsafe fn $one(#pattern: <$Inputs as $support::Inputs>::Lane) -> $Result {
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
    let unit_results = function.result.is_none().then(|| quote!(; [(); $N]));
    quote! {
        #[inline(always)]
        unsafe fn $many<const $N: ::core::primitive::usize>(
            #pattern: <$Inputs as $support::Inputs>::Lanes<$N>,
        ) -> [$Result; $N] {
            unsafe { #name::<$N>(#(#arguments),*) #unit_results }
        }
        #[inline(always)]
        unsafe fn $one(#pattern: <$Inputs as $support::Inputs>::Lane) -> $Result {
            unsafe { $many::<1>(#widened)[0] }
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
        Some(quote!($support::check_type::<#written>(#bytes, #is_float);))
    });
    quote!(const _: () = { #(#checks)* };)
}
