//! Rewrites the calls that may read a property of an operand.
//!
//! A macro cannot see types, so each such call goes through the runtime's `Probe`, which leaves
//! everything but operands as it is.

use std::mem;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Error, Expr, ExprMethodCall, Item, Macro, Result, UnOp};

use super::ast::{Gaps, Support};
use super::{hygienic, membership};

struct Property {
    method: &'static str,
    takes_axis: bool,
    may_be_missing: bool,
}

fn property(call: &ExprMethodCall) -> Option<Property> {
    let all = [
        ("rank", false, false),
        ("shape", false, false),
        ("strides", false, false),
        ("dtype", false, false),
        ("is_empty", false, false),
        ("length", false, true),
        ("ews", false, true),
        ("ordering", false, true),
        ("dim", true, true),
        ("stride", true, true),
    ];
    let (method, takes_axis, may_be_missing) = all.into_iter().find(|row| call.method == row.0)?;
    let fits = call.turbofish.is_none() && call.args.len() == usize::from(takes_axis);
    fits.then_some(Property {
        method,
        takes_axis,
        may_be_missing,
    })
}

pub(super) fn is_property(call: &ExprMethodCall) -> bool {
    property(call).is_some()
}

/// The expression inside any brackets.
pub(super) fn unbracketed(expr: &mut Expr) -> &mut Expr {
    match expr {
        Expr::Group(group) => unbracketed(&mut group.expr),
        Expr::Paren(paren) => unbracketed(&mut paren.expr),
        other => other,
    }
}

/// Rewrites the expressions of one condition.
pub(super) struct Rewriter<'a> {
    support: &'a Support,
    gaps: Gaps,
    in_closure: bool,
    error: Option<Error>,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(support: &'a Support) -> Self {
        Self {
            support,
            gaps: Gaps::default(),
            in_closure: false,
            error: None,
        }
    }

    pub(super) fn finish(self) -> Result<Gaps> {
        self.error.map_or(Ok(self.gaps), Err)
    }

    /// The expression, with each property in it as a plain value.
    pub(super) fn plain(&mut self, expr: &mut Expr) -> TokenStream {
        self.visit_expr_mut(expr);
        expr.to_token_stream()
    }

    /// A `Probe` of what the call returns, which for an operand is a value with its subject.
    pub(super) fn probe(&mut self, call: &mut ExprMethodCall) -> TokenStream {
        let support = self.support;
        let borrow = is_place(&call.receiver).then(|| quote!(&));
        let receiver = self.plain(&mut call.receiver);
        let takes_axis = property(call).is_some_and(|property| property.takes_axis);
        let axis = takes_axis.then(|| self.axis(&mut call.args[0]));
        let method = &call.method;
        let call = quote_spanned!(method.span()=> .#method(#axis));
        hygienic!(#support::Probe(#support::Probe(#borrow #receiver).receiver() #call))
    }

    fn axis(&mut self, axis: &mut Expr) -> TokenStream {
        let support = self.support;
        match self.counted_from_rank(axis) {
            Some(axis) => hygienic!(#support::Probe(#axis).axis()),
            None => self.plain(axis),
        }
    }

    /// `x.rank() - 1` and the like, in arithmetic that cannot overflow.
    fn counted_from_rank(&mut self, expr: &mut Expr) -> Option<TokenStream> {
        match unbracketed(expr) {
            Expr::Binary(sum) if matches!(sum.op, BinOp::Add(_) | BinOp::Sub(_)) => {
                let left = self.counted_from_rank(&mut sum.left)?;
                let (op, right) = (&sum.op, self.plain(&mut sum.right));
                Some(quote!(#left #op #right))
            }
            Expr::MethodCall(call) => {
                property(call).filter(|property| property.method == "rank")?;
                let rank = self.probe(call);
                Some(hygienic!(#rank.signed()))
            }
            _ => None,
        }
    }

    fn existing(&mut self, call: &mut ExprMethodCall) -> TokenStream {
        let probe = self.probe(call);
        let exit = self.gaps.exit.get_or_insert_with(|| self.support.label());
        if self.in_closure {
            // Nothing can jump out of a closure, so the gap is noted and reported afterwards.
            self.gaps.in_closure = true;
            return hygienic!(#probe.or_note(__gap));
        }
        hygienic!((match #probe.existing() {
            ::core::result::Result::Ok(__value) => __value,
            ::core::result::Result::Err(__subject) => break #exit __subject,
        }))
    }

    /// `value in set` as a plain boolean.
    fn contained(&mut self, value: &mut Expr, mut set: Expr) -> TokenStream {
        let support = self.support;
        let span = set.span();
        let value = self.plain(value);
        let Expr::Array(list) = unbracketed(&mut set) else {
            let set = self.plain(&mut set);
            let call = quote_spanned!(span=> .is_in(&(#set)));
            return hygienic!(#support::Candidate(&(#value)) #call);
        };
        let members = list.elems.iter_mut().map(|member| self.plain(member));
        hygienic!((match &(#value) { __value => false #(| (*__value == (#members)))* }))
    }
}

impl VisitMut for Rewriter<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::MethodCall(call) if property(call).is_some_and(|it| it.may_be_missing) => {
                *expr = Expr::Verbatim(self.existing(call));
            }
            Expr::Binary(binary) => match membership::set_of(binary) {
                Some(Ok(set)) => *expr = Expr::Verbatim(self.contained(&mut binary.left, set)),
                Some(Err(error)) => self.error = Some(error),
                None => visit_mut::visit_expr_binary_mut(self, binary),
            },
            Expr::Closure(_) | Expr::Async(_) => {
                let outer = mem::replace(&mut self.in_closure, true);
                visit_mut::visit_expr_mut(self, expr);
                self.in_closure = outer;
            }
            Expr::Const(_) => {}
            _ => visit_mut::visit_expr_mut(self, expr),
        }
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

/// Whether using the expression by value would move out of something.
fn is_place(expr: &Expr) -> bool {
    match expr {
        Expr::Path(_) | Expr::Field(_) | Expr::Index(_) => true,
        Expr::Unary(unary) => matches!(unary.op, UnOp::Deref(_)),
        Expr::Group(group) => is_place(&group.expr),
        Expr::Paren(paren) => is_place(&paren.expr),
        _ => false,
    }
}
