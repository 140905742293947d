//! `vec_variant!` and `vec_variant_cstr!`.
//!
//! `ast` parses a call, `valid` checks it and `expand` writes it. If the macro can read every
//! argument, the result is a literal. Otherwise the compiler puts the name together:
//!
//! ```text
//! vec_variant!(masked, 4, [v, l(STEP)], isa = sse)
//! const { const { &step(text(ConstName::<31>::EMPTY, "_ZGVbM4vl"), STEP) }.as_str() }
//! ```

mod argument;
mod ast;
mod expand;
mod redirect;
mod valid;

use proc_macro2::TokenStream;

pub(crate) use self::expand::Output;
use crate::errors::errors_as_expression;

pub(crate) fn expand(input: TokenStream, output: Output) -> TokenStream {
    let expanded = syn::parse2(input).and_then(|call| {
        let deferred = valid::validate(&call)?;
        Ok(expand::expand(&call, deferred, output))
    });
    expanded.unwrap_or_else(errors_as_expression)
}
