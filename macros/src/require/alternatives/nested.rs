//! Writes the later sides of `||` inside each place where an earlier one fails. `(a && b) || c` is:
//!
//! ```text
//! if !a { if !c { break 'refused explain(&[A, C]); } break 'holds; }
//! if !b { if !c { break 'refused explain(&[B, C]); } break 'holds; }
//! break 'holds;
//! ```
//!
//! A side with temporaries has the later ones twice: once after the temporaries have ended, and
//! once while they live, for values that may borrow from them. Only types tell which runs.

use std::iter;

use proc_macro2::TokenStream;
use syn::Lifetime;

use super::if_detached;
use crate::require::ast::{Condition, Leaf, Support};
use crate::require::hygienic;
use crate::require::leaf::{self, Failure};

/// Leaves `holds`, or else `refused` with an `Unmet`.
pub(super) fn check(
    support: &Support,
    sides: &[Condition],
    holds: &Lifetime,
    refused: &Lifetime,
) -> TokenStream {
    let outer = None;
    Writer { support, refused }.try_next(
        &Untried {
            sides,
            holds,
            outer,
        },
        &[],
    )
}

/// How many values the code for these sides compares, if what follows their failure compares `later`.
pub(super) fn size(sides: &[Condition], later: usize) -> usize {
    fn of(condition: &Condition, later: usize) -> usize {
        match condition {
            Condition::Leaf(leaf) => {
                let more =
                    usize::from(leaf.reads.exit.is_some()) + usize::from(leaf.has_temporaries());
                later
                    .saturating_mul(1 + more)
                    .saturating_add(leaf.sides.len())
            }
            Condition::All(parts) => parts
                .iter()
                .map(|part| of(part, later))
                .fold(0, usize::saturating_add),
            Condition::Any(sides) => size(sides, later),
        }
    }
    sides.iter().rfold(later, |later, side| of(side, later))
}

/// The sides of one `||` that are still to be tried.
#[derive(Clone, Copy)]
struct Untried<'a> {
    sides: &'a [Condition],
    /// The block to leave when one holds.
    holds: &'a Lifetime,
    /// What is tried if none does.
    outer: Option<&'a Untried<'a>>,
}

impl Untried<'_> {
    /// The next side, and what is left after it.
    fn split(&self) -> Option<(&Condition, Self)> {
        iter::successors(Some(self), |untried| untried.outer).find_map(|untried| {
            let (next, sides) = untried.sides.split_first()?;
            Some((next, Self { sides, ..*untried }))
        })
    }
}

struct Writer<'a> {
    support: &'a Support,
    refused: &'a Lifetime,
}

impl Writer<'_> {
    fn try_next(&self, untried: &Untried, failed: &[&Failure]) -> TokenStream {
        let Some((next, later)) = untried.split() else {
            return leaf::refuse(self.support, self.refused, failed);
        };
        let (check, holds) = (self.condition(next, &later, failed), later.holds);
        hygienic!(#check break #holds;)
    }

    fn condition(
        &self,
        condition: &Condition,
        later: &Untried,
        failed: &[&Failure],
    ) -> TokenStream {
        match condition {
            Condition::Leaf(leaf) => self.leaf(leaf, later, failed),
            Condition::All(parts) => parts
                .iter()
                .map(|part| self.condition(part, later, failed))
                .collect(),
            Condition::Any(sides) => {
                let (holds, outer) = (&self.support.label("holds"), Some(later));
                let checks = self.try_next(
                    &Untried {
                        sides,
                        holds,
                        outer,
                    },
                    failed,
                );
                hygienic!(#holds: { #checks })
            }
        }
    }

    fn leaf(&self, leaf: &Leaf, later: &Untried, failed: &[&Failure]) -> TokenStream {
        let support = self.support;
        let go_on = |failure: Failure| self.try_next(later, &[failed, &[&failure]].concat());
        let failure = leaf::failure(support, leaf);
        let carried = failure.carried();
        let onward = go_on(failure);

        let code = if leaf.has_temporaries() && later.split().is_some() {
            let (holds, detached) = (support.label("holds"), support.label("detached"));
            let leave = if_detached(support, leaf, hygienic!(break #detached #carried;));
            let check = leaf::check(support, leaf, hygienic!(#leave #onward));
            hygienic!(#holds: {
                let #carried = #detached: { #check break #holds; };
                #onward
            })
        } else {
            leaf::check(support, leaf, onward)
        };
        leaf::guard(support, code, &leaf.reads, leaf.span, go_on)
    }
}
