//! Splits tokens into items, and edits them.
//!
//! It reads only as far as names need. Parsing with syn would take its `full` feature, and longer
//! than rustc takes to check a large header's bindings.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;

use crate::names::source::{self, Attribute, Member, attributes_len, visibility_len};
use crate::tokens::{group, is_punct, is_word, last_of_path, split_at_commas, stream, top_level};

/// The contents of a module, a file or an `impl`.
pub(super) struct Items {
    pub(super) inner_attributes: Vec<TokenTree>,
    pub(super) list: Vec<Item>,
}

pub(super) struct Item {
    /// The outer attributes, each as its `#` and its brackets.
    attributes: Vec<TokenTree>,
    /// The visibility, the keyword and the rest.
    tokens: Vec<TokenTree>,
    keyword_at: usize,
    /// The first word after the visibility. It is empty if the item starts with `::`.
    pub(super) keyword: String,
    pub(super) is_edited: bool,
    pub(super) is_included: bool,
    /// The span that an included item's tokens are still to get.
    pub(super) pending_span: Option<Span>,
}

/// Changes the contents of an attribute's brackets, or removes the attribute.
type Edit<'a> = &'a dyn Fn(Vec<TokenTree>) -> Option<Vec<TokenTree>>;

impl Items {
    pub(super) fn split(stream: TokenStream) -> Self {
        let tokens = top_level(stream);
        let is_inner = |three: &&[TokenTree]| is_punct(&three[0], '#') && is_punct(&three[1], '!');
        let inner = tokens.chunks_exact(3).take_while(is_inner).count();
        let mut tokens = tokens.into_iter();
        let inner_attributes = tokens.by_ref().take(3 * inner).collect();
        let mut list = Vec::new();
        while !tokens.as_slice().is_empty() {
            let count = attributes_len(tokens.as_slice());
            let attributes = tokens.by_ref().take(count).collect();
            let (keyword_at, keyword, len) = measure(tokens.as_slice());
            list.push(Item {
                attributes,
                tokens: tokens.by_ref().take(len).collect(),
                keyword_at,
                keyword,
                is_edited: false,
                is_included: false,
                pending_span: None,
            });
        }
        Self {
            inner_attributes,
            list,
        }
    }
}

/// The position of the first item's keyword, that keyword, and the number of the item's tokens.
fn measure(tokens: &[TokenTree]) -> (usize, String, usize) {
    let keyword_at = visibility_len(tokens);
    let (keyword, rest) = match &tokens[keyword_at..] {
        [TokenTree::Ident(keyword), rest @ ..] => (keyword.to_string(), rest),
        rest => (String::new(), rest),
    };
    // The braces in `const A: T = T { .. };` end nothing, but those of a `const fn` do.
    let has_value = match &*keyword {
        "const" => rest.get(1).is_some_and(|colon| is_punct(colon, ':')),
        "static" | "use" | "type" => true,
        _ => false,
    };
    let is_last =
        |token| is_punct(token, ';') || !has_value && group(token, Delimiter::Brace).is_some();
    let after = rest.iter().position(is_last);
    let after = after.map_or(0, |last| rest.len() - last - 1);
    (keyword_at, keyword, tokens.len() - after)
}

impl Item {
    pub(super) fn keyword_span(&self) -> Option<Span> {
        self.tokens.get(self.keyword_at).map(TokenTree::span)
    }

    /// Everything after the attributes.
    pub(super) fn tokens(&self) -> &[TokenTree] {
        &self.tokens
    }

    /// What follows the keyword, with the closing `;` or `{ .. }`.
    pub(super) fn rest(&self) -> &[TokenTree] {
        self.tokens.get(self.keyword_at + 1..).unwrap_or_default()
    }

    /// The word after the keyword.
    pub(super) fn ident(&self) -> Option<&Ident> {
        match self.rest() {
            [TokenTree::Ident(ident), ..] => Some(ident),
            _ => None,
        }
    }

    pub(super) fn attributes(&self) -> Vec<Attribute> {
        source::attributes(&self.attributes).0
    }

    /// The contents of the braces that the item ends with.
    pub(super) fn body(&self) -> Option<TokenStream> {
        group(self.tokens.last()?, Delimiter::Brace).map(Group::stream)
    }

    /// The type and the value, if the item is a constant with a name.
    pub(super) fn constant_parts(&self) -> Option<(&[TokenTree], &[TokenTree])> {
        let ("const", [name, colon, rest @ .., _]) = (&*self.keyword, self.rest()) else {
            return None;
        };
        let equals = rest.iter().position(|token| is_punct(token, '='))?;
        (is_punct(colon, ':') && !is_word(name, "_"))
            .then(|| (&rest[..equals], &rest[equals + 1..]))
    }

    /// The item as a constant, if its type is `Self` or a path that ends in `type_name`.
    pub(super) fn as_constant_of(&self, type_name: &str) -> Option<Member> {
        let (path, value) = self.constant_parts()?;
        let written = last_of_path(path)?.to_string();
        (written == type_name || written == "Self").then_some(())?;
        Some(Member {
            attributes: self.attributes(),
            ident: self.ident()?.clone(),
            fields: None,
            value: value.to_vec(),
        })
    }

    /// Moves an included item's tokens to the `include!`. Until then they are in this crate's
    /// edition, not the user's. It is slow, so it waits until an item is needed.
    pub(super) fn localize(&mut self) {
        if let Some(span) = self.pending_span.take() {
            for token in self.attributes.iter_mut().chain(&mut self.tokens) {
                respan(token, span);
            }
        }
    }

    pub(super) fn set_body(&mut self, body: TokenStream) {
        if let Some(TokenTree::Group(braces)) = self.tokens.last_mut() {
            *braces = with_stream(braces, body);
            self.is_edited = true;
        }
    }

    pub(super) fn edit_attributes(&mut self, edit: Edit) {
        self.attributes = edit_attributes(std::mem::take(&mut self.attributes), edit);
        self.is_edited = true;
    }

    /// Removes `#[layout_name(..)]` from the item and its members, as only a derive may leave it.
    pub(super) fn remove_our_attributes(&mut self) {
        let edit = |meta: Vec<_>| (!is_word(&meta[0], "layout_name")).then_some(meta);
        self.edit_attributes(&edit);
        if let Some(body) = self.body() {
            self.set_body(stream(&edit_attributes(top_level(body), &edit)));
        }
    }

    pub(super) fn remove_derived_debug(&mut self) {
        self.edit_attributes(&|meta| match &meta[..] {
            [derive, TokenTree::Group(list)] if is_word(derive, "derive") => {
                let mut paths = split_at_commas(list.stream());
                paths.retain(|path| last_of_path(path).is_none_or(|last| last != "Debug"));
                let list = with_stream(list, quote!(#(#(#paths)*),*));
                (!paths.is_empty()).then(|| vec![derive.clone(), list.into()])
            }
            _ => Some(meta),
        });
    }
}

impl ToTokens for Item {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.attributes.iter().chain(&self.tokens).cloned());
    }
}

/// Edits each outer attribute among the tokens.
fn edit_attributes(tokens: Vec<TokenTree>, edit: Edit) -> Vec<TokenTree> {
    let mut edited: Vec<TokenTree> = Vec::new();
    for token in tokens {
        match (edited.last(), &token) {
            (Some(hash), TokenTree::Group(brackets)) if is_punct(hash, '#') => {
                match edit_meta(top_level(brackets.stream()), edit) {
                    Some(meta) => edited.push(with_stream(brackets, stream(&meta)).into()),
                    None => drop(edited.pop()),
                }
            }
            _ => edited.push(token),
        }
    }
    edited
}

/// Edits one attribute, or those that a `cfg_attr` stands for.
fn edit_meta(meta: Vec<TokenTree>, edit: Edit) -> Option<Vec<TokenTree>> {
    match &meta[..] {
        [] => Some(meta),
        [name, TokenTree::Group(list)] if is_word(name, "cfg_attr") => {
            let mut entries = split_at_commas(list.stream()).into_iter();
            let predicate = entries.next()?;
            let kept: Vec<_> = entries.filter_map(|meta| edit_meta(meta, edit)).collect();
            let list = with_stream(list, quote!(#(#predicate)*, #(#(#kept)*),*));
            (!kept.is_empty()).then(|| vec![name.clone(), list.into()])
        }
        _ => edit(meta),
    }
}

pub(super) fn respan(token: &mut TokenTree, span: Span) {
    if let TokenTree::Group(group) = token {
        let mut tokens: Vec<_> = group.stream().into_iter().collect();
        // A predicate means the same in every edition, and some files are mostly predicates.
        let is_cfg = group.delimiter() == Delimiter::Bracket
            && matches!(&tokens[..], [name, _] if is_word(name, "cfg"));
        if !is_cfg {
            tokens.iter_mut().for_each(|token| respan(token, span));
            *group = Group::new(group.delimiter(), TokenStream::from_iter(tokens));
        }
    }
    token.set_span(span);
}

/// The same name in the macro's own span, where the user's lints and edition do not apply.
pub(super) fn ours(ident: &Ident) -> Ident {
    Ident::new_raw(&ident.unraw().to_string(), Span::call_site())
}

fn with_stream(group: &Group, stream: TokenStream) -> Group {
    let mut new = Group::new(group.delimiter(), stream);
    new.set_span(group.span());
    new
}
