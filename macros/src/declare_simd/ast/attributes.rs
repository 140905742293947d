//! What a function's other attributes mean for its variants.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Attribute, Expr, ExprLit, Ident, Lit, Meta, parse_quote};

use crate::errors::Errors;

pub(crate) struct Attributes {
    /// The scalar function's symbol: a string, or a macro that gives one.
    pub(crate) symbol: Expr,
    /// What exports the scalar function. Empty if nothing does.
    pub(crate) export: TokenStream,
    /// For everything that is generated: `cfg`, and the lints that are allowed.
    pub(crate) on_all: TokenStream,
    /// For the type that has the function's name: `deprecated` and `doc(hidden)`.
    pub(crate) on_type: TokenStream,
}

impl Attributes {
    /// Reads the attributes of the function `name`, and of its `extern` block. Those that export it
    /// are taken out, to go on a function that calls it: an exported function cannot ask to be
    /// inlined into its variants.
    pub(crate) fn take(
        name: &Ident,
        attributes: &mut Vec<Attribute>,
        of_block: &[Attribute],
        errors: &mut Errors,
    ) -> Self {
        let symbol = name.unraw().to_string();
        let mut read = Self {
            symbol: parse_quote!(#symbol),
            export: TokenStream::new(),
            on_all: TokenStream::new(),
            on_type: TokenStream::new(),
        };
        for attribute in of_block.iter().chain(&*attributes) {
            read.add(attribute, errors);
        }
        let is_exported = !read.export.is_empty();
        attributes.retain(|attribute| match key(&without_unsafe(attribute)).as_str() {
            "link_section" if is_exported => {
                attribute.to_tokens(&mut read.export);
                false
            }
            "no_mangle" | "export_name" | "declare_simd" => false,
            _ => true,
        });
        read
    }

    fn add(&mut self, attribute: &Attribute, errors: &mut Errors) {
        let meta = without_unsafe(attribute);
        match (key(&meta).as_str(), &meta) {
            ("no_mangle", _) => attribute.to_tokens(&mut self.export),
            ("export_name", Meta::NameValue(pair)) => {
                attribute.to_tokens(&mut self.export);
                self.rename(&pair.value, errors);
            }
            ("link_name", Meta::NameValue(pair)) => self.rename(&pair.value, errors),
            ("cfg", _) => self.on_all.extend(quote!(#[#meta])),
            // What is allowed to be dead counts as used, and would keep the function alive.
            ("expect", Meta::List(list)) if list.tokens.to_string().contains("dead_code") => {}
            ("allow" | "expect", Meta::List(list)) => {
                let lints = &list.tokens;
                self.on_all.extend(quote!(#[allow(#lints)]));
            }
            ("deprecated", _) => {
                self.on_all.extend(quote!(#[allow(deprecated)]));
                self.on_type.extend(quote!(#[#meta]));
            }
            ("doc", Meta::List(list)) if list.tokens.to_string() == "hidden" => {
                self.on_type.extend(quote!(#[#meta]));
            }
            // rustc has already resolved those of a definition, but not those in an `extern` block.
            ("cfg_attr", Meta::List(list)) if list.tokens.to_string().contains("link_name") => {
                let message = "the variants cannot follow a `link_name` under `cfg_attr`: declare the function twice, each time under `#[cfg(..)]`";
                errors.report(attribute, message);
            }
            ("target_feature", _) => {
                let message =
                    "each variant gets the features of its own ISA: remove `#[target_feature]`";
                errors.report(attribute, message);
            }
            ("declare_simd", _) => {
                let message = "a function takes one `#[declare_simd]`: merge the clauses";
                errors.report(attribute, message);
            }
            _ => {}
        }
    }

    pub(crate) fn rename(&mut self, symbol: &Expr, errors: &mut Errors) {
        self.symbol = symbol.clone();
        let is_plain = |letter: char| letter.is_alphanumeric() || "_.$".contains(letter);
        let is_usable = |text: String| !text.is_empty() && text.chars().all(is_plain);
        errors.ensure(
            self.symbol_text().is_none_or(is_usable),
            symbol,
            "this cannot be part of a variant's name: write a symbol of letters, digits, `_`, `.` and `$`",
        );
    }

    /// The symbol, unless a macro gives it.
    pub(crate) fn symbol_text(&self) -> Option<String> {
        match ungrouped(&self.symbol) {
            Expr::Lit(ExprLit {
                lit: Lit::Str(text),
                ..
            }) => Some(text.value()),
            _ => None,
        }
    }
}

/// The expression without the invisible brackets around a `macro_rules!` fragment.
pub(crate) fn ungrouped(expression: &Expr) -> &Expr {
    match expression {
        Expr::Group(group) => ungrouped(&group.expr),
        other => other,
    }
}

/// The last word of an attribute's path.
pub(crate) fn key(meta: &Meta) -> String {
    let last = meta.path().segments.last();
    last.map_or_else(String::new, |last| last.ident.to_string())
}

fn without_unsafe(attribute: &Attribute) -> Meta {
    let is_wrapped = attribute.path().is_ident("unsafe");
    let inner = is_wrapped.then(|| attribute.parse_args().ok()).flatten();
    inner.unwrap_or_else(|| attribute.meta.clone())
}
