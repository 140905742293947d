//! One way for a condition to fail, and the code that handles a value that is missing.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;
use syn::Lifetime;

use super::context::{Context, hygienic};

pub(super) struct Failure {
    /// An expression that puts the failure into words, as an `Unmet`.
    pub(super) unmet: TokenStream,
    /// The variables that `unmet` reads.
    pub(super) variables: Vec<Ident>,
}

/// What an expression needs for the properties that it reads.
#[derive(Default)]
pub(super) struct Reads {
    /// The block that it leaves if a property, or the result of arithmetic, is missing.
    pub(super) exit: Option<Lifetime>,
    /// Whether a value can be missing in a closure, which notes it in `__first_missing` instead.
    pub(super) lacks_in_closure: bool,
    /// The variables that hold its operands for the long form, with their first values.
    pub(super) operands: Vec<(Ident, TokenStream)>,
}

impl Reads {
    /// Declares what `code` needs, and gives it somewhere to go if a value is missing.
    pub(super) fn guard(
        &self,
        cx: &Context,
        code: TokenStream,
        span: Span,
        on_missing: impl FnOnce(Failure) -> TokenStream,
    ) -> TokenStream {
        let (operands, values): (Vec<_>, Vec<_>) = self.operands.iter().cloned().unzip();
        let declare = hygienic!(let (#(mut #operands,)*) = (#(#values,)*););
        let Some(exit) = &self.exit else {
            return hygienic!({ #declare #code });
        };
        let (exists, missing) = (cx.label("exists"), cx.variable("missing"));
        let first_missing = self.lacks_in_closure.then(|| {
            hygienic!(
                let __first_missing = &<#cx::FirstMissing<'_> as ::core::default::Default>::default();
            )
        });
        let cause = hygienic!(#cx::Cause::Missing(#missing));
        let on_missing = on_missing(self.failure(cx, cause, vec![missing.clone()], &[], span));
        hygienic!(#exists: {
            #declare
            let #missing: #cx::MissingValue<'_> = #exit: { #first_missing #code break #exists; };
            #on_missing
        })
    }

    pub(super) fn fail_if_closure_lacked(&self) -> Option<TokenStream> {
        let exit = &self.exit;
        self.lacks_in_closure.then(|| {
            hygienic!(
                if let ::core::option::Option::Some(__missing) = __first_missing.get() {
                    break #exit __missing;
                }
            )
        })
    }

    /// A failure at `span`, whose `cause` reads `variables`. Its long form has the operands that were
    /// read, and then those in `mentions`.
    pub(super) fn failure(
        &self,
        cx: &Context,
        cause: TokenStream,
        mut variables: Vec<Ident>,
        mentions: &[&Ident],
        span: Span,
    ) -> Failure {
        let noted: Vec<_> = self.operands.iter().map(|(name, _)| name).collect();
        let operands = hygienic!(&[#(&#cx::Dispatch(#noted).mention(),)* #(&#mentions,)*]);
        variables.extend(noted.iter().chain(mentions).copied().cloned());
        // `#[track_caller]` takes the location from the method's name.
        let unmet = quote_spanned!(span=> #cause.explain(#operands));
        Failure { unmet, variables }
    }
}
