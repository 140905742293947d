//! Writes the control flow of a `require!`.
//!
//! The code of a condition falls through when it holds. When it fails, it adds its reason to the
//! variable `__why` and runs a [`Fallback`]. A reason is only a few copied or borrowed values, and
//! becomes text once no alternative is left. So that those values are still alive by then, the
//! later sides of `||` are written inside each place where an earlier side can fail.

use proc_macro2::{Span, TokenStream};
use syn::{Error, Lifetime, Result};

use super::ast::{Condition, Gaps, Group, Item, Require, Support};
use super::{hygienic, leaf};

/// How many leaves the copies of a fallback may add up to, before it is shared as a closure.
const COPY_BUDGET: usize = 32;
/// The same for a fallback that cannot be a closure, before the macro gives up.
const COPY_LIMIT: usize = 2048;

pub(super) fn require(require: &Require) -> Result<TokenStream> {
    let Require {
        support, operation, ..
    } = require;
    let checks = Writer { support }.items(&require.items)?;
    let name = leaf::borrowed_text(support, operation);
    Ok(hygienic!('__require: {
        use #support::{NotOperand as _, NotProperty as _, CaptureCopy as _};
        use #support::{CaptureDebug as _, CaptureNothing as _};
        let __why = ();
        let __unmet = '__failed: {
            #checks
            break '__require ::core::result::Result::Ok(());
        };
        ::core::result::Result::Err(#support::of_operation(__unmet, #name))
    }))
}

#[derive(Clone, Default)]
struct Code {
    tokens: TokenStream,
    leaves: usize,
}

/// What runs after a failure. It always ends in a `break`.
#[derive(Clone)]
struct Fallback {
    code: Code,
    /// The enclosing `||`s, outermost first, that it leaves when an alternative holds.
    exits: Vec<Lifetime>,
    jump: Option<Span>,
}

struct Writer<'a> {
    support: &'a Support,
}

impl Writer<'_> {
    fn give_up(&self) -> Fallback {
        let support = self.support;
        let tokens = hygienic!(break '__failed #support::explain(__why););
        Fallback {
            code: Code { tokens, leaves: 0 },
            exits: Vec::new(),
            jump: None,
        }
    }

    fn items(&self, items: &[Item]) -> Result<TokenStream> {
        let write = |item: &Item| match item {
            Item::Condition(condition) => Ok(self.condition(condition, &self.give_up())?.tokens),
            Item::Group(group) => self.group(group),
        };
        items.iter().map(write).collect()
    }

    fn group(&self, group: &Group) -> Result<TokenStream> {
        let Group { if_token, head, .. } = group;
        let (then, otherwise) = (self.items(&group.then)?, self.items(&group.otherwise)?);
        let check_gap = leaf::check_gap(&group.gaps);
        let code = hygienic!(#if_token #head { #check_gap #then } else { #check_gap #otherwise });
        Ok(self.guard(code, &group.gaps, if_token.span, &self.give_up()))
    }

    fn condition(&self, condition: &Condition, fallback: &Fallback) -> Result<Code> {
        match condition {
            Condition::Leaf(leaf) => {
                let check = leaf::check(self.support, leaf, &fallback.code.tokens);
                Ok(Code {
                    tokens: self.guard(check, &leaf.gaps, leaf.span, fallback),
                    leaves: 1 + ways_to_fail(condition) * fallback.code.leaves,
                })
            }
            Condition::All(parts) => parts.iter().try_fold(Code::default(), |mut all, part| {
                let part = self.condition(part, fallback)?;
                all.tokens.extend(part.tokens);
                all.leaves += part.leaves;
                Ok(all)
            }),
            Condition::Any(alternatives) => self.any(alternatives, fallback),
        }
    }

    fn any(&self, alternatives: &[Condition], fallback: &Fallback) -> Result<Code> {
        let (first, rest) = match alternatives {
            [] => return Ok(fallback.code.clone()),
            [only] => return self.condition(only, fallback),
            [first, rest @ ..] => (first, rest),
        };
        let exit = self.support.label();
        let Code { tokens, leaves } = self.any(rest, fallback)?;
        let mut later = Fallback {
            code: Code {
                tokens: hygienic!(#tokens break #exit;),
                leaves,
            },
            exits: [&fallback.exits[..], std::slice::from_ref(&exit)].concat(),
            jump: rest.iter().find_map(jump).or(fallback.jump),
        };

        let copied = leaves.saturating_mul(ways_to_fail(first) - 1);
        let shared = match later.jump {
            None if copied > COPY_BUDGET => self.share(&mut later),
            Some(span) if copied > COPY_LIMIT => {
                let message = "too many alternatives come before this; \
                               work out its value before the `require!`";
                return Err(Error::new(span, message));
            }
            _ => Code::default(),
        };
        let (closure, first) = (shared.tokens, self.condition(first, &later)?);
        let check = first.tokens;
        Ok(Code {
            tokens: hygienic!(#exit: { #closure #check }),
            leaves: shared.leaves + first.leaves,
        })
    }

    /// Turns the fallback into a call, and returns the definition of the closure that it calls.
    fn share(&self, fallback: &mut Fallback) -> Code {
        let support = self.support;
        let exits = &fallback.exits;
        let name = quote::format_ident!("__later{}", exits.len(), span = Span::mixed_site());
        let Code { tokens, leaves } = std::mem::take(&mut fallback.code);

        // A `break` cannot leave the closure, so it returns the number of the exit to take.
        let numbers = 0..exits.len();
        let body = exits.iter().enumerate().fold(
            tokens,
            |body, (number, exit)| hygienic!(#exit: { #body } return ::core::result::Result::Ok(#number);),
        );
        fallback.code.tokens = hygienic!(match #name() {
            #(::core::result::Result::Ok(#numbers) => break #exits,)*
            ::core::result::Result::Ok(_) => ::core::unreachable!(),
            ::core::result::Result::Err(__later) => {
                break '__failed #support::explain_before(__why, __later)
            }
        });
        let tokens = hygienic!(let mut #name = || {
            let __why = ();
            ::core::result::Result::Err('__failed: { #body })
        };);
        Code { tokens, leaves }
    }

    /// Gives the code somewhere to go when a property that it reads does not exist.
    fn guard(
        &self,
        code: TokenStream,
        gaps: &Gaps,
        span: Span,
        fallback: &Fallback,
    ) -> TokenStream {
        let Some(missing) = &gaps.exit else {
            return code;
        };
        let (support, present) = (self.support, self.support.label());
        let fallback = &fallback.code.tokens;
        let gap = (gaps.in_closure).then(|| hygienic!(let __gap = &#support::Gap::default();));
        let refusal = leaf::located(span, "missing", TokenStream::new());
        hygienic!(#present: {
            let __subject: #support::Subject<'_> = #missing: {
                #gap
                #code
                break #present;
            };
            let __why = (__why, __subject #refusal);
            #fallback
        })
    }
}

/// At most how many copies of its fallback the condition's code holds.
fn ways_to_fail(condition: &Condition) -> usize {
    match condition {
        Condition::Leaf(leaf) => 1 + usize::from(leaf.gaps.exit.is_some()),
        Condition::All(parts) => (parts.iter().map(ways_to_fail)).fold(0, usize::saturating_add),
        Condition::Any(parts) => (parts.iter().map(ways_to_fail)).fold(1, usize::saturating_mul),
    }
}

fn jump(condition: &Condition) -> Option<Span> {
    match condition {
        Condition::Leaf(leaf) => leaf.jump,
        Condition::All(parts) | Condition::Any(parts) => parts.iter().find_map(jump),
    }
}
