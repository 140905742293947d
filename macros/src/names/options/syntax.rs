//! Splits an attribute into its options. Each is read alone, so that a bad one hides no other.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, LitStr, Meta, Path};

use crate::errors::Errors;

pub(crate) fn is_ours(attribute: &Attribute) -> bool {
    attribute.path().is_ident("layout_name")
}

/// One option as written: a word and whatever follows it up to the next comma.
pub(crate) struct Setting {
    pub(crate) key: Ident,
    pub(crate) word: String,
    rest: Vec<TokenTree>,
}

/// The options in all our attributes.
pub(crate) fn in_attributes(attributes: &[Attribute], errors: &mut Errors) -> Vec<Setting> {
    let mut settings = Vec::new();
    for attribute in attributes.iter().filter(|attribute| is_ours(attribute)) {
        if let Meta::List(list) = &attribute.meta {
            settings.extend(in_list(list.tokens.clone(), errors));
        } else {
            let message = "options go in brackets; write `#[layout_name(option = \"..\")]`";
            errors.report(&attribute.meta, message);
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

/// The non-empty runs of tokens between commas, with `macro_rules!` fragments unwrapped.
pub(crate) fn split_at_commas(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let is_comma = |token: &_| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ',');
    let tokens = unwrap_fragments(tokens);
    let runs = tokens.split(is_comma).filter(|run| !run.is_empty());
    runs.map(<[_]>::to_vec).collect()
}

/// The tokens, with those of each `macro_rules!` fragment in its place.
pub(crate) fn unwrap_fragments(tokens: TokenStream) -> Vec<TokenTree> {
    let mut unwrapped = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                unwrapped.extend(unwrap_fragments(group.stream()));
            }
            other => unwrapped.push(other),
        }
    }
    unwrapped
}

impl Setting {
    pub(super) fn is_bare(&self) -> bool {
        self.rest.is_empty()
    }

    /// Checks an option that takes no value, and gives its word to show that it is set.
    pub(super) fn switch(&self, errors: &mut Errors) -> Option<Ident> {
        if let rest @ [_, ..] = self.rest.as_slice() {
            let message = format!("`{}` takes no value; write it alone", self.word);
            errors.report(quote!(#(#rest)*), message);
        }
        Some(self.key.clone())
    }

    pub(crate) fn string(&self, errors: &mut Errors) -> Option<LitStr> {
        let culprit = match self.rest.as_slice() {
            [TokenTree::Punct(equals), value @ ..]
                if equals.as_char() == '=' && !value.is_empty() =>
            {
                let value = TokenStream::from_iter(value.iter().cloned());
                match syn::parse2::<LitStr>(value.clone()) {
                    Ok(text) if text.suffix().is_empty() => return Some(text),
                    _ => value,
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
    pub(crate) fn list(&self) -> Vec<TokenStream> {
        let entries = match self.rest.as_slice() {
            [TokenTree::Group(list)] => split_at_commas(list.stream()),
            _ => Vec::new(),
        };
        entries.into_iter().map(TokenStream::from_iter).collect()
    }

    pub(super) fn path(&self, errors: &mut Errors) -> Option<TokenStream> {
        let text = self.string(errors)?;
        let is_path_char = |c: char| c.is_alphanumeric() || "_:# ".contains(c);
        // Text that does not lex would make the compiler add errors of its own.
        let lexes = text.value().chars().all(is_path_char);
        let path = lexes.then(|| text.parse_with(Path::parse_mod_style).ok());
        let path = path.flatten().map(Path::into_token_stream);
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
        tokens.extend(self.rest.iter().cloned());
    }
}
