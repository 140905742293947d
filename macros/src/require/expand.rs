//! Writes the checks of a `require!`.
//!
//! The code of a condition falls through when it holds. With less noise,
//! `require!("op", x.rank() == n => "why")` is:
//!
//! ```text
//! 'require: {
//!     let unmet = 'refused: {
//!         match (Probe(..x..rank()).side("x.rank()"), &n) {
//!             (left, right) => if !(left.value == *right) {
//!                 let right = Side::of_source("n", false, *right);
//!                 let failure = Cause::Test(&left, EXPECTED_EQ_MSG, Value(&right)).here(&[&x]);
//!                 break 'refused because(explain(&[failure]), format!("why"));
//!             }
//!         }
//!         break 'require Ok(());
//!     };
//!     Err(of_operation(unmet, "op"))
//! }
//! ```

use proc_macro2::TokenStream;
use syn::Lifetime;

use super::ast::{Condition, Group, Holding, Item, Require, Support};
use super::{alternatives, hygienic, leaf};

pub(super) fn require(require: &Require) -> TokenStream {
    let support = &require.support;
    let refused = &support.label("refused");
    let checks = Writer { support, refused }.items(&require.items);
    let name = leaf::borrowed_text(support, &require.operation);
    hygienic!('__require: {
        use #support::fallbacks::*;
        let __unmet = #refused: {
            #checks
            break '__require ::core::result::Result::Ok(());
        };
        ::core::result::Result::Err(#support::of_operation(__unmet, #name))
    })
}

struct Writer<'a> {
    support: &'a Support,
    /// The block to leave with an `Unmet`.
    refused: &'a Lifetime,
}

impl Writer<'_> {
    fn items(&self, items: &[Item]) -> TokenStream {
        items.iter().map(|item| self.item(item)).collect()
    }

    fn item(&self, item: &Item) -> TokenStream {
        let (support, outer) = (self.support, self.refused);
        match item {
            Item::Condition(condition) => {
                let sides = condition.leaves().into_iter().flat_map(|leaf| &leaf.sides);
                let hoisted = sides.filter_map(|side| match &side.holding {
                    Holding::Hoisted(name) => Some((name, &side.value)),
                    _ => None,
                });
                let (names, values): (Vec<_>, Vec<_>) = hoisted.unzip();
                let checks = self.condition(condition);
                hygienic!({ let (#(#names,)*) = (#(&#values,)*); #checks })
            }
            Item::Group(group) => self.group(group),
            Item::Explained(item, reason) => {
                let (holds, refused) = (support.label("holds"), &support.label("refused"));
                let checks = Writer { support, refused }.item(item);
                hygienic!(#holds: {
                    let __unmet = #refused: { #checks break #holds; };
                    break #outer #support::because(__unmet, #support::format!(#reason));
                })
            }
        }
    }

    fn group(&self, group: &Group) -> TokenStream {
        let Group {
            if_token,
            head,
            reads,
            ..
        } = group;
        let (then, otherwise) = (self.items(&group.then), self.items(&group.otherwise));
        let check_gap = leaf::check_gap(reads);
        let code = hygienic!(#if_token #head { #check_gap #then } else { #check_gap #otherwise });
        leaf::guard(self.support, code, reads, if_token.span, |lack| {
            self.refuse(lack)
        })
    }

    fn condition(&self, condition: &Condition) -> TokenStream {
        match condition {
            Condition::Leaf(leaf) => {
                let code = leaf::check(
                    self.support,
                    leaf,
                    self.refuse(leaf::failure(self.support, leaf)),
                );
                leaf::guard(self.support, code, &leaf.reads, leaf.span, |lack| {
                    self.refuse(lack)
                })
            }
            Condition::All(parts) => parts.iter().map(|part| self.condition(part)).collect(),
            Condition::Any(parts) => alternatives::check(self.support, parts, self.refused),
        }
    }

    fn refuse(&self, failure: leaf::Failure) -> TokenStream {
        leaf::refuse(self.support, self.refused, &[&failure])
    }
}
