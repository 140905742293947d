//! Finds the enums in bindgen's output, each with its constants. bindgen has these styles:
//!
//! ```text
//! pub enum E { A = 0 }         impl E { pub const ALIAS: E = E::A; }
//! pub struct N(pub c_uint);    impl N { pub const A: N = N(0); }    impl BitOr<N> for N { .. }
//! pub struct G(pub c_uint);    pub const G_A: G = G(0);
//! pub type C = c_uint;         pub const C_A: C = 0;
//! pub mod M { pub type Type = c_uint; pub const A: Type = 0; }
//! ```

use std::collections::HashMap;
use std::path::Path;

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;

use super::cfg::Cfgs;
use super::defines::Define;
use super::integers::Integers;
use super::items::{self, Item, Items, ours};
use super::{bindgen, include};
use crate::errors::Errors;
use crate::names::options::Part;
use crate::names::options::module::ModuleOptions;
use crate::names::source::{self, Attribute, Member, has_attribute};
use crate::tokens::{is_punct, is_word, last_of_path, stream, unwrap_fragments};

/// A module, with the items of the files that it includes among its own.
pub(super) struct Module {
    pub(super) ident: Ident,
    pub(super) items: Items,
    /// The positions of the `include!`s that were read.
    pub(super) includes: Vec<usize>,
    /// Whether `include!` itself would refuse a file, as it does one with inner attributes.
    pub(super) must_inline: bool,
    /// The types that might be enums, in the order of declaration.
    pub(super) types: Vec<Declaration>,
    /// The modules inside this one, each with its position.
    pub(super) children: Vec<(usize, Module)>,
    /// The two names in each `use self::tag as typedef;`.
    pub(super) typedefs: Vec<(String, Ident)>,
    pub(super) integers: Integers,
}

/// A type, and what the rest of its module says about it.
pub(super) struct Declaration {
    pub(super) position: usize,
    pub(super) ident: Ident,
    pub(super) attributes: Vec<Attribute>,
    pub(super) kind: Kind,
    /// The constants in its `impl`s.
    pub(super) associated: Vec<Member>,
    /// The constants of this type that stand beside it.
    pub(super) free: Vec<Member>,
    /// How many of those are taken for an enum's. The rest are C's `static const`s.
    pub(super) enumerators: usize,
    pub(super) has_bit_or: bool,
    /// The traits that the module implements by hand.
    pub(super) own_traits: Vec<Part>,
    /// Whether it has a derive or an attribute of its own, which names it.
    pub(super) names_itself: bool,
}

pub(super) enum Kind {
    /// The value of each variant is its discriminant, or empty.
    Enum(Vec<Member>),
    /// A tuple struct's brackets.
    Newtype(Group),
    /// The last word of the type that the alias stands for.
    Alias(String),
}

pub(super) struct Reader<'a> {
    pub(super) options: &'a ModuleOptions,
    pub(super) cfgs: &'a mut Cfgs,
    pub(super) errors: &'a mut Errors,
    pub(super) seen: Seen,
    /// What the families of `defines` choose from.
    pub(super) defines: Vec<Define>,
}

/// What the module has beside its types, to choose its errors by.
#[derive(Default)]
pub(super) struct Seen {
    pub(super) include: bool,
    /// Whether there is an included file that has an error or that a `cfg` leaves out.
    pub(super) unread_include: bool,
    /// The tokens of the types, constants and modules that a `cfg` leaves out.
    pub(super) left_out: Vec<TokenTree>,
    /// Whether a constant's type is an alias.
    pub(super) typed_constant: bool,
    /// Whether an inner module has an attribute of its own.
    pub(super) named_module: bool,
}

impl Module {
    fn find_integers(&mut self, items: &[Item]) {
        for declared in &self.types {
            if let Kind::Alias(target) = &declared.kind {
                self.integers
                    .aliases
                    .insert(declared.ident.to_string(), target.clone());
            }
        }
        for (path, value) in items.iter().filter_map(Item::constant_parts) {
            if let Some(type_name) = last_of_path(path) {
                self.integers.learn(&type_name.to_string(), value);
            }
        }
    }

    /// bindgen writes an enum's constants before its alias, and a `static const` after its typedef.
    /// But if no constant comes first, the items may have been sorted. Then every alias counts as an
    /// enum, unless it leads through another typedef.
    fn find_enumerators(&mut self) {
        let is_alias = |declared: &Declaration| matches!(declared.kind, Kind::Alias(_));
        let is_in_order = self
            .types
            .iter()
            .any(|it| is_alias(it) && it.enumerators > 0);
        for declared in &mut self.types {
            let Kind::Alias(target) = &declared.kind else {
                continue;
            };
            let root = self.integers.root(target);
            let is_foreign = bindgen::range_of_integer(root).is_none();
            if is_foreign || !is_in_order && root == target {
                declared.enumerators = declared.free.len();
            }
        }
    }
}

impl Reader<'_> {
    /// `path` leads to the module from the outermost one.
    pub(super) fn module(
        &mut self,
        ident: &Ident,
        path: &TokenStream,
        body: TokenStream,
    ) -> Module {
        let mut items = Items::split(body);
        let own = std::mem::take(&mut items.list);
        let mut module = Module {
            ident: ident.clone(),
            items,
            includes: Vec::new(),
            must_inline: false,
            types: Vec::new(),
            children: Vec::new(),
            typedefs: Vec::new(),
            integers: Integers::default(),
        };
        self.add_items(own, &mut module, &mut Vec::new());

        let mut list = std::mem::take(&mut module.items.list);
        for (position, item) in list.iter_mut().enumerate() {
            match &*item.keyword {
                "enum" | "struct" | "type" => module.types.extend(self.declaration(position, item)),
                "mod" => module.children.extend(self.child(position, path, item)),
                "use" if self.options.has_named() => {
                    module.typedefs.extend(self.typedef(item, ident));
                }
                _ => {}
            }
        }
        let names = module.types.iter().map(|it| it.ident.to_string());
        let positions: HashMap<_, usize> = names.zip(0..).collect();
        for (position, item) in list.iter_mut().enumerate() {
            let Some(&at) = owner(item, ident).and_then(|name| positions.get(&name)) else {
                continue;
            };
            let declared = &mut module.types[at];
            match &*item.keyword {
                "impl" => self.add_impl(item, declared),
                _ => self.add_free_constant(item, declared),
            }
            if position < declared.position {
                declared.enumerators = declared.free.len();
            }
        }
        if self.options.has_named() {
            module.find_integers(&list);
            module.find_enumerators();
        }
        if !self.options.defines.is_empty() {
            for item in &mut list {
                self.add_define(item, path, &module.integers);
            }
        }
        module.items.list = list;
        module
    }

    /// Adds items to the module, each `include!` followed by its file's. `open` are the files that
    /// are being read.
    fn add_items(&mut self, items: Vec<Item>, module: &mut Module, open: &mut Vec<String>) {
        for mut item in items {
            if include::argument(&item).is_none() {
                module.items.list.push(item);
                continue;
            }
            // The file is read all the same, so that its missing names cause no more errors.
            if !std::mem::replace(&mut self.seen.include, true) && self.options.include.is_none() {
                let message = "the enums in this file would get no names; add the option `include` \
                    to `#[layout_names(..)]`, or move this out of the module";
                self.errors.report(stream(item.tokens()), message);
            }
            item.localize();
            let argument = include::argument(&item).cloned();
            let Some(argument) = argument.filter(|_| self.cfgs.keeps(&item.attributes())) else {
                self.seen.unread_include = true;
                module.items.list.push(item);
                continue;
            };
            let path = include::path(&argument);
            let is_relative = path
                .as_ref()
                .is_ok_and(|path| Path::new(path).is_relative());
            let file = path.and_then(|path| Ok((include::read(&path, &argument, open)?, path)));
            match file {
                Ok((mut file, path)) => {
                    module.includes.push(module.items.list.len());
                    module.items.list.push(item);
                    for token in &mut file.inner_attributes {
                        items::respan(token, argument.span());
                        module.must_inline = true;
                    }
                    module.items.inner_attributes.extend(file.inner_attributes);
                    open.push(path);
                    self.add_items(file.list, module, open);
                    open.pop();
                }
                Err(error) => {
                    self.errors.add(error);
                    self.seen.unread_include = true;
                    // rustc can follow a relative path, and would repeat any other error.
                    module.must_inline |= !is_relative;
                    module.items.list.extend(is_relative.then_some(item));
                }
            }
        }
    }

    /// Whether an item or a member, which has these `tokens`, is compiled.
    fn keeps(&mut self, attributes: &[Attribute], tokens: &[TokenTree]) -> bool {
        let keeps = self.cfgs.keeps(attributes);
        if !keeps {
            self.seen.left_out.extend_from_slice(tokens);
        }
        keeps
    }

    fn child(
        &mut self,
        position: usize,
        path: &TokenStream,
        item: &mut Item,
    ) -> Option<(usize, Module)> {
        let attributes = item.attributes();
        self.seen.named_module |= names_itself(&attributes);
        (!names_itself(&attributes) && self.keeps(&attributes, item.tokens())).then_some(())?;
        item.localize();
        let ident = item.ident()?;
        Some((
            position,
            self.module(ident, &quote!(#path::#ident), item.body()?),
        ))
    }

    fn declaration(&mut self, position: usize, item: &mut Item) -> Option<Declaration> {
        let is_candidate = match (&*item.keyword, item.rest()) {
            ("struct", [_, TokenTree::Group(fields), ..]) => {
                fields.delimiter() == Delimiter::Parenthesis
            }
            ("type", [_, equals, target @ .., _]) => {
                is_punct(equals, '=') && last_of_path(target).is_some()
            }
            (keyword, rest) => keyword == "enum" && rest.len() == 2,
        };
        let attributes = is_candidate.then(|| item.attributes())?;
        // Without `named` an alias only helps to word an error, which is not worth asking about.
        let is_kept = match item.keyword == "type" && !self.options.has_named() {
            true => !has_attribute(&attributes, "cfg"),
            false => self.keeps(&attributes, item.tokens()),
        };
        is_kept.then_some(())?;
        item.localize();
        let names_itself = names_itself(&attributes);
        let kind = match (&*item.keyword, item.rest()) {
            ("struct", [_, TokenTree::Group(fields), ..]) => Kind::Newtype(fields.clone()),
            ("type", [_, _, target @ .., _]) => Kind::Alias(last_of_path(target)?.to_string()),
            _ if names_itself => Kind::Enum(Vec::new()),
            _ => Kind::Enum(self.enum_variants(item)?),
        };
        Some(Declaration {
            position,
            ident: item.ident()?.clone(),
            attributes,
            kind,
            associated: Vec::new(),
            free: Vec::new(),
            enumerators: 0,
            has_bit_or: false,
            own_traits: Vec::new(),
            names_itself,
        })
    }

    /// `None` if a variant has fields, which no C enum has.
    fn enum_variants(&mut self, item: &mut Item) -> Option<Vec<Member>> {
        let variants = source::variants(item.body()?);
        let is_plain = variants.iter().all(|variant| variant.fields.is_none());
        is_plain.then(|| self.kept(variants, item))
    }

    /// The constants of `item` that are compiled.
    fn kept(&mut self, mut constants: Vec<Member>, item: &mut Item) -> Vec<Member> {
        if constants
            .iter()
            .any(|it| has_attribute(&it.attributes, "layout_name"))
        {
            item.remove_our_attributes();
        }
        constants.retain(|it| self.keeps(&it.attributes, &[it.ident.clone().into()]));
        constants
    }

    fn add_impl(&mut self, item: &mut Item, declared: &mut Declaration) {
        let (attributes, rest) = (item.attributes(), item.rest());
        if let Some(name) = rest.iter().position(|token| is_word(token, "for")) {
            let is = |word| rest[..name].iter().any(|token| is_word(token, word));
            declared.has_bit_or |= is("BitOr");
            let traits = [
                ("Display", Part::Display),
                ("FromStr", Part::FromStr),
                ("Debug", Part::Debug),
                ("Error", Part::Error),
            ];
            for (word, part) in traits {
                if is(word) && self.cfgs.keeps(&attributes) {
                    declared.own_traits.push(part);
                }
            }
        } else if names_itself(&attributes) {
            declared.names_itself = true;
        } else if !matches!(declared.kind, Kind::Alias(_)) && self.keeps(&attributes, rest) {
            item.localize();
            let type_name = declared.ident.to_string();
            let members = Items::split(item.body().unwrap_or_default()).list;
            let constants = members
                .iter()
                .filter_map(|it| it.as_constant_of(&type_name));
            let constants = self.kept(constants.collect(), item);
            declared.associated.extend(constants);
        }
    }

    fn add_free_constant(&mut self, item: &mut Item, declared: &mut Declaration) {
        if matches!(declared.kind, Kind::Alias(_)) {
            self.seen.typed_constant = true;
            if self.options.constants.is_none() {
                return;
            }
        }
        item.localize();
        let constant = item.as_constant_of(&declared.ident.to_string());
        let kept = self.kept(constant.into_iter().collect(), item);
        declared.free.extend(kept);
    }

    fn add_define(
        &mut self,
        item: &mut Item,
        module: &TokenStream,
        integers: &Integers,
    ) -> Option<()> {
        let type_name = last_of_path(item.constant_parts()?.0)?.to_string();
        integers.range(&type_name)?;
        let mut constant = item.as_constant_of(&type_name)?;
        let name = bindgen::c_spelling(&constant.ident.unraw().to_string()).to_owned();
        constant.ident = ours(&constant.ident);
        let (module, constant) = (module.clone(), self.kept(vec![constant], item).pop());
        self.defines.push(Define {
            name,
            module,
            constant,
        });
        Some(())
    }

    /// Reads `use self::tag as typedef;`, or `use self::tag::Type as typedef;` for a module.
    fn typedef(&mut self, item: &mut Item, module: &Ident) -> Option<(String, Ident)> {
        let [path @ .., keyword, TokenTree::Ident(typedef), _] = item.rest() else {
            return None;
        };
        let path = match path {
            [tag @ .., _, _, last] if is_word(last, "Type") => tag,
            tag => tag,
        };
        let tag = local_name(path, module).filter(|_| is_word(keyword, "as") && typedef != "_")?;
        let keeps = self.cfgs.keeps(&item.attributes());
        keeps.then(|| (tag, typedef.clone()))
    }
}

/// The name of a constant's type, or of the type that an `impl` is for, if it may be in `module`.
fn owner(item: &Item, module: &Ident) -> Option<String> {
    if let ("impl", [head @ .., _]) = (&*item.keyword, item.rest()) {
        return local_name(head.rsplit(|token| is_word(token, "for")).next()?, module);
    }
    let (path, value) = item.constant_parts()?;
    local_name(path, module).or_else(|| {
        // Whatever the path, the value `Type(1)` or `Type::A` shows that it leads here.
        let name = last_of_path(path)?.to_string();
        is_word(value.first()?, &name).then_some(name)
    })
}

/// The last word of a path that leads into `module`. For C++, bindgen writes `root::module::Type`.
fn local_name(path: &[TokenTree], module: &Ident) -> Option<String> {
    let is_local = match path {
        [.., TokenTree::Ident(parent), _, _, _] => parent == module || parent == "self",
        _ => path.len() == 1,
    };
    let last = last_of_path(path).filter(|_| is_local);
    last.map(Ident::to_string)
}

/// Whether an item has one of our two macros on it, and so its own options.
fn names_itself(attributes: &[Attribute]) -> bool {
    derives(attributes, "LayoutName") || has_attribute(attributes, "layout_names")
}

pub(super) fn derives(attributes: &[Attribute], name: &str) -> bool {
    let mut lists = attributes.iter().filter_map(|it| it.list("derive"));
    lists.any(|list| {
        unwrap_fragments(list)
            .iter()
            .any(|token| is_word(token, name))
    })
}
