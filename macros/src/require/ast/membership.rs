//! Lets syn read `VALUE in SET`, by disguising it as `VALUE == MARKER(SET)`.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use quote::quote_spanned;
use syn::{Error, Expr, ExprBinary, Result};

pub(super) const MARKER: &str = "__kernel_names_in";

/// Disguises each `in`, except those of `for` loops and of other macros' arguments.
pub(super) fn mark(input: TokenStream) -> Result<TokenStream> {
    let tokens: Vec<TokenTree> = input.into_iter().collect();
    let mut marked = TokenStream::new();
    let mut in_loop_head = false;
    let mut next = 0;
    while let Some(token) = tokens.get(next) {
        let (before, after) = (&tokens[..next], &tokens[next + 1..]);
        next += 1;
        match token {
            TokenTree::Ident(word) if word == "for" => {
                in_loop_head = !starts_with(after, "<");
                marked.extend([token.clone()]);
            }
            TokenTree::Ident(word) if word == "in" && in_loop_head => {
                in_loop_head = false;
                marked.extend([token.clone()]);
            }
            TokenTree::Ident(word) if word == "in" && !before.is_empty() => {
                let set = &after[..set_length(after)];
                next += set.len();
                marked.extend(disguise(word, set)?);
            }
            TokenTree::Group(group) if !ends_with_macro_name(before) => {
                let mut rebuilt = Group::new(group.delimiter(), mark(group.stream())?);
                rebuilt.set_span(group.span());
                marked.extend([TokenTree::Group(rebuilt)]);
            }
            _ => marked.extend([token.clone()]),
        }
    }
    Ok(marked)
}

/// Takes the set out of the comparison, if the comparison is a disguised `in`.
pub(crate) fn take_set(comparison: &mut ExprBinary) -> Option<Expr> {
    let Expr::Call(call) = &mut *comparison.right else {
        return None;
    };
    let is_marker = matches!(&*call.func, Expr::Path(name) if name.path.is_ident(MARKER));
    is_marker.then(|| call.args.pop()).flatten()
}

fn disguise(keyword: &Ident, set: &[TokenTree]) -> Result<TokenStream> {
    let span = keyword.span();
    if set.is_empty() {
        let message = "expected a list or a range after `in`, such as `[1, 2]` or `1..=4`";
        return Err(Error::new(span, message));
    }
    let marker = Ident::new(MARKER, span);
    let set = mark(set.iter().cloned().collect())?;
    Ok(quote_spanned!(span=> == #marker(#set)))
}

/// A set ends where the right side of a comparison would.
fn set_length(tokens: &[TokenTree]) -> usize {
    let mut generics = 0;
    for (index, token) in tokens.iter().enumerate() {
        let (before, rest) = tokens.split_at(index);
        let is_brace =
            matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        let after = |text| before.last().is_some_and(|last| is_punct(last, text));
        if is_punct(token, '<') && (generics > 0 || index == 0 || after(':')) {
            generics += 1;
        } else if generics > 0 {
            generics -= usize::from(is_punct(token, '>') && !after('-'));
        } else if (is_brace && !ends_with_macro_name(before))
            || [",", ";", "&&", "||", "=>"]
                .iter()
                .any(|end| starts_with(rest, end))
        {
            return index;
        }
    }
    tokens.len()
}

fn ends_with_macro_name(tokens: &[TokenTree]) -> bool {
    // A keyword before `!` is followed by a negation, and syn refuses a keyword as a name.
    matches!(tokens, [.., name @ TokenTree::Ident(_), bang]
        if is_punct(bang, '!') && syn::parse2::<Ident>(name.clone().into()).is_ok())
}

fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

/// Whether the first tokens spell this operator.
pub(super) fn starts_with(tokens: &[TokenTree], operator: &str) -> bool {
    operator.char_indices().all(|(index, character)| {
        matches!(tokens.get(index), Some(TokenTree::Punct(punct))
            if punct.as_char() == character
                && (punct.spacing() == Spacing::Joint || index + 1 == operator.len()))
    })
}
