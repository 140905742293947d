//! Finds the enums in bindgen's output, each with its constants.
//!
//! ```text
//! pub enum E { A = 0 }         impl E { pub const ALIAS: E = E::A; }
//! pub struct N(pub c_uint);    impl N { pub const A: N = N(0); }    impl BitOr<N> for N { .. }
//! ```

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Fields, Generics, Meta, Token};

use super::items::{self, Constant, Item, Items, is_word, last_of_path};
use super::newtype::{self, Newtype};
use super::{CONSTANT, Context, bindgen};
use crate::errors::Errors;
use crate::names::settings::{is_ours, unwrap_fragments};
use crate::names::{
    Enum, Listing, Names, Repr, Unnamed, Variant, VariantOptions, integer_literal, is_deprecated,
    number,
};

pub(super) const NOTHING_TO_NAME: &str = "this module has no enum to name; have bindgen write \
    newtypes or Rust enums with `default_enum_style`, and put its text in the module itself, since \
    a macro cannot see through `include!`";

/// What the rest of the module says about a type.
#[derive(Default)]
struct Facts {
    own_constants: Vec<Constant>,
    /// Where bindgen puts those of an anonymous enum.
    free_constants: Vec<Constant>,
    has_bit_or: bool,
    /// It has a `#[layout_names]` of its own.
    is_named: bool,
    /// The bodies of its `impl`s that have attributes of ours, by position.
    marked_bodies: Vec<(usize, Group)>,
}

/// The module's body with the names added, and how many types have them.
pub(super) fn expand(body: &Group, context: &mut Context) -> (Group, usize) {
    let mut tokens = Items::new(body.stream());
    let items = tokens.split();
    let mut all_facts = gather(&items, context);
    let (mut added, mut count) = (TokenStream::new(), 0);
    let (mut replacements, mut any_newtype) = (Vec::new(), false);
    for item in &items {
        let [TokenTree::Ident(ident), TokenTree::Group(contents), ..] = item.rest else {
            continue;
        };
        let is_newtype = item.keyword == "struct" && contents.delimiter() == Delimiter::Parenthesis;
        let is_candidate = is_newtype || item.keyword == "enum" || item.keyword == "mod";
        let is_named = is_candidate && names_itself(&item.attributes());
        count += usize::from(is_named);
        if !is_candidate || is_named {
            continue;
        }
        if item.keyword == "mod" {
            let (inner, inner_count) = expand(contents, context);
            replacements.extend((inner_count > 0).then_some((item.end - 1, inner)));
            count += inner_count;
            continue;
        }
        if !context.cfgs.keeps(&item.attributes()) {
            continue;
        }
        let facts = all_facts.remove(&ident.to_string()).unwrap_or_default();
        let names = match is_newtype {
            _ if facts.is_named => Some(TokenStream::new()),
            true => {
                name_newtype(item, ident, contents, &facts, context).inspect(|_| any_newtype = true)
            }
            false => name_enum(item, ident, contents, &facts, context, &mut replacements),
        };
        if let Some(names) = names {
            added.extend(names);
            count += 1;
            replacements.extend(facts.marked_bodies);
        }
    }
    if any_newtype {
        newtype::check_impls(context.options, &mut context.errors);
    }
    for (at, group) in replacements {
        tokens.replace(at, group);
    }
    (items::with_stream(body, quote!(#tokens #added)), count)
}

fn gather(items: &[Item], context: &mut Context) -> HashMap<String, Facts> {
    let mut all = HashMap::<String, Facts>::new();
    for item in items {
        match (&*item.keyword, item.rest) {
            ("impl", [TokenTree::Ident(ident), TokenTree::Group(body)]) => {
                let type_name = ident.to_string();
                let constants = item.constants(&type_name, &mut context.cfgs);
                let facts = all.entry(type_name).or_default();
                if names_itself(&item.attributes()) {
                    facts.is_named = true;
                } else if !constants.is_empty() && context.cfgs.keeps(&item.attributes()) {
                    if constants
                        .iter()
                        .flat_map(|each| &each.attributes)
                        .any(is_ours)
                    {
                        facts
                            .marked_bodies
                            .push((item.end - 1, items::without_our_attributes(body)));
                    }
                    facts.own_constants.extend(constants);
                }
            }
            ("impl", [name @ .., keyword, TokenTree::Ident(ident), _])
                if is_word(keyword, "for") && name.iter().any(|token| is_word(token, "BitOr")) =>
            {
                all.entry(ident.to_string()).or_default().has_bit_or = true;
            }
            // A bare number, as most constants are, is no enum's.
            ("const", [.., TokenTree::Ident(_) | TokenTree::Group(_), _]) => {
                if let Some(constant) = item.as_constant() {
                    all.entry(constant.type_name.clone())
                        .or_default()
                        .free_constants
                        .push(constant);
                }
            }
            _ => {}
        }
    }
    all
}

/// Whether an item has one of our two macros on it, and so its own options.
fn names_itself(attributes: &[Attribute]) -> bool {
    let mut paths = attributes
        .iter()
        .filter_map(|attribute| attribute.path().segments.last());
    derives(attributes, "LayoutName") || paths.any(|last| last.ident == "layout_names")
}

fn derives(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident("derive") => unwrap_fragments(list.tokens.clone())
            .iter()
            .any(|token| is_word(token, name)),
        _ => false,
    })
}

/// A variant or constant, as C spells it.
fn variant(ident: &Ident, attributes: &[Attribute], errors: &mut Errors) -> Variant {
    let own = VariantOptions::read(attributes, &CONSTANT, errors);
    let name = bindgen::c_spelling(ident);
    let mut variant = Variant::new(ident, Some(&name), &own, "");
    if bindgen::is_sentinel(&name) {
        variant.listing = Listing::Unlisted;
    }
    variant
}

/// Makes aliases of the names of `other`, which has the same number.
fn merge(variant: &mut Variant, other: Variant) {
    variant
        .aliases
        .extend(other.name.into_iter().chain(other.aliases));
}

fn prefix(variants: &[Variant], context: &Context) -> String {
    if context.options.lenient {
        bindgen::shared_prefix(variants)
    } else {
        String::new()
    }
}

/// Nothing for an enum that C could not have written.
fn name_enum(
    item: &Item,
    ident: &Ident,
    body: &Group,
    facts: &Facts,
    context: &mut Context,
    replacements: &mut Vec<(usize, Group)>,
) -> Option<TokenStream> {
    let parsed = Punctuated::<syn::Variant, Token![,]>::parse_terminated
        .parse2(body.stream())
        .ok()?;
    let is_plain = |each: &syn::Variant| {
        matches!(each.fields, Fields::Unit) && each.ident != bindgen::NO_VARIANTS
    };
    parsed.iter().all(is_plain).then_some(())?;
    if parsed.iter().flat_map(|each| &each.attrs).any(is_ours) {
        replacements.push((item.end - 1, items::without_our_attributes(body)));
    }
    let declared: Vec<_> = parsed
        .iter()
        .filter(|each| context.cfgs.keeps(&each.attrs))
        .collect();

    let mut errors = Errors::default();
    let read = |each: &&syn::Variant| variant(&each.ident, &each.attrs, &mut errors);
    let mut variants: Vec<_> = declared.iter().map(read).collect();
    let repr = Repr::of(&item.attributes());
    repr.number_variants(&mut variants, &declared, false);

    let type_name = ident.unraw().to_string();
    let free = facts
        .free_constants
        .iter()
        .filter(|_| type_name.contains(bindgen::ANONYMOUS));
    let aliases: Vec<_> = facts.own_constants.iter().chain(free).collect();
    if !aliases.is_empty() {
        let mut positions: HashMap<_, _> = declared
            .iter()
            .map(|each| each.ident.to_string())
            .zip(0..)
            .collect();
        for alias in aliases {
            let target =
                last_of_path(&alias.value).and_then(|target| positions.get(&target.to_string()));
            if let (Some(position), Entry::Vacant(new)) =
                (target.copied(), positions.entry(alias.ident.to_string()))
            {
                new.insert(position);
                merge(
                    &mut variants[position],
                    variant(&alias.ident, &alias.attributes, &mut errors),
                );
            }
        }
    }

    let names = Names {
        type_name,
        options: context.options,
        prefix: prefix(&variants, context),
        variants,
        unnamed: Unnamed::Refused,
        mentions_deprecated: is_deprecated(&item.attributes())
            || declared.iter().any(|each| is_deprecated(&each.attrs)),
    };
    names.check(&mut errors);
    let runtime = &context.options.runtime;
    // `Self::VARIANTS` would be the variant of that name.
    let is_copy =
        derives(&item.attributes(), "Copy") && declared.iter().all(|each| each.ident != "VARIANTS");
    let model = Enum {
        ident,
        generics: &Generics::default(),
        names,
        repr,
        has_raw: !context.options.skip.has("from_raw"),
        fallback: None,
        is_copy,
        quick_index: is_copy
            .then(|| quote!(#runtime::__private::index_of_number::<Self>(*self as _))),
    };
    Some(model.expand(errors.finish()))
}

/// Nothing for a struct that has no constants, or whose field is no integer.
fn name_newtype(
    item: &Item,
    ident: &Ident,
    fields: &Group,
    facts: &Facts,
    context: &mut Context,
) -> Option<TokenStream> {
    let fields = syn::FieldsUnnamed::parse
        .parse2(fields.to_token_stream())
        .ok()?
        .unnamed;
    let raw = fields
        .first()
        .filter(|_| fields.len() == 1)?
        .ty
        .to_token_stream();
    let range = last_of_path(&unwrap_fragments(raw.clone()))
        .and_then(|last| bindgen::range_of_field(&last.to_string()));

    let mut constants: Vec<_> = facts.own_constants.iter().collect();
    if constants.is_empty() {
        let free = facts
            .free_constants
            .iter()
            .filter(|each| literal_in(each).is_some());
        constants.extend(free.filter(|each| context.cfgs.keeps(&each.attributes)));
    }
    let literals: Vec<_> = constants.iter().map(|each| literal_in(each)).collect();
    let is_integer = range.is_some() || literals.iter().any(Option::is_some);
    (is_integer && !constants.is_empty()).then_some(())?;

    let mut errors = Errors::default();
    let read = |each: &&Constant| variant(&each.ident, &each.attributes, &mut errors);
    let mut variants: Vec<_> = constants.iter().map(read).collect();
    // Numbers that are known here spare the compiler a search for repeats.
    if let Some(literals) = literals.into_iter().collect::<Option<Vec<_>>>() {
        let mut numbered: Vec<_> = variants.drain(..).zip(literals).collect();
        numbered.sort_by_key(|(variant, _)| variant.listing != Listing::Listed);
        let (range, mut positions) = (range.unwrap_or(0..=127), HashMap::new());
        for (mut variant, literal) in numbered {
            let position = *positions.entry(literal).or_insert(variants.len());
            if let Some(first) = variants.get_mut(position) {
                merge(first, variant);
            } else {
                variant.number = Some(number(literal, &raw, &range));
                variants.push(variant);
            }
        }
    }
    let newtype = Newtype {
        path: ident.to_token_stream(),
        type_name: ident.unraw().to_string(),
        prefix: prefix(&variants, context),
        variants,
        is_flags: facts.has_bit_or,
        mentions_deprecated: is_deprecated(&item.attributes())
            || constants.iter().any(|each| is_deprecated(&each.attributes)),
    };
    Some(newtype.expand(context.options, errors))
}

/// The 5 of `Type(5)`.
fn literal_in(constant: &Constant) -> Option<i128> {
    let [constructor, TokenTree::Group(argument)] = &constant.value[..] else {
        return None;
    };
    (is_word(constructor, "Self") || is_word(constructor, &constant.type_name)).then_some(())?;
    integer_literal(&syn::parse2(argument.stream()).ok()?)
}
