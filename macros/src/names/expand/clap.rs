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

/// For each index, the variant's aliases and respellings, and its help.
pub(super) fn values(model: &Names) -> TokenStream {
    let lists = model.without_fields().map(|variant| {
        let mut all: Vec<_> = variant
            .spellings()
            .flat_map(|name| respellings(model, name))
            .collect();
        all.retain(|text| variant.name.as_ref().is_some_and(|name| name.text != *text));
        all.sort();
        all.dedup();
        let help = &variant.help;
        quote!((&[#(#all),*], #help))
    });
    quote!(&[#(#lists),*])
}

fn respellings(model: &Names, name: &Name) -> Vec<String> {
    let mut all = vec![name.text.clone()];
    if model.options.lenient {
        let stem = name
            .text
            .strip_prefix(&model.options.prefix)
            .unwrap_or(&name.text);
        let keys = model.lenient_keys(name);
        let styled = STYLES
            .iter()
            .flat_map(|style| [style(&name.text), style(stem)]);
        all.extend(styled.filter(|text| keys.contains(&folded(text))));
    }
    if model.options.lenient || model.options.ignore_case {
        let cases = |text: String| [text.to_ascii_lowercase(), text.to_ascii_uppercase(), text];
        all = all.into_iter().flat_map(cases).collect();
    }
    all
}
