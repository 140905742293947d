//! Finds the structure of Rust's expressions, with `in` as one more operator.
//!
//! syn does that only with its feature `full`, which would slow every user's cold build.
//! This parser never fails and keeps every token, so rustc reports whatever is not Rust. Types,
//! patterns, items and constants stay plain tokens, since a condition does not run them.

use std::collections::VecDeque;
use std::mem;

use super::expr::{Expr, Kind, Part};
use super::lex::Token;

/// The binary operators, loosest first. A range binds more tightly than in Rust, so that it can follow
/// `in`. In valid Rust that makes no difference, since no range has a `bool` at an end.
const RANKS: [&str; 12] = [
    "= += -= *= /= %= ^= &= |= <<= >>=",
    "||",
    "&&",
    "== != < <= > >= in",
    ".. ..=",
    "|",
    "^",
    "&",
    "<< >>",
    "+ -",
    "* / %",
    "as",
];

fn rank(operator: &str) -> Option<usize> {
    RANKS.iter().position(|all| is_among(operator, all))
}

pub(crate) fn is_comparison(operator: &str) -> bool {
    rank(operator) == rank("==")
}

/// Whether `word` is one of the words of `list`.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

/// Reads expressions or statements, and whatever separates them.
pub(crate) fn list(tokens: Vec<Token>) -> Vec<Part> {
    Parser::run(tokens, Parser::entry)
}

struct Parser {
    rest: VecDeque<Token>,
    /// What has been read. `finish` turns the last few parts into one operand.
    parts: Vec<Part>,
    /// After `if` and the like, a `{` starts the block and not a struct's fields.
    is_in_head: bool,
}

impl Parser {
    /// Repeats `step` until it has read all tokens.
    fn run(tokens: Vec<Token>, step: impl Fn(&mut Self)) -> Vec<Part> {
        let mut parser = Self {
            rest: tokens.into(),
            parts: Vec::new(),
            is_in_head: false,
        };
        while let left @ 1.. = parser.rest.len() {
            step(&mut parser);
            if parser.rest.len() == left {
                parser.take();
            }
        }
        parser.parts
    }

    fn ahead(&self, index: usize) -> &str {
        self.rest.get(index).map_or("", |token| &token.text)
    }

    fn is_at(&self, words: &str) -> bool {
        is_among(self.ahead(0), words)
    }

    fn take(&mut self) {
        self.parts.extend(self.rest.pop_front().map(Part::Token));
    }

    fn take_if(&mut self, words: &str) -> bool {
        self.is_at(words).then(|| self.take()).is_some()
    }

    fn take_lifetime(&mut self) -> bool {
        let is_next = self.rest.front().is_some_and(Token::is_lifetime);
        is_next.then(|| self.take()).is_some()
    }

    /// Takes tokens up to one of `ends` that is not inside `<..>`.
    fn take_until(&mut self, ends: &str, part: fn(Token) -> Part) {
        while !self.rest.is_empty() && !self.is_at(ends) {
            if !self.generics() {
                self.parts.extend(self.rest.pop_front().map(part));
            }
        }
    }

    /// Reads a group's contents by repeating `step`, if the next token is a group.
    fn group(&mut self, step: impl Fn(&mut Self)) {
        if let Some(inside) = self.rest.front().and_then(Token::inside) {
            let brackets = self.rest.pop_front();
            (self.parts).extend(brackets.map(|it| Part::Group(it, Self::run(inside, step))));
        }
    }

    /// Reads a list, if it comes next in these brackets.
    fn list_in(&mut self, bracket: &str) -> bool {
        let is_next = self.is_at(bracket);
        is_next.then(|| self.group(Self::entry)).is_some()
    }

    fn finish(&mut self, start: usize, kind: Kind) {
        let parts = self.parts.split_off(start);
        self.parts.push(Part::Operand(Expr { kind, parts }));
    }

    /// An expression in a list, a separator, or the name of a struct's field.
    fn entry(&mut self) {
        let is_label = self.rest.front().is_some_and(Token::is_lifetime);
        if self.ahead(1) == ":" && !is_label {
            self.take();
        } else if !self.take_if(", ; : =>") {
            self.expr("=");
        }
    }

    /// An entry of a block.
    fn statement(&mut self) {
        const ITEMS: &str = "enum extern fn impl macro_rules mod pub struct trait";
        let is_qualified = self.is_at("async const unsafe") && is_among(self.ahead(1), ITEMS);
        if self.is_at("#") {
            self.attributes();
        } else if self.is_at(ITEMS) || is_qualified {
            self.take_until("; {", Part::Token);
            self.take();
        } else if self.is_at("static type use") || self.is_at("const") && self.ahead(1) != "{" {
            self.take_until(";", Part::Token);
        } else if self.is_at("{ if for while loop match unsafe") {
            // As in Rust, `if a { .. } *b = 1` is two statements.
            let start = self.parts.len();
            self.primary();
            if !self.is_at("- * & | .. ..= ( [") {
                self.suffixes(start);
                self.operators(start, "=");
            }
        } else {
            self.entry();
        }
    }

    /// An arm of a `match`, or the pattern of `matches!`.
    fn arm(&mut self) {
        self.take_until("if =>", Part::Pattern);
        if self.take_if("if") {
            self.expr("=");
        }
        if self.take_if("=>") {
            self.statement();
        }
        self.take_if(",");
    }

    /// An expression whose operators bind at least as tightly as `loosest`.
    fn expr(&mut self, loosest: &str) {
        let start = self.parts.len();
        self.prefixed();
        self.operators(start, loosest);
    }

    fn operators(&mut self, start: usize, loosest: &str) {
        while let Some(own) = rank(self.ahead(0)).filter(|&own| Some(own) >= rank(loosest)) {
            let operator = self.ahead(0).to_owned();
            self.take();
            if operator == "as" {
                self.written_type();
                self.finish(start, Kind::Cast);
                continue;
            }
            let is_range = operator.starts_with("..");
            if !is_range || self.is_at_value() {
                // Only an assignment groups from the right.
                let tighter = RANKS[if own == 0 { 0 } else { own + 1 }];
                self.expr(tighter.split(' ').next().unwrap_or(tighter));
            }
            // `a || b || ..` is one node, so that no length overflows the stack.
            if !(is_among(&operator, "&& ||") && self.is_at(&operator)) {
                self.finish(start, if is_range { Kind::Range } else { Kind::Binary });
            }
        }
    }

    /// Whether a value follows, where that is optional.
    fn is_at_value(&self) -> bool {
        let is_block = self.is_in_head && self.is_at("{");
        !(self.rest.is_empty() || self.is_at(", ; => && ||") || is_block)
    }

    fn prefixed(&mut self) {
        self.attributes();
        let start = self.parts.len();
        let kind = match self.ahead(0) {
            "-" | "!" => Kind::Unary,
            "*" => Kind::Deref,
            "&" | "&&" => Kind::Reference,
            _ => {
                self.primary();
                return self.suffixes(start);
            }
        };
        self.take();
        if self.is_at("raw") && is_among(self.ahead(1), "const mut") {
            self.take();
        }
        let is_plain = !(kind == Kind::Reference && self.take_if("const mut"));
        self.prefixed();
        self.finish(start, if is_plain { kind } else { Kind::Other });
    }

    fn suffixes(&mut self, start: usize) {
        loop {
            let kind = if self.list_in("(") {
                Kind::Call
            } else if self.list_in("[") {
                Kind::Index
            } else if self.take_if("?") {
                Kind::Try
            } else if !self.take_if(".") {
                return;
            } else if self.take_if("await") {
                Kind::Try
            } else {
                self.path(false);
                let is_call = self.list_in("(");
                if is_call { Kind::Method } else { Kind::Field }
            };
            self.finish(start, kind);
        }
    }

    /// An operand without prefixes or suffixes. It is empty if none stands here.
    fn primary(&mut self) {
        let start = self.parts.len();
        let kind = self.primary_parts();
        self.finish(start, kind);
    }

    fn primary_parts(&mut self) -> Kind {
        let Some(first) = self.rest.front().cloned() else {
            return Kind::Other;
        };
        // A fragment that one of these follows is a path.
        let after_path = if self.is_in_head { ":: !" } else { ":: ! {" };
        match &*first.text {
            _ if first.is_literal() => {
                self.take();
                return Kind::Literal;
            }
            "(" | "[" => return self.bracketed(),
            "$" if !is_among(self.ahead(1), after_path) => return self.bracketed(),
            "{" => self.group(Self::statement),
            "|" | "||" => {
                if self.take_if("|") {
                    self.take_until("|", Part::Pattern);
                }
                self.take();
                if self.take_if("->") {
                    self.take_until("{", Part::Token);
                }
                self.expr("=");
                return Kind::Closure;
            }
            word @ ("async" | "move" | "else" | "loop" | "unsafe") => {
                self.take();
                self.primary();
                if is_among(word, "async move") {
                    return Kind::Closure;
                }
            }
            ".." | "..=" => {
                self.take();
                self.is_at_value().then(|| self.expr("|"));
                return Kind::Range;
            }
            "let" => {
                self.take();
                self.take_until("= ;", Part::Pattern);
                self.take_if("=").then(|| self.expr("=="));
                return Kind::Let;
            }
            "if" => {
                self.head(Self::statement);
                self.take_if("else").then(|| self.primary());
                return Kind::If;
            }
            "for" => {
                self.take();
                self.take_until("in", Part::Pattern);
                self.head(Self::statement);
                return Kind::For;
            }
            "while" => self.head(Self::statement),
            "match" => self.head(Self::arm),
            "break" | "continue" | "return" => {
                self.take();
                self.take_lifetime();
                self.is_at_value().then(|| self.expr("="));
            }
            "const" => (0..2).for_each(|_| self.take()),
            _ if self.take_lifetime() && self.take_if(":") => self.primary(),
            text if first.is_word() || is_among(text, "$ :: < <<") => return self.named(),
            _ => {}
        }
        Kind::Other
    }

    /// A keyword, the expression after it, and a block whose entries are read by `step`.
    fn head(&mut self, step: fn(&mut Self)) {
        self.take();
        let outer = mem::replace(&mut self.is_in_head, true);
        self.expr("=");
        self.is_in_head = outer;
        self.group(step);
    }

    fn bracketed(&mut self) -> Kind {
        let is_array = self.is_at("[");
        // The length in `[value; length]` is a constant.
        self.group(|inside| match inside.is_at(";") {
            true => inside.take_until("", Part::Token),
            false => inside.entry(),
        });
        match self.parts.last().map_or(&[][..], Part::inside) {
            [_, Part::Token(after), ..] if after.text == ";" => Kind::Other,
            _ if is_array => Kind::Array,
            [Part::Operand(_)] => Kind::Brackets,
            _ => Kind::Tuple,
        }
    }

    /// A path, or the struct or the macro call that it starts.
    fn named(&mut self) -> Kind {
        self.path(false);
        if !self.is_in_head && self.list_in("{") {
            return Kind::Struct;
        }
        let is_matches = matches!(self.parts.last(), Some(Part::Token(it)) if it.text == "matches");
        if !self.take_if("!") {
            return Kind::Path;
        }
        // Other macros' arguments need not be Rust.
        match is_matches {
            true => self.group(|inside| match inside.parts.is_empty() {
                true => inside.expr("="),
                false => inside.arm(),
            }),
            false => self.take(),
        }
        Kind::Other
    }

    /// Outside a type, `<` starts generic arguments only after `::`.
    fn path(&mut self, is_type: bool) {
        self.take_if("::");
        loop {
            if !self.generics() {
                self.take();
                is_type.then(|| self.generics());
            }
            if !self.take_if("::") {
                return;
            }
        }
    }

    /// Takes `<..>`, if that comes next.
    fn generics(&mut self) -> bool {
        let (is_next, mut depth) = (self.is_at("< <<"), 0_usize);
        while let Some(token) = (is_next).then(|| self.rest.pop_front()).flatten() {
            if is_among(&token.text, "< << > >> >= >>=") {
                depth += token.text.matches('<').count();
                depth = depth.saturating_sub(token.text.matches('>').count());
            }
            self.parts.push(Part::Generic(token));
            if depth == 0 {
                break;
            }
        }
        is_next
    }

    /// The type after `as`.
    fn written_type(&mut self) {
        const PREFIXES: &str = "& && * const dyn extern \"C\" mut unsafe";
        while self.take_if(PREFIXES) || self.take_lifetime() {}
        self.path(true);
        if self.take_if("(") && self.take_if("->") {
            self.written_type();
        }
    }

    fn attributes(&mut self) {
        while self.take_if("#") {
            self.take_if("!");
            self.take();
        }
    }
}
