//! A type and its names, as either macro reads them. A variant here is also a newtype's constant.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::LitStr;
use syn::ext::IdentExt;

use super::numbers::{Repr, number};
use super::options::{Naming, Options, Part, VariantOptions};
use super::source::{Attribute, Member, has_attribute, integer_literal, summary};
use crate::tokens::{bracket_fragments, stream};

/// The inherent items that a type gets, in the order in which the templates take them.
pub(super) const OWN_ITEMS: [&str; 5] = [
    "NAMES",
    "VARIANTS",
    "layout_name",
    "layout_name_cstr",
    "from_layout_name",
];

pub(super) struct Enum {
    pub(super) ident: Ident,
    /// The enum as the templates take it: `[generic parameters] Type [where predicates]`.
    pub(super) header: TokenStream,
    pub(super) has_lifetime: bool,
    pub(super) names: Names,
    pub(super) repr: Repr,
    /// Whether the enum gets `from_raw`.
    pub(super) has_raw: bool,
    pub(super) fallback: Option<Fallback>,
    /// Whether the enum is known to be `Copy`, so that a variant can be taken from a table.
    pub(super) is_copy: bool,
}

/// The variant that stands for unknown numbers.
pub(super) struct Fallback {
    pub(super) ident: Ident,
    /// The field that keeps the number.
    pub(super) field: Option<TokenStream>,
}

/// A struct with one unnamed integer field.
pub(super) struct Newtype {
    pub(super) path: TokenStream,
    pub(super) names: Names,
    /// Whether two constants may have one value, which only the compiler can find out.
    pub(super) may_repeat: bool,
}

/// What enums and newtypes have in common.
pub(super) struct Names {
    /// The type's name in messages.
    pub(super) type_name: String,
    pub(super) options: Options,
    /// The variants in the order of declaration.
    pub(super) variants: Vec<Variant>,
    pub(super) unnamed: Unnamed,
    pub(super) mentions_deprecated: bool,
    /// Those of `OWN_ITEMS` whose names the type already uses.
    taken: Vec<String>,
}

pub(super) struct Variant {
    pub(super) ident: Ident,
    /// `None` when an error leaves the name unknown.
    pub(super) name: Option<Name>,
    pub(super) aliases: Vec<Name>,
    pub(super) listing: Listing,
    /// Under `impls(clap)`, what `--help` says about the variant.
    pub(super) help: String,
    /// An expression of type `i128`, if the variant has a number.
    pub(super) number: Option<TokenStream>,
    /// That number, if the source shows it.
    pub(super) literal: Option<i128>,
}

/// Where a variant goes in the tables. Its place there is its index.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Listing {
    Listed,
    Unlisted,
    /// The variant prints, but never parses.
    WithFields,
}

/// What becomes of a number that has no name. The tokens are the runtime's `Width` of the raw type.
pub(super) enum Unnamed {
    Refused,
    Number(TokenStream),
    Flags(TokenStream),
}

/// A whole name, prefix included, and the token that gave rise to it.
pub(super) struct Name {
    pub(super) text: String,
    pub(super) span: Span,
}

impl Names {
    /// A type with these `attributes`, and no variants yet.
    pub(super) fn new(ident: &Ident, attributes: &[Attribute], options: Options) -> Self {
        Self {
            type_name: ident.unraw().to_string(),
            options,
            variants: Vec::new(),
            unnamed: Unnamed::Refused,
            mentions_deprecated: has_attribute(attributes, "deprecated"),
            taken: Vec::new(),
        }
    }

    /// A variant with no fields and no number yet. `stem` is its name unless an option gives another.
    pub(super) fn variant(
        &mut self,
        member: &Member,
        stem: Option<&str>,
        own: &VariantOptions,
    ) -> Variant {
        self.mentions_deprecated |= has_attribute(&member.attributes, "deprecated");
        let (ident, prefix) = (&member.ident, &*self.options.prefix);
        let name = |prefix, part: &str, span| Name {
            text: String::from(prefix) + part,
            span,
        };
        let prefixed = |part: &LitStr| name(prefix, &part.value(), part.span());
        Variant {
            ident: ident.clone(),
            name: match &own.naming {
                Naming::FromIdent => stem.map(|stem| name(prefix, stem, ident.span())),
                Naming::AfterPrefix(part) => Some(prefixed(part)),
                Naming::Whole(whole) => Some(name("", &whole.value(), whole.span())),
                Naming::Unknown => None,
            },
            aliases: own.aliases.iter().map(prefixed).collect(),
            listing: match own.unlisted {
                Some(_) => Listing::Unlisted,
                None => Listing::Listed,
            },
            help: match self.options.parts.has(Part::Clap) {
                true => summary(&member.attributes),
                false => String::new(),
            },
            number: None,
            literal: None,
        }
    }

    /// A newtype holds any number.
    pub(super) fn hold_any_number(&mut self) {
        let runtime = &self.options.runtime;
        let width = quote!(#runtime::__private::Width::of(Self));
        self.unnamed = match self.options.is_flags {
            true => Unnamed::Flags(width),
            false => Unnamed::Number(width),
        };
    }

    /// Takes note of one of the type's own members.
    pub(super) fn give_way_to(&mut self, member: &dyn ToString) {
        let member = member.to_string();
        if OWN_ITEMS.contains(&&*member) {
            self.taken.push(member);
        }
    }

    /// One of `OWN_ITEMS`, with a `_` after it if the type already uses that name.
    pub(super) fn own_item(&self, item: &str) -> Ident {
        let tail = if self.taken.iter().any(|it| it == item) {
            "_"
        } else {
            ""
        };
        Ident::new(&format!("{item}{tail}"), Span::call_site())
    }

    pub(super) fn with(&self, listing: Listing) -> Vec<&Variant> {
        let all = self.variants.iter();
        all.filter(|each| each.listing == listing).collect()
    }

    /// The variants that parse, by index.
    pub(super) fn without_fields(&self) -> Vec<&Variant> {
        [self.with(Listing::Listed), self.with(Listing::Unlisted)].concat()
    }

    pub(super) fn by_index(&self) -> Vec<&Variant> {
        [self.without_fields(), self.with(Listing::WithFields)].concat()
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
        let stem = name.text.strip_prefix(&self.options.prefix);
        let mut keys = vec![folded(&name.text), folded(stem.unwrap_or_default())];
        keys.retain(|key| !key.is_empty());
        keys
    }
}

/// Folds a name exactly as the runtime's `layout_name/lenient.rs` folds text.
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
    /// The name, then the aliases.
    pub(super) fn spellings(&self) -> impl Iterator<Item = &Name> {
        self.name.iter().chain(&self.aliases)
    }
}

/// Gives each variant of an enum its number, from the discriminants of the `members`.
///
/// An enum with a destructor or with fields cannot be cast. So literals are copied, and so are
/// expressions if the enum `has_fields`.
pub(super) fn number_variants(
    variants: &mut [Variant],
    members: &[Member],
    repr: &Repr,
    has_fields: bool,
) {
    let (raw, range) = (repr.discriminant(), repr.range());
    let (mut written, mut start, mut steps) = (&[][..], Some(0_i128), 0);
    for (variant, member) in variants.iter_mut().zip(members) {
        if !member.value.is_empty() {
            (written, start, steps) = (&member.value, integer_literal(&member.value), 0);
        }
        let ident = &variant.ident;
        variant.literal = start.map(|start| start.wrapping_add(steps));
        variant.number = Some(match variant.literal {
            Some(literal) => number(literal, &raw, &range),
            None if has_fields => {
                let start = bracket_fragments(stream(written));
                quote!(::core::convert::identity::<#raw>(#start) as ::core::primitive::i128 + #steps)
            }
            None => quote!(Self::#ident as #raw as ::core::primitive::i128),
        });
        steps += 1;
    }
}

impl ToTokens for Name {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let mut literal = Literal::string(&self.text);
        literal.set_span(self.span);
        literal.to_tokens(tokens);
    }
}
