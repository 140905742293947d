//! `vec_variant!` and `vec_variant_cstr!`.
//!
//! A call whose arguments the macro can all read becomes a literal. Any other is spelt by the compiler:
//!
//! ```text
//! vec_variant!(masked, 4, [v, l(STEP)], isa = sse)
//! const { const { &step(text(ConstName::<31>::EMPTY, "_ZGVbM4vl"), STEP) }.as_str() }
//! ```
//!
//! The runtime's `vfabi::Builder` applies the same rules to run-time values.

mod check;
mod expand;
mod model;
mod syntax;
mod text;
mod values;

use proc_macro2::TokenStream;

use crate::errors::errors_as_expression;

/// The type of the expansion.
#[derive(Clone, Copy)]
pub(crate) enum Output {
    Str,
    CStr,
}

pub(crate) fn expand(input: TokenStream, output: Output) -> TokenStream {
    let expanded =
        syn::parse2(input).and_then(|call| Ok(expand::expand(&call, check::check(&call)?, output)));
    expanded.unwrap_or_else(errors_as_expression)
}
