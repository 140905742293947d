//! `vec_variant!` and `vec_variant_cstr!`.
//!
//! `ast` parses a call, `valid` checks it and `expand` writes it. If the macro can read every
//! argument, the result is a literal. Otherwise the compiler puts the name together:
//!
//! ```text
//! vec_variant!(masked, 4, [v, l(STEP)], isa = sse)
//! const { &ConstName::<48>::new(Builder::new(Sse, Fixed(4), &[VECTOR, linear(STEP)]).masked(true)) }.as_str()
//! ```

mod argument;
mod ast;
mod expand;
mod valid;

use proc_macro2::TokenStream;

pub(crate) use self::expand::Output;
use crate::errors::errors_as_expression;

pub(crate) fn expand(input: TokenStream, output: Output) -> TokenStream {
    let expanded = ast::parse(input).and_then(|call| {
        valid::validate(&call)?;
        Ok(expand::expand(&call, output))
    });
    expanded.unwrap_or_else(errors_as_expression)
}
