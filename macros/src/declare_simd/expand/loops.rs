//! `__run`, which does a job of any length with the best ISA that the CPU has.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{inlined, number, target_feature, variants};
use crate::declare_simd::abi::Variant;
use crate::declare_simd::model::{Form, Function, Kind};

/// `variants` are those of one architecture, best first.
pub(super) fn run(function: &Function, variants: &[Variant]) -> TokenStream {
    let signature = quote!(<__L: __simd::Length>(__job: __simd::Job<__Inputs, __Result, __L>));
    let mut loops = TokenStream::new();
    let mut choices = TokenStream::new();
    let one = inlined(&quote!(__one));
    let mut on_any_cpu = quote!(__job.each(#one));
    for of_isa in variants.chunk_by(|a, b| a.isa.spelling == b.isa.spelling) {
        let (isa, body) = (of_isa[0].isa, body(function, of_isa));
        let (name, features) = (
            format_ident!("__{}", isa.spelling.keyword),
            target_feature(isa),
        );
        loops.extend(quote! {
            #[inline]
            #features
            unsafe fn #name #signature { unsafe { #body } }
        });
        let call = quote!(__L::hand_over(__job, #[inline(always)] |__job| #name(__job)));
        if features.is_some() {
            let isa = format_ident!("{}", isa.variant);
            choices.extend(quote!(if __host.runs(__simd::Isa::#isa) { return #call; }));
        } else {
            on_any_cpu = call;
        }
    }
    if !choices.is_empty() {
        choices = quote! {
            let mut __host = __simd::Host::so_far();
            loop {
                #choices
                if !__host.learn() { break; }
            }
        };
    }
    if function.form == Form::Scalar {
        choices = quote!(if !__job.is_short() { #choices });
    }
    quote! {
        #loops
        #[inline(always)]
        unsafe fn __run #signature {
            // Using an import's variants counts as using the function.
            let _ = __one;
            unsafe { #choices #on_any_cpu }
        }
    }
}

/// The loop for one ISA, whose variants these are.
fn body(function: &Function, variants: &[Variant]) -> TokenStream {
    let best = variants[0];
    let lanes = number(best.lanes);
    let one = inlined(&quote!(__one));
    match function.form {
        // Rust computes a body alike at every width, so LLVM may vectorize this as it likes.
        Form::Scalar => quote!(__job.each(#one)),
        Form::Array => quote! {
            __job.whole_chunks::<#lanes>(#[inline(always)] |__chunk, _| __many(__chunk));
            __job.rest_padded::<#lanes>(#[inline(always)] |__chunk, _| __many(__chunk));
        },
        Form::Import => {
            // An imported variant works out a linear parameter's lanes itself, so padding would lead
            // it past the end. Padding would also repeat what it does through a pointer.
            let any = |is: fn(&Kind) -> bool| function.params.iter().any(|param| is(&param.kind));
            let has_linear = any(|kind| matches!(kind, Kind::Linear(_)));
            let has_pointer = (function.params.iter()).any(|it| it.value.pointee().is_some());
            let wants_mask = has_linear || has_pointer || function.result.is_none();
            let masked = variants.iter().find(|variant| variant.masked && wants_mask);
            let rest = match masked.or((!has_linear).then_some(&best)) {
                Some(&variant) => {
                    let call = variants::call(function, variant);
                    quote!(rest_padded::<#lanes>(#call))
                }
                None => quote!(rest_one_by_one::<#lanes>(#one)),
            };
            let call = variants::call(function, best);
            quote! {
                __job.whole_chunks::<#lanes>(#call);
                __job.#rest;
            }
        }
    }
}
