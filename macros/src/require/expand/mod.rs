//! Writes the checks of a valid `require!`.
//!
//! The code of a condition falls through when it holds. With less noise,
//! `require!("op", x.rank() == n => "why")` becomes:
//!
//! ```text
//! 'require: {
//!     let unmet = 'refused: {
//!         match (Dispatch(..x..rank()).side("x.rank()"), &n) {
//!             (left, right) => if !(left.value == *right) {
//!                 let right = Side::of_source("n", false, *right);
//!                 let unmet = Cause::Test(&left, EXPECTED_EQ_MSG, Value(&right)).explain(&[&x]);
//!                 break 'refused because(unmet, format!("why"));
//!             }
//!         }
//!         break 'require Ok(());
//!     };
//!     Err(of_operation(unmet, "op"))
//! }
//! ```

mod alternatives;
mod arithmetic;
mod check;
mod context;
mod failure;
mod rewrite;
mod side;

use proc_macro2::TokenStream;
use syn::Lifetime;

use super::ast::shapes::string_literal;
use super::ast::{Condition, Group, Item, Require};
use check::Check;
use context::{Context, hygienic};
use failure::Failure;
use rewrite::Rewriter;

pub(super) fn require(require: Require) -> TokenStream {
    let cx = &Context::new(require.runtime, require.properties);
    let refused = &cx.label("refused");
    let checks = Writer { cx, refused }.items(require.items);
    let name = cx.borrowed_text(&require.operation);
    hygienic!('__require: {
        use #cx::fallbacks::*;
        let __unmet = #refused: {
            #checks
            break '__require ::core::result::Result::Ok(());
        };
        ::core::result::Result::Err(#cx::of_operation(__unmet, #name))
    })
}

struct Writer<'a> {
    cx: &'a Context,
    /// The block to leave with an `Unmet`.
    refused: &'a Lifetime,
}

impl Writer<'_> {
    fn items(&self, items: Vec<Item>) -> TokenStream {
        items.into_iter().map(|item| self.item(item)).collect()
    }

    fn item(&self, item: Item) -> TokenStream {
        let (cx, outer) = (self.cx, self.refused);
        match item {
            Item::Condition(condition) => self.condition(condition),
            Item::Group(group) => self.group(*group),
            Item::Explained(item, reason) => {
                let (holds, refused) = (cx.label("holds"), &cx.label("refused"));
                let (checks, reason) =
                    (Writer { cx, refused }.item(*item), string_literal(&reason));
                hygienic!(#holds: {
                    let __unmet = #refused: { #checks break #holds; };
                    break #outer #cx::because(__unmet, #cx::format!(#reason));
                })
            }
        }
    }

    fn group(&self, mut group: Group) -> TokenStream {
        let mut rewriter = Rewriter::new(self.cx);
        let (if_token, head) = (group.if_token, rewriter.plain(&mut group.head));
        let (then, otherwise) = (self.items(group.then), self.items(group.otherwise));
        let (reads, after_head) = (&rewriter.reads, rewriter.reads.fail_if_closure_lacked());
        let code = hygienic!(#if_token #head { #after_head #then } else { #after_head #otherwise });
        reads.guard(self.cx, code, if_token.span, |missing| self.refuse(missing))
    }

    fn condition(&self, condition: Condition) -> TokenStream {
        match condition {
            Condition::Comparison(comparison) => {
                let check = Check::new(self.cx, *comparison);
                check.write(self.refuse(check.failure()), |missing| self.refuse(missing))
            }
            Condition::All(parts) => parts.into_iter().map(|part| self.condition(part)).collect(),
            Condition::Any(parts) => alternatives::check(self.cx, parts, self.refused),
        }
    }

    fn refuse(&self, Failure { unmet, .. }: Failure) -> TokenStream {
        let refused = self.refused;
        hygienic!(break #refused #unmet;)
    }
}
