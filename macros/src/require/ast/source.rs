//! Prints an expression as rustfmt would on one line, to label its value.
//!
//! The compiler's own printing of tokens varies with its version, and has `v [0]` for `v[0]`.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Expr;

use super::membership::{MARKER, starts_with};
use crate::tokens::bracket_fragments;

/// Longest first, so that a prefix does not win.
const OPERATORS: [&str; 23] = [
    "..=", "<<=", ">>=", "::", "..", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "=>", "->",
    "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=",
];

/// The words after which a value starts, so that `-` or `(` does not continue one.
const KEYWORDS: [&str; 14] = [
    "as", "async", "break", "const", "else", "for", "if", "in", "let", "match", "move", "mut",
    "return", "while",
];

pub(crate) fn text(expr: &Expr) -> String {
    print(bracket_fragments(expr.to_token_stream()))
}

fn print(tokens: TokenStream) -> String {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut printer = Printer::default();
    let mut rest = &tokens[..];
    while !rest.is_empty() {
        rest = &rest[printer.next(rest)..];
    }
    printer.text.trim_end().to_owned()
}

#[derive(Default)]
struct Printer {
    text: String,
    /// Tells `a - b` from `-b`, and `a | b` from `|b|`.
    after_value: bool,
    in_closure_parameters: bool,
    open_generics: usize,
}

impl Printer {
    /// Prints the first word, operator or group, and returns how many tokens that took.
    fn next(&mut self, tokens: &[TokenTree]) -> usize {
        match tokens {
            [_, _, TokenTree::Ident(name), TokenTree::Group(set), ..]
                if name == MARKER && starts_with(tokens, "==") =>
            {
                self.spaced("in");
                self.value(&print(set.stream()));
                return 4;
            }
            [TokenTree::Punct(first), ..] => {
                let first = first.to_string();
                // In `Vec<Vec<u8>>` and `|a||b| ..`, neighbours are separate tokens.
                let may_join = !(self.open_generics > 0 && first == ">"
                    || self.in_closure_parameters && first == "|");
                let operator = OPERATORS
                    .into_iter()
                    .find(|operator| may_join && starts_with(tokens, operator))
                    .unwrap_or(&first);
                self.operator(operator);
                return operator.len();
            }
            [TokenTree::Group(group), ..] => self.group(group),
            [word, ..] => match word.to_string() {
                word if !KEYWORDS.contains(&&*word) => self.value(&word),
                word if self.after_value => self.spaced(&word),
                word => self.tight(&(word + " "), false),
            },
            [] => {}
        }
        1
    }

    fn operator(&mut self, operator: &str) {
        match operator {
            "," | ";" | ":" => self.tight(&format!("{operator} "), false),
            "." | "::" | ".." | "..=" | "!" | "#" | "'" => self.tight(operator, false),
            "?" => self.tight(operator, true),
            "<" if self.open_generics > 0 || self.in_closure_parameters || !self.after_value => {
                self.open_generics += 1;
                self.tight(operator, false);
            }
            ">" if self.open_generics > 0 => {
                self.open_generics -= 1;
                self.tight(operator, true);
            }
            "|" if self.in_closure_parameters => {
                self.in_closure_parameters = false;
                self.tight("| ", false);
            }
            "|" if !self.after_value => {
                self.in_closure_parameters = true;
                self.tight(operator, false);
            }
            "-" | "*" | "&" | "&&" if !self.after_value => self.tight(operator, false),
            _ => self.spaced(operator),
        }
    }

    fn group(&mut self, group: &Group) {
        let inner = print(group.stream());
        match group.delimiter() {
            Delimiter::Parenthesis => self.tight(&format!("({inner})"), true),
            Delimiter::Bracket => self.tight(&format!("[{inner}]"), true),
            Delimiter::Brace if inner.is_empty() => self.value("{}"),
            Delimiter::Brace => self.value(&format!("{{ {inner} }}")),
            Delimiter::None => self.value(&inner),
        }
    }

    fn value(&mut self, text: &str) {
        if self.after_value {
            self.text.push(' ');
        }
        self.tight(text, true);
    }

    fn spaced(&mut self, text: &str) {
        if !self.text.is_empty() && !self.text.ends_with(' ') {
            self.text.push(' ');
        }
        self.tight(&format!("{text} "), false);
    }

    fn tight(&mut self, text: &str, ends_value: bool) {
        self.text.push_str(text);
        self.after_value = ends_value;
    }
}
