//! Reads the options of a type, of a module, and of a variant or constant.
//!
//! An option is a field, and a row in one of three tables that says where the option may stand
//! and how to read it. The errors for an unknown, misplaced or repeated option come from the tables.

pub(super) mod case;
#[cfg(feature = "bindings")]
pub(super) mod module;
mod parts;
pub(super) mod syntax;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::LitStr;

use super::source::Attribute;
use crate::errors::Errors;
use Place::{Constant, Enum, Impl, Module, Variant};
pub(super) use parts::{Part, Parts};
use syntax::Setting;

#[rustfmt::skip]
const TYPE_OPTIONS: &[Row<Options>] = &[
    once("prefix", &[Enum, Impl], |to, it, errors| to.prefix = it.prefix(errors)),
    once("rename_all", &[Enum], |to, it, errors| to.case = case::read(it, errors)),
    once("flags", &[Impl], |to, it, errors| to.is_flags = it.switch(errors).is_some()),
    once("ignore_case", TYPES, |to, it, errors| to.ignore_case = it.switch(errors).is_some()),
    once("lenient", TYPES, |to, it, errors| to.lenient = it.switch(errors).is_some()),
    many("impls", TYPES, |to, it, errors| to.parts.add(it, errors)),
    many("skip", TYPES, |to, it, errors| to.parts.skip(it, errors)),
    once("crate", TYPES, |to, it, errors| to.runtime = it.path(errors)),
];

#[rustfmt::skip]
const VARIANT_OPTIONS: &[Row<VariantOptions>] = &[
    once("rename", MEMBERS, |to, it, errors| to.set_name(Naming::AfterPrefix, it, errors)),
    once("full_name", MEMBERS, |to, it, errors| to.set_name(Naming::Whole, it, errors)),
    many("alias", MEMBERS, |to, it, errors| to.aliases.extend(it.name(errors))),
    once("fallback", &[Variant], |to, it, errors| to.fallback = it.switch(errors)),
    once("unlisted", MEMBERS, |to, it, errors| to.unlisted = it.switch(errors)),
];

/// Words that users bring from strum, serde, clap and num_enum, or from another place, with the cure.
#[rustfmt::skip]
const HABITS: &[(&str, &[Place], &str)] = &[
    ("serialize_all", &[Enum], "write `rename_all`"),
    ("ascii_case_insensitive", &[Enum, Variant], "write `ignore_case`, on the whole enum"),
    ("serde clap", TYPES, "write it inside `impls(..)`"),
    ("flags", &[Enum], "an enum holds one variant, so use `#[layout_names(flags)]` on a newtype's `impl`"),
    ("prefix rename_all", &[Module], "its names stay as C has them, and under `lenient` they parse without their prefix"),
    ("serialize to_string name", MEMBERS, "write `rename` for the name that is printed, and `alias` for others"),
    ("default other catch_all", &[Variant], "write `fallback` for unknown numbers, but unknown text is always an error"),
    ("skip disabled hide", MEMBERS, "write `unlisted` to leave it out of `NAMES` and `VARIANTS`"),
];

const TYPES: &[Place] = &[Enum, Impl, Module];
const MEMBERS: &[Place] = &[Variant, Constant];

/// The options of a type, or of all the types in a module.
#[derive(Clone)]
pub(super) struct Options {
    /// The text that every name starts with, and that `lenient` lets a user leave out.
    pub(super) prefix: String,
    /// `None` after an error in `rename_all`.
    pub(super) case: Option<case::Case>,
    pub(super) is_flags: bool,
    pub(super) ignore_case: bool,
    pub(super) lenient: bool,
    pub(super) parts: Parts,
    /// The path of the runtime crate. `None` after an error in `crate`.
    pub(super) runtime: Option<TokenStream>,
}

/// The options of a variant or a constant.
#[derive(Default)]
pub(super) struct VariantOptions {
    pub(super) naming: Naming,
    pub(super) aliases: Vec<LitStr>,
    pub(super) fallback: Option<Ident>,
    pub(super) unlisted: Option<Ident>,
}

/// Where a variant's name comes from.
#[derive(Default)]
pub(super) enum Naming {
    #[default]
    FromIdent,
    AfterPrefix(LitStr),
    Whole(LitStr),
    /// An error has left the name unknown.
    Unknown,
}

impl Options {
    pub(super) fn read(settings: &[Setting], place: Place, errors: &mut Errors) -> Self {
        let defaults = Self {
            prefix: String::new(),
            case: Some(case::DEFAULT),
            is_flags: false,
            ignore_case: false,
            lenient: false,
            parts: Parts::default(),
            runtime: Some(quote!(::kernel_names)),
        };
        read_all(TYPE_OPTIONS, defaults, settings, place, errors)
    }
}

impl VariantOptions {
    pub(super) fn read(attributes: &[Attribute], place: Place, errors: &mut Errors) -> Self {
        let settings = syntax::in_attributes(attributes, errors);
        read_all(VARIANT_OPTIONS, Self::default(), &settings, place, errors)
    }

    fn set_name(&mut self, kind: fn(LitStr) -> Naming, setting: &Setting, errors: &mut Errors) {
        self.naming = if matches!(self.naming, Naming::FromIdent) {
            setting.name(errors).map_or(Naming::Unknown, kind)
        } else {
            let message = "`rename` and `full_name` both set the name; remove one";
            errors.report(&setting.key, message);
            Naming::Unknown
        };
    }
}

/// Somewhere that options can be written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Enum,
    Variant,
    Impl,
    Module,
    Constant,
}

impl Place {
    fn name(self) -> &'static str {
        match self {
            Enum => "the enum",
            Variant => "a variant",
            Impl => "an `impl`",
            Module => "a module",
            Constant => "a constant",
        }
    }

    /// The places that a user may have mixed up with this one, and how to describe each.
    fn neighbours(self) -> &'static [(Self, &'static str)] {
        match self {
            Enum => &[(Variant, "one variant")],
            Variant => &[(Enum, "the whole enum")],
            Impl => &[
                (Constant, "one constant, in `#[layout_name(..)]`"),
                (Module, "a module"),
            ],
            Module => &[],
            Constant => &[(Impl, "the whole type, in `#[layout_names(..)]`")],
        }
    }

    fn words(self) -> Vec<&'static str> {
        let mut words = Vec::new();
        #[cfg(feature = "bindings")]
        words.extend(self.words_in(module::OPTIONS));
        words.extend(
            self.words_in(TYPE_OPTIONS)
                .chain(self.words_in(VARIANT_OPTIONS)),
        );
        words
    }

    fn words_in<T>(self, table: &[Row<T>]) -> impl Iterator<Item = &'static str> {
        table
            .iter()
            .filter(move |row| row.places.contains(&self))
            .map(|row| row.word)
    }

    /// The error for an option that cannot stand here.
    fn refusal(self, setting: &Setting) -> String {
        let word = &*setting.word;
        for (words, places, cure) in HABITS {
            // Only `skip(..)` has a list, and that option belongs to the type.
            if places.contains(&self)
                && words.split(' ').any(|it| it == word)
                && setting.list().is_empty()
            {
                return format!("{} takes no `{word}`; {cure}", self.name());
            }
        }
        let mut neighbours = self.neighbours().iter();
        match neighbours.find(|(place, _)| place.words().contains(&word)) {
            Some((_, home)) => format!("`{word}` applies to {home}; move it there"),
            None => {
                let known = self.words().join("`, `");
                format!("unknown option `{word}`; {} takes `{known}`", self.name())
            }
        }
    }
}

/// One option, which is read into a `T`.
struct Row<T> {
    word: &'static str,
    places: &'static [Place],
    may_repeat: bool,
    read: Read<T>,
}

type Read<T> = fn(&mut T, &Setting, &mut Errors);

const fn once<T>(word: &'static str, places: &'static [Place], read: Read<T>) -> Row<T> {
    Row {
        word,
        places,
        may_repeat: false,
        read,
    }
}

const fn many<T>(word: &'static str, places: &'static [Place], read: Read<T>) -> Row<T> {
    Row {
        may_repeat: true,
        ..once(word, places, read)
    }
}

fn read_all<T>(
    table: &[Row<T>],
    mut options: T,
    settings: &[Setting],
    place: Place,
    errors: &mut Errors,
) -> T {
    for (at, setting) in settings.iter().enumerate() {
        let Setting { key, word, .. } = setting;
        let is_repeat = || settings[..at].iter().any(|earlier| earlier.word == *word);
        let mut rows = table.iter();
        match rows.find(|row| row.word == word && row.places.contains(&place)) {
            None => errors.report(key, place.refusal(setting)),
            Some(row) if !row.may_repeat && is_repeat() => {
                errors.report(key, format!("`{word}` is given twice; remove one"));
            }
            Some(row) => (row.read)(&mut options, setting, errors),
        }
    }
    options
}
