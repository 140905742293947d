//! Prints an expression as rustfmt would on one line, to label its value.
//!
//! The compiler's own printing of tokens varies with its version, and has `v [0]` for `v[0]`.

use quote::ToTokens;

use super::grammar::is_among;
use super::lex::{Token, lex};

/// The words after which a value starts, so that `-` or `(` does not continue one.
const KEYWORDS: &str = "as async break const else for if in let match move mut return while";

pub(crate) fn text(expr: impl ToTokens) -> String {
    print(&lex(expr.into_token_stream()))
}

fn print(tokens: &[Token]) -> String {
    let mut printer = Printer::default();
    tokens.iter().for_each(|token| printer.token(token));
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
    fn token(&mut self, token: &Token) {
        let (text, inner) = (&*token.text, print(&token.inside().unwrap_or_default()));
        match text {
            "(" => self.tight(&format!("({inner})"), true),
            "[" => self.tight(&format!("[{inner}]"), true),
            "{" if inner.is_empty() => self.value("{}"),
            "{" => self.value(&format!("{{ {inner} }}")),
            "$" => self.value(&inner),
            "," | ";" | ":" => self.tight(&format!("{text} "), false),
            "." | "::" | ".." | "..=" | "!" | "#" => self.tight(text, false),
            "?" => self.tight(text, true),
            "<" if self.open_generics > 0 || self.in_closure_parameters || !self.after_value => {
                self.open_generics += 1;
                self.tight(text, false);
            }
            ">" | ">>" if self.open_generics >= text.len() => {
                self.open_generics -= text.len();
                self.tight(text, true);
            }
            "|" if self.in_closure_parameters || !self.after_value => {
                self.in_closure_parameters ^= true;
                self.tight(
                    if self.in_closure_parameters {
                        "|"
                    } else {
                        "| "
                    },
                    false,
                );
            }
            "-" | "*" | "&" | "&&" if !self.after_value => self.tight(text, false),
            _ if is_among(text, KEYWORDS) && !self.after_value => {
                self.tight(&format!("{text} "), false)
            }
            _ if is_among(text, KEYWORDS) => self.spaced(text),
            _ if token.is_word() || token.is_literal() || token.is_lifetime() => self.value(text),
            _ => self.spaced(text),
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
