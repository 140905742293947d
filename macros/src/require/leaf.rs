//! Writes the check of one comparison, membership or boolean, and the words for its failure.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Lifetime};

use super::ast::{Holding, Leaf, Reads, Side, Support, Test};
use super::hygienic;

/// One way to fail.
pub(super) struct Failure {
    /// An expression for the runtime's `Failure`.
    pub(super) value: TokenStream,
    variables: Vec<Ident>,
}

impl Failure {
    /// The variables that `value` reads, as a tuple or a pattern.
    pub(super) fn carried(&self) -> TokenStream {
        let variables = &self.variables;
        hygienic!((#(#variables,)*))
    }
}

/// Leaves the block `refused` with these failures in words.
pub(super) fn refuse(support: &Support, refused: &Lifetime, failed: &[&Failure]) -> TokenStream {
    let values = failed.iter().map(|failure| &failure.value);
    // Borrowed where they are, the earlier values would be stored even if a later side holds.
    let earlier = failed.iter().rev().skip(1).map(|failure| failure.carried());
    hygienic!(#(let #earlier = #earlier;)* break #refused #support::explain(&[#(#values),*]);)
}

/// Runs `on_failure`, which may use the leaf's [`failure`], unless it holds. It goes in a [`guard`].
pub(super) fn check(support: &Support, leaf: &Leaf, on_failure: TokenStream) -> TokenStream {
    let values = leaf.sides.iter().map(Side::evaluate);
    let variables: Vec<_> = leaf.sides.iter().map(|side| &side.variable).collect();
    let captures = leaf.sides.iter().map(|side| side.capture(support));
    let (test, check_gap) = (test(support, leaf), check_gap(&leaf.reads));
    // Unlike `let`, `match` keeps alive the temporaries that a value borrows from.
    hygienic!(match (#(#values,)*) {
        (#(#variables,)*) => {
            let __holds: ::core::primitive::bool = #test;
            #check_gap
            if !__holds {
                let (#(#variables,)*) = (#(#captures,)*);
                #on_failure
            }
        }
    };)
}

/// Declares what the code needs to read properties, and gives it somewhere to go if one is missing.
pub(super) fn guard(
    support: &Support,
    code: TokenStream,
    reads: &Reads,
    span: Span,
    on_lack: impl FnOnce(Failure) -> TokenStream,
) -> TokenStream {
    let (operands, values): (Vec<_>, Vec<_>) = reads.operands.iter().cloned().unzip();
    let declare = hygienic!(let (#(mut #operands,)*) = (#(#values,)*););
    let Some(exit) = &reads.exit else {
        return hygienic!({ #declare #code });
    };
    let (exists, lack) = (support.label("exists"), support.variable("lack"));
    let gap = (reads.lacks_in_closure).then(
        || hygienic!(let __gap = &<#support::Gap<'_> as ::core::default::Default>::default();),
    );
    let located = located(support, span, operands.iter().map(|name| quote!(#name)));
    let on_lack = on_lack(Failure {
        value: hygienic!(#support::Cause::Lack(#lack) #located),
        variables: operands.into_iter().chain([lack.clone()]).collect(),
    });
    hygienic!(#exists: {
        #declare
        let #lack: #support::Lack<'_> = #exit: { #gap #code break #exists; };
        #on_lack
    })
}

/// Fails if a closure has lacked a value.
pub(super) fn check_gap(reads: &Reads) -> Option<TokenStream> {
    let exit = &reads.exit;
    reads.lacks_in_closure.then(|| {
        hygienic!(
            if let ::core::option::Option::Some(__lack) = __gap.get() {
                break #exit __lack;
            }
        )
    })
}

/// The user's `&str` or `String` as a `&str`.
pub(super) fn borrowed_text(support: &Support, text: &TokenStream) -> TokenStream {
    let span = Span::mixed_site().located_at(text.span());
    let borrowed = quote_spanned!(span=> &(#text));
    hygienic!(#support::text(#borrowed))
}

fn test(support: &Support, leaf: &Leaf) -> TokenStream {
    let (subject, others) = (leaf.sides[0].place(), &leaf.sides[1..]);
    let mut test = match &leaf.test {
        Test::IsTrue => subject,
        Test::Compare(op) => {
            let other = others[0].place();
            quote!(#subject #op #other)
        }
        Test::InList => {
            let found = support.label("found");
            let equalities = others.iter().map(|member| {
                let (span, member) = (member.span(), member.place());
                quote_spanned!(span=> #subject == #member)
            });
            // Statements, since rustc recurses over a chain of `||`.
            hygienic!((#found: { #(if #equalities { break #found true; })* false }))
        }
        Test::InSet => {
            let (span, set) = (others[0].span(), others[0].place());
            let contains = quote_spanned!(span=> .is_in(&#set));
            hygienic!(#support::Candidate(&#subject) #contains)
        }
    };
    // `!(a < b)` is not `a >= b` when one is NaN, so only the words are negated.
    if leaf.negated {
        test = quote_spanned!(leaf.sides[0].span()=> !(#test));
    }
    let names: Vec<_> = leaf.properties().map(|side| &side.variable).collect();
    hygienic!(match (#(&#names.value,)*) {
        (#(::core::option::Option::Some(#names),)*) => #test,
        _ => false,
    })
}

pub(super) fn failure(support: &Support, leaf: &Leaf) -> Failure {
    let (mut subject, others) = (&leaf.sides[0], &leaf.sides[1..]);
    let membership = ("EXPECTED_IN", "EXPECTED_NOT_IN");
    let ((plain, negated), expected) = match &leaf.test {
        Test::IsTrue => {
            let expected = !leaf.negated;
            (
                ("EXPECTED_TRUE", "EXPECTED_FALSE"),
                quote!(Boolean(#expected)),
            )
        }
        Test::Compare(op) => {
            let mut other = &others[0];
            let swap = subject.is_bare_constant() && !other.is_bare_constant();
            if swap {
                (subject, other) = (other, subject);
            }
            let other = other.term(support);
            (relation(op, swap), quote!(Value(#other)))
        }
        Test::InSet => {
            let set = others[0].term(support);
            (membership, quote!(Set(#set)))
        }
        Test::InList => {
            let members = others.iter().map(|member| member.term(support));
            (membership, quote!(List(&[#(#members),*])))
        }
    };
    let words = Ident::new(
        if leaf.negated { negated } else { plain },
        Span::call_site(),
    );

    let noted = leaf.reads.operands.iter().map(|(name, _)| name);
    // An operand that is made from temporaries could not be noted, but its side has it.
    let temporary = leaf.properties().filter(|side| side.has_temporaries);
    let temporary =
        temporary.map(|Side { variable, .. }| quote!(#support::Probe(&#variable).operand()));
    let operands = noted.clone().map(|name| quote!(#name)).chain(temporary);
    let (subject, located) = (subject.term(support), located(support, leaf.span, operands));
    let sides = leaf.sides.iter().map(|side| &side.variable);
    Failure {
        value: hygienic!(
            #support::Cause::Test(#subject, #support::messages::#words, #support::Expected::#expected)
                #located
        ),
        variables: sides.chain(noted).cloned().collect(),
    }
}

/// A method call that `#[track_caller]` places at `span`.
fn located(
    support: &Support,
    span: Span,
    operands: impl Iterator<Item = TokenStream>,
) -> TokenStream {
    let operands = hygienic!(&[#(&#support::Probe(#operands).mention()),*]);
    quote_spanned!(span=> .here(#operands))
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

impl Leaf {
    fn properties(&self) -> impl Iterator<Item = &Side> {
        (self.sides.iter()).filter(|side| matches!(side.holding, Holding::Property))
    }
}

impl Side {
    /// Errors point at the user's code, and lints know that it is generated.
    fn span(&self) -> Span {
        Span::mixed_site().located_at(self.span)
    }

    fn is_bare_constant(&self) -> bool {
        self.is_constant && self.label.is_none()
    }

    fn evaluate(&self) -> TokenStream {
        let Self { value, source, .. } = self;
        match &self.holding {
            Holding::Property => hygienic!(#value.side(#source)),
            Holding::Value => hygienic!(#value),
            Holding::Reference => hygienic!(&(#value)),
            Holding::Hoisted(name) => hygienic!(#name),
        }
    }

    /// The user's value. By now a property's variable refers to the inside of its `Side`.
    fn place(&self) -> TokenStream {
        let mut variable = self.variable.clone();
        variable.set_span(self.span());
        match self.holding {
            Holding::Value => quote!(#variable),
            _ => quote_spanned!(self.span()=> *#variable),
        }
    }

    /// The runtime's `Side`, with as much of the value as can be shown.
    fn capture(&self, support: &Support) -> TokenStream {
        let (variable, source, is_constant) = (&self.variable, &self.source, self.is_constant);
        let named = |value| hygienic!(#support::Side::of_source(#source, #is_constant, #value));
        let side = match self.holding {
            Holding::Property => quote!(#variable),
            Holding::Value => named(quote!(#variable)),
            _ => named(hygienic!(#support::Probe(#variable).copied())),
        };
        hygienic!(#support::Probe(#side).printable())
    }

    /// The captured side, under its label.
    fn term(&self, support: &Support) -> TokenStream {
        let variable = &self.variable;
        match self
            .label
            .as_ref()
            .map(|label| borrowed_text(support, label))
        {
            Some(label) => hygienic!(&#support::Labelled(#label, &#variable)),
            None => hygienic!(&#variable),
        }
    }
}
