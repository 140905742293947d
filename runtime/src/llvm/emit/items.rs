//! The declarations and helpers that one module needs.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use core::hash::{BuildHasher, BuildHasherDefault};
use std::hash::DefaultHasher;

use super::body::{Definition, Instructions};
use super::helper::{FUNCTION_TAG, Helper};
use super::ir;

#[derive(Clone, Debug, Default)]
pub(crate) struct Items {
    /// Each name's declaration, a helper's too.
    pub(crate) declarations: BTreeMap<String, String>,
    /// For each helper, its definition up to the opening brace, and its instructions.
    pub(super) definitions: BTreeMap<String, (String, Instructions)>,
    /// For `llvm.compiler.used`: what nothing may call, or change, until the vectorizer has run.
    pub(crate) kept: BTreeSet<String>,
    /// The names that LLVM must not take for the C library's, or it would fold and rewrite their calls.
    pub(crate) hidden: BTreeSet<String>,
}

impl Items {
    pub(crate) fn declare(&mut self, name: &str, result: &str, params: &str) {
        let text = format!("declare {result} {}({params})", ir::global(name));
        self.declarations.insert(name.into(), text);
    }

    /// Defines a helper that computes `function`, and gives its name. That ends in a hash of its text,
    /// so that two helpers with one name are the same, whichever modules they are in.
    pub(super) fn define(
        &mut self,
        kind: Helper,
        function: &str,
        attributes: &str,
        definition: Definition,
    ) -> String {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((attributes, &definition));
        let name = kind.name(&format!("{function}.{hash:016x}"));
        let (declared, defined) = kind.effects();
        let head = definition.head(&name);
        let tag = ir::attribute(FUNCTION_TAG, function);
        let declaration = format!("declare {head} {declared}");
        self.declarations.insert(name.clone(), declaration);
        let head = format!("{head} {defined} {attributes} {tag}");
        (self.definitions).insert(name.clone(), (head, definition.instructions));
        if kind != Helper::Entry {
            self.kept.insert(name.clone());
        }
        name
    }

    #[cfg(feature = "inkwell")]
    pub(crate) fn extend(&mut self, other: Self) {
        self.declarations.extend(other.declarations);
        self.definitions.extend(other.definitions);
    }

    /// Only the items of these `names`, and those that they call.
    #[cfg(feature = "inkwell")]
    pub(crate) fn reachable_from(&self, mut names: BTreeSet<String>) -> Self {
        let mut found = Self::default();
        while let Some(name) = names.pop_first() {
            let (declaration, definition) =
                (self.declarations.get(&name), self.definitions.get(&name));
            if let Some((_, Instructions::Text(text))) = definition {
                let is_called = |other: &&String| text.contains(&(ir::global(other) + "("));
                names.extend(self.declarations.keys().filter(is_called).cloned());
            }
            (found.definitions).extend(definition.map(|it| (name.clone(), it.clone())));
            (found.declarations).extend(declaration.map(|it| (name, it.clone())));
        }
        found
    }

    /// The definition of the helper `name`, or `None` for a function that is only declared.
    pub(crate) fn definition(&self, name: &str) -> Option<String> {
        let (head, instructions) = self.definitions.get(name)?;
        Some(format!("define internal {head} {{\n  {instructions}\n}}"))
    }
}
