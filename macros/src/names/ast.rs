//! A type and its names, as either macro reads them. A variant here is also a newtype's constant.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, Generics, LitStr, Member};

use super::numbers::{Discriminant, Repr, number};
use super::options::{Naming, Options, Part, VariantOptions};
use crate::tokens::bracket_fragments;

pub(super) struct Enum {
    pub(super) ident: Ident,
    pub(super) generics: Generics,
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
    pub(super) field: Option<Member>,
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
    pub(super) own_items: OwnItems,
}

/// The inherent items that a type gets. One whose name the type already uses has a `_` after it.
#[derive(Default)]
pub(super) struct OwnItems {
    taken: Vec<String>,
}

impl OwnItems {
    /// In the order in which the templates take them.
    pub(super) const ALL: [&str; 5] = [
        "NAMES",
        "VARIANTS",
        "layout_name",
        "layout_name_cstr",
        "from_layout_name",
    ];

    pub(super) fn give_way_to(&mut self, member: &Ident) {
        let member = member.to_string();
        if Self::ALL.contains(&&*member) {
            self.taken.push(member);
        }
    }

    pub(super) fn ident(&self, item: &str) -> Ident {
        let is_taken = self.taken.iter().any(|taken| taken == item);
        Ident::new(
            &[item, if is_taken { "_" } else { "" }].concat(),
            Span::call_site(),
        )
    }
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
    /// The enum variant's discriminant, if the source shows it.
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

impl Unnamed {
    /// A newtype holds any number.
    pub(super) fn in_newtype(options: &Options) -> Self {
        let runtime = &options.runtime;
        let width = quote!(#runtime::__private::Width::of(Self));
        match options.is_flags {
            true => Self::Flags(width),
            false => Self::Number(width),
        }
    }
}

impl Names {
    pub(super) fn with(&self, listing: Listing) -> impl Iterator<Item = &Variant> {
        self.variants
            .iter()
            .filter(move |each| each.listing == listing)
    }

    /// The variants that parse, by index.
    pub(super) fn without_fields(&self) -> impl Iterator<Item = &Variant> {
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
        let stem = name.text.strip_prefix(&self.options.prefix);
        let keys = [Some(&*name.text), stem].into_iter().flatten().map(folded);
        keys.filter(|key| !key.is_empty()).collect()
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
    /// A variant with no fields and no number yet. `stem` is its name unless an option gives another.
    pub(super) fn new(
        ident: &Ident,
        attributes: &[Attribute],
        stem: Option<&str>,
        own: &VariantOptions,
        options: &Options,
    ) -> Self {
        let prefix = &*options.prefix;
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
                Naming::Unknown => None,
            },
            aliases: own.aliases.iter().map(prefixed).collect(),
            listing: match own.unlisted {
                Some(_) => Listing::Unlisted,
                None => Listing::Listed,
            },
            help: match options.parts.has(Part::Clap) {
                true => summary(attributes),
                false => String::new(),
            },
            number: None,
            literal: None,
        }
    }

    /// The name, then the aliases.
    pub(super) fn spellings(&self) -> impl Iterator<Item = &Name> {
        self.name.iter().chain(&self.aliases)
    }
}

/// The first paragraph of a doc comment, on one line and without its full stop, as clap shows it.
fn summary(attributes: &[Attribute]) -> String {
    let docs = attributes.iter().filter(|it| it.path().is_ident("doc"));
    let values =
        docs.filter_map(|it| Some(it.meta.require_name_value().ok()?.value.to_token_stream()));
    let texts: Vec<_> = values
        .filter_map(|it| Some(syn::parse2::<LitStr>(it).ok()?.value()))
        .collect();
    let lines = texts
        .iter()
        .flat_map(|text| text.split('\n'))
        .map(str::trim);
    let lines = lines.skip_while(|line| line.is_empty());
    let mut summary = Vec::from_iter(lines.take_while(|line| !line.is_empty())).join(" ");
    if summary.ends_with('.') && !summary.ends_with("..") {
        summary.pop();
    }
    summary
}

/// Gives each variant of an enum its number, from the `discriminants` that are written.
///
/// An enum with a destructor or with fields cannot be cast. So literals are copied, and so are
/// expressions if the enum `has_fields`.
pub(super) fn number_variants(
    variants: &mut [Variant],
    discriminants: impl Iterator<Item = Option<Discriminant>>,
    repr: &Repr,
    has_fields: bool,
) {
    let (raw, range) = (repr.discriminant(), repr.range());
    let (mut last_written, mut steps) = (Discriminant::Literal(0), 0);
    for (variant, written) in variants.iter_mut().zip(discriminants) {
        if let Some(written) = written {
            (last_written, steps) = (written, 0);
        }
        let ident = &variant.ident;
        variant.number = Some(match &last_written {
            Discriminant::Literal(start) => number(
                *variant.literal.insert(start.wrapping_add(steps)),
                &raw,
                &range,
            ),
            Discriminant::Expression(start) if has_fields => {
                let start = bracket_fragments(start.clone());
                quote!(::core::convert::identity::<#raw>(#start) as ::core::primitive::i128 + #steps)
            }
            Discriminant::Expression(_) => quote!(Self::#ident as #raw as ::core::primitive::i128),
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

pub(super) fn is_deprecated(attributes: &[Attribute]) -> bool {
    let mut paths = attributes.iter().map(Attribute::path);
    paths.any(|path| path.is_ident("deprecated"))
}
