//! The declarations and helpers that one module needs.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;

use super::body::Definition;
use super::ir;
use crate::llvm::helper::{FUNCTION_TAG, Helper, VARIANT_TAG};

#[derive(Clone, Debug, Default)]
pub(in crate::llvm) struct Items {
    /// Each name's declaration or definition.
    pub(in crate::llvm) texts: BTreeMap<String, String>,
    /// For `llvm.compiler.used`: what nothing may call until the vectorizer has run.
    pub(in crate::llvm) kept: BTreeSet<String>,
    /// Function attributes with no value, for every function of the module.
    pub(in crate::llvm) flags: BTreeSet<String>,
}

/// What a helper is, beside its instructions.
pub(super) struct Header<'a> {
    pub(super) kind: Helper,
    /// The function that it computes.
    pub(super) function: &'a str,
    /// The symbol of the variant that it passes vectors on to.
    pub(super) variant: Option<&'a str>,
    pub(super) attributes: &'a str,
}

impl Items {
    pub(in crate::llvm) fn declare(&mut self, name: &str, result: &str, params: &str) {
        let text = format!("declare {result} {}({params})", ir::global(name));
        self.texts.insert(name.into(), text);
    }

    /// Defines a helper, and gives its name. That ends in a hash of its text, so that two helpers
    /// with one name are the same, whichever modules they are in.
    pub(super) fn define(&mut self, header: &Header<'_>, definition: &Definition) -> String {
        let text = [header.attributes, &definition.params, &definition.body];
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let hash = text
            .into_iter()
            .flat_map(str::bytes)
            .fold(0xcbf2_9ce4_8422_2325, mix);
        self.define_as(
            &format!("{}.{hash:016x}", header.function),
            header,
            definition,
        )
    }

    /// `linkonce_odr`, so that modules which each have the helper can be linked.
    pub(super) fn define_as(
        &mut self,
        subject: &str,
        header: &Header<'_>,
        definition: &Definition,
    ) -> String {
        let name = header.kind.name(subject);
        let tag = |key, value| format!("\"{key}\"={}", ir::quoted(value));
        let Definition {
            result,
            params,
            body,
        } = definition;
        let text = format!(
            "define linkonce_odr hidden {result} {}({params}) nounwind {} {} {} {{\n  {body}\n}}",
            ir::global(&name),
            header.attributes,
            tag(FUNCTION_TAG, header.function),
            header
                .variant
                .map_or_else(String::new, |symbol| tag(VARIANT_TAG, symbol)),
        );
        self.texts.insert(name.clone(), text);
        name
    }
}
