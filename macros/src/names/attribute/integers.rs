//! Works out which of a module's types are integers, which a macro cannot ask the compiler.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use proc_macro2::{Delimiter, TokenTree};

use super::bindgen::range_of_integer;
use crate::names::source::integer_literal;
use crate::tokens::{is_punct, is_word, top_level};

/// Each type is known by the last word of its path.
#[derive(Default)]
pub(super) struct Integers {
    /// What each alias stands for.
    pub(super) aliases: HashMap<String, String>,
    /// The types from other modules that a constant's value has shown to be integers.
    shown: HashSet<String>,
}

impl Integers {
    /// Follows aliases, to a type that is built in or that comes from elsewhere.
    pub(super) fn root<'a>(&'a self, mut name: &'a str) -> &'a str {
        // The bound ends a circle of aliases.
        for _ in 0..16 {
            match self.aliases.get(name) {
                Some(target) if range_of_integer(name).is_none() => name = target,
                _ => break,
            }
        }
        name
    }

    /// Takes note of a constant of this type.
    pub(super) fn learn(&mut self, type_name: &str, value: &[TokenTree]) {
        let root = self.root(type_name);
        let is_open = self.range(root).is_none() && !matches!(root, "f32" | "f64" | "bool");
        if is_open && is_integer(value) {
            self.shown.insert(root.to_owned());
        }
    }

    /// The numbers that the type is sure to hold, if it is an integer.
    pub(super) fn range(&self, type_name: &str) -> Option<RangeInclusive<i128>> {
        let root = self.root(type_name);
        range_of_integer(root).or_else(|| self.shown.contains(root).then_some(0..=127))
    }
}

/// Whether an expression starts with an integer and has no cast or call, like `(1 << 3) | OTHER`.
fn is_integer(value: &[TokenTree]) -> bool {
    match value {
        _ if value
            .iter()
            .any(|it| is_word(it, "as") || is_punct(it, '.')) =>
        {
            false
        }
        [TokenTree::Punct(_), rest @ ..] => !is_punct(&value[0], '&') && is_integer(rest),
        [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Parenthesis => {
            let inside = top_level(group.stream());
            !inside.iter().any(|it| is_punct(it, ',')) && is_integer(&inside)
        }
        _ => value.get(..1).and_then(integer_literal).is_some(),
    }
}
