//! `$run`, which does a job of any length with the best ISA that the CPU has.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::hygiene::private;
use super::parts::{inlined, number, target_feature};
use super::variants;
use crate::declare_simd::abi;
use crate::declare_simd::ast::types::Shape;
use crate::declare_simd::ast::{Form, Function, Param};
use crate::isa::{Arch, Isa};

/// A loop for each ISA of `arch`, and `$run`. With no `arch`, `$run` is a plain loop.
pub(super) fn run(function: &Function, arch: Option<Arch>) -> TokenStream {
    let signature = quote! {
        <$L: $support::Length<$Result, $O>, $O: $support::Output<$Result>>
        ($job: $support::Job<$Inputs, $Result, $L, $O>)
    };
    let (mut loops, mut choices) = (TokenStream::new(), TokenStream::new());
    let mut on_any_cpu = plain_loop();
    for isa in function.isas.iter().filter(|isa| isa.arch == arch) {
        let Some(body) = body(function, isa) else {
            continue;
        };
        let (name, features) = (private(isa.keyword), target_feature(isa));
        loops.extend(quote! {
            #[inline]
            #features
            unsafe fn #name #signature { unsafe { #body } }
        });
        let call = quote!($L::hand_over($job, #[inline(always)] |$job| #name($job)));
        if features.is_some() {
            let isa = format_ident!("{}", isa.variant);
            choices.extend(quote!(if $host.runs($support::Isa::#isa) { return #call; }));
        } else {
            on_any_cpu = call;
        }
    }
    let choose = arch.map(|_| {
        quote! {
            let mut $host = $support::Host::so_far();
            loop {
                #choices
                if !$host.learn() { break; }
            }
        }
    });
    quote! {
        #loops
        #[inline(always)]
        unsafe fn $run #signature {
            // Using an import's variants counts as using the function.
            let _ = $one;
            unsafe { #choose #on_any_cpu }
        }
    }
}

fn plain_loop() -> TokenStream {
    let one = inlined(private("one"));
    quote!($job.each(#one))
}

/// The loop for one ISA. An import has none where it has no variant.
fn body(function: &Function, isa: &'static Isa) -> Option<TokenStream> {
    let variants = abi::variants_for(function, isa);
    let filling = abi::lanes_of_widest_type(function, isa);
    Some(match function.form {
        // LLVM checks at run time that stores through pointers do not overlap, but only in a long loop.
        Form::Scalar if may_store(function) => plain_loop(),
        // Rust computes a body alike at every width, so the lanes need not be those of a variant.
        Form::Scalar => {
            // Saving 512-bit registers around each call of libm costs more than their width gains.
            let is_too_wide = function.calls_libm && isa.float_bytes > 32;
            let lanes = number(if is_too_wide { filling / 2 } else { filling });
            let one = inlined(private("one"));
            // In a masked round, LLVM would call libm for the inactive lanes too. And the ISAs have no
            // masked loads or stores for narrow lanes.
            let is_narrow = function.lane_types().any(|lane| lane.bytes < 4);
            let masks_rest = !function.calls_libm && !is_narrow;
            quote!($job.each_in_chunks::<#lanes, #masks_rest>(#one))
        }
        Form::Array => {
            let of_variant = variants.first().map(|variant| variant.lanes);
            let lanes = number(of_variant.or(function.simdlen).unwrap_or(filling));
            let many = quote!(#[inline(always)] |$chunk, _| $many($chunk));
            in_chunks(
                &lanes,
                &many,
                function.may_be_padded().then(|| many.clone()),
            )
        }
        Form::Import => {
            let best = *variants.first()?;
            let rest = match function.may_be_padded() {
                true => Some(&best),
                false => variants.iter().find(|variant| variant.masked),
            };
            let rest = rest.map(|&variant| variants::call(function, variant));
            in_chunks(&number(best.lanes), &variants::call(function, best), rest)
        }
    })
}

fn may_store(function: &Function) -> bool {
    let is_mutable =
        |it: &Param| matches!(it.value.shape, Shape::Pointer { is_const, .. } if !is_const);
    function.result.is_none() || function.params.iter().any(is_mutable)
}

/// The loop over whole vectors. With no vector code for the `rest`, those positions run one by one.
fn in_chunks(lanes: &Literal, whole: &TokenStream, rest: Option<TokenStream>) -> TokenStream {
    let one = inlined(private("one"));
    match rest {
        Some(rest) => quote!($job.in_chunks::<#lanes>(#whole, #rest)),
        None => quote!($job.in_chunks_then_each::<#lanes>(#whole, #one)),
    }
}
