//! Learns which `#[cfg]`s hold, which rustc tells a derive but not an attribute.
//!
//! On meeting a new predicate the attribute expands to two calls of itself, of which rustc keeps one:
//!
//! ```text
//! #[cfg(unix)]      #[layout_names(__true(unix))]  impl Status { .. }
//! #[cfg(not(unix))] #[layout_names(__false(unix))] impl Status { .. }
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Meta};

use crate::names::Options;
use crate::names::settings::Setting;

pub(super) struct Cfgs {
    known: Vec<(String, bool)>,
    /// The first predicate that was met and is not known.
    unknown: Option<TokenStream>,
}

impl Cfgs {
    /// Removes from `settings` what earlier calls have learnt.
    pub(super) fn take_from(settings: &mut Vec<Setting>) -> Self {
        let mut known = Vec::new();
        settings.retain(|setting| {
            let is_learnt = matches!(&*setting.word, "__true" | "__false");
            if is_learnt {
                known.extend(
                    setting
                        .list()
                        .iter()
                        .map(|predicate| (key(predicate), setting.word == "__true")),
                );
            }
            !is_learnt
        });
        let unknown = None;
        Self { known, unknown }
    }

    /// Whether an item with these attributes is compiled.
    pub(super) fn keeps(&mut self, attributes: &[Attribute]) -> bool {
        attributes.iter().all(|attribute| match &attribute.meta {
            Meta::List(cfg) if cfg.path.is_ident("cfg") => {
                let written = &cfg.tokens;
                self.holds(quote!(all(#written)))
            }
            _ => true,
        })
    }

    fn holds(&mut self, predicate: TokenStream) -> bool {
        let wanted = key(&predicate);
        let found = self.known.iter().find(|(known, _)| *known == wanted);
        if found.is_none() {
            self.unknown.get_or_insert(predicate);
        }
        found.is_some_and(|&(_, holds)| holds)
    }

    pub(super) fn left_any_out(&self) -> bool {
        self.known.iter().any(|&(_, holds)| !holds)
    }

    /// The two calls, if there is a predicate to learn.
    pub(super) fn ask_the_compiler(
        &self,
        options: &Options,
        arguments: &TokenStream,
        item: &TokenStream,
    ) -> Option<TokenStream> {
        let (predicate, runtime) = (self.unknown.as_ref()?, options.runtime.as_ref()?);
        Some(quote! {
            #[cfg(#predicate)]
            #[#runtime::layout_names(__true(#predicate), #arguments)]
            #item
            #[cfg(not(#predicate))]
            #[#runtime::layout_names(__false(#predicate), #arguments)]
            #item
        })
    }
}

/// The same text however rustc has spaced the tokens.
fn key(predicate: &TokenStream) -> String {
    predicate.to_string().split_whitespace().collect()
}
