//! Turns a type that `read` has found, with its constants, into an enum or a newtype with names.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{FieldsUnnamed, Generics};

use super::bindgen;
use super::items::{Constant, integer_literal, last_of_path, top_level};
use super::read::{Declaration, Kind, derives};
use crate::errors::Errors;
use crate::names::ast::{self, Enum, Listing, Name, Names, Newtype, Unnamed, Variant};
use crate::names::numbers::{Discriminant, Repr, number};
use crate::names::options::{Constants, ModuleOptions, Options, Part, Place, VariantOptions};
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

/// Names one type. Each method gives `None` for a type that is no C enum.
pub(super) struct Namer<'a> {
    declared: &'a Declaration,
    type_name: String,
    /// The text that bindgen puts before the type's free constants.
    bindgen_prefix: Option<String>,
    options: Options,
    module_options: &'a mut ModuleOptions,
    errors: &'a mut Errors,
    variants: Vec<Variant>,
    /// Further spellings, each with the name or alias that it stands for. One that would collide
    /// with another name is dropped.
    spare_aliases: Vec<(Name, String)>,
    mentions_deprecated: bool,
}

impl<'a> Namer<'a> {
    pub(super) fn new(
        declared: &'a Declaration,
        home: Home,
        options: &Options,
        module_options: &'a mut ModuleOptions,
        errors: &'a mut Errors,
    ) -> Self {
        let own_name = declared.ident.unraw().to_string();
        let (bindgen_prefix, type_name) = match home {
            Home::Outermost => (bindgen::constant_prefix(&own_name, None), own_name),
            Home::Inner(module) => (bindgen::constant_prefix(&own_name, Some(module)), own_name),
            Home::Constified(module) => (None, module.unraw().to_string()),
        };
        let mut options = options.clone();
        for &part in &declared.own_traits {
            options.parts.set(part, false);
        }
        Self {
            declared,
            bindgen_prefix,
            type_name,
            options,
            module_options,
            errors,
            variants: Vec::new(),
            spare_aliases: Vec::new(),
            mentions_deprecated: ast::is_deprecated(&declared.attributes),
        }
    }

    pub(super) fn rust_enum(mut self, members: &[Constant]) -> Option<Enum> {
        let declared = self.declared;
        let is_opaque = members.iter().any(|it| it.ident == bindgen::NO_VARIANTS);
        (!is_opaque).then_some(())?;
        self.variants = members.iter().map(|it| self.as_written(it)).collect();
        let repr = Repr::of(&declared.attributes);
        let discriminants = members.iter().map(|member| {
            let written = || Discriminant::Expression(member.value.iter().cloned().collect());
            let literal = integer_literal(&member.value).map(Discriminant::Literal);
            (!member.value.is_empty()).then(|| literal.unwrap_or_else(written))
        });
        ast::number_variants(&mut self.variants, discriminants, &repr, false);
        self.add_enum_aliases(members);

        Some(Enum {
            ident: declared.ident.clone(),
            generics: Generics::default(),
            repr,
            has_raw: self.options.parts.has(Part::FromRaw),
            fallback: None,
            // `Self::VARIANTS` would be the variant of that name.
            is_copy: derives(&declared.attributes, "Copy")
                && members.iter().all(|member| member.ident != "VARIANTS"),
            names: self.finish(Unnamed::Refused),
        })
    }

    /// A Rust enum cannot repeat a number, so bindgen writes each repeat as a constant.
    fn add_enum_aliases(&mut self, members: &[Constant]) {
        let declared = self.declared;
        let is_anonymous = bindgen::is_anonymous(&self.type_name);
        let free = if is_anonymous {
            &declared.free[..]
        } else {
            &[]
        };
        if declared.associated.is_empty() && free.is_empty() {
            return;
        }
        let idents = members.iter().map(|member| member.ident.to_string());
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
            let variant = &mut self.variants[position];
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
    pub(super) fn newtype(mut self, fields: &TokenStream) -> Option<Newtype> {
        let declared = self.declared;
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
        let literals: Vec<_> = constants.iter().map(|it| literal(it)).collect();
        (range.is_some() || literals.iter().any(Option::is_some)).then_some(())?;

        for constant in constants {
            let mut variant = match are_free {
                true => self.with_c_spelling(constant),
                false => self.as_written(constant),
            };
            let ident = &constant.ident;
            variant.number = Some(quote!(Self::#ident.0 as ::core::primitive::i128));
            self.variants.push(variant);
        }
        let path = declared.ident.to_token_stream();
        Some(self.finish_newtype(path, literals, &raw, range))
    }

    /// The newtype `named::#ident` for an integer alias, whose constants are in `module`. That is
    /// `self`, or one of bindgen's constified modules.
    pub(super) fn alias(
        mut self,
        ident: &Ident,
        module: &TokenStream,
        siblings: &[Declaration],
    ) -> Option<Newtype> {
        let (alias, constants) = (&self.declared.ident, &self.declared.free);
        constants.first()?;
        let range = range_of_alias(self.declared, siblings);
        let literals: Vec<_> = constants
            .iter()
            .map(|it| integer_literal(&it.value))
            .collect();
        (range.is_some() || literals.iter().any(Option::is_some)).then_some(())?;

        if self.module_options.constants == Some(Constants::AsWritten) {
            self.bindgen_prefix = None;
        }
        for constant in constants {
            let written = constant.ident.unraw().to_string();
            let name = self.without_prefix(&written);
            let name = bindgen::c_spelling(name.unwrap_or(&written));
            let mut variant = self.variant(constant, name);
            // A newtype prints an anonymous enum's constants with their prefix, so that parses too.
            if bindgen::is_anonymous(&self.type_name) {
                self.add_spare_alias(&variant, &written);
            }
            let ident = &constant.ident;
            variant.number = Some(quote!(#module::#ident as ::core::primitive::i128));
            self.variants.push(variant);
        }
        self.options.parts.set(Part::Debug, true);
        let (path, raw) = (quote!(self::named::#ident), quote!(#module::#alias));
        Some(self.finish_newtype(path, literals, &raw, range))
    }

    fn as_written(&mut self, constant: &Constant) -> Variant {
        let written = constant.ident.unraw().to_string();
        self.variant(constant, bindgen::c_spelling(&written))
    }

    /// A free constant, which prints as it is written and also parses without bindgen's prefix.
    fn with_c_spelling(&mut self, constant: &Constant) -> Variant {
        let mut variant = self.as_written(constant);
        if let Some(in_c) = self.without_prefix(&constant.ident.unraw().to_string()) {
            let in_c = bindgen::c_spelling(in_c);
            self.add_spare_alias(&variant, in_c);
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

    fn variant(&mut self, constant: &Constant, name: &str) -> Variant {
        let own = VariantOptions::read(&constant.attributes, Place::Constant, self.errors);
        self.mentions_deprecated |= ast::is_deprecated(&constant.attributes);
        let mut variant = Variant::new(&constant.ident, Some(name), &own, "");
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

    /// `literals` has the value of each variant, where the source shows it.
    fn finish_newtype(
        mut self,
        path: TokenStream,
        literals: Vec<Option<i128>>,
        raw: &TokenStream,
        range: Option<RangeInclusive<i128>>,
    ) -> Newtype {
        // Merging repeats here spares the compiler a search for them.
        let literals: Option<Vec<_>> = literals.into_iter().collect();
        let may_repeat = literals.is_none();
        if let Some(literals) = literals {
            // The first listed constant with a value gives it its name.
            let numbered = self.variants.drain(..).zip(literals);
            let (listed, unlisted): (Vec<_>, _) =
                numbered.partition(|(variant, _)| variant.listing == Listing::Listed);
            let (range, mut positions) = (range.unwrap_or(0..=127), HashMap::new());
            for (mut variant, literal) in listed.into_iter().chain(unlisted) {
                let position = *positions.entry(literal).or_insert(self.variants.len());
                if let Some(first) = self.variants.get_mut(position) {
                    merge(first, variant);
                } else {
                    variant.number = Some(number(literal, raw, &range));
                    self.variants.push(variant);
                }
            }
        }
        self.options.is_flags =
            self.module_options.flags.matches(&self.type_name) || self.declared.has_bit_or;
        let unnamed = Unnamed::in_newtype(&self.options);
        Newtype {
            path,
            names: self.finish(unnamed),
            may_repeat,
        }
    }

    fn finish(mut self, unnamed: Unnamed) -> Names {
        if self.options.lenient {
            self.options.prefix = bindgen::shared_prefix(&self.variants);
        }
        let mut names = Names {
            type_name: self.type_name,
            options: self.options,
            variants: self.variants,
            unnamed,
            mentions_deprecated: self.mentions_deprecated,
        };
        valid::names(&names, self.errors);
        if !self.spare_aliases.is_empty() {
            add_unless_colliding(&mut names, self.spare_aliases);
        }
        names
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

/// Follows an alias through the others in its module, to an integer type.
fn range_of_alias<'a>(
    mut alias: &'a Declaration,
    siblings: &'a [Declaration],
) -> Option<RangeInclusive<i128>> {
    // The bound ends a circle of aliases.
    for _ in 0..16 {
        let Kind::Alias(target) = &alias.kind else {
            break;
        };
        if let Some(range) = bindgen::range_of_integer(target) {
            return Some(range);
        }
        alias = siblings.iter().find(|sibling| sibling.ident == target)?;
    }
    None
}
