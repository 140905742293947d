//! Writes the check of `a || b || ..`.
//!
//! An alternative that fails gives back the values that it compared, and its temporaries end as they
//! do in Rust. The values become words only if every alternative fails. `(a && b) || c` becomes:
//!
//! ```text
//! 'holds: {
//!     let (first, second) = (
//!         'failed: {
//!             if !a { break 'failed (Some(A_VALUES), None); }
//!             if !b { break 'failed (None, Some(B_VALUES)); }
//!             break 'holds;
//!         },
//!         'failed: { if !c { break 'failed C_VALUES; } break 'holds; },
//!     );
//!     break 'refused none_of([
//!         match first { (Some(A_VALUES), None) => A_UNMET, (None, Some(B_VALUES)) => B_UNMET },
//!         match second { C_VALUES => C_UNMET },
//!     ]);
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use syn::Lifetime;

use super::check::Check;
use super::context::{Context, hygienic};
use super::failure::Failure;
use crate::require::ast::Condition;

/// Code that falls through if an alternative holds, and otherwise leaves `refused` with an `Unmet`.
pub(super) fn check(cx: &Context, alternatives: Vec<Condition>, refused: &Lifetime) -> TokenStream {
    let mut constants = Vec::new();
    let code = any(cx, alternatives, &mut constants, |failure| {
        let Failure { unmet, variables } = failure;
        hygienic!(
            let (#(#variables,)*) = #cx::spilled((#(#variables,)*));
            break #refused #unmet;
        )
    });
    let (names, constants): (Vec<_>, Vec<_>) = constants.into_iter().unzip();
    hygienic!({ let (#(#names,)*) = (#(&#constants,)*); #code })
}

/// Named constants that must outlive their comparisons, each with the variable that refers to it.
type Constants = Vec<(Ident, TokenStream)>;

fn any(
    cx: &Context,
    alternatives: Vec<Condition>,
    constants: &mut Constants,
    on_failure: impl FnOnce(Failure) -> TokenStream,
) -> TokenStream {
    let holds = cx.label("holds");
    let (mut variables, mut blocks, mut unmets) = (Vec::new(), Vec::new(), Vec::new());
    for condition in alternatives {
        let (variable, failed) = (cx.variable("failure"), &cx.label("failed"));
        let mut alternative = Alternative {
            cx,
            constants,
            failed,
            arms: Vec::new(),
        };
        let (code, arms) = (alternative.condition(condition, &[]), alternative.arms);
        blocks.push(hygienic!(#failed: { #code break #holds; }));
        unmets.push(hygienic!(match #variable { #(#arms,)* _ => ::core::unreachable!() }));
        variables.push(variable);
    }
    let evaluate = hygienic!(let (#(#variables,)*) = (#(#blocks,)*););
    let unmet = hygienic!(#cx::none_of([#(#unmets),*]));
    let on_failure = on_failure(Failure { unmet, variables });
    hygienic!(#holds: { #evaluate #on_failure })
}

/// Writes one alternative.
struct Alternative<'a> {
    cx: &'a Context,
    constants: &'a mut Constants,
    /// The block to leave with the values of a failure.
    failed: &'a Lifetime,
    /// For each way to fail, the `match` arm that turns those values into an `Unmet`.
    arms: Vec<TokenStream>,
}

/// One step to a failure's place in a tree of pairs, which has a place for each way to fail.
///
/// An enum would overlay the failures. The optimizer would then have to pick each constant in them,
/// such as a name, before the next alternative runs.
#[derive(Clone, Copy)]
enum Half {
    First,
    Second,
}

impl Alternative<'_> {
    fn condition(&mut self, condition: Condition, place: &[Half]) -> TokenStream {
        let (cx, half) = (self.cx, |half| [place, &[half]].concat());
        match condition {
            Condition::Test(test, negated) => {
                let mut check = Check::new(cx, &test, negated);
                (self.constants).extend(check.sides.iter_mut().filter_map(|side| side.hoist(cx)));
                let detach = check.sides.iter().filter_map(|side| side.detach(cx));
                let leave = match check.reads.exit {
                    Some(_) => self.leave(check.failure(), &half(Half::First)),
                    None => self.leave(check.failure(), place),
                };
                check.write(hygienic!(#(#detach)* #leave), |missing| {
                    self.leave(missing, &half(Half::Second))
                })
            }
            Condition::All(mut parts) if parts.len() == 1 => self.condition(parts.remove(0), place),
            Condition::All(mut parts) => {
                let later = parts.split_off(parts.len() / 2);
                let first = self.condition(Condition::All(parts), &half(Half::First));
                let second = self.condition(Condition::All(later), &half(Half::Second));
                hygienic!(#first #second)
            }
            Condition::Any(alternatives) => {
                let mut constants = Vec::new();
                let leave = |failure| self.leave(failure, place);
                let code = any(cx, alternatives, &mut constants, leave);
                self.constants.extend(constants);
                code
            }
        }
    }

    fn leave(&mut self, Failure { unmet, variables }: Failure, place: &[Half]) -> TokenStream {
        let (failed, option) = (self.failed, hygienic!(::core::option::Option));
        // The same tokens build the value and, as a pattern, take it apart.
        let values = (place.iter()).rfold(hygienic!((#(#variables,)*)), |inner, half| match half {
            Half::First => hygienic!((#option::Some(#inner), #option::None)),
            Half::Second => hygienic!((#option::None, #option::Some(#inner))),
        });
        self.arms.push(hygienic!(#values => #unmet));
        hygienic!(break #failed #values;)
    }
}
