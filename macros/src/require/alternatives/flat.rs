//! Writes sides of `||` one after another. Each saves its values in a slot when it fails:
//!
//! ```text
//! let (mut slot_a, mut slot_b) = (None, None);
//! 'a: { if !a { slot_a = Some(VALUES); break 'a; } break 'holds; }
//! 'b: { if !b { slot_b = Some(VALUES); break 'b; } break 'holds; }
//! let last = 'last: { THE_NESTED_SIDES };
//! break 'refused none_of(THE_SLOTS_IN_WORDS, last);
//! ```
//!
//! Values that may borrow from temporaries cannot be saved, so they are put into words at once.

use proc_macro2::{Ident, TokenStream};
use syn::Lifetime;

use super::{if_detached, nested};
use crate::require::ast::{Condition, Leaf, Support};
use crate::require::hygienic;
use crate::require::leaf::{self, Failure};

/// Leaves `holds`, or else `refused` with an `Unmet`. The `last` sides are nested.
pub(super) fn check(
    support: &Support,
    sides: &[Condition],
    last: &[Condition],
    holds: &Lifetime,
    refused: &Lifetime,
) -> TokenStream {
    let mut writer = Writer {
        support,
        slots: Vec::new(),
        words: TokenStream::new(),
    };
    let mut checks = writer.sides(sides, holds);
    if !last.is_empty() {
        let failed = support.label("last");
        let nested = nested::check(support, last, holds, &failed);
        checks.extend(hygienic!(let __last = #failed: { #nested };));
        writer.words.extend(hygienic!(__all.push(__last);));
    }
    let Writer { slots, words, .. } = writer;
    let empty = slots
        .iter()
        .map(|_| hygienic!(::core::option::Option::None));
    hygienic!(
        let (#(mut #slots,)*) = (#(#empty,)*);
        #checks
        let mut __all = #support::Vec::new();
        #words
        break #refused #support::none_of(__all);
    )
}

struct Writer<'a> {
    support: &'a Support,
    slots: Vec<Ident>,
    /// Adds an `Unmet` to `__all` for each slot that is filled.
    words: TokenStream,
}

impl Writer<'_> {
    /// Falls through if every side fails.
    fn sides(&mut self, sides: &[Condition], holds: &Lifetime) -> TokenStream {
        let write = |condition| {
            let side = self.support.label("side");
            let check = self.condition(condition, &side);
            hygienic!(#side: { #check break #holds; })
        };
        sides.iter().map(write).collect()
    }

    /// Leaves `side` if it fails.
    fn condition(&mut self, condition: &Condition, side: &Lifetime) -> TokenStream {
        match condition {
            Condition::Leaf(leaf) => self.leaf(leaf, side),
            Condition::All(parts) => {
                let write = |part| {
                    let first = self.slots.len();
                    let (check, slots) = (self.condition(part, side), &self.slots[first..]);
                    // A part that holds leaves nothing to report, and nothing borrowed.
                    hygienic!(#check #(#slots = ::core::option::Option::None;)*)
                };
                parts.iter().map(write).collect()
            }
            Condition::Any(sides) => {
                let holds = self.support.label("holds");
                let checks = self.sides(sides, &holds);
                hygienic!(#holds: { #checks break #side; })
            }
        }
    }

    fn leaf(&mut self, leaf: &Leaf, side: &Lifetime) -> TokenStream {
        let support = self.support;
        let failure = leaf::failure(support, leaf);
        let mut on_failure = self.save_values(&failure, side);
        if leaf.has_temporaries() {
            let (unmet, value) = (hygienic!(__unmet), failure.value);
            let (save_words, save_values) = (
                self.save(&unmet, &unmet, side),
                if_detached(support, leaf, on_failure),
            );
            on_failure =
                hygienic!(#save_values let #unmet = #support::explain(&[#value]); #save_words);
        }
        let code = leaf::check(support, leaf, on_failure);
        leaf::guard(support, code, &leaf.reads, leaf.span, |lack| {
            self.save_values(&lack, side)
        })
    }

    fn save_values(&mut self, failure: &Failure, side: &Lifetime) -> TokenStream {
        let (support, value) = (self.support, &failure.value);
        self.save(
            &failure.carried(),
            &hygienic!(#support::explain(&[#value])),
            side,
        )
    }

    fn save(
        &mut self,
        variables: &TokenStream,
        unmet: &TokenStream,
        side: &Lifetime,
    ) -> TokenStream {
        let slot = self.support.variable("slot");
        self.slots.push(slot.clone());
        self.words.extend(hygienic!(
            if let ::core::option::Option::Some(#variables) = #slot {
                __all.push(#unmet);
            }
        ));
        hygienic!(#slot = ::core::option::Option::Some(#variables); break #side;)
    }
}
