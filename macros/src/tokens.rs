//! Token handling that the macros share.
//!
//! syn could parse most of this with its feature `derive`, but that would add a quarter to a cold build.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use syn::Lit;

/// What a run of tokens is made of, which decides whether a `<` opens brackets.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    Types,
    Expressions,
}

pub(crate) fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

pub(crate) fn is_punct(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

pub(crate) fn group(token: &TokenTree, delimiter: Delimiter) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == delimiter => Some(group),
        _ => None,
    }
}

pub(crate) fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}

/// The literal that the tokens are, with its minus sign if it has one.
pub(crate) fn literal(tokens: &[TokenTree]) -> Option<Lit> {
    syn::parse2(stream(tokens)).ok()
}

/// A literal as `concat!` writes it.
pub(crate) fn concat_piece(literal: &Lit) -> Option<String> {
    Some(match literal {
        Lit::Str(text) => text.value(),
        Lit::Char(letter) => letter.value().into(),
        Lit::Int(number) => number.base10_digits().into(),
        Lit::Float(number) => number.base10_digits().into(),
        Lit::Bool(truth) => truth.value.to_string(),
        _ => return None,
    })
}

/// The `c` of `a::b::c`.
pub(crate) fn last_of_path(tokens: &[TokenTree]) -> Option<&Ident> {
    let is_part = |token| matches!(token, &TokenTree::Ident(_)) || is_punct(token, ':');
    match tokens {
        [TokenTree::Ident(only)] => Some(only),
        [.., colon, TokenTree::Ident(last)] if is_punct(colon, ':') => {
            tokens.iter().all(is_part).then_some(last)
        }
        _ => None,
    }
}

/// The name and the arguments of the macro, if the tokens are a call of one.
pub(crate) fn macro_call(tokens: &[TokenTree]) -> Option<(String, &Group)> {
    match tokens {
        [path @ .., bang, TokenTree::Group(arguments)] if is_punct(bang, '!') => {
            Some((last_of_path(path)?.to_string(), arguments))
        }
        _ => None,
    }
}

/// Replaces each pair of angle brackets, and what is between them, with `None`.
fn outside_angles(tokens: &[TokenTree], syntax: Syntax) -> Vec<Option<&TokenTree>> {
    let (mut outside, mut open) = (Vec::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        outside.push(Some(token));
        let TokenTree::Punct(punct) = token else {
            continue;
        };
        let mark @ ('<' | '>') = punct.as_char() else {
            continue;
        };
        let before = at.checked_sub(1).map(|before| &tokens[before]);
        // In an expression, such a `<` follows an operator or `::`, unlike that of `1 << 2`.
        let is_operand = |it| !matches!(it, &TokenTree::Punct(_)) || is_punct(it, '<');
        let may_open =
            syntax == Syntax::Types || !open.is_empty() || !before.is_some_and(is_operand);
        if mark == '<' && may_open {
            open.push(at);
        } else if mark == '>' && !before.is_some_and(|it| is_punct(it, '-')) {
            if let Some(start) = open.pop() {
                outside[start..].fill(None);
            }
        }
    }
    outside
}

/// How many tokens the angle brackets at the start of a type's tokens take up.
pub(crate) fn generics_len(tokens: &[TokenTree]) -> usize {
    let outside = outside_angles(tokens, Syntax::Types);
    outside.iter().take_while(|token| token.is_none()).count()
}

/// The runs of tokens between each `mark` that is outside angle brackets. The last is never empty.
pub(crate) fn split(tokens: &[TokenTree], mark: char, syntax: Syntax) -> Vec<&[TokenTree]> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for (at, token) in outside_angles(tokens, syntax).iter().enumerate() {
        if token.is_some_and(|token| is_punct(token, mark)) {
            runs.push(&tokens[start..at]);
            start = at + 1;
        }
    }
    if start < tokens.len() {
        runs.push(&tokens[start..]);
    }
    runs
}

/// The non-empty runs of tokens between commas, with `macro_rules!` fragments unwrapped.
pub(crate) fn split_at_commas(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let mut runs = Vec::new();
    for run in split(&unwrap_fragments(tokens), ',', Syntax::Expressions) {
        if !run.is_empty() {
            runs.push(run.to_vec());
        }
    }
    runs
}

/// The tokens, with those of each `macro_rules!` fragment in its place.
pub(crate) fn unwrap_fragments(tokens: TokenStream) -> Vec<TokenTree> {
    let mut unwrapped = Vec::new();
    for token in tokens {
        match group(&token, Delimiter::None) {
            Some(fragment) => unwrapped.append(&mut unwrap_fragments(fragment.stream())),
            None => unwrapped.push(token),
        }
    }
    unwrapped
}

/// The same, but an expression keeps its precedence.
pub(crate) fn top_level(stream: TokenStream) -> Vec<TokenTree> {
    let tokens = Vec::from_iter(stream.clone());
    match tokens.iter().any(|it| group(it, Delimiter::None).is_some()) {
        true => unwrap_fragments(bracket_fragments(stream)),
        false => tokens,
    }
}

/// Turns the invisible group around a `macro_rules!` expression fragment into brackets.
///
/// rustc ignores invisible groups in a procedural macro's output, so with `$n` as `1 + 1` the
/// expression `$n * 2` would otherwise become 3.
pub(crate) fn bracket_fragments(tokens: TokenStream) -> TokenStream {
    let rebuild = |token| match token {
        TokenTree::Group(group) => {
            let inner = bracket_fragments(group.stream());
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

/// Whether a fragment is an expression with an operator, and not an item, a statement or a type.
fn has_operator(fragment: TokenStream) -> bool {
    let tokens = Vec::from_iter(fragment);
    let syntax = match &tokens[..] {
        [star, kind, ..]
            if is_punct(star, '*') && (is_word(kind, "const") || is_word(kind, "mut")) =>
        {
            return false;
        }
        [.., last] if is_punct(last, '>') => Syntax::Types,
        _ => Syntax::Expressions,
    };
    let mut found = false;
    let outside = outside_angles(&tokens, syntax);
    for (at, token) in outside.iter().enumerate() {
        let touches = |marks: &str| {
            let neighbours = &outside[at.saturating_sub(1)..tokens.len().min(at + 2)];
            let is_mark =
                |it: &&Option<_>| it.is_some_and(|it| marks.chars().any(|mark| is_punct(it, mark)));
            neighbours.iter().filter(is_mark).count() > 1
        };
        found |= match token {
            Some(TokenTree::Ident(word)) => match &*word.to_string() {
                "dyn" | "enum" | "fn" | "impl" | "struct" | "trait" if !found => return false,
                word => word == "as",
            },
            Some(TokenTree::Punct(punct)) => match punct.as_char() {
                ';' | '#' => return false,
                '=' if !touches("=!<>.") => return false,
                '.' => touches("."),
                '!' => at == 0,
                mark => "+-*/%^&|<>=".contains(mark),
            },
            _ => false,
        };
    }
    found
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_an_expression_with_an_operator_needs_brackets() {
        let needs = |text: &str| super::has_operator(text.parse().unwrap());
        for text in [
            "1 + 1",
            "-1",
            "!a",
            "a << b >> c",
            "a < b && c > d",
            "<T>::N * 2",
            "a as u8",
            "a..b",
            "|| a",
            "a == b",
            "a*<T>::N",
            "a != b",
        ] {
            assert!(needs(text), "{text}");
        }
        for text in [
            "a.b(1 + 1)?",
            "f::<T>()",
            "m!(a)",
            "Vec<Vec<&u8>>",
            "<T as U>::V",
            "*const T",
            "'a",
            "doc = m!()",
            "fn f() -> T {}",
            "const A: i8 = -1;",
        ] {
            assert!(!needs(text), "{text}");
        }
    }
}
