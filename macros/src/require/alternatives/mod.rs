//! Writes the check of `a || b || ..`.
//!
//! A side that fails keeps its values, which become words only if every side fails. The last sides
//! are [`nested`], which is fastest and lets those values borrow from temporaries. Nested code grows
//! exponentially, so the sides before them, if there are more, are [`flat`].

mod flat;
mod nested;

use proc_macro2::TokenStream;
use syn::Lifetime;

use super::ast::{Condition, Leaf, Origin, Side, Support};
use super::hygienic;

/// How many values nested code may compare, counting each copy.
const LARGEST: usize = 64;
/// The same where flat code might have to allocate.
const LARGEST_WITH_TEMPORARIES: usize = 256;
/// How many comparisons may be nested. rustc overflows its stack at about 150.
const DEEPEST: usize = 32;

pub(super) fn check(support: &Support, sides: &[Condition], refused: &Lifetime) -> TokenStream {
    let fit = (0..sides.len())
        .rev()
        .take(DEEPEST)
        .filter(|&first| can_nest(&sides[first..]));
    let (early, last) = sides.split_at(fit.min().unwrap_or(sides.len()));
    let holds = &support.label("holds");
    let checks = match early {
        [] => nested::check(support, last, holds, refused),
        _ => flat::check(support, early, last, holds, refused),
    };
    hygienic!(#holds: { #checks })
}

fn can_nest(sides: &[Condition]) -> bool {
    let leaves: Vec<&Leaf> = sides.iter().flat_map(Condition::leaves).collect();
    let has_temporaries = leaves.iter().any(|leaf| leaf.has_temporaries());
    let largest = if has_temporaries {
        LARGEST_WITH_TEMPORARIES
    } else {
        LARGEST
    };
    leaves.len() <= DEEPEST && nested::size(sides, 0) <= largest
}

/// Runs `then`, with the failed leaf's variables free of its temporaries, if their types allow.
fn if_detached(support: &Support, leaf: &Leaf, then: TokenStream) -> TokenStream {
    let temporary = leaf.sides.iter().filter(|side| side.has_temporaries);
    let detached = |side: &Side| {
        let name = &side.variable;
        let origin = match side.origin {
            Origin::Part => hygienic!(Part),
            Origin::Locked => hygienic!(Locked),
            Origin::Unknown => hygienic!(Unknown),
        };
        hygienic!((&&&&#support::Detach(&#name, #support::#origin)).detached())
    };
    let names = temporary.clone().map(|side| &side.variable);
    let detached = temporary.map(detached);
    hygienic!(
        if let (#(::core::option::Option::Some(#names),)*) = (#(#detached,)*) {
            #then
        }
    )
}
