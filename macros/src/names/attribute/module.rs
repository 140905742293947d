//! Names every enum in a module, and writes the module with the generated items at its end.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Error;
use syn::ext::IdentExt;

use super::cfg::Cfgs;
use super::include;
use super::items::{Item, is_word};
use super::read::{Declaration, Kind, Module, Reader, Seen};
use super::variants::{Home, Namer};
use crate::errors::Errors;
use crate::names::ast::is_deprecated;
use crate::names::options::{ModuleOptions, Options, Part, Patterns};
use crate::names::{expand, valid};

/// The module with its generated items, or `None` if `cfgs` has questions to ask first.
pub(super) fn expand(
    mut item: Item,
    mut options: Options,
    cfgs: &mut Cfgs,
    mut errors: Errors,
) -> Option<TokenStream> {
    let module_options = std::mem::take(&mut options.module);
    let (ident, body) = (item.ident().cloned(), item.body());
    let (ident, body) = ident.zip(body).expect("rustc has parsed the module");
    let mut reader = Reader {
        options: &module_options,
        cfgs,
        errors: &mut errors,
        seen: Seen::default(),
    };
    let module = reader.module(&ident, body.clone());
    let seen = reader.seen;
    if cfgs.has_questions() && options.runtime.is_some() {
        return None;
    }

    let mut writer = Writer {
        options,
        module_options,
        has_named_any: false,
        has_named_newtype: false,
        rust_enums: Vec::new(),
    };
    let new_body = writer.body(module, Some(body));
    item.set_body(new_body.unwrap_or_default());
    writer.check(&ident, &seen, &mut errors);
    let errors = errors.finish().err().map(Error::into_compile_error);
    Some(quote!(#item #errors))
}

struct Writer {
    options: Options,
    module_options: ModuleOptions,
    has_named_any: bool,
    has_named_newtype: bool,
    rust_enums: Vec<String>,
}

/// What is added to one module.
#[derive(Default)]
struct Added {
    impls: TokenStream,
    /// The newtypes in its child module `named`, each with its definition.
    named: Vec<(Ident, TokenStream)>,
}

impl Writer {
    /// The module's new contents, or `None` if an inner module stays as it is. Only the outermost
    /// module is given its `original` tokens.
    fn body(&mut self, mut module: Module, original: Option<TokenStream>) -> Option<TokenStream> {
        let home = match original {
            Some(_) => Home::Outermost,
            None => Home::Inner(&module.ident),
        };
        let mut added = Added::default();
        for (position, mut child) in std::mem::take(&mut module.children) {
            self.constified_module(&mut child, &mut added);
            if let Some(body) = self.body(child, None) {
                module.items.list[position].set_body(body);
            }
        }
        for declared in &module.types {
            if let Kind::Alias(_) = declared.kind {
                self.alias(declared, home, &module.types, &mut added);
            } else {
                let item = &mut module.items.list[declared.position];
                added.impls.extend(self.own_type(declared, item, home));
            }
        }

        let has_named = self.module_options.constants.is_some() && original.is_some();
        let named = (has_named || !added.named.is_empty()).then(|| named(&added, &module));
        let is_edited = module.must_inline || module.items.list.iter().any(|item| item.is_edited);
        let impls = added.impls;
        let items = match original {
            // rustc takes these tokens back without copying them.
            Some(original) if !is_edited => original,
            None if !is_edited && impls.is_empty() => return None,
            _ => items(module),
        };
        Some(quote!(#items #named #impls))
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
        let (mut errors, patterns) = (Errors::default(), &mut self.module_options);
        let namer = Namer::new(declared, home, &self.options, patterns, &mut errors);
        let items = match &declared.kind {
            Kind::Enum(members) => {
                let model = namer.rust_enum(members)?;
                self.rust_enums.push(model.names.type_name.clone());
                expand::for_enum(&model, errors.finish())
            }
            Kind::Newtype(fields) => {
                let model = namer.newtype(fields)?;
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
    fn constified_module(&mut self, child: &mut Module, added: &mut Added) {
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
                &child.types,
                added,
            );
        }
    }

    /// Adds a newtype in `named` for an alias.
    fn alias(
        &mut self,
        declared: &Declaration,
        home: Home,
        siblings: &[Declaration],
        added: &mut Added,
    ) {
        if declared.free.is_empty() {
            return;
        }
        let (mut errors, patterns) = (Errors::default(), &mut self.module_options);
        let alias = &declared.ident;
        let (ident, child) = match home {
            Home::Constified(child) => (ours(child), Some(quote!(::#child))),
            Home::Outermost | Home::Inner(_) => (ours(alias), None),
        };
        let namer = Namer::new(declared, home, &self.options, patterns, &mut errors);
        let Some(model) = namer.alias(&ident, &quote!(self #child), siblings) else {
            return;
        };
        (self.has_named_any, self.has_named_newtype) = (true, true);
        let doc = format!("A `{}` that prints and parses as its name.", ident.unraw());
        let allow = is_deprecated(&declared.attributes).then(|| quote!(#[allow(deprecated)]));
        let definition = quote! {
            #[doc = #doc]
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::hash::Hash)]
            #[derive(::core::cmp::PartialEq, ::core::cmp::Eq)]
            #[repr(transparent)]
            #allow
            pub struct #ident(pub super #child::#alias);
        };
        added.named.push((ident, definition));
        added
            .impls
            .extend(expand::for_newtype(&model, errors.finish()));
    }

    /// The rules for the module as a whole.
    fn check(&mut self, ident: &Ident, seen: &Seen, errors: &mut Errors) {
        if self.has_named_newtype {
            valid::newtype_impls(&self.options, errors);
        }
        let options = &mut self.module_options;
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
        let missing_option = match (seen.include && options.include.is_none(), options.constants) {
            (true, None) => Some(
                "add the option `include` to read the file that `include!` names, and also \
                 `constants` if that file is in bindgen's default style",
            ),
            (true, Some(_)) => {
                Some("add the option `include` to read the file that `include!` names")
            }
            (false, None) if seen.typed_constant => {
                Some("add the option `constants` to name the constants of its integer aliases")
            }
            (false, _) => None,
        };
        if !self.has_named_any && !seen.named_module && seen.left_out.is_empty() {
            let cure = missing_option.unwrap_or(
                "write bindgen's output in it, or `include!` that with the option `include`; \
                  the items that any other macro writes cannot be seen",
            );
            return errors.report(ident, format!("this module has no enum to name; {cure}"));
        }

        let cure = missing_option.unwrap_or(
            "write a whole name as C spells it, without the enum's name that bindgen puts before it, \
             and with `*` for any text",
        );
        // The constant or type that a pattern is for may exist only under another `cfg`.
        match_left_out(&mut options.unlisted, &seen.left_out);
        for pattern in options.unlisted.unused() {
            errors.report(pattern, format!("this pattern matches no constant; {cure}"));
        }
        let cure = missing_option.unwrap_or(
            "write the whole name of the enum itself, not of a typedef or a constant, \
             with `*` for any text",
        );
        match_left_out(&mut options.flags, &seen.left_out);
        let unused = options.flags.unused();
        for name in &self.rust_enums {
            options.flags.matches(name);
        }
        let without_enums: Vec<_> = options.flags.unused().iter().map(|it| it.value()).collect();
        for pattern in unused {
            let message = match without_enums.contains(&pattern.value()) {
                true => format!("this pattern matches no type with names; {cure}"),
                false => "this pattern matches only Rust enums, which cannot hold a set of flags; \
                    have bindgen write those types with `bitfield_enum`"
                    .to_owned(),
            };
            errors.report(pattern, message);
        }
    }
}

/// Tries unused patterns on each word among the tokens, with and without what bindgen put before it.
fn match_left_out(patterns: &mut Patterns, tokens: &[TokenTree]) {
    for token in tokens {
        match token {
            _ if patterns.unused().is_empty() => return,
            TokenTree::Ident(ident) => {
                let word = ident.unraw().to_string();
                let starts = word.match_indices('_').map(|(at, _)| at + 1);
                starts
                    .chain([0])
                    .for_each(|at| _ = patterns.matches(&word[at..]));
            }
            TokenTree::Group(group) => match_left_out(patterns, &Vec::from_iter(group.stream())),
            _ => {}
        }
    }
}

/// The same name in the macro's own span, where the user's lints do not apply.
fn ours(ident: &Ident) -> Ident {
    Ident::new_raw(&ident.unraw().to_string(), Span::call_site())
}

/// The child module `named`. A C typedef of an enum is a name of its newtype there too.
fn named(added: &Added, module: &Module) -> TokenStream {
    let find = |name: &str| added.named.iter().find(|(ident, _)| ident.unraw() == name);
    let typedefs = module.typedefs.iter().filter_map(|(tag, typedef)| {
        let ((tag, _), typedef) = (find(tag)?, ours(typedef));
        let is_free = find(&typedef.unraw().to_string()).is_none();
        is_free.then(|| quote!(pub use self::#tag as #typedef;))
    });
    let definitions = added.named.iter().map(|(_, definition)| definition);
    quote! {
        /// A newtype with names for each integer type that has constants in the parent module.
        pub mod named { #(#definitions)* #(#typedefs)* }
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
