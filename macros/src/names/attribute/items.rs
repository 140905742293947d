//! Finds the items in a list of tokens.
//!
//! It reads only as far as names need. Parsing with syn would take its `full` feature, and longer
//! than rustc takes to check a large header's bindings.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Attribute;
use syn::parse::Parser;

use super::cfg::Cfgs;
use crate::names::settings::{is_ours, unwrap_fragments};
use crate::tokens::bracket_fragments;

/// The tokens of some items.
pub(super) struct Items {
    tokens: Vec<TokenTree>,
    /// The same, until one is replaced. rustc takes it back without copying.
    unchanged: Option<TokenStream>,
}

pub(super) struct Item<'a> {
    attributes: &'a [TokenTree],
    /// The first word after the visibility.
    pub(super) keyword: String,
    /// What follows the keyword, with the closing `;` or `{ .. }`.
    pub(super) rest: &'a [TokenTree],
    /// The position after its last token.
    pub(super) end: usize,
}

/// `const IDENT: Type = value;`
pub(super) struct Constant {
    pub(super) attributes: Vec<Attribute>,
    pub(super) ident: Ident,
    /// The last word of the type, if that is a path.
    pub(super) type_name: String,
    pub(super) value: Vec<TokenTree>,
}

impl Items {
    pub(super) fn new(stream: TokenStream) -> Self {
        let mut tokens: Vec<_> = stream.clone().into_iter().collect();
        if tokens
            .iter()
            .any(|token| group(token, Delimiter::None).is_some())
        {
            tokens = unwrap_fragments(bracket_fragments(stream.clone()));
        }
        let unchanged = Some(stream);
        Self { tokens, unchanged }
    }

    pub(super) fn split(&self) -> Vec<Item<'_>> {
        let mut items = Vec::new();
        let mut rest = self.tokens.as_slice();
        while !rest.is_empty() {
            let (attributes, after_attributes) = split_attributes(rest);
            let [keyword, after_keyword @ ..] = skip_visibility(after_attributes) else {
                break;
            };
            let keyword = match keyword {
                TokenTree::Ident(keyword) => keyword.to_string(),
                _ => {
                    rest = after_keyword;
                    continue;
                }
            };
            // The braces in `const A: T = T { .. };` end nothing, but those of a `const fn` do.
            let has_value = matches!(&*keyword, "const" | "static" | "use" | "type")
                && !after_keyword
                    .iter()
                    .take(2)
                    .any(|token| is_word(token, "fn") || is_word(token, "extern"));
            let is_last = |token| {
                is_punct(token, ';') || !has_value && group(token, Delimiter::Brace).is_some()
            };
            let len = after_keyword
                .iter()
                .position(is_last)
                .map_or(after_keyword.len(), |last| last + 1);
            let own;
            (own, rest) = after_keyword.split_at(len);
            items.push(Item {
                attributes,
                keyword,
                rest: own,
                end: self.tokens.len() - rest.len(),
            });
        }
        items
    }

    pub(super) fn replace(&mut self, at: usize, group: Group) {
        self.tokens[at] = group.into();
        self.unchanged = None;
    }
}

impl ToTokens for Items {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match &self.unchanged {
            Some(stream) => stream.to_tokens(tokens),
            None => tokens.extend(self.tokens.iter().cloned()),
        }
    }
}

impl Item<'_> {
    /// The outer attributes, less documentation.
    pub(super) fn attributes(&self) -> Vec<Attribute> {
        let wanted = self
            .attributes
            .chunks(2)
            .filter(|pair| !is_attribute(pair, "doc"));
        let wanted: Vec<_> = wanted.flatten().cloned().collect();
        if wanted.is_empty() {
            return Vec::new();
        }
        Attribute::parse_outer
            .parse2(wanted.into_iter().collect())
            .unwrap_or_default()
    }

    /// The braces that it ends with.
    pub(super) fn body(&self) -> Option<Group> {
        group(self.rest.last()?, Delimiter::Brace).cloned()
    }

    pub(super) fn as_constant(&self) -> Option<Constant> {
        let ([TokenTree::Ident(ident), colon, rest @ .., _], "const") = (self.rest, &*self.keyword)
        else {
            return None;
        };
        let (path, value) = rest.split_at(rest.iter().position(|token| is_punct(token, '='))?);
        (is_punct(colon, ':') && ident != "_").then_some(())?;
        Some(Constant {
            attributes: self.attributes(),
            ident: ident.clone(),
            type_name: last_of_path(path)?.to_string(),
            value: value[1..].to_vec(),
        })
    }

    /// The constants in this `impl` that have its type, and that no `cfg` leaves out.
    pub(super) fn constants(&self, type_name: &str, cfgs: &mut Cfgs) -> Vec<Constant> {
        let members = Items::new(self.body().map(|body| body.stream()).unwrap_or_default());
        let members = members.split();
        let constants = members.iter().filter_map(Item::as_constant);
        let own = constants.filter(|constant| constant.is_of(type_name));
        own.filter(|constant| cfgs.keeps(&constant.attributes))
            .collect()
    }

    /// Our attributes on the other members of this `impl`.
    pub(super) fn stray_attributes(&self, type_name: &str) -> Vec<Attribute> {
        let members = Items::new(self.body().map(|body| body.stream()).unwrap_or_default());
        let is_named = |member: &Item| {
            member
                .as_constant()
                .is_some_and(|constant| constant.is_of(type_name))
        };
        let others = members
            .split()
            .into_iter()
            .filter(|member| !is_named(member));
        others
            .flat_map(|member| member.attributes())
            .filter(is_ours)
            .collect()
    }
}

impl Constant {
    fn is_of(&self, type_name: &str) -> bool {
        self.type_name == type_name || self.type_name == "Self"
    }
}

/// The outer attributes at the start, each as its `#` and brackets, and what follows them.
fn split_attributes(mut tokens: &[TokenTree]) -> (&[TokenTree], &[TokenTree]) {
    while let [hash, bang, _, rest @ ..] = tokens {
        if !is_punct(hash, '#') || !is_punct(bang, '!') {
            break;
        }
        tokens = rest;
    }
    let count = tokens
        .chunks_exact(2)
        .take_while(|pair| is_punct(&pair[0], '#'))
        .count();
    tokens.split_at(2 * count)
}

fn is_attribute(tokens: &[TokenTree], name: &str) -> bool {
    let [hash, TokenTree::Group(brackets), ..] = tokens else {
        return false;
    };
    let first = || unwrap_fragments(brackets.stream()).into_iter().next();
    is_punct(hash, '#') && first().is_some_and(|first| is_word(&first, name))
}

fn skip_visibility(tokens: &[TokenTree]) -> &[TokenTree] {
    match tokens {
        [public, scope, rest @ ..]
            if is_word(public, "pub") && group(scope, Delimiter::Parenthesis).is_some() =>
        {
            rest
        }
        [public, rest @ ..] if is_word(public, "pub") => rest,
        _ => tokens,
    }
}

/// The body of an `impl` or an enum without `#[layout_name(..)]`, which only a derive may leave.
pub(super) fn without_our_attributes(body: &Group) -> Group {
    let tokens = Items::new(body.stream()).tokens;
    let is_ours = |at: usize| is_attribute(&tokens[at..], "layout_name");
    if !(0..tokens.len()).any(is_ours) {
        return body.clone();
    }
    let kept = (0..tokens.len()).filter(|&at| !is_ours(at) && (at == 0 || !is_ours(at - 1)));
    with_stream(body, kept.map(|at| tokens[at].clone()).collect())
}

pub(super) fn with_stream(group: &Group, stream: TokenStream) -> Group {
    let mut new = Group::new(group.delimiter(), stream);
    new.set_span(group.span());
    new
}

/// The `c` of `a::b::c`.
pub(super) fn last_of_path(tokens: &[TokenTree]) -> Option<&Ident> {
    let is_path = tokens
        .iter()
        .all(|token| matches!(token, TokenTree::Ident(_)) || is_punct(token, ':'));
    match tokens {
        [TokenTree::Ident(only)] => Some(only),
        [.., colon, TokenTree::Ident(last)] if is_path && is_punct(colon, ':') => Some(last),
        _ => None,
    }
}

pub(super) fn group(token: &TokenTree, delimiter: Delimiter) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == delimiter => Some(group),
        _ => None,
    }
}

pub(super) fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

fn is_punct(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}
