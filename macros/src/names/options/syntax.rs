//! Splits an attribute into its options. Each is read alone, so that a bad one hides no other.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Lit, LitStr};

use crate::errors::Errors;
use crate::names::source::Attribute;
use crate::tokens::{is_punct, last_of_path, literal, split_at_commas, stream};

/// One option as written: a word and whatever follows it up to the next comma.
pub(crate) struct Setting {
    pub(crate) key: Ident,
    pub(crate) word: String,
    rest: Vec<TokenTree>,
}

/// The options in all our attributes.
pub(crate) fn in_attributes(attributes: &[Attribute], errors: &mut Errors) -> Vec<Setting> {
    let mut settings = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.is_ours()) {
        if let Some(list) = attribute.list("layout_name") {
            settings.append(&mut in_list(list, errors));
        } else {
            let message = "options go in brackets; write `#[layout_name(option = \"..\")]`";
            errors.report(attribute, message);
        }
    }
    settings
}

/// The options between an attribute's brackets.
pub(crate) fn in_list(list: TokenStream, errors: &mut Errors) -> Vec<Setting> {
    let mut settings = Vec::new();
    for mut rest in split_at_commas(list) {
        match rest.remove(0) {
            TokenTree::Ident(key) => {
                let word = key.to_string();
                settings.push(Setting { key, word, rest });
            }
            other => {
                let message = "expected an option; write `option` or `option = \"..\"`";
                errors.report(other, message);
            }
        }
    }
    settings
}

/// The tokens as a string literal with no suffix.
pub(crate) fn string_literal(tokens: &[TokenTree]) -> Option<LitStr> {
    match literal(tokens)? {
        Lit::Str(text) if text.suffix().is_empty() => Some(text),
        _ => None,
    }
}

impl Setting {
    pub(super) fn is_bare(&self) -> bool {
        self.rest.is_empty()
    }

    /// Checks an option that takes no value, and gives its word to show that it is set.
    pub(super) fn switch(&self, errors: &mut Errors) -> Option<Ident> {
        if let rest @ [_, ..] = self.rest.as_slice() {
            let message = format!("`{}` takes no value; write it alone", self.word);
            errors.report(stream(rest), message);
        }
        Some(self.key.clone())
    }

    pub(crate) fn string(&self, errors: &mut Errors) -> Option<LitStr> {
        let culprit = match self.rest.as_slice() {
            [equals, value @ ..] if is_punct(equals, '=') && !value.is_empty() => {
                match string_literal(value) {
                    None => stream(value),
                    text => return text,
                }
            }
            _ => self.to_token_stream(),
        };
        let word = &self.word;
        let message = format!("`{word}` takes one string literal; write `{word} = \"..\"`");
        errors.report(culprit, message);
        None
    }

    /// A string that becomes part of a name.
    pub(super) fn name(&self, errors: &mut Errors) -> Option<LitStr> {
        let text = self.string(errors)?;
        if text.value().contains('\0') {
            let message = "a name cannot contain NUL, which would end its C string; remove it";
            errors.report(text, message);
            return None;
        }
        Some(text)
    }

    pub(super) fn prefix(&self, errors: &mut Errors) -> String {
        self.name(errors).map_or(String::new(), |text| text.value())
    }

    /// The entries of `word(a, b)`.
    pub(crate) fn list(&self) -> Vec<Vec<TokenTree>> {
        match self.rest.as_slice() {
            [TokenTree::Group(list)] => split_at_commas(list.stream()),
            _ => Vec::new(),
        }
    }

    pub(super) fn path(&self, errors: &mut Errors) -> Option<TokenStream> {
        let text = self.string(errors)?;
        let is_path_char = |c: char| c.is_alphanumeric() || "_:# ".contains(c);
        // Text that does not lex would make the compiler add errors of its own.
        let lexes = text.value().chars().all(is_path_char);
        let path = lexes.then(|| text.parse::<TokenStream>().ok()).flatten();
        let path = path.filter(|path| last_of_path(&Vec::from_iter(path.clone())).is_some());
        if path.is_none() {
            let message = "`crate` takes a path; write one like \"my_crate::kernel_names\"";
            errors.report(text, message);
        }
        path
    }
}

impl ToTokens for Setting {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.key.to_tokens(tokens);
        tokens.extend(stream(&self.rest));
    }
}
