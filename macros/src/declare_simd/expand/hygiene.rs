//! Keeps the names that the macro makes apart from the user's.
//!
//! The other files write such a name as `$name`, which no type or name of the user's can contain.

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use syn::Ident;

/// The identifier for `$name`. Its span hides it from the user's variables. Rust has no such hygiene
/// for items, so it has a prefix too.
pub(super) fn private(name: &str) -> Ident {
    Ident::new(&format!("__declare_simd_{name}"), Span::mixed_site())
}

/// Replaces each `$name` by its identifier.
pub(super) fn resolve(tokens: TokenStream) -> TokenStream {
    let mut resolved: Vec<TokenTree> = Vec::new();
    for mut token in tokens {
        match (&token, resolved.last()) {
            (TokenTree::Ident(name), Some(TokenTree::Punct(mark))) if mark.as_char() == '$' => {
                resolved.pop();
                token = private(&name.to_string()).into();
            }
            (TokenTree::Group(group), _) => {
                let mut rebuilt = Group::new(group.delimiter(), resolve(group.stream()));
                rebuilt.set_span(group.span());
                token = rebuilt.into();
            }
            _ => {}
        }
        resolved.push(token);
    }
    resolved.into_iter().collect()
}

/// The name, in a span that lints take for generated code. An `allow` would not get past a `forbid`.
pub(crate) fn unlinted(name: &Ident) -> Ident {
    let mut name = name.clone();
    name.set_span(Span::call_site().located_at(name.span()));
    name
}

/// A parameter of a generated method, under a name that the docs show. The name may be a keyword.
/// Its span differs from that of every `$name`, so neither can hide the other.
pub(super) fn binding(name: &str) -> Ident {
    match syn::parse_str::<Ident>(name) {
        Ok(_) if name != "gen" => Ident::new(name, Span::call_site()),
        _ => Ident::new_raw(name, Span::call_site()),
    }
}
