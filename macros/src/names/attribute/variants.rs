//! Turns a type that `read` has found, with its constants, into an enum or a newtype with names.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{FieldsUnnamed, Generics};

use super::bindgen;
use super::items::{Constant, integer_literal, last_of_path, top_level};
use super::read::{Declaration, derives};
use crate::errors::Errors;
use crate::names::ast::{self, Enum, Listing, Name, Names, Newtype, OwnItems, Unnamed, Variant};
use crate::names::numbers::{Discriminant, Repr, number};
use crate::names::options::module::{Constants, ModuleOptions};
use crate::names::options::{Options, Part, Place, VariantOptions};
use crate::names::valid;

/// The module that a type is in.
#[derive(Clone, Copy)]
pub(super) enum Home<'a> {
    /// The one that has the attribute.
    Outermost,
    /// One inside that, as bindgen writes for a C++ namespace.
    Inner(&'a Ident),
    /// One that stands for a single enum, whose type is called `Type`.
    Constified(&'a Ident),
}

/// A constant, or a variant of a Rust enum.
pub(super) struct Member {
    /// Its name in C, whatever name the options give it.
    pub(super) c_name: String,
    /// Its value, if the source shows that.
    pub(super) literal: Option<i128>,
    pub(super) variant: Variant,
}

/// Names one type, and gives it with its errors. A type that is no C enum gives `None`.
pub(super) struct Namer<'a> {
    pub(super) type_name: String,
    /// The text that bindgen puts before the type's free constants.
    bindgen_prefix: Option<String>,
    pub(super) options: Options,
    module_options: &'a mut ModuleOptions,
    errors: Errors,
    /// The constants of a newtype.
    pub(super) members: Vec<Member>,
    /// Further spellings, each with the name or alias that it stands for. One that would collide
    /// with another name is dropped.
    spare_aliases: Vec<(Name, String)>,
    mentions_deprecated: bool,
    own_items: OwnItems,
}

impl<'a> Namer<'a> {
    pub(super) fn new(
        type_name: String,
        options: &Options,
        module_options: &'a mut ModuleOptions,
    ) -> Self {
        Self {
            type_name,
            bindgen_prefix: None,
            options: options.clone(),
            module_options,
            errors: Errors::default(),
            members: Vec::new(),
            spare_aliases: Vec::new(),
            mentions_deprecated: false,
            own_items: OwnItems::default(),
        }
    }

    /// Takes over what the module says about a type that it declares.
    pub(super) fn of(mut self, declared: &Declaration, home: Home) -> Self {
        self.bindgen_prefix = match home {
            Home::Outermost => bindgen::constant_prefix(&self.type_name, None),
            Home::Inner(module) => bindgen::constant_prefix(&self.type_name, Some(module)),
            Home::Constified(_) => None,
        };
        for &part in &declared.own_traits {
            self.options.parts.set(part, false);
        }
        self.options.is_flags = declared.has_bit_or;
        self.mentions_deprecated = ast::is_deprecated(&declared.attributes);
        for constant in &declared.associated {
            self.own_items.give_way_to(&constant.ident);
        }
        self
    }

    pub(super) fn rust_enum(
        mut self,
        declared: &Declaration,
        members: &[Constant],
    ) -> Option<(Enum, Errors)> {
        let is_opaque = members.iter().any(|it| it.ident == bindgen::NO_VARIANTS);
        (!is_opaque).then_some(())?;
        let mut variants = Vec::new();
        for member in members {
            self.own_items.give_way_to(&member.ident);
            variants.push(self.as_written(member).variant);
        }
        let repr = Repr::of(&declared.attributes);
        let discriminants = members.iter().map(|member| {
            let written = || Discriminant::Expression(member.value.iter().cloned().collect());
            let literal = integer_literal(&member.value).map(Discriminant::Literal);
            (!member.value.is_empty()).then(|| literal.unwrap_or_else(written))
        });
        ast::number_variants(&mut variants, discriminants, &repr, false);
        self.add_enum_aliases(declared, &mut variants);

        let (names, errors) = self.finish(variants, Unnamed::Refused);
        let model = Enum {
            ident: declared.ident.clone(),
            generics: Generics::default(),
            repr,
            has_raw: names.options.parts.has(Part::FromRaw),
            fallback: None,
            is_copy: derives(&declared.attributes, "Copy"),
            names,
        };
        Some((model, errors))
    }

    /// A Rust enum cannot repeat a number, so bindgen writes each repeat as a constant.
    fn add_enum_aliases(&mut self, declared: &Declaration, variants: &mut [Variant]) {
        let is_anonymous = bindgen::is_anonymous(&self.type_name);
        let free = if is_anonymous {
            &declared.free[..]
        } else {
            &[]
        };
        if declared.associated.is_empty() && free.is_empty() {
            return;
        }
        let idents = variants.iter().map(|variant| variant.ident.to_string());
        let mut positions: HashMap<_, usize> = idents.zip(0..).collect();
        for constant in declared.associated.iter().chain(free) {
            let target = last_of_path(&constant.value).map(Ident::to_string);
            let Some(&position) = target.and_then(|target| positions.get(&target)) else {
                continue;
            };
            let ident = constant.ident.to_string();
            if positions.contains_key(&ident) {
                continue;
            }
            positions.insert(ident, position);
            let mut alias = match is_anonymous {
                true => self.with_c_spelling(constant).variant,
                false => self.as_written(constant).variant,
            };
            // A value that `unlisted("..")` hides under one name is still listed under another.
            let variant = &mut variants[position];
            let name = variant.name.as_ref().map_or("", |name| &name.text);
            if !is_anonymous
                && variant.listing == Listing::Unlisted
                && alias.listing == Listing::Listed
                && self.module_options.unlisted.matches(name)
            {
                std::mem::swap(&mut variant.name, &mut alias.name);
                variant.listing = Listing::Listed;
            }
            merge(variant, alias);
        }
    }

    /// `fields` are the contents of the struct's brackets.
    pub(super) fn newtype(
        mut self,
        declared: &Declaration,
        fields: &TokenStream,
    ) -> Option<(Newtype, Errors)> {
        let literal = |constant| constructed_literal(constant, &declared.ident);
        let are_free = declared.associated.is_empty();
        let constants: Vec<_> = match are_free {
            true => declared
                .free
                .iter()
                .filter(|it| literal(it).is_some())
                .collect(),
            false => declared.associated.iter().collect(),
        };
        constants.first()?;
        let fields = syn::parse2::<FieldsUnnamed>(quote!((#fields)))
            .ok()?
            .unnamed;
        let raw = fields
            .first()
            .filter(|_| fields.len() == 1)?
            .ty
            .to_token_stream();
        let range = last_of_path(&top_level(raw.clone()))
            .and_then(|last| bindgen::range_of_integer(&last.to_string()));
        (range.is_some() || constants.iter().any(|it| literal(it).is_some())).then_some(())?;

        for constant in constants {
            let mut member = match are_free {
                true => self.with_c_spelling(constant),
                false => self.as_written(constant),
            };
            let ident = &constant.ident;
            member.variant.number = Some(quote!(Self::#ident.0 as ::core::primitive::i128));
            member.literal = literal(constant);
            self.members.push(member);
        }
        let path = declared.ident.to_token_stream();
        Some(self.finish_newtype(path, &raw, range.unwrap_or(0..=127)))
    }

    /// Adds the constants of an integer alias, which `module` leads to.
    pub(super) fn add_alias(&mut self, declared: &Declaration, module: &TokenStream) {
        if self.module_options.constants == Some(Constants::AsWritten) {
            self.bindgen_prefix = None;
        }
        for (at, constant) in declared.free.iter().enumerate() {
            let written = constant.ident.unraw().to_string();
            // An enum's constants come late if a typedef of the enum's own name came first.
            let is_enumerator =
                |name: &&str| at < declared.enumerators || bindgen::mentions(name, &self.type_name);
            let member = match self.without_prefix(&written).filter(is_enumerator) {
                Some(name) => self.member(constant, name),
                None => self.with_c_spelling(constant),
            };
            // A newtype prints an anonymous enum's constants with their prefix, so that parses too.
            if bindgen::is_anonymous(&self.type_name) {
                self.add_spare_alias(&member.variant, &written);
            }
            self.add_integer(member, constant, module);
        }
    }

    /// Adds a constant of an integer type, in the module that `module` leads to.
    pub(super) fn add_integer(
        &mut self,
        mut member: Member,
        constant: &Constant,
        module: &TokenStream,
    ) {
        let ident = &constant.ident;
        member.variant.number = Some(quote!(self #module::#ident as ::core::primitive::i128));
        member.literal = integer_literal(&constant.value);
        self.members.push(member);
    }

    pub(super) fn as_written(&mut self, constant: &Constant) -> Member {
        self.member(constant, &constant.ident.unraw().to_string())
    }

    /// A free constant, which prints as it is written and also parses without bindgen's prefix.
    fn with_c_spelling(&mut self, constant: &Constant) -> Member {
        let mut member = self.as_written(constant);
        if let Some(rest) = self.without_prefix(&constant.ident.unraw().to_string()) {
            let in_c = bindgen::c_spelling(rest);
            self.add_spare_alias(&member.variant, in_c);
            self.add_spare_alias(&member.variant, rest);
            if self.module_options.unlisted.matches(in_c) {
                member.variant.listing = Listing::Unlisted;
            }
        }
        member
    }

    fn without_prefix<'text>(&self, written: &'text str) -> Option<&'text str> {
        let rest = written.strip_prefix(self.bindgen_prefix.as_ref()?)?;
        let is_identifier = rest.starts_with(|first: char| !first.is_ascii_digit());
        is_identifier.then_some(rest)
    }

    /// `written` is the name as bindgen spells it, less any prefix.
    fn member(&mut self, constant: &Constant, written: &str) -> Member {
        let own = VariantOptions::read(&constant.attributes, Place::Constant, &mut self.errors);
        self.mentions_deprecated |= ast::is_deprecated(&constant.attributes);
        let name = bindgen::c_spelling(written);
        let mut variant = Variant::new(
            &constant.ident,
            &constant.attributes,
            Some(name),
            &own,
            &self.options,
        );
        if name != written {
            self.add_spare_alias(&variant, written);
        }
        if self.module_options.unlisted.matches(name) || bindgen::is_sentinel(name) {
            variant.listing = Listing::Unlisted;
        }
        Member {
            c_name: name.to_owned(),
            literal: None,
            variant,
        }
    }

    fn add_spare_alias(&mut self, variant: &Variant, text: &str) {
        if let Some(name) = &variant.name {
            let (text, span) = (text.to_owned(), name.span);
            let alias = Name { text, span };
            self.spare_aliases.push((alias, name.text.clone()));
        }
    }

    /// The type `raw` is sure to hold `range`.
    pub(super) fn finish_newtype(
        mut self,
        path: TokenStream,
        raw: &TokenStream,
        range: RangeInclusive<i128>,
    ) -> (Newtype, Errors) {
        let mut members = std::mem::take(&mut self.members);
        // Merging repeats here spares the compiler a search for them.
        let may_repeat = members.iter().any(|member| member.literal.is_none());
        if !may_repeat {
            // The first listed constant with a value gives it its name.
            members.sort_by_key(|member| member.variant.listing != Listing::Listed);
        }
        let (mut variants, mut positions) = (Vec::new(), HashMap::new());
        for Member {
            mut variant,
            literal,
            ..
        } in members
        {
            if let Some(literal) = literal.filter(|_| !may_repeat) {
                let position = *positions.entry(literal).or_insert(variants.len());
                if let Some(first) = variants.get_mut(position) {
                    merge(first, variant);
                    continue;
                }
                variant.number = Some(number(literal, raw, &range));
            }
            variants.push(variant);
        }
        self.options.is_flags |= self.module_options.flags.matches(&self.type_name);
        let unnamed = Unnamed::in_newtype(&self.options);
        let (names, errors) = self.finish(variants, unnamed);
        (
            Newtype {
                path,
                names,
                may_repeat,
            },
            errors,
        )
    }

    fn finish(mut self, variants: Vec<Variant>, unnamed: Unnamed) -> (Names, Errors) {
        if self.options.lenient {
            self.options.prefix = bindgen::shared_prefix(&variants);
        }
        let mut names = Names {
            type_name: self.type_name,
            options: self.options,
            variants,
            unnamed,
            mentions_deprecated: self.mentions_deprecated,
            own_items: self.own_items,
        };
        valid::names(&names, &mut self.errors);
        if !self.spare_aliases.is_empty() {
            add_unless_colliding(&mut names, self.spare_aliases);
        }
        (names, self.errors)
    }
}

/// Makes aliases of the names of `other`, which has the same number.
fn merge(variant: &mut Variant, other: Variant) {
    let names = other.name.into_iter().chain(other.aliases);
    variant.aliases.extend(names);
}

/// Adds each alias to the variant that has the spelling beside it, unless the alias could also be
/// read as another variant or as a number.
fn add_unless_colliding(names: &mut Names, aliases: Vec<(Name, String)>) {
    const SEVERAL: usize = usize::MAX;
    let keys = |names: &Names, name: &Name| {
        let mut keys = vec![names.exact_key(name)];
        if names.options.lenient {
            keys.extend(names.lenient_keys(name));
        }
        keys
    };
    let (mut owners, mut spellings) = (HashMap::new(), HashMap::new());
    let mut claim = |name, position| {
        for key in keys(names, name) {
            let owner = owners.entry(key).or_insert(position);
            if *owner != position {
                *owner = SEVERAL;
            }
        }
    };
    for (position, variant) in names.variants.iter().enumerate() {
        for name in variant.spellings() {
            spellings.insert(name.text.clone(), position);
            claim(name, position);
        }
    }
    for (alias, spelling) in &aliases {
        claim(alias, spellings[spelling]);
    }
    for (alias, spelling) in aliases {
        let (position, mut errors) = (spellings[&spelling], Errors::default());
        valid::one_name(names, &alias, &mut errors);
        let is_free = keys(names, &alias)
            .iter()
            .all(|key| owners[key] == position);
        let is_same = |name| names.exact_key(name) == names.exact_key(&alias);
        let is_new = !names.variants[position].spellings().any(is_same);
        if is_free && is_new && errors.finish().is_ok() {
            names.variants[position].aliases.push(alias);
        }
    }
}

/// The 5 of `Type(5)`.
fn constructed_literal(constant: &Constant, type_ident: &Ident) -> Option<i128> {
    let [path @ .., TokenTree::Group(argument)] = &constant.value[..] else {
        return None;
    };
    last_of_path(path).filter(|&last| last == type_ident || last == "Self")?;
    integer_literal(&top_level(argument.stream()))
}
