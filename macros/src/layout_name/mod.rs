//! `#[derive(LayoutName)]`: reads the enum into a model, checks it, and expands it.

mod case;
mod check;
mod expand;
mod fingerprint;
mod model;
mod options;
mod perfect_hash;
mod raw;
mod table;

use proc_macro2::TokenStream;
use syn::DeriveInput;

use crate::shared::Mistakes;
use model::Enum;

pub(crate) fn derive(input: TokenStream) -> TokenStream {
    let input: DeriveInput = match syn::parse2(input) {
        Ok(input) => input,
        Err(error) => return error.into_compile_error(),
    };
    let mut mistakes = Mistakes::default();
    let model = Enum::read(&input, &mut mistakes);
    check::all(&model, &mut mistakes);
    match mistakes.finish() {
        Ok(()) => expand::implementation(&model),
        Err(errors) => expand::placeholder(&model, errors),
    }
}
