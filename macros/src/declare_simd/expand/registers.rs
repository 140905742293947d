//! A variant's real parameters: vectors cut into registers, and the mask.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;

use super::hygiene::private;
use super::parts::{arguments, number};
use crate::declare_simd::abi::{Mask, Pieces, Variant};
use crate::declare_simd::ast::types::Value;
use crate::declare_simd::ast::{Function, Kind};

/// What carries one parameter, or the mask.
pub(super) struct Carried {
    pub(super) whole: Ident,
    /// One for each of the variant's own parameters.
    pub(super) pieces: Vec<Ident>,
    pub(super) piece_type: TokenStream,
}

pub(super) struct Registers {
    pub(super) params: Vec<Carried>,
    pub(super) mask: Option<(Carried, Mask)>,
    pub(super) result_type: TokenStream,
}

impl Registers {
    pub(super) fn new(function: &Function, variant: Variant) -> Self {
        let params = (function.params.iter().zip(arguments(function))).map(|(param, whole)| {
            match param.value.number().filter(|_| param.kind == Kind::Vector) {
                Some(lane) => {
                    let pieces = variant.pieces(lane);
                    Carried::new(whole, pieces, register(pieces))
                }
                None => {
                    let written = &param.value.written;
                    Carried {
                        pieces: vec![whole.clone()],
                        whole,
                        piece_type: quote!(#written),
                    }
                }
            }
        });
        let mask = variant.mask(function).map(|mask| {
            let (pieces, piece_type) = match mask {
                Mask::Vector { pieces, .. } => (pieces, register(pieces)),
                Mask::Bits(pieces) => (pieces, unsigned(pieces.bytes)),
            };
            let carried = Carried::new(private("mask"), pieces, piece_type);
            (carried, mask)
        });
        let result = function.result.as_ref().and_then(Value::number);
        let result_type = match result.map(|lane| variant.pieces(lane)) {
            None => quote!(()),
            Some(pieces) if pieces.count == 1 => register(pieces),
            Some(pieces) => {
                let (register, count) = (register(pieces), number(pieces.count));
                quote!($support::InMemory<#register, #count>)
            }
        };
        Self {
            params: params.collect(),
            mask,
            result_type,
        }
    }

    /// The name and type of each of the variant's own parameters.
    pub(super) fn flattened(&self) -> (Vec<&Ident>, Vec<&TokenStream>) {
        let all = (self.params.iter()).chain(self.mask.as_ref().map(|(mask, _)| mask));
        all.flat_map(|it| it.pieces.iter().map(|piece| (piece, &it.piece_type)))
            .unzip()
    }
}

impl Carried {
    fn new(whole: Ident, pieces: Pieces, piece_type: TokenStream) -> Self {
        let pieces = (0..pieces.count).map(|index| format_ident!("{whole}_{index}"));
        Self {
            pieces: pieces.collect(),
            whole,
            piece_type,
        }
    }

    /// A statement that cuts `lanes` into the pieces.
    pub(super) fn split(&self, lanes: &TokenStream) -> TokenStream {
        let (pieces, piece_type) = (&self.pieces, &self.piece_type);
        let count = number(pieces.len());
        quote!(let [#(#pieces),*]: [#piece_type; #count] = ::core::mem::transmute(#lanes);)
    }
}

fn register(pieces: Pieces) -> TokenStream {
    let bytes = number(pieces.bytes);
    quote!($support::Register<#bytes>)
}

pub(super) fn unsigned(bytes: usize) -> TokenStream {
    let name = format_ident!("u{}", bytes * 8);
    quote!(::core::primitive::#name)
}
