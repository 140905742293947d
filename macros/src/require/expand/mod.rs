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

use super::ast::expr::{Expr, Part};
use super::ast::{Condition, Item, Require};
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
            Item::Group(keyword, head, lists) => self.group(&keyword, &head, lists),
            Item::Explained(item, reason) => {
                let (holds, refused) = (cx.label("holds"), &cx.label("refused"));
                let (checks, reason) = (Writer { cx, refused }.item(*item), reason.unbracketed());
                hygienic!(#holds: {
                    let __unmet = #refused: { #checks break #holds; };
                    break #outer #cx::because(__unmet, #cx::format!(#reason));
                })
            }
        }
    }

    fn group(&self, keyword: &Part, head: &Expr, lists: [Vec<Item>; 2]) -> TokenStream {
        let mut rewriter = Rewriter::new(self.cx);
        let (head, [then, otherwise]) = (rewriter.plain(head), lists.map(|it| self.items(it)));
        let (reads, after_head) = (&rewriter.reads, rewriter.reads.fail_if_closure_lacked());
        let code = hygienic!(#keyword #head { #after_head #then } else { #after_head #otherwise });
        reads.guard(self.cx, code, keyword.span(), |missing| {
            self.refuse(missing)
        })
    }

    fn condition(&self, condition: Condition) -> TokenStream {
        match condition {
            Condition::Test(test, negated) => {
                let check = Check::new(self.cx, &test, negated);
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
