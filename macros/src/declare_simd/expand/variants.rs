//! Defines or imports each variant, and calls an imported one.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;

use super::hygiene::private;
use super::parts::{arguments, inlined, inputs, nested, number, target_feature};
use super::registers::{Registers, unsigned};
use crate::declare_simd::abi::{Mask, Variant};
use crate::declare_simd::ast::{Form, Function, Kind};
use crate::isa::Arch;

/// The variants, and `$VARIANTS`, which lists their names and addresses.
pub(super) fn all(function: &Function, variants: &[Variant]) -> TokenStream {
    let scalar = &function.attributes.symbol;
    let symbols = variants.iter().map(|variant| {
        let prefix = variant.prefix(function);
        quote!(::core::concat!(#prefix, #scalar))
    });
    let symbols: Vec<TokenStream> = symbols.collect();
    let names: Vec<Ident> = variants.iter().copied().map(name).collect();
    let items = if function.form == Form::Import {
        // Stable Rust cannot import a function that takes a vector, so the type comes at the call.
        quote!(unsafe extern "C" { #(#[link_name = #symbols] fn #names();)* })
    } else {
        let each = variants.iter().zip(&symbols);
        each.map(|(&variant, symbol)| define(function, variant, symbol))
            .collect()
    };
    quote! {
        #items
        const $VARIANTS: &[(&::core::primitive::str, $support::Address)] =
            &[#((#symbols, $support::Address(#names as *const ()))),*];
    }
}

fn name(variant: Variant) -> Ident {
    let mask = if variant.masked { "m" } else { "n" };
    private(&format!("{}_{mask}{}", variant.isa.keyword, variant.lanes))
}

fn define(function: &Function, variant: Variant, symbol: &TokenStream) -> TokenStream {
    let registers = Registers::new(function, variant);
    let (pieces, piece_types) = registers.flattened();
    let (result_type, body) = (&registers.result_type, body(function, variant, &registers));
    let signature = quote!((#(#pieces: #piece_types),*) -> #result_type);
    let is_exported = !function.attributes.export.is_empty();
    let export = is_exported.then(|| quote!(#[unsafe(export_name = #symbol)]));
    let (name, features) = (name(variant), target_feature(variant.isa));
    match variant.arch {
        Arch::X86_64 => quote! {
            #export
            #features
            unsafe extern "C" fn #name #signature { unsafe { #body } }
        },
        Arch::Aarch64 => {
            // Eight arguments always fit in registers, and no other takes more than 16 bytes.
            let stack_slots = number(pieces.len().saturating_sub(8));
            quote! {
                #export
                #[unsafe(naked)]
                unsafe extern "C" fn #name() {
                    unsafe extern "C" fn $ordinary #signature { unsafe { #body } }
                    $support::trampoline!(#name, $ordinary, #stack_slots)
                }
            }
        }
    }
}

fn body(function: &Function, variant: Variant, registers: &Registers) -> TokenStream {
    let lanes = number(variant.lanes);
    let params = function.params.iter().zip(&registers.params);
    let joined = params.filter(|(param, _)| param.kind == Kind::Vector);
    let joined = joined.map(|(param, carried)| {
        let (lane, whole, pieces) = (&param.value.written, &carried.whole, &carried.pieces);
        quote! {
            let #whole: [#lane; #lanes] = ::core::mem::transmute([#(#pieces),*]);
            let #whole = #whole.as_ptr();
        }
    });
    let active = registers.mask.as_ref().map(|(carried, mask)| {
        let pieces = &carried.pieces;
        match *mask {
            Mask::Bits(_) => quote!($support::from_bit_mask([#(#pieces),*])),
            Mask::Vector { lane_bytes, .. } => {
                let lane = unsigned(lane_bytes);
                quote!($support::from_vector_mask::<#lane, #lanes>(::core::mem::transmute([#(#pieces),*])))
            }
        }
    });
    let inputs = inputs(function, &arguments(function));
    let (one, many) = (inlined(quote!($one)), inlined(quote!($many::<#lanes>)));
    let whole = quote!($many($support::Inputs::lanes::<#lanes>(#inputs, $support::Whole)));
    let each =
        quote!($support::active_lanes(#inputs, ::core::option::Option::Some(&$active), #one));
    let results = match (function.form, active) {
        (Form::Array, None) => whole,
        (Form::Array, Some(active)) if function.may_be_padded() => {
            quote!($support::active_chunk(#inputs, #active, #many))
        }
        (Form::Array, Some(active)) => {
            quote!({ let $active = #active; if $active == [true; #lanes] { #whole } else { #each } })
        }
        (_, None) => quote!($support::active_lanes(#inputs, ::core::option::Option::None, #one)),
        (_, Some(active)) => quote!({ let $active = #active; #each }),
    };
    quote! {
        #(#joined)*
        let $results: [$Result; #lanes] = #results;
        ::core::mem::transmute($results)
    }
}

/// A closure that calls an imported variant on a chunk, of which the first `$count` lanes are active.
pub(super) fn call(function: &Function, variant: Variant) -> TokenStream {
    let registers = Registers::new(function, variant);
    let lanes = number(variant.lanes);
    let split = (function.params.iter().zip(&registers.params)).map(|(param, carried)| {
        let whole = &carried.whole;
        match param.kind {
            Kind::Vector => carried.split(&quote!(#whole)),
            Kind::Uniform => TokenStream::new(),
            Kind::Linear(_) => quote!(let #whole = #whole[0];),
        }
    });
    let mask = registers.mask.as_ref().map(|(carried, mask)| {
        carried.split(&match *mask {
            Mask::Bits(pieces) => {
                let (bits, count) = (&carried.piece_type, number(pieces.count));
                quote!($support::bit_mask::<#bits, #count>(#lanes, $count))
            }
            Mask::Vector { lane_bytes, .. } => {
                let lane = unsigned(lane_bytes);
                quote!($support::vector_mask::<#lane, #lanes>($count))
            }
        })
    });
    let (pieces, piece_types) = registers.flattened();
    let (name, result_type) = (name(variant), &registers.result_type);
    let pattern = nested(arguments(function));
    quote! {
        |#pattern: <$Inputs as $support::Inputs>::Lanes<#lanes>, $count| -> [$Result; #lanes] {
            #(#split)*
            #mask
            let $variant: unsafe extern "C" fn(#(#piece_types),*) -> #result_type =
                ::core::mem::transmute(#name as *const ());
            ::core::mem::transmute($variant(#(#pieces),*))
        }
    }
}
