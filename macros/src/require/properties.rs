//! Rewrites the calls that may read a property of an operand, and the arithmetic on them.
//!
//! A macro cannot see types, so each goes through the runtime's `Probe`, which leaves everything but
//! operands and integers as it is.

use std::mem;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, ExprMethodCall, Item, Lifetime, Macro, PatIdent};

use super::ast::{Reads, Support};
use super::shapes::{
    is_lasting, is_negative_literal, is_place, is_variable, unbracketed, unbracketed_mut,
};
use super::{arithmetic, hygienic, membership, source};
use crate::errors::Errors;

/// Each method, its number of arguments, and whether an operand may lack what it reads.
const PROPERTIES: [(&str, usize, bool); 12] = [
    ("rank", 0, false),
    ("shape", 0, false),
    ("strides", 0, false),
    ("dtype", 0, false),
    ("is_empty", 0, false),
    ("length", 0, true),
    ("ews", 0, true),
    ("ordering", 0, true),
    ("is_non_overlapping", 0, true),
    ("is_contiguous_in", 1, true),
    ("dim", 1, true),
    ("stride", 1, true),
];

/// `None` if the call reads no property.
fn may_be_missing(call: &ExprMethodCall) -> Option<bool> {
    let is_called = |row: &&(_, _, _)| call.method == row.0 && call.args.len() == row.1;
    let row = PROPERTIES.iter().find(is_called)?;
    call.turbofish.is_none().then_some(row.2)
}

pub(super) fn is_property(call: &ExprMethodCall) -> bool {
    may_be_missing(call).is_some()
}

/// Rewrites the expressions of one leaf, or the head of a group.
pub(super) struct Rewriter<'a> {
    pub(super) support: &'a Support,
    pub(super) errors: &'a mut Errors,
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
    pub(super) fn new(support: &'a Support, errors: &'a mut Errors) -> Self {
        Self {
            support,
            errors,
            reads: Reads::default(),
            in_closure: false,
            properties_seen: 0,
            bound: Vec::new(),
            listed: Vec::new(),
        }
    }

    /// The expression, with each property in it as a plain value.
    pub(super) fn plain(&mut self, expr: &mut Expr) -> TokenStream {
        self.visit_expr_mut(expr);
        expr.to_token_stream()
    }

    /// A `Probe` of what the call returns, which for an operand is a value with its name.
    pub(super) fn probe(&mut self, call: &mut ExprMethodCall, must_last: bool) -> TokenStream {
        let support = self.support;
        self.note_operand(&mut call.receiver, must_last);
        let mut axis_type = quote!(usize);
        let argument = call.args.first_mut().map(|argument| {
            if is_negative_literal(argument) {
                axis_type = quote!(isize);
            }
            match self.counted_from_rank(argument) {
                Some(axis) => hygienic!(#support::Probe(#axis).axis()),
                None => self.plain(argument),
            }
        });
        let (receiver, method) = (&call.receiver, &call.method);
        let receiver = match is_place(receiver) {
            true => hygienic!(#support::Probe(&#receiver).borrowed_receiver),
            false => hygienic!(#support::Probe(#receiver).receiver),
        };
        let call = quote_spanned!(method.span()=> .#method(#argument));
        hygienic!(#support::Probe(#receiver::<::core::primitive::#axis_type>() #call))
    }

    /// Rewrites the receiver of a property, and keeps it for the long form of a refusal if it surely
    /// lives that long. One that `must_last` has to anyway.
    fn note_operand(&mut self, receiver: &mut Expr, must_last: bool) {
        let support = self.support;
        let is_local = self.mentions_bound(receiver.to_token_stream());
        let lasts = !self.in_closure && (must_last || (is_lasting(receiver) && !is_local));
        let borrow = is_place(receiver).then(|| quote!(&));
        self.visit_expr_mut(receiver);
        self.properties_seen += 1;

        if is_variable(receiver) && !is_local {
            self.note_variable(receiver.to_token_stream());
        } else if lasts {
            let note = support.variable("operand");
            let noted = hygienic!(#support::Probe(#borrow #receiver).noted(&mut #note));
            *receiver = Expr::Verbatim(noted);
            (self.reads.operands).push((note, hygienic!(::core::option::Option::None)));
        } else if is_local {
            for variable in mem::take(&mut self.listed) {
                self.note_variable(variable);
            }
        }
    }

    fn note_variable(&mut self, variable: TokenStream) {
        let support = self.support;
        let operand = hygienic!(#support::Probe(&#variable).operand());
        (self.reads.operands).push((support.variable("operand"), operand));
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
            Expr::MethodCall(call) if call.method == "rank" && is_property(call) => {
                let rank = self.probe(call, false);
                Some(hygienic!(#rank.signed()))
            }
            _ => None,
        }
    }

    /// The block to leave with a `Lack`. Nothing can jump out of a closure, so there it is `None`.
    fn exit(&mut self) -> Option<Lifetime> {
        self.reads.lacks_in_closure |= self.in_closure;
        let exit = (self.reads.exit).get_or_insert_with(|| self.support.label("lacking"));
        (!self.in_closure).then(|| exit.clone())
    }

    fn existing(&mut self, call: &mut ExprMethodCall) -> TokenStream {
        let probe = self.probe(call, true);
        match self.exit() {
            Some(exit) => hygienic!((match #probe.existing() {
                ::core::result::Result::Ok(__value) => __value,
                ::core::result::Result::Err(__lack) => break #exit __lack,
            })),
            None => hygienic!(#probe.or_note(__gap)),
        }
    }

    fn check_if_on_property(&mut self, expr: &mut Expr, operation: &Ident) {
        let (support, source, before) = (self.support, source::text(expr), self.properties_seen);
        visit_mut::visit_expr_mut(self, expr);
        if self.properties_seen > before {
            let on_lack = match self.exit() {
                Some(exit) => hygienic!(break #exit __lack),
                None => hygienic!(__gap.note(__lack); #support::Probe(__pair).stand_in()),
            };
            *expr = Expr::Verbatim(arithmetic::checked(
                support, expr, operation, &source, &on_lack,
            ));
        }
    }

    /// `value in set` as a plain boolean.
    fn contained(&mut self, value: &mut Expr, mut set: Expr) -> TokenStream {
        let support = self.support;
        let span = set.span();
        let value = self.plain(value);
        let Expr::Array(list) = unbracketed_mut(&mut set) else {
            let set = self.plain(&mut set);
            let call = quote_spanned!(span=> .is_in(&(#set)));
            return hygienic!(#support::Candidate(&(#value)) #call);
        };
        let members = list.elems.iter_mut().map(|member| self.plain(member));
        hygienic!((match &(#value) {
            __value => [#(*__value == (#members)),*].contains(&true),
        }))
    }
}

impl VisitMut for Rewriter<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Some(operation) = arithmetic::operation(expr) {
            return self.check_if_on_property(expr, &operation);
        }
        match expr {
            Expr::MethodCall(call) => match may_be_missing(call) {
                Some(true) => *expr = Expr::Verbatim(self.existing(call)),
                Some(false) => self.note_operand(&mut call.receiver, false),
                None => visit_mut::visit_expr_method_call_mut(self, call),
            },
            Expr::Binary(binary) => match membership::set_of(binary) {
                Some(Ok(set)) => *expr = Expr::Verbatim(self.contained(&mut binary.left, set)),
                Some(Err(error)) => self.errors.add(error),
                None => visit_mut::visit_expr_binary_mut(self, binary),
            },
            Expr::Closure(_) | Expr::Async(_) => {
                let outer = mem::replace(&mut self.in_closure, true);
                visit_mut::visit_expr_mut(self, expr);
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
                    self.visit_expr_mut(element);
                }
            }
            // What the compiler works out cannot leave a block.
            Expr::Repeat(array) => self.visit_expr_mut(&mut array.expr),
            Expr::Const(_) => {}
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
        self.bound.push(pattern.ident.clone());
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    /// Other macros' arguments need not be Rust, but `matches!` is known to start with a value.
    fn visit_macro_mut(&mut self, call: &mut Macro) {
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

    /// A nested function is no part of the condition.
    fn visit_item_mut(&mut self, _: &mut Item) {}
}
