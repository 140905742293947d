//! Token handling that the macros share.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::Expr;

/// Turns the invisible group around a `macro_rules!` expression fragment into brackets.
///
/// rustc ignores invisible groups in a procedural macro's output, so with `$n` as `1 + 1` the
/// expression `$n * 2` would otherwise become 3.
pub(crate) fn bracket_fragments(tokens: TokenStream) -> TokenStream {
    bracket_fragments_if(tokens, has_operator)
}

/// The same, with another test of whether a fragment needs brackets.
pub(crate) fn bracket_fragments_if(
    tokens: TokenStream,
    has_operator: fn(TokenStream) -> bool,
) -> TokenStream {
    let rebuild = |token| match token {
        TokenTree::Group(group) => {
            let inner = bracket_fragments_if(group.stream(), has_operator);
            let delimiter = match group.delimiter() {
                Delimiter::None if has_operator(inner.clone()) => Delimiter::Parenthesis,
                delimiter => delimiter,
            };
            let mut rebuilt = Group::new(delimiter, inner);
            rebuilt.set_span(group.span());
            TokenTree::Group(rebuilt)
        }
        other => other,
    };
    tokens.into_iter().map(rebuild).collect()
}

fn has_operator(tokens: TokenStream) -> bool {
    matches!(
        syn::parse2(tokens),
        Ok(Expr::Binary(_)
            | Expr::Cast(_)
            | Expr::Closure(_)
            | Expr::Range(_)
            | Expr::Reference(_)
            | Expr::Unary(_))
    )
}
