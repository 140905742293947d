//! The enum as the derive sees it.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Expr, Fields, LitStr};

use super::options::{self, EnumOptions, Naming, VariantOptions};
use crate::shared::Mistakes;

pub(super) struct Enum<'a> {
    pub(super) input: &'a DeriveInput,
    pub(super) options: EnumOptions,
    /// In the order of declaration.
    pub(super) variants: Vec<Variant<'a>>,
}

pub(super) struct Variant<'a> {
    pub(super) ident: &'a Ident,
    pub(super) is_unit: bool,
    pub(super) is_deprecated: bool,
    pub(super) discriminant: Option<&'a Expr>,
    /// `None` when a mistake leaves the name unknown.
    pub(super) name: Option<Name>,
    pub(super) aliases: Vec<Name>,
    pub(super) fallback: Option<Ident>,
}

/// A whole name, prefix included, and the token that gave rise to it.
pub(super) struct Name {
    pub(super) text: String,
    span: Span,
}

impl<'a> Enum<'a> {
    pub(super) fn read(input: &'a DeriveInput, mistakes: &mut Mistakes) -> Self {
        let options = EnumOptions::read(&input.attrs, mistakes);
        let mut variants = Vec::new();
        let not_an_enum = "`LayoutName` names the variants of an enum; derive it on an enum";
        match &input.data {
            Data::Enum(data) => {
                let read = |variant| Variant::read(variant, &options, mistakes);
                variants.extend(data.variants.iter().map(read));
            }
            Data::Struct(data) => mistakes.report(data.struct_token.to_token_stream(), not_an_enum),
            Data::Union(data) => mistakes.report(data.union_token.to_token_stream(), not_an_enum),
        }
        Self {
            input,
            options,
            variants,
        }
    }

    /// The variants that parse. A variant's place in this order is its index in every table.
    pub(super) fn units(&self) -> impl Iterator<Item = &Variant<'a>> {
        self.variants.iter().filter(|variant| variant.is_unit)
    }

    /// The variants that only print. Their indices follow those of the units.
    pub(super) fn with_fields(&self) -> impl Iterator<Item = &Variant<'a>> {
        self.variants.iter().filter(|variant| !variant.is_unit)
    }

    pub(super) fn mentions_deprecated(&self) -> bool {
        is_deprecated(&self.input.attrs) || self.variants.iter().any(|each| each.is_deprecated)
    }
}

impl<'a> Variant<'a> {
    fn read(variant: &'a syn::Variant, shared: &EnumOptions, mistakes: &mut Mistakes) -> Self {
        let own = VariantOptions::read(&variant.attrs, mistakes);
        let on_fields = variant.fields.iter().flat_map(|field| &field.attrs);
        for attribute in on_fields.filter(|attribute| options::is_ours(attribute)) {
            let message = "a field has no name to set; move this to the variant";
            mistakes.report(&attribute.meta, message);
        }

        let ident = &variant.ident;
        let prefixed = |part: &LitStr| Name::new(&shared.prefix, &part.value(), part.span());
        let name = match &own.naming {
            Naming::FromIdent => shared.case.map(|case| {
                let part = case(&ident.unraw().to_string());
                Name::new(&shared.prefix, &part, ident.span())
            }),
            Naming::AfterPrefix(part) => Some(prefixed(part)),
            Naming::Whole(whole) => Some(Name::new("", &whole.value(), whole.span())),
            Naming::Mistaken => None,
        };
        Self {
            ident,
            is_unit: matches!(variant.fields, Fields::Unit),
            is_deprecated: is_deprecated(&variant.attrs),
            discriminant: variant.discriminant.as_ref().map(|(_, value)| value),
            name,
            aliases: own.aliases.iter().map(prefixed).collect(),
            fallback: own.fallback,
        }
    }

    /// The name, then the aliases.
    pub(super) fn spellings(&self) -> impl Iterator<Item = &Name> {
        self.name.iter().chain(&self.aliases)
    }
}

impl Name {
    fn new(prefix: &str, part: &str, span: Span) -> Self {
        let text = [prefix, part].concat();
        Self { text, span }
    }
}

impl ToTokens for Name {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let mut literal = Literal::string(&self.text);
        literal.set_span(self.span);
        literal.to_tokens(tokens);
    }
}

fn is_deprecated(attributes: &[Attribute]) -> bool {
    let mut paths = attributes.iter().map(Attribute::path);
    paths.any(|path| path.is_ident("deprecated"))
}
