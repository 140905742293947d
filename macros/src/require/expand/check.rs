//! Writes the check of one comparison, and the words for its failure.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::context::{Context, hygienic};
use super::failure::{Failure, Reads};
use super::rewrite::Rewriter;
use super::side::{Holding, Side};
use crate::require::ast::expr::{Expr, Kind};
use crate::require::ast::grammar::is_comparison;

pub(super) struct Check<'a> {
    cx: &'a Context,
    /// What is tested, then what it is tested against.
    pub(super) sides: Vec<Side>,
    pub(super) reads: Reads,
    form: Form,
    negated: bool,
    /// The first token, which a refusal gives as its location.
    span: Span,
}

enum Form {
    IsTrue,
    /// Holds the operator.
    Compare(TokenStream),
    /// `in [..]`, whose members may differ in type.
    InList,
    /// `in` a range, or a list that is not written out.
    InSet,
}

impl<'a> Check<'a> {
    pub(super) fn new(cx: &'a Context, test: &Expr, negated: bool) -> Self {
        let (mut rewriter, mut values) = (Rewriter::new(cx), test.operands());
        let form = match test.key_of(Kind::Binary) {
            "in" if values[1].unbracketed().kind == Kind::Array => {
                values.splice(1.., values[1].unbracketed().operands());
                Form::InList
            }
            "in" => Form::InSet,
            operator if is_comparison(operator) => Form::Compare(test.key().to_token_stream()),
            _ => Form::IsTrue,
        };
        let sides = match form {
            Form::IsTrue => vec![Side::boolean(test, &mut rewriter)],
            _ => values
                .iter()
                .map(|it| Side::new(it, &mut rewriter))
                .collect(),
        };
        Self {
            cx,
            sides,
            reads: rewriter.reads,
            form,
            negated,
            span: test.span(),
        }
    }

    /// Code that falls through if the comparison holds. Otherwise it runs `on_failure`, which may use
    /// the [`failure`](Self::failure), or what `on_missing` writes.
    pub(super) fn write(
        &self,
        on_failure: TokenStream,
        on_missing: impl FnOnce(Failure) -> TokenStream,
    ) -> TokenStream {
        let values = self.sides.iter().map(Side::evaluate);
        let variables = self.sides.iter().map(|side| &side.variable);
        let captures = self.sides.iter().flat_map(|side| side.captures(self.cx));
        let (captured, captures): (Vec<_>, Vec<_>) = captures.unzip();
        let (test, after_test) = (self.test(), self.reads.fail_if_closure_lacked());
        // Unlike `let`, `match` keeps alive the temporaries that a value borrows from.
        let code = hygienic!(match (#(#values,)*) {
            (#(#variables,)*) => {
                let __holds: ::core::primitive::bool = #test;
                #after_test
                if !__holds {
                    let (#(#captured,)*) = (#(#captures,)*);
                    #on_failure
                }
            }
        };);
        self.reads.guard(self.cx, code, self.span, on_missing)
    }

    fn test(&self) -> TokenStream {
        let (cx, subject, others) = (self.cx, self.sides[0].place(), &self.sides[1..]);
        let mut test = match &self.form {
            Form::IsTrue => subject,
            Form::Compare(op) => {
                let other = others[0].place();
                quote!(#subject #op #other)
            }
            Form::InList => {
                let found = cx.label("found");
                let equalities = others.iter().map(|member| {
                    let (span, member) = (member.span(), member.place());
                    quote_spanned!(span=> #subject == #member)
                });
                // These are statements because a long chain of `||` would overflow rustc's stack.
                hygienic!((#found: { #(if #equalities { break #found true; })* false }))
            }
            Form::InSet => {
                let (span, set) = (others[0].span(), others[0].place());
                let contains = quote_spanned!(span=> .is_in(&#set));
                hygienic!(#cx::Candidate(&#subject) #contains)
            }
        };
        // `!(a < b)` is not `a >= b` when a value is NaN, so the operator stays as written.
        if self.negated {
            test = quote_spanned!(self.sides[0].span()=> !(#test));
        }
        let properties = (self.sides.iter()).filter(|side| side.holding == Holding::Property);
        let names: Vec<_> = properties.map(|side| &side.variable).collect();
        hygienic!(match (#(&#names.value,)*) {
            (#(::core::option::Option::Some(#names),)*) => #test,
            _ => false,
        })
    }

    /// The failure of a comparison that has all its values and does not hold.
    pub(super) fn failure(&self) -> Failure {
        let (cx, mut subject, others) = (self.cx, &self.sides[0], &self.sides[1..]);
        let membership = ["EXPECTED_IN", "EXPECTED_NOT_IN"];
        let (words, expected) = match &self.form {
            Form::IsTrue => {
                let value = !self.negated;
                (["EXPECTED_TRUE", "EXPECTED_FALSE"], quote!(Boolean(#value)))
            }
            Form::Compare(op) => {
                let mut other = &others[0];
                let swap = subject.is_bare_constant() && !other.is_bare_constant();
                if swap {
                    (subject, other) = (other, subject);
                }
                let other = other.term(cx);
                (relation(&op.to_string(), swap), quote!(Value(#other)))
            }
            Form::InSet => {
                let set = others[0].term(cx);
                (membership, quote!(Set(#set)))
            }
            Form::InList => {
                let members = others.iter().map(|member| member.term(cx));
                (membership, quote!(List(&[#(#members),*])))
            }
        };
        let words = Ident::new(words[usize::from(self.negated)], Span::call_site());
        let subject = subject.term(cx);
        let cause =
            hygienic!(#cx::Cause::Test(#subject, #cx::messages::#words, #cx::Expected::#expected));

        let variables = self.sides.iter().map(|it| it.variable.clone()).collect();
        let mentions: Vec<_> = self.sides.iter().flat_map(|side| &side.mention).collect();
        (self.reads).failure(cx, cause, variables, &mentions, self.span)
    }
}

/// The constants in `messages` for a comparison and for its negation.
fn relation(op: &str, swapped: bool) -> [&'static str; 2] {
    match (op, swapped) {
        ("<", false) | (">", true) => ["EXPECTED_LT_MSG", "EXPECTED_GE_MSG"],
        ("<=", false) | (">=", true) => ["EXPECTED_LE_MSG", "EXPECTED_GT_MSG"],
        (">", false) | ("<", true) => ["EXPECTED_GT_MSG", "EXPECTED_LE_MSG"],
        (">=", false) | ("<=", true) => ["EXPECTED_GE_MSG", "EXPECTED_LT_MSG"],
        ("!=", _) => ["EXPECTED_NE_MSG", "EXPECTED_EQ_MSG"],
        _ => ["EXPECTED_EQ_MSG", "EXPECTED_NE_MSG"],
    }
}
