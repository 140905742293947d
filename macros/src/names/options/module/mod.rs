//! The options that only a module has.

pub(crate) mod family;
pub(crate) mod pattern;

use proc_macro2::Ident;

use super::Place::Module;
use super::syntax::Setting;
use super::{Row, many, once, read_all};
use crate::errors::Errors;
use crate::tokens::stream;
use pattern::Patterns;

#[rustfmt::skip]
pub(super) const OPTIONS: &[Row<ModuleOptions>] = &[
    once("include", &[Module], |to, it, errors| to.include = it.switch(errors)),
    once("constants", &[Module], |to, it, errors| to.constants = constants(it, errors)),
    many("defines", &[Module], |to, it, errors| to.defines.extend(family::read(it, errors))),
    many("flags", &[Module], |to, it, errors| to.flags.add(it, errors)),
    many("unlisted", &[Module], |to, it, errors| to.unlisted.add(it, errors)),
];

/// The options that say what to name in a module.
#[derive(Default)]
pub(crate) struct ModuleOptions {
    pub(crate) include: Option<Ident>,
    pub(crate) constants: Option<Constants>,
    pub(crate) defines: Vec<family::Family>,
    pub(crate) flags: Patterns,
    pub(crate) unlisted: Patterns,
}

impl ModuleOptions {
    /// Removes these options from the `settings`.
    pub(crate) fn take(settings: &mut Vec<Setting>, errors: &mut Errors) -> Self {
        let is_own = |setting: &Setting| OPTIONS.iter().any(|row| row.word == setting.word);
        let own: Vec<_>;
        (own, *settings) = std::mem::take(settings).into_iter().partition(is_own);
        read_all(OPTIONS, Self::default(), &own, Module, errors)
    }

    /// Whether the module gets a child `named`.
    pub(crate) fn has_named(&self) -> bool {
        self.constants.is_some() || !self.defines.is_empty()
    }
}

/// How the option `constants` gets a name from a constant's identifier.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Constants {
    WithoutTypeName,
    AsWritten,
}

fn constants(setting: &Setting, errors: &mut Errors) -> Option<Constants> {
    if setting.is_bare() {
        return Some(Constants::WithoutTypeName);
    }
    errors.ensure(
        matches!(&setting.list()[..], [only] if stream(only).to_string() == "as_written"),
        setting,
        "`constants` takes only `as_written`; write `constants`, or `constants(as_written)` if \
         bindgen ran with `prepend_enum_name(false)`",
    );
    Some(Constants::AsWritten)
}
