//! Rewrites the calls that may read a property of an operand, and the arithmetic on them.
//!
//! A macro cannot see types, so each goes through the runtime's `Dispatch`, which leaves everything but
//! operands and integers as it is.

use std::mem;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprMethodCall, Lifetime, Macro};

use super::arithmetic;
use super::context::{Context, hygienic};
use super::failure::Reads;
use crate::require::ast::shapes::{
    is_lasting, is_negative_literal, is_place, is_variable, unbracketed, unbracketed_mut,
};
use crate::require::ast::walk::Visitor;
use crate::require::ast::{membership, source};

/// Rewrites the expressions of one comparison, or the head of a group.
pub(super) struct Rewriter<'a> {
    pub(super) cx: &'a Context,
    pub(super) reads: Reads,
    in_closure: bool,
    /// Rises with each property that is read, and each variable that may have come from one.
    properties_seen: usize,
    /// The variables that the expressions bind themselves.
    bound: Vec<Ident>,
    /// The variables in arrays, which a bound variable may go on to stand for.
    listed: Vec<TokenStream>,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(cx: &'a Context) -> Self {
        Self {
            cx,
            reads: Reads::default(),
            in_closure: false,
            properties_seen: 0,
            bound: Vec::new(),
            listed: Vec::new(),
        }
    }

    /// The expression, with each property in it as a plain value.
    pub(super) fn plain(&mut self, expr: &mut Expr) -> TokenStream {
        self.expr(expr);
        expr.to_token_stream()
    }

    /// A `Dispatch` of what the call returns, which for an operand is a value with its name.
    pub(super) fn dispatch(&mut self, call: &mut ExprMethodCall, must_last: bool) -> TokenStream {
        let cx = self.cx;
        self.note_operand(&mut call.receiver, must_last);
        let mut axis_type = quote!(usize);
        let argument = call.args.first_mut().map(|argument| {
            if is_negative_literal(argument) {
                axis_type = quote!(isize);
            }
            match self.counted_from_rank(argument) {
                Some(axis) => hygienic!(#cx::Dispatch(#axis).axis()),
                None => self.plain(argument),
            }
        });
        let (receiver, method) = (&call.receiver, &call.method);
        let receiver = match is_place(receiver) {
            true => hygienic!(#cx::Dispatch(&#receiver).borrowed_receiver),
            false => hygienic!(#cx::Dispatch(#receiver).receiver),
        };
        let call = quote_spanned!(method.span()=> .#method(#argument));
        hygienic!(#cx::Dispatch(#receiver::<::core::primitive::#axis_type>() #call))
    }

    /// Rewrites the receiver of a property, and notes it for the long form of a refusal if it surely
    /// lives that long. With `must_last`, the message for a missing value borrows it that long anyway.
    fn note_operand(&mut self, receiver: &mut Expr, must_last: bool) {
        let cx = self.cx;
        let is_local = self.mentions_bound(receiver.to_token_stream());
        let lasts = !self.in_closure && (must_last || (is_lasting(receiver) && !is_local));
        let borrow = is_place(receiver).then(|| quote!(&));
        self.expr(receiver);
        self.properties_seen += 1;

        if is_variable(receiver) && !is_local {
            self.note_variable(receiver.to_token_stream());
        } else if lasts {
            let note = cx.variable("operand");
            let noted = hygienic!(#cx::Dispatch(#borrow #receiver).noted(&mut #note));
            *receiver = Expr::Verbatim(noted);
            (self.reads.operands).push((note, hygienic!(::core::option::Option::None)));
        } else if is_local {
            for variable in mem::take(&mut self.listed) {
                self.note_variable(variable);
            }
        }
    }

    fn note_variable(&mut self, variable: TokenStream) {
        let cx = self.cx;
        let operand = hygienic!(#cx::Dispatch(&#variable).operand());
        (self.reads.operands).push((cx.variable("operand"), operand));
    }

    fn mentions_bound(&self, tokens: TokenStream) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Ident(name) => self.bound.contains(&name),
            TokenTree::Group(group) => self.mentions_bound(group.stream()),
            _ => false,
        })
    }

    /// `x.rank() - 1` and the like as an axis, which may be negative.
    fn counted_from_rank(&mut self, expr: &mut Expr) -> Option<TokenStream> {
        match unbracketed_mut(expr) {
            Expr::Binary(sum) if matches!(sum.op, BinOp::Add(_) | BinOp::Sub(_)) => {
                let left = self.counted_from_rank(&mut sum.left)?;
                let (op, right) = (&sum.op, self.plain(&mut sum.right));
                Some(quote!(#left #op #right))
            }
            Expr::MethodCall(call) if call.method == "rank" && self.cx.property(call).is_some() => {
                let rank = self.dispatch(call, false);
                Some(hygienic!(#rank.signed()))
            }
            _ => None,
        }
    }

    /// The block to leave with a `MissingValue`. Nothing can jump out of a closure, so there it is `None`.
    fn exit(&mut self) -> Option<Lifetime> {
        self.reads.lacks_in_closure |= self.in_closure;
        let exit = (self.reads.exit).get_or_insert_with(|| self.cx.label("lacking"));
        (!self.in_closure).then(|| exit.clone())
    }

    /// The property as a plain value. The code leaves its condition if the value is missing.
    fn existing(&mut self, call: &mut ExprMethodCall) -> TokenStream {
        let property = self.dispatch(call, true);
        match self.exit() {
            Some(exit) => hygienic!((match #property.existing() {
                ::core::result::Result::Ok(__value) => __value,
                ::core::result::Result::Err(__missing) => break #exit __missing,
            })),
            None => hygienic!(#property.or_stand_in(__first_missing)),
        }
    }

    /// Makes the arithmetic in `expr` checked, if a property goes into it.
    fn check_if_on_property(&mut self, expr: &mut Expr, operation: &Ident) {
        let (cx, source, before) = (self.cx, source::text(expr), self.properties_seen);
        self.parts(expr);
        if self.properties_seen > before {
            let on_missing = match self.exit() {
                Some(exit) => hygienic!(break #exit __missing),
                None => {
                    hygienic!(__first_missing.note(__missing); #cx::Dispatch(__pair).stand_in())
                }
            };
            *expr = Expr::Verbatim(arithmetic::checked(
                cx,
                expr,
                operation,
                &source,
                &on_missing,
            ));
        }
    }

    /// `value in set` as a plain boolean.
    fn contained(&mut self, value: &mut Expr, mut set: Expr) -> TokenStream {
        let cx = self.cx;
        let span = set.span();
        let value = self.plain(value);
        let Expr::Array(list) = unbracketed_mut(&mut set) else {
            let set = self.plain(&mut set);
            let call = quote_spanned!(span=> .is_in(&(#set)));
            return hygienic!(#cx::Candidate(&(#value)) #call);
        };
        let members = list.elems.iter_mut().map(|member| self.plain(member));
        hygienic!((match &(#value) {
            __value => <[_]>::contains(&[#(*__value == (#members)),*], &true),
        }))
    }
}

impl Visitor for Rewriter<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        if let Some(operation) = arithmetic::operation(expr) {
            return self.check_if_on_property(expr, &operation);
        }
        match expr {
            Expr::MethodCall(call) => match self.cx.property(call) {
                Some(row) if row.may_be_missing => *expr = Expr::Verbatim(self.existing(call)),
                Some(_) => {
                    self.note_operand(&mut call.receiver, false);
                    self.each(&mut call.args);
                }
                None => self.parts(expr),
            },
            Expr::Binary(pair) => match membership::take_set(pair) {
                Some(set) => *expr = Expr::Verbatim(self.contained(&mut pair.left, set)),
                None => self.parts(expr),
            },
            Expr::Closure(_) | Expr::Async(_) => {
                let outer = mem::replace(&mut self.in_closure, true);
                self.parts(expr);
                self.in_closure = outer;
            }
            Expr::Path(name) => {
                let is_bound = self.bound.iter().any(|bound| name.path.is_ident(bound));
                self.properties_seen += usize::from(is_bound && self.properties_seen > 0);
            }
            Expr::Array(array) => {
                for element in &mut array.elems {
                    let variable = match unbracketed(element) {
                        Expr::Reference(reference) => &reference.expr,
                        other => other,
                    };
                    if is_variable(variable) && !self.mentions_bound(variable.to_token_stream()) {
                        self.listed.push(variable.to_token_stream());
                    }
                    self.expr(element);
                }
            }
            _ => self.parts(expr),
        }
    }

    fn binding(&mut self, variable: &Ident) {
        self.bound.push(variable.clone());
    }

    /// Other macros' arguments need not be Rust, but `matches!` is known to start with a value.
    fn macro_call(&mut self, call: &mut Macro) {
        let name = call.path.segments.last();
        if name.is_none_or(|name| name.ident != "matches") {
            return;
        }
        let split = |input: ParseStream| Ok((input.parse()?, input.parse::<TokenStream>()?));
        if let Ok((mut value, pattern)) = split.parse2(call.tokens.clone()) {
            let value = self.plain(&mut value);
            call.tokens = quote!(#value #pattern);
        }
    }
}
