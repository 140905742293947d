//! A type's names. A variant here is also a newtype's constant.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::ToTokens;
use syn::{Attribute, LitStr};

use super::options::{Naming, Options, VariantOptions};

pub(crate) struct Names<'a> {
    /// The type's name in messages.
    pub(crate) type_name: String,
    pub(crate) options: &'a Options,
    /// What names start with, and `lenient` does without.
    pub(crate) prefix: String,
    /// In the order of declaration.
    pub(crate) variants: Vec<Variant>,
    pub(crate) unnamed: Unnamed,
    pub(crate) mentions_deprecated: bool,
}

pub(crate) struct Variant {
    pub(crate) ident: Ident,
    /// `None` when a mistake leaves the name unknown.
    pub(crate) name: Option<Name>,
    pub(crate) aliases: Vec<Name>,
    pub(crate) listing: Listing,
    /// An expression of type `i128`, if the variant has a number.
    pub(crate) number: Option<TokenStream>,
}

/// Where a variant goes in the tables. Its place there is its index.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Listing {
    Listed,
    Unlisted,
    /// It only prints.
    WithFields,
}

/// What becomes of a number that has no name. The tokens are the runtime's `Width` of the raw type.
pub(crate) enum Unnamed {
    Refused,
    Number(TokenStream),
    #[cfg(feature = "bindings")]
    Flags(TokenStream),
}

/// A whole name, prefix included, and the token that gave rise to it.
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) span: Span,
}

impl Names<'_> {
    pub(crate) fn with(&self, listing: Listing) -> impl Iterator<Item = &Variant> {
        self.variants
            .iter()
            .filter(move |each| each.listing == listing)
    }

    /// The variants that parse, by index.
    pub(crate) fn without_fields(&self) -> impl Iterator<Item = &Variant> {
        self.with(Listing::Listed)
            .chain(self.with(Listing::Unlisted))
    }

    pub(super) fn by_index(&self) -> impl Iterator<Item = &Variant> {
        self.without_fields().chain(self.with(Listing::WithFields))
    }

    /// What the exact lookup compares text with.
    pub(super) fn exact_key(&self, name: &Name) -> String {
        if self.options.ignore_case {
            name.text.to_ascii_lowercase()
        } else {
            name.text.clone()
        }
    }

    /// What `lenient` compares folded text with: the name with and without its prefix.
    pub(super) fn lenient_keys(&self, name: &Name) -> Vec<String> {
        let stem = name.text.strip_prefix(&self.prefix);
        let keys = [Some(&*name.text), stem].into_iter().flatten().map(folded);
        keys.filter(|key| !key.is_empty()).collect()
    }
}

/// The twin of the runtime's `layout_name/lenient.rs`.
pub(super) fn folded(name: &str) -> String {
    let mut folded = String::new();
    for word in name.split(|c: char| c.is_ascii_whitespace() || "_-.:/".contains(c)) {
        let is_digit = |c: char| c.is_ascii_digit();
        if folded.ends_with(is_digit) && word.starts_with(is_digit) {
            folded.push('_');
        }
        folded += &word.to_ascii_lowercase();
    }
    folded
}

impl Variant {
    /// One with no fields and no number yet. `stem` is its name unless an option gives another.
    pub(crate) fn new(
        ident: &Ident,
        stem: Option<&str>,
        own: &VariantOptions,
        prefix: &str,
    ) -> Self {
        let name = |prefix, part: &str, span| Name {
            text: [prefix, part].concat(),
            span,
        };
        let prefixed = |part: &LitStr| name(prefix, &part.value(), part.span());
        Self {
            ident: ident.clone(),
            name: match &own.naming {
                Naming::FromIdent => stem.map(|stem| name(prefix, stem, ident.span())),
                Naming::AfterPrefix(part) => Some(prefixed(part)),
                Naming::Whole(whole) => Some(name("", &whole.value(), whole.span())),
                Naming::Mistaken => None,
            },
            aliases: own.aliases.iter().map(prefixed).collect(),
            listing: match own.unlisted {
                Some(_) => Listing::Unlisted,
                None => Listing::Listed,
            },
            number: None,
        }
    }

    /// The name, then the aliases.
    pub(super) fn spellings(&self) -> impl Iterator<Item = &Name> {
        self.name.iter().chain(&self.aliases)
    }
}

impl ToTokens for Name {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let mut literal = Literal::string(&self.text);
        literal.set_span(self.span);
        literal.to_tokens(tokens);
    }
}

pub(crate) fn is_deprecated(attributes: &[Attribute]) -> bool {
    let mut paths = attributes.iter().map(Attribute::path);
    paths.any(|path| path.is_ident("deprecated"))
}
