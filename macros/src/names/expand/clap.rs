//! The usual ways to type a name under `ignore_case` and `lenient`.
//!
//! For a `ValueEnum`, clap does not call the type's parser unless told to. It compares the text with
//! each value's name and aliases, so these become aliases there.

use heck::{ToKebabCase, ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};
use proc_macro2::TokenStream;
use quote::quote;

use crate::names::ast::{Name, Names, folded};

const STYLES: [fn(&str) -> String; 6] = [
    str::to_owned,
    str::to_snake_case,
    str::to_kebab_case,
    str::to_upper_camel_case,
    str::to_lower_camel_case,
    folded,
];

/// The name of `VARIANTS`, and for each index the variant's aliases and respellings, and its help.
pub(super) fn arguments(model: &Names) -> TokenStream {
    let mut values = TokenStream::new();
    for variant in model.without_fields() {
        let mut all: Vec<String> = Vec::new();
        for name in variant.spellings() {
            for text in respellings(model, name) {
                if !all.contains(&text) {
                    all.push(text);
                }
            }
        }
        // The first is the name itself.
        let (aliases, help) = (all.get(1..).unwrap_or_default(), &variant.help);
        values.extend(quote!((&[#(#aliases),*], #help),));
    }
    let variants = model.own_item("VARIANTS");
    quote!(#variants &[#values])
}

fn respellings(model: &Names, name: &Name) -> Vec<String> {
    let mut all = vec![name.text.clone()];
    if model.options.lenient {
        let stem = name.text.strip_prefix(&model.options.prefix);
        let keys = model.lenient_keys(name);
        for style in STYLES {
            all.extend([style(&name.text), style(stem.unwrap_or(&name.text))]);
        }
        all.retain(|text| *text == name.text || keys.contains(&folded(text)));
    }
    if model.options.lenient || model.options.ignore_case {
        for text in all.clone() {
            all.extend([text.to_ascii_lowercase(), text.to_ascii_uppercase()]);
        }
    }
    all
}
