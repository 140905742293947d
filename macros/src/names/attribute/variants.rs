//! Turns a type that `read` has found, with its constants, into an enum or a newtype with names.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;

use super::bindgen;
use super::read::{Declaration, derives};
use crate::errors::Errors;
use crate::names::ast::{self, Enum, Listing, Name, Names, Newtype, Variant};
use crate::names::numbers::{Repr, number};
use crate::names::options::module::{Constants, ModuleOptions};
use crate::names::options::{Options, Part, Place, VariantOptions};
use crate::names::source::{self, Member, integer_literal};
use crate::names::valid;
use crate::tokens::{last_of_path, stream, top_level};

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

/// Names one type, and gives it with its errors. A type that is no C enum gives `None`.
pub(super) struct Namer<'a> {
    pub(super) names: Names,
    /// For a newtype in `named`, each variant's name in C, whatever name the options give it.
    pub(super) c_names: Vec<String>,
    /// The text that bindgen puts before the type's free constants.
    bindgen_prefix: Option<String>,
    module_options: &'a mut ModuleOptions,
    errors: Errors,
    /// Further spellings, each with the name or alias that it stands for. One that would collide
    /// with another name is dropped.
    spare_aliases: Vec<(Name, String)>,
}

impl<'a> Namer<'a> {
    pub(super) fn new(names: Names, module_options: &'a mut ModuleOptions) -> Self {
        Self {
            names,
            c_names: Vec::new(),
            bindgen_prefix: None,
            module_options,
            errors: Errors::default(),
            spare_aliases: Vec::new(),
        }
    }

    /// For a type that the module declares.
    pub(super) fn of(
        declared: &Declaration,
        home: Home,
        options: &Options,
        module_options: &'a mut ModuleOptions,
    ) -> Self {
        let own_name = declared.ident.unraw().to_string();
        let (ident, bindgen_prefix) = match home {
            Home::Outermost => (&declared.ident, bindgen::constant_prefix(&own_name, None)),
            Home::Inner(module) => (
                &declared.ident,
                bindgen::constant_prefix(&own_name, Some(module)),
            ),
            Home::Constified(module) => (module, None),
        };
        let mut names = Names::new(ident, &declared.attributes, options.clone());
        names.options.is_flags = declared.has_bit_or;
        for &part in &declared.own_traits {
            names.options.parts.set(part, false);
        }
        for constant in &declared.associated {
            names.give_way_to(&constant.ident);
        }
        Self {
            bindgen_prefix,
            ..Self::new(names, module_options)
        }
    }

    pub(super) fn rust_enum(
        mut self,
        declared: &Declaration,
        members: &[Member],
    ) -> Option<(Enum, Errors)> {
        for member in members {
            let written = member.ident.to_string();
            (written != bindgen::NO_VARIANTS).then_some(())?;
            self.names.give_way_to(&written);
            let variant = self.variant(member, written.trim_start_matches("r#"));
            self.names.variants.push(variant);
        }
        let (ident, repr) = (declared.ident.clone(), Repr::of(&declared.attributes));
        ast::number_variants(&mut self.names.variants, members, &repr, false);
        self.add_enum_aliases(declared);

        let (names, errors) = self.finish();
        let model = Enum {
            header: quote!([] #ident []),
            ident,
            has_lifetime: false,
            repr,
            has_raw: names.options.parts.has(Part::FromRaw),
            fallback: None,
            is_copy: derives(&declared.attributes, "Copy"),
            names,
        };
        Some((model, errors))
    }

    /// A Rust enum cannot repeat a number, so bindgen writes each repeat as a constant.
    fn add_enum_aliases(&mut self, declared: &Declaration) {
        let is_anonymous = bindgen::is_anonymous(&self.names.type_name);
        let free = if is_anonymous {
            &declared.free[..]
        } else {
            &[]
        };
        if declared.associated.is_empty() && free.is_empty() {
            return;
        }
        let idents = self.names.variants.iter().map(|it| it.ident.to_string());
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
                true => self.with_c_spelling(constant),
                false => self.as_written(constant),
            };
            // A value that `unlisted("..")` hides under one name is still listed under another.
            let variant = &mut self.names.variants[position];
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

    /// `fields` are the struct's brackets.
    pub(super) fn newtype(
        mut self,
        declared: &Declaration,
        fields: &Group,
    ) -> Option<(Newtype, Errors)> {
        let [field] = &source::fields(fields)[..] else {
            return None;
        };
        let are_free = declared.associated.is_empty();
        for constant in if are_free {
            &declared.free
        } else {
            &declared.associated
        } {
            let literal = constructed_literal(constant, &declared.ident);
            let mut variant = match are_free {
                true if literal.is_none() => continue,
                true => self.with_c_spelling(constant),
                false => self.as_written(constant),
            };
            let ident = &constant.ident;
            variant.number = Some(quote!(Self::#ident.0 as ::core::primitive::i128));
            variant.literal = literal;
            self.names.variants.push(variant);
        }
        let raw = last_of_path(&field.type_tokens).map(Ident::to_string);
        let range = raw.and_then(|raw| bindgen::range_of_integer(&raw));
        let is_integer = self
            .names
            .variants
            .iter()
            .any(|it| range.is_some() || it.literal.is_some());
        let (path, raw) = (declared.ident.to_token_stream(), stream(&field.type_tokens));
        is_integer.then(|| self.finish_newtype(path, &raw, range.unwrap_or(0..=127)))
    }

    /// Adds the constants of an integer alias, which `module` leads to.
    pub(super) fn add_alias(&mut self, declared: &Declaration, module: &TokenStream) {
        if self.module_options.constants == Some(Constants::AsWritten) {
            self.bindgen_prefix = None;
        }
        for (at, constant) in declared.free.iter().enumerate() {
            let written = constant.ident.unraw().to_string();
            // An enum's constants come late if a typedef of the enum's own name came first.
            let is_enumerator = |name: &&str| {
                at < declared.enumerators || bindgen::mentions(name, &self.names.type_name)
            };
            let (variant, name) = match self.without_prefix(&written).filter(is_enumerator) {
                Some(name) => (self.variant(constant, name), name),
                None => (self.with_c_spelling(constant), &*written),
            };
            // A newtype prints an anonymous enum's constants with their prefix, so that parses too.
            if bindgen::is_anonymous(&self.names.type_name) {
                self.add_spare_alias(&variant, &written);
            }
            self.add_integer(variant, bindgen::c_spelling(name), constant, module);
        }
    }

    /// Adds a constant of an integer type, in the module that `module` leads to.
    pub(super) fn add_integer(
        &mut self,
        mut variant: Variant,
        c_name: &str,
        constant: &Member,
        module: &TokenStream,
    ) {
        let ident = &constant.ident;
        variant.number = Some(quote!(self #module::#ident as ::core::primitive::i128));
        variant.literal = integer_literal(&constant.value);
        self.names.variants.push(variant);
        self.c_names.push(c_name.to_owned());
    }

    pub(super) fn as_written(&mut self, constant: &Member) -> Variant {
        self.variant(constant, &constant.ident.unraw().to_string())
    }

    /// A free constant, which prints as it is written and also parses without bindgen's prefix.
    fn with_c_spelling(&mut self, constant: &Member) -> Variant {
        let mut variant = self.as_written(constant);
        if let Some(rest) = self.without_prefix(&constant.ident.unraw().to_string()) {
            let in_c = bindgen::c_spelling(rest);
            self.add_spare_alias(&variant, in_c);
            self.add_spare_alias(&variant, rest);
            if self.module_options.unlisted.matches(in_c) {
                variant.listing = Listing::Unlisted;
            }
        }
        variant
    }

    fn without_prefix<'text>(&self, written: &'text str) -> Option<&'text str> {
        let rest = written.strip_prefix(self.bindgen_prefix.as_ref()?)?;
        let is_identifier = rest.starts_with(|first: char| !first.is_ascii_digit());
        is_identifier.then_some(rest)
    }

    /// `written` is the name as bindgen spells it, less any prefix.
    fn variant(&mut self, constant: &Member, written: &str) -> Variant {
        let own = VariantOptions::read(&constant.attributes, Place::Constant, &mut self.errors);
        let name = bindgen::c_spelling(written);
        let mut variant = self.names.variant(constant, Some(name), &own);
        if name != written {
            self.add_spare_alias(&variant, written);
        }
        if self.module_options.unlisted.matches(name) || bindgen::is_sentinel(name) {
            variant.listing = Listing::Unlisted;
        }
        variant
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
        let variants = &mut self.names.variants;
        // Merging repeats here spares the compiler a search for them.
        let may_repeat = variants.iter().any(|variant| variant.literal.is_none());
        if !may_repeat {
            // The first listed constant with a value gives it its name.
            let (mut all, mut unlisted): (Vec<_>, _) = variants
                .drain(..)
                .partition(|it| it.listing == Listing::Listed);
            all.append(&mut unlisted);
            let mut positions = HashMap::new();
            for mut variant in all {
                let literal = variant.literal.unwrap_or_default();
                let position = *positions.entry(literal).or_insert(variants.len());
                if let Some(first) = variants.get_mut(position) {
                    merge(first, variant);
                } else {
                    variant.number = Some(number(literal, raw, &range));
                    variants.push(variant);
                }
            }
        }
        self.names.options.is_flags |= self.module_options.flags.matches(&self.names.type_name);
        self.names.hold_any_number();
        let (names, errors) = self.finish();
        (
            Newtype {
                path,
                names,
                may_repeat,
            },
            errors,
        )
    }

    fn finish(mut self) -> (Names, Errors) {
        if self.names.options.lenient {
            self.names.options.prefix = bindgen::shared_prefix(&self.names.variants);
        }
        valid::names(&self.names, &mut self.errors);
        if !self.spare_aliases.is_empty() {
            add_unless_colliding(&mut self.names, self.spare_aliases);
        }
        (self.names, self.errors)
    }
}

/// Makes aliases of the names of `other`, which has the same number.
fn merge(variant: &mut Variant, other: Variant) {
    variant.aliases.extend(other.name);
    variant.aliases.extend(other.aliases);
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
fn constructed_literal(constant: &Member, type_ident: &Ident) -> Option<i128> {
    let [path @ .., TokenTree::Group(argument)] = &constant.value[..] else {
        return None;
    };
    last_of_path(path).filter(|&last| last == type_ident || last == "Self")?;
    integer_literal(&top_level(argument.stream()))
}
