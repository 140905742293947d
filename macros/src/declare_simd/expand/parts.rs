//! Small pieces of code that the variants, the loops and the methods all need.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::Ident;

use super::hygiene::private;
use crate::declare_simd::ast::{Function, Kind, Step};
use crate::isa::Isa;

/// A name for each of the function's arguments.
pub(super) fn arguments(function: &Function) -> Vec<Ident> {
    let positions = 0..function.params.len();
    positions.map(|at| private(&at.to_string())).collect()
}

/// The value of `$Inputs`. Each of `arguments` is a value, or a pointer for a vector parameter.
pub(super) fn inputs(function: &Function, arguments: &[Ident]) -> TokenStream {
    let params = function.params.iter().zip(arguments);
    nested(params.map(|(param, argument)| match param.kind {
        Kind::Vector => quote!($support::Vector(#argument)),
        Kind::Uniform => quote!($support::Uniform(#argument)),
        Kind::Linear(Step::Constant(step)) => quote!($support::Linear(#argument, #step)),
        Kind::Linear(Step::Param(position)) => {
            let step = &arguments[position];
            quote!($support::Linear(#argument, #step as ::core::primitive::i64))
        }
    }))
}

/// The items as nested pairs: `(a, (b, ()))`.
pub(super) fn nested(
    items: impl IntoIterator<Item: ToTokens, IntoIter: DoubleEndedIterator>,
) -> TokenStream {
    (items.into_iter()).rfold(quote!(()), |rest, item| quote!((#item, #rest)))
}

/// Each parameter's type. `vector` makes that of a vector parameter from the type of its lanes.
pub(super) fn param_types(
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

pub(super) fn result_type(function: &Function) -> TokenStream {
    (function.result.as_ref()).map_or(quote!(()), |result| result.written.to_token_stream())
}

/// A closure that calls `callee`. A function's own `Fn` shim might not be inlined, and would then run
/// without the ISA's features.
pub(super) fn inlined(callee: impl ToTokens) -> TokenStream {
    quote!(#[inline(always)] |$arguments| #callee($arguments))
}

pub(super) fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

pub(super) fn target_feature(isa: &Isa) -> Option<TokenStream> {
    let features = isa.features?;
    Some(quote!(#[target_feature(enable = #features)]))
}
