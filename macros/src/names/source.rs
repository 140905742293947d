//! Reads the pieces of Rust that both macros meet: attributes, variants, fields and generics.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Lit;

use crate::tokens::{
    Syntax, generics_len, group, is_punct, is_word, literal, split, stream, top_level,
    unwrap_fragments,
};

pub(super) struct Attribute {
    /// The last word of its path.
    pub(super) name: String,
    /// All that is in its brackets.
    pub(super) meta: Vec<TokenTree>,
}

/// A variant of an enum, or `const IDENT: Type = value;`.
pub(super) struct Member {
    pub(super) attributes: Vec<Attribute>,
    pub(super) ident: Ident,
    /// A variant's brackets or braces.
    pub(super) fields: Option<Group>,
    /// Empty for a variant whose discriminant is not written.
    pub(super) value: Vec<TokenTree>,
}

pub(super) struct Field {
    pub(super) attributes: Vec<Attribute>,
    pub(super) ident: Option<Ident>,
    pub(super) type_tokens: Vec<TokenTree>,
}

impl Attribute {
    /// The contents of the brackets, if the attribute is `#[name(..)]`.
    pub(super) fn list(&self, name: &str) -> Option<TokenStream> {
        match self.meta.last()? {
            TokenTree::Group(list) if self.name == name => Some(list.stream()),
            _ => None,
        }
    }

    pub(super) fn is_ours(&self) -> bool {
        self.name == "layout_name"
    }
}

impl ToTokens for Attribute {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(stream(&self.meta));
    }
}

pub(super) fn has_attribute(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.name == name)
}

/// How many tokens the outer attributes at the start take up.
pub(super) fn attributes_len(tokens: &[TokenTree]) -> usize {
    let pairs = tokens.chunks_exact(2);
    2 * pairs.take_while(|pair| is_punct(&pair[0], '#')).count()
}

/// The outer attributes at the start, and what follows them and any visibility.
pub(super) fn attributes(tokens: &[TokenTree]) -> (Vec<Attribute>, &[TokenTree]) {
    let (written, rest) = tokens.split_at(attributes_len(tokens));
    let mut attributes = Vec::new();
    for token in written {
        let TokenTree::Group(brackets) = token else {
            continue;
        };
        let meta = unwrap_fragments(brackets.stream());
        let path = meta
            .iter()
            .take_while(|it| matches!(it, TokenTree::Ident(_)) || is_punct(it, ':'));
        let name = path.last().map(TokenTree::to_string).unwrap_or_default();
        attributes.push(Attribute { name, meta });
    }
    (attributes, &rest[visibility_len(rest)..])
}

pub(super) fn visibility_len(tokens: &[TokenTree]) -> usize {
    match tokens {
        [first, ..] if !is_word(first, "pub") => 0,
        [_, scope, _, ..] if group(scope, Delimiter::Parenthesis).is_some() => 2,
        _ => tokens.len().min(1),
    }
}

/// The variants between an enum's braces.
pub(super) fn variants(body: TokenStream) -> Vec<Member> {
    let mut variants = Vec::new();
    for tokens in split(&top_level(body), ',', Syntax::Expressions) {
        let (attributes, rest) = attributes(tokens);
        let (ident, fields, rest) = match rest {
            [TokenTree::Ident(ident), TokenTree::Group(fields), rest @ ..] => {
                (ident, Some(fields), rest)
            }
            [TokenTree::Ident(ident), rest @ ..] => (ident, None, rest),
            _ => continue,
        };
        variants.push(Member {
            attributes,
            ident: ident.clone(),
            fields: fields.cloned(),
            value: rest.get(1..).unwrap_or_default().to_vec(),
        });
    }
    variants
}

/// The fields between a variant's or a struct's brackets or braces.
pub(super) fn fields(list: &Group) -> Vec<Field> {
    let mut fields = Vec::new();
    for tokens in split(&unwrap_fragments(list.stream()), ',', Syntax::Types) {
        let (attributes, rest) = attributes(tokens);
        let (ident, rest) = match (list.delimiter(), rest) {
            (Delimiter::Brace, [TokenTree::Ident(ident), _, rest @ ..]) => {
                (Some(ident.clone()), rest)
            }
            _ => (None, rest),
        };
        fields.push(Field {
            attributes,
            ident,
            type_tokens: rest.to_vec(),
        });
    }
    fields
}

/// A type as the templates take it: `[generic parameters] Type [where predicates]`. `rest` is what
/// stands between its name and its braces. Also gives whether it has a lifetime.
pub(super) fn header(ident: &Ident, rest: &[TokenTree]) -> (TokenStream, bool) {
    let (generics, clause) = rest.split_at(generics_len(rest));
    let predicates = stream(clause.get(1..).unwrap_or_default());
    let [_, list @ .., _] = generics else {
        return (quote!([] #ident [#predicates]), false);
    };
    let (mut parameters, mut arguments, mut has_lifetime) =
        (TokenStream::new(), TokenStream::new(), false);
    for parameter in split(list, ',', Syntax::Types) {
        let without_default = split(parameter, '=', Syntax::Types)[0];
        let name = &without_default[attributes_len(without_default)..];
        has_lifetime |= is_punct(&name[0], '\'');
        let name = split(
            &name[usize::from(is_word(&name[0], "const"))..],
            ':',
            Syntax::Types,
        )[0];
        parameters.extend(quote!(#(#without_default)*,));
        arguments.extend(quote!(#(#name)*,));
    }
    (
        quote!([#parameters] #ident<#arguments> [#predicates]),
        has_lifetime,
    )
}

/// The value of `5`, `-0x10` or `(-1)`.
pub(super) fn integer_literal(tokens: &[TokenTree]) -> Option<i128> {
    match tokens {
        [TokenTree::Literal(written)] => {
            written
                .to_string()
                .parse()
                .ok()
                .or_else(|| match literal(tokens)? {
                    Lit::Int(number) => number.base10_parse().ok(),
                    _ => None,
                })
        }
        [minus, rest @ ..] if is_punct(minus, '-') => integer_literal(rest)?.checked_neg(),
        [only] => integer_literal(&unwrap_fragments(
            group(only, Delimiter::Parenthesis)?.stream(),
        )),
        _ => None,
    }
}

/// The first paragraph of a doc comment, on one line and without its full stop, as clap shows it.
pub(super) fn summary(attributes: &[Attribute]) -> String {
    let mut whole = String::new();
    for doc in attributes.iter().filter(|it| it.name == "doc") {
        if let Some(Lit::Str(text)) = doc.meta.get(2..).and_then(literal) {
            whole += &(text.value() + "\n");
        }
    }
    let mut summary = String::new();
    for line in whole
        .trim()
        .lines()
        .map(str::trim)
        .take_while(|line| !line.is_empty())
    {
        summary += if summary.is_empty() { "" } else { " " };
        summary += line;
    }
    if summary.ends_with('.') && !summary.ends_with("..") {
        summary.pop();
    }
    summary
}
