//! Learns which `#[cfg]`s hold, which rustc tells a derive but not an attribute.
//!
//! rustc does evaluate a `cfg_attr` on the very item that an attribute is on. So before it generates
//! anything, the attribute asks about all the predicates that it has met, in one new call of itself:
//!
//! ```text
//! #[layout_names(__asked("unix", "windows"))]
//! #[cfg_attr(all(unix), __layout_names_holds("unix"))]
//! #[cfg_attr(all(windows), __layout_names_holds("windows"))]
//! impl Status { .. }
//! ```
//!
//! An item whose `cfg` is unknown is not looked into, so a `cfg` inside it takes one more call.

use std::collections::HashMap;

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use super::items::Item;
use crate::names::options::syntax::{Setting, string_literal};
use crate::names::source::Attribute;
use crate::tokens::{is_word, split_at_commas};

const ASKED: &str = "__asked";
const HOLDS: &str = "__layout_names_holds";

#[derive(Default)]
pub(super) struct Cfgs {
    /// Whether each predicate holds, by its text. rustc spaces one predicate in the same way each
    /// time that it prints it, and another spacing would only be asked about again.
    answers: HashMap<String, bool>,
    /// The predicates that are still to be asked about, which count as false until then.
    questions: Vec<TokenStream>,
}

impl Cfgs {
    /// Removes what earlier calls have asked from `settings`, and the answers from `item`.
    pub(super) fn take_answers(settings: &mut Vec<Setting>, item: &mut Item) -> Self {
        let mut cfgs = Self::default();
        for setting in settings.iter().filter(|setting| setting.word == ASKED) {
            cfgs.answer(setting.list(), false);
        }
        if cfgs.answers.is_empty() {
            return cfgs;
        }
        settings.retain(|setting| setting.word != ASKED);
        for attribute in item.attributes() {
            cfgs.answer(
                split_at_commas(attribute.list(HOLDS).unwrap_or_default()),
                true,
            );
        }
        item.edit_attributes(&|meta| (!is_word(&meta[0], HOLDS)).then_some(meta));
        cfgs
    }

    fn answer(&mut self, predicates: Vec<Vec<TokenTree>>, holds: bool) {
        for text in predicates.iter().filter_map(|it| string_literal(it)) {
            self.answers.insert(text.value(), holds);
        }
    }

    /// Whether an item with these attributes is known to be compiled.
    pub(super) fn keeps(&mut self, attributes: &[Attribute]) -> bool {
        let mut keeps = true;
        for predicate in attributes.iter().filter_map(|it| it.list("cfg")) {
            keeps &= *self
                .answers
                .entry(predicate.to_string())
                .or_insert_with(|| {
                    self.questions.push(predicate);
                    false
                });
        }
        keeps
    }

    pub(super) fn has_questions(&self) -> bool {
        !self.questions.is_empty()
    }

    /// The call that comes back with the answers.
    pub(super) fn ask(
        &self,
        runtime: Option<TokenStream>,
        arguments: &TokenStream,
        item: &TokenStream,
    ) -> TokenStream {
        let predicates = &self.questions;
        let texts: Vec<_> = predicates.iter().map(TokenStream::to_string).collect();
        quote! {
            #[#runtime::layout_names(__asked(#(#texts),*), #arguments)]
            #(#[cfg_attr(all(#predicates), __layout_names_holds(#texts))])*
            #item
        }
    }
}
