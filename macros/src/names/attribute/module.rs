//! Names every enum in a module, and writes the module with the generated items at its end.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Error;
use syn::ext::IdentExt;

use super::cfg::Cfgs;
use super::defines::{self, Define};
use super::include;
use super::integers::Integers;
use super::items::Item;
use super::named::{Named, Raw};
use super::read::{Declaration, Kind, Module, Reader, Seen};
use super::variants::{Home, Namer};
use crate::errors::Errors;
use crate::names::ast::Names;
use crate::names::options::module::{ModuleOptions, pattern};
use crate::names::options::{Options, Part};
use crate::names::{expand, valid};
use crate::tokens::is_word;

/// The module with its generated items, or `None` if `cfgs` has questions to ask first.
pub(super) fn expand(
    mut item: Item,
    options: Options,
    module_options: ModuleOptions,
    cfgs: &mut Cfgs,
    mut errors: Errors,
) -> Option<TokenStream> {
    let (ident, body) = (item.ident().cloned(), item.body());
    let (ident, body) = ident.zip(body).expect("rustc has parsed the module");
    let are_options_read = errors.is_empty();
    let mut reader = Reader {
        options: &module_options,
        cfgs,
        errors: &mut errors,
        seen: Seen::default(),
        defines: Vec::new(),
    };
    let module = reader.module(&ident, &TokenStream::new(), body.clone());
    let Reader { seen, defines, .. } = reader;
    if cfgs.has_questions() && options.runtime.is_some() {
        return None;
    }

    let mut writer = Writer {
        options,
        module_options,
        errors,
        seen,
        defines,
        has_named_any: false,
        has_named_newtype: false,
        rust_enums: Vec::new(),
    };
    let new_body = writer.body(module, Some(body));
    item.set_body(new_body.unwrap_or_default());
    if writer.has_named_newtype {
        valid::newtype_impls(&writer.options, &mut writer.errors);
    }
    // An option that could not be read may be the one that seems to be missing.
    if are_options_read {
        writer.check(&ident);
    }
    let errors = writer.errors.finish().err().map(Error::into_compile_error);
    Some(quote!(#item #errors))
}

struct Writer {
    options: Options,
    module_options: ModuleOptions,
    /// Those of the module as a whole. A type has its own.
    errors: Errors,
    seen: Seen,
    defines: Vec<Define>,
    has_named_any: bool,
    has_named_newtype: bool,
    rust_enums: Vec<String>,
}

impl Writer {
    /// The module's new contents, or `None` if an inner module stays as it is. Only the outermost
    /// module is given its `original` tokens.
    fn body(&mut self, mut module: Module, original: Option<TokenStream>) -> Option<TokenStream> {
        let home = match original {
            Some(_) => Home::Outermost,
            None => Home::Inner(&module.ident),
        };
        let (mut impls, mut named) = (TokenStream::new(), Named::new(&module.items.list));
        for (position, mut child) in std::mem::take(&mut module.children) {
            self.constified_module(&mut child, &mut named);
            if let Some(body) = self.body(child, None) {
                module.items.list[position].set_body(body);
            }
        }
        for declared in &module.types {
            if let Kind::Alias(_) = declared.kind {
                self.alias(declared, home, &module.integers, &mut named);
            } else {
                let item = &mut module.items.list[declared.position];
                impls.extend(self.own_type(declared, item, home));
            }
        }
        named.add_typedefs(&module.typedefs);
        if original.is_some() {
            self.families(&module.integers, &mut named);
        }

        self.has_named_newtype |= !named.is_empty();
        if !named.is_empty() || self.module_options.has_named() && original.is_some() {
            impls.extend(named.into_module());
        }
        let is_edited = module.must_inline || module.items.list.iter().any(|item| item.is_edited);
        let items = match original {
            // rustc takes these tokens back without copying them.
            Some(original) if !is_edited => original,
            None if !is_edited && impls.is_empty() => return None,
            _ => items(module),
        };
        Some(quote!(#items #impls))
    }

    /// The generated items of an enum or a newtype, which `item` declares.
    fn own_type(
        &mut self,
        declared: &Declaration,
        item: &mut Item,
        home: Home,
    ) -> Option<TokenStream> {
        self.has_named_any |= declared.names_itself;
        (!declared.names_itself).then_some(())?;
        let namer = Namer::of(declared, home, &self.options, &mut self.module_options);
        let items = match &declared.kind {
            Kind::Enum(members) => {
                let (model, errors) = namer.rust_enum(declared, members)?;
                self.rust_enums.push(model.names.type_name.clone());
                expand::for_enum(&model, errors.finish())
            }
            Kind::Newtype(fields) => {
                let (model, errors) = namer.newtype(declared, fields)?;
                self.has_named_newtype = true;
                expand::for_newtype(&model, errors.finish())
            }
            Kind::Alias(_) => return None,
        };
        self.has_named_any = true;
        if self.options.parts.has(Part::Debug) {
            item.remove_derived_debug();
        }
        Some(items)
    }

    /// If `child` is one of bindgen's constified modules, names its `Type` in the parent.
    fn constified_module(&mut self, child: &mut Module, named: &mut Named) {
        let is_type = |it: &Declaration| matches!(it.kind, Kind::Alias(_)) && it.ident == "Type";
        // A C++ namespace may have an enum that is called `Type`, but it imports `root`.
        let is_expected = |item: &Item| match (&*item.keyword, item.rest()) {
            ("use", [.., last, _]) => !is_word(last, "root"),
            (keyword, _) => matches!(keyword, "type" | "const"),
        };
        let at = child.types.iter().position(is_type);
        if let Some(at) = at.filter(|_| child.items.list.iter().all(is_expected)) {
            let declared = child.types.remove(at);
            self.alias(
                &declared,
                Home::Constified(&child.ident),
                &child.integers,
                named,
            );
        }
    }

    /// Adds a newtype in `named` for an alias, if that is an integer with constants.
    fn alias(
        &mut self,
        declared: &Declaration,
        home: Home,
        integers: &Integers,
        named: &mut Named,
    ) {
        let alias = &declared.ident;
        let Some(range) = declared
            .free
            .first()
            .and_then(|_| integers.range(&alias.to_string()))
        else {
            return;
        };
        let module = match home {
            Home::Constified(child) => quote!(::#child),
            Home::Outermost | Home::Inner(_) => quote!(),
        };
        let mut namer = Namer::of(declared, home, &self.options, &mut self.module_options);
        namer.add_alias(declared, &module);
        named.add(namer, Raw::local(&quote!(#module::#alias), range));
    }

    /// Adds a newtype in `named` for each family of `defines`.
    fn families(&mut self, integers: &Integers, named: &mut Named) {
        for family in std::mem::take(&mut self.module_options.defines) {
            let (ident, type_name) = (&family.ident, family.ident.unraw().to_string());
            if named.has(&type_name) {
                let message =
                    format!("`named` already has a `{ident}`; give this family another name");
                self.errors.report(ident, message);
                continue;
            }
            // What is missing may be in a file that was not read.
            let unreported = &mut Errors::default();
            let errors = if self.seen.unread_include {
                unreported
            } else {
                &mut self.errors
            };
            let members = defines::select(&family, &self.defines, errors);
            // After an error, the widest type stands in.
            let raw = defines::raw_type(&family, integers, &mut self.errors);
            let raw = raw.unwrap_or_else(|| {
                Raw::absolute(quote!(::core::primitive::i128), i128::MIN..=i128::MAX)
            });
            named.impls.extend(defines::fit(&family, &members, &raw));

            let names = Names::new(ident, &[], self.options.clone());
            let mut namer = Namer::new(names, &mut self.module_options);
            for define in members {
                if let Some(constant) = &define.constant {
                    let variant = namer.as_written(constant);
                    namer.add_integer(variant, &define.name, constant, &define.module);
                }
            }
            named.add(namer, raw);
        }
    }

    /// Reports each option that found nothing to apply to.
    fn check(&mut self, ident: &Ident) {
        let (options, seen, errors) = (&mut self.module_options, &self.seen, &mut self.errors);
        if let (Some(include), false) = (&options.include, seen.include) {
            errors.report(
                include,
                "this module has no `include!` to read; remove `include`",
            );
        }
        // A pattern may be meant for a file that was not read, so nothing can be said to be missing.
        if seen.unread_include {
            return;
        }
        let missing_option = (options.constants.is_none() && seen.typed_constant)
            .then_some("add the option `constants` to name the constants of its integer aliases");
        let has_named = self.has_named_any || self.has_named_newtype || seen.named_module;
        if !has_named && seen.left_out.is_empty() {
            let cure = missing_option.unwrap_or(
                "name its `#define`s with `defines(Status: i32 = \"STATUS_*\")`, or write \
                 bindgen's output in it; the items of any macro but `include!` cannot be seen",
            );
            return errors.report(ident, format!("this module has no enum to name; {cure}"));
        }

        // Beside newtypes, a pattern is more likely meant for one of those than for an alias.
        let missing_option = missing_option.filter(|_| !self.has_named_newtype);
        if options.unlisted.unused.is_empty() && options.flags.unused.is_empty() {
            return;
        }
        let cure = missing_option.unwrap_or(
            "write a whole name as C spells it, without the enum's name that bindgen puts before it, \
             and with `*` for any text",
        );
        // The constant or type that a pattern is for may exist only under another `cfg`.
        each_word(&seen.left_out, &mut |_, word| {
            // With and without what bindgen put before it.
            let starts = word.match_indices('_').map(|(at, _)| at + 1);
            starts
                .chain([0])
                .for_each(|at| _ = options.unlisted.matches(&word[at..]));
        });
        for (_, pattern) in &options.unlisted.unused {
            errors.report(pattern, format!("this pattern matches no constant; {cure}"));
        }
        let cure = missing_option.unwrap_or(
            "write the whole name of a newtype or of a type in `named`, not of a typedef or a \
             constant, with `*` for any text",
        );
        each_word(&seen.left_out, &mut |keyword, word| match keyword {
            "struct" | "type" | "mod" => _ = options.flags.matches(word),
            "enum" => self.rust_enums.push(word.to_owned()),
            _ => {}
        });
        for (text, pattern) in &options.flags.unused {
            let mut enums = self.rust_enums.iter();
            let message = match enums.any(|name| pattern::matches(text, name)) {
                false => format!("this pattern matches no type with names; {cure}"),
                true => "this pattern matches only Rust enums, which cannot hold a set of flags; \
                    have bindgen write those types with `bitfield_enum`"
                    .to_owned(),
            };
            errors.report(pattern, message);
        }
    }
}

/// Visits each word among the tokens, with the word before it.
fn each_word(tokens: &[TokenTree], visit: &mut dyn FnMut(&str, &str)) {
    let mut before = String::new();
    for token in tokens {
        match token {
            TokenTree::Ident(ident) => {
                let word = ident.unraw().to_string();
                visit(&before, &word);
                before = word;
            }
            TokenTree::Group(group) => each_word(&Vec::from_iter(group.stream()), visit),
            _ => {}
        }
    }
}

/// The module's items.
///
/// An `include!` stays if it can, so that errors and an editor's links lead into its file. If an
/// included item was edited, the files' items are written out, and `include_bytes!` tells rustc to
/// rebuild when a file changes.
fn items(module: Module) -> TokenStream {
    let list = module.items.list;
    let is_inlined =
        module.must_inline || list.iter().any(|item| item.is_included && item.is_edited);
    let mut tokens = TokenStream::from_iter(module.items.inner_attributes);
    for (position, mut item) in list.into_iter().enumerate() {
        if is_inlined && module.includes.contains(&position) {
            let path = include::argument(&item);
            tokens
                .extend(quote!(const _: &[::core::primitive::u8] = ::core::include_bytes! #path;));
        } else if is_inlined || !item.is_included {
            item.localize();
            item.to_tokens(&mut tokens);
        }
    }
    tokens
}
