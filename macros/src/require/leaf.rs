//! Writes the check of one comparison, membership or boolean, and the reason for its failure.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::BinOp;
use syn::spanned::Spanned;

use super::ast::{Gaps, Kind, Leaf, Side, Support, Test};
use super::hygienic;

pub(super) fn check(support: &Support, leaf: &Leaf, fallback: &TokenStream) -> TokenStream {
    let others = match &leaf.test {
        Test::IsTrue => &[][..],
        Test::Compare(_, other) | Test::InSet(other) => std::slice::from_ref(other),
        Test::InList(members) => members,
    };
    let bind = |(index, side)| Bound {
        support,
        side,
        variable: format_ident!("__side{index}", span = Span::mixed_site()),
    };
    let sides = [&leaf.subject].into_iter().chain(others);
    let sides: Vec<Bound> = sides.enumerate().map(bind).collect();

    let values = sides.iter().map(Bound::evaluate);
    let variables: Vec<_> = sides.iter().map(|side| &side.variable).collect();
    let test = test(support, leaf, &sides);
    let holds = hygienic!(match (#(&#variables.value,)*) {
        (#(::core::option::Option::Some(#variables),)*) => #test,
        _ => false,
    });
    let check_gap = check_gap(&leaf.gaps);
    let refusal = refusal(support, leaf, &sides);
    // Unlike `let`, `match` keeps alive the temporaries that a value borrows from.
    hygienic!(match (#(#values,)*) {
        (#(#variables,)*) => {
            let __holds: ::core::primitive::bool = #holds;
            #check_gap
            if !__holds {
                match (__why, #refusal) { __why => { #fallback } }
            }
        }
    })
}

/// Fails if a closure has read a property that does not exist.
pub(super) fn check_gap(gaps: &Gaps) -> Option<TokenStream> {
    let exit = &gaps.exit;
    gaps.in_closure.then(|| {
        hygienic!(
            if let ::core::option::Option::Some(__subject) = __gap.get() {
                break #exit __subject;
            }
        )
    })
}

/// A method call that `#[track_caller]` and type errors place at `span`.
pub(super) fn located(span: Span, method: &str, arguments: TokenStream) -> TokenStream {
    let method = Ident::new(method, span);
    quote_spanned!(span=> .#method(#arguments))
}

/// The user's `&str` or `String` as a `&str`.
pub(super) fn borrowed_text(support: &Support, text: &TokenStream) -> TokenStream {
    let span = Span::mixed_site().located_at(text.span());
    let borrowed = quote_spanned!(span=> &(#text));
    hygienic!(#support::text(#borrowed))
}

fn test(support: &Support, leaf: &Leaf, sides: &[Bound]) -> TokenStream {
    let (subject, others) = (sides[0].place(), &sides[1..]);
    let test = match &leaf.test {
        Test::IsTrue => subject,
        Test::Compare(op, _) => {
            let other = others[0].place();
            quote!(#subject #op #other)
        }
        Test::InList(_) => {
            let equalities = others.iter().map(|member| {
                let (span, member) = (member.span(), member.place());
                quote_spanned!(span=> #subject == #member)
            });
            hygienic!(#(#equalities)||*)
        }
        Test::InSet(_) => {
            let (span, set) = (others[0].span(), others[0].place());
            let contains = located(span, "is_in", quote_spanned!(span=> &#set));
            hygienic!(#support::Candidate(&#subject) #contains)
        }
    };
    // `!(a < b)` is not `a >= b` when one is NaN, so only the words are negated.
    if leaf.negated {
        quote_spanned!(sides[0].span()=> !(#test))
    } else {
        test
    }
}

fn refusal(support: &Support, leaf: &Leaf, sides: &[Bound]) -> TokenStream {
    let words = |plain, negated| {
        let name = if leaf.negated { negated } else { plain };
        let name = Ident::new(name, Span::call_site());
        quote!(#support::messages::#name)
    };
    let (mut subject, others) = (&sides[0], &sides[1..]);
    let arguments = match &leaf.test {
        Test::IsTrue => {
            let (words, expected) = (words("EXPECTED_TRUE", "EXPECTED_FALSE"), !leaf.negated);
            quote!(#words, #expected)
        }
        Test::Compare(op, _) => {
            let mut other = &others[0];
            let swap = subject.is_bare_constant() && !other.is_bare_constant();
            if swap {
                (subject, other) = (other, subject);
            }
            let (plain, negated) = relation(op, swap);
            let (words, other) = (words(plain, negated), other.capture());
            quote!(#words, #other)
        }
        Test::InSet(_) => {
            let (words, set) = (words("EXPECTED_IN", "EXPECTED_NOT_IN"), others[0].capture());
            quote!(#words, #support::InSet(#set))
        }
        Test::InList(_) => {
            let words = words("EXPECTED_IN", "EXPECTED_NOT_IN");
            let members = others.iter().map(Bound::capture);
            let list = members.fold(quote!(()), |list, member| quote!((#list, #member)));
            quote!(#words, #support::InList(#list))
        }
    };
    let (subject, call) = (subject.capture(), located(leaf.span, "failed", arguments));
    quote!(#subject #call)
}

/// The constants in `messages` for a comparison and for its negation.
fn relation(op: &BinOp, swapped: bool) -> (&'static str, &'static str) {
    match (op, swapped) {
        (BinOp::Lt(_), false) | (BinOp::Gt(_), true) => ("EXPECTED_LT_MSG", "EXPECTED_GE_MSG"),
        (BinOp::Le(_), false) | (BinOp::Ge(_), true) => ("EXPECTED_LE_MSG", "EXPECTED_GT_MSG"),
        (BinOp::Gt(_), false) | (BinOp::Lt(_), true) => ("EXPECTED_GT_MSG", "EXPECTED_LE_MSG"),
        (BinOp::Ge(_), false) | (BinOp::Le(_), true) => ("EXPECTED_GE_MSG", "EXPECTED_LT_MSG"),
        (BinOp::Ne(_), _) => ("EXPECTED_NE_MSG", "EXPECTED_EQ_MSG"),
        _ => ("EXPECTED_EQ_MSG", "EXPECTED_NE_MSG"),
    }
}

/// A side, and the variable that holds the runtime's `Side` for it.
struct Bound<'a> {
    support: &'a Support,
    side: &'a Side,
    variable: Ident,
}

impl Bound<'_> {
    /// Errors point at the user's code, and lints know that it is generated.
    fn span(&self) -> Span {
        Span::mixed_site().located_at(self.side.span)
    }

    fn is_bare_constant(&self) -> bool {
        self.side.kind == Kind::Constant && self.side.label.is_none()
    }

    fn evaluate(&self) -> TokenStream {
        let (support, Side { value, source, .. }) = (self.support, self.side);
        match self.side.kind {
            Kind::Property => hygienic!(#value.side(#source)),
            Kind::Constant => hygienic!(#support::Side::constant(#source, &(#value))),
            Kind::Plain => hygienic!(#support::Side::plain(#source, &(#value))),
        }
    }

    /// The user's value, where the variable refers to the inside of the `Side`.
    fn place(&self) -> TokenStream {
        let mut variable = self.variable.clone();
        variable.set_span(self.span());
        match self.side.kind {
            Kind::Property => quote_spanned!(self.span()=> *#variable),
            Kind::Constant | Kind::Plain => quote_spanned!(self.span()=> **#variable),
        }
    }

    /// The `Side` with as much of its value as can be shown.
    fn capture(&self) -> TokenStream {
        let (support, variable, place) = (self.support, &self.variable, self.place());
        let read = match self.side.kind {
            Kind::Property => {
                hygienic!(.map(|#variable| (&&&#support::Capture(&#place)).capture()))
            }
            _ => hygienic!(.map_borrowed(|#variable| (&&&#support::Capture(#variable)).capture())),
        };
        let label = self.side.label.as_ref().map(|label| {
            let label = borrowed_text(support, label);
            hygienic!(.labelled(#label))
        });
        hygienic!(#variable #read #label)
    }
}
