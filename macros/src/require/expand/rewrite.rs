//! Rewrites the calls that may read a property of an operand, and all arithmetic.
//!
//! A macro cannot see types, so each goes through the runtime's `Dispatch`, which leaves everything but
//! operands and integers as it is.

use std::mem;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Lifetime;

use super::arithmetic;
use super::context::{Context, hygienic};
use super::failure::Reads;
use crate::require::ast::expr::{Expr, Kind, Part, write};
use crate::require::ast::lex::Token;

/// Rewrites the expressions of one comparison, or the head of a group.
pub(super) struct Rewriter<'a> {
    pub(super) cx: &'a Context,
    pub(super) reads: Reads,
    in_closure: bool,
    /// The patterns with which the expressions bind variables of their own.
    patterns: Vec<Token>,
    /// The variables in arrays, which a bound variable may go on to stand for.
    listed: Vec<TokenStream>,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(cx: &'a Context) -> Self {
        Self {
            cx,
            reads: Reads::default(),
            in_closure: false,
            patterns: Vec::new(),
            listed: Vec::new(),
        }
    }

    /// The expression, with each property in it as a plain value, and its arithmetic checked.
    pub(super) fn plain(&mut self, expr: &Expr) -> TokenStream {
        let operands = expr.operands();
        if let Some(operation) = arithmetic::operation(expr) {
            let operands: Vec<_> = operands.iter().map(|it| self.plain(it)).collect();
            return arithmetic::checked(self.cx, (expr, operation), &operands, self.exit());
        }
        match self.cx.property(expr) {
            Some(row) if row.may_be_missing => return self.existing(expr),
            Some(_) => {
                let (receiver, _) = self.receiver(operands[0], false);
                let call = write(&expr.parts[1..], &mut |argument| self.plain(argument));
                return quote!(#receiver #call);
            }
            None if expr.key_of(Kind::Binary) == "in" => {
                return self.contained(operands[0], operands[1]);
            }
            None => {}
        }
        for part in expr.all_parts() {
            match part {
                Part::Pattern(token) => self.patterns.push(token.clone()),
                Part::Operand(element) if expr.kind == Kind::Array => {
                    self.list(element.unbracketed())
                }
                _ => {}
            }
        }
        let outer = self.in_closure;
        self.in_closure |= expr.kind == Kind::Closure;
        let tokens = write(&expr.parts, &mut |operand| self.plain(operand));
        self.in_closure = outer;
        tokens
    }

    fn list(&mut self, element: &Expr) {
        if element.kind == Kind::Reference {
            self.list(element.operands()[0]);
        } else if element.is_variable() && !self.is_local(element) {
            self.listed.push(element.to_token_stream());
        }
    }

    /// A `Dispatch` of what the call returns, which for an operand is a value with its name.
    pub(super) fn dispatch(&mut self, call: &Expr, must_last: bool) -> TokenStream {
        let (cx, operands) = (self.cx, call.operands());
        let receiver = match self.receiver(operands[0], must_last) {
            (place, true) => hygienic!(#cx::Dispatch(&#place).borrowed_receiver),
            (value, false) => hygienic!(#cx::Dispatch(#value).receiver),
        };
        let is_from_end =
            (operands.get(1).and_then(|it| it.literal())).is_some_and(|it| it.starts_with('-'));
        let axis_type = if is_from_end {
            quote!(isize)
        } else {
            quote!(usize)
        };
        let call = write(
            &call.parts[1..],
            &mut |argument| match self.counted_from_rank(argument) {
                Some(axis) => hygienic!(#cx::Dispatch(#axis).axis()),
                None => self.plain(argument),
            },
        );
        hygienic!(#cx::Dispatch(#receiver::<::core::primitive::#axis_type>() #call))
    }

    /// The receiver of a property, and whether it is a place. It is noted for the long form of a refusal
    /// if it surely lives that long. With `must_last`, the message for a missing value borrows it that
    /// long anyway.
    fn receiver(&mut self, receiver: &Expr, must_last: bool) -> (TokenStream, bool) {
        let (cx, is_local, tokens) = (self.cx, self.is_local(receiver), self.plain(receiver));
        if receiver.is_variable() && !is_local {
            self.note_variable(&tokens);
        } else if !self.in_closure && (must_last || (receiver.is_lasting() && !is_local)) {
            let (note, borrow) = (
                cx.variable("operand"),
                receiver.is_place().then(|| quote!(&)),
            );
            let noted = hygienic!(#cx::Dispatch(#borrow #tokens).noted(&mut #note));
            (self.reads.operands).push((note, hygienic!(::core::option::Option::None)));
            return (noted, false);
        } else if is_local {
            (mem::take(&mut self.listed).iter()).for_each(|variable| self.note_variable(variable));
        }
        (tokens, receiver.is_place())
    }

    fn note_variable(&mut self, variable: &TokenStream) {
        let cx = self.cx;
        let operand = hygienic!(#cx::Dispatch(&#variable).operand());
        (self.reads.operands).push((cx.variable("operand"), operand));
    }

    /// Whether the expression may use a variable that is bound inside the comparison.
    fn is_local(&self, expr: &Expr) -> bool {
        let name = expr.key_of(Kind::Path);
        self.patterns.iter().any(|pattern| pattern.mentions(name))
            || expr.operands().into_iter().any(|it| self.is_local(it))
    }

    /// `x.rank() - 1` and the like as an axis, which may be negative.
    fn counted_from_rank(&mut self, expr: &Expr) -> Option<TokenStream> {
        let (expr, operands) = (expr.unbracketed(), expr.unbracketed().operands());
        if expr.calls("rank", 0) {
            let rank = self.dispatch(expr, false);
            return Some(hygienic!(#rank.signed()));
        }
        let is_sum = |_: &_| matches!(expr.key_of(Kind::Binary), "+" | "-");
        let operation = arithmetic::operation(expr).filter(is_sum)?;
        let operands = [
            self.counted_from_rank(operands[0])?,
            self.plain(operands[1]),
        ];
        Some(arithmetic::checked(
            self.cx,
            (expr, operation),
            &operands,
            self.exit(),
        ))
    }

    /// The block to leave with a `MissingValue`. Nothing can jump out of a closure, so there it is `None`.
    fn exit(&mut self) -> Option<Lifetime> {
        self.reads.lacks_in_closure |= self.in_closure;
        let exit = (self.reads.exit).get_or_insert_with(|| self.cx.label("lacking"));
        (!self.in_closure).then(|| exit.clone())
    }

    /// The property as a plain value. The code leaves its condition if the value is missing.
    fn existing(&mut self, call: &Expr) -> TokenStream {
        let property = self.dispatch(call, true);
        match self.exit() {
            Some(exit) => hygienic!((match #property.existing() {
                ::core::result::Result::Ok(__value) => __value,
                ::core::result::Result::Err(__missing) => break #exit __missing,
            })),
            None => hygienic!(#property.or_stand_in(__first_missing)),
        }
    }

    /// `value in set` as a plain boolean.
    fn contained(&mut self, value: &Expr, set: &Expr) -> TokenStream {
        let (cx, value, list) = (self.cx, self.plain(value), set.unbracketed());
        if list.kind != Kind::Array {
            let (span, set) = (set.span(), self.plain(set));
            let call = quote_spanned!(span=> .is_in(&(#set)));
            return hygienic!(#cx::Candidate(&(#value)) #call);
        }
        let members = list.operands().into_iter().map(|member| self.plain(member));
        hygienic!((match &(#value) {
            __value => <[_]>::contains(&[#(*__value == (#members)),*], &true),
        }))
    }
}
