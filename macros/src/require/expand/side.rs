//! One value of a comparison: how it is evaluated, and how it is kept for a refusal.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::context::{Context, hygienic};
use super::rewrite::Rewriter;
use crate::require::ast::expr::{Expr, Kind};
use crate::require::ast::source;

pub(super) struct Side {
    pub(super) variable: Ident,
    pub(super) holding: Holding,
    /// The variable that describes the operand of a property with temporaries. No other variable
    /// may hold that operand.
    pub(super) mention: Option<Ident>,
    value: TokenStream,
    /// If the value may borrow a temporary, the runtime's type for what its syntax tells.
    origin: Option<TokenStream>,
    /// A literal, a constant or a variant, whose value says all that its source does.
    is_constant: bool,
    source: String,
    label: Option<Expr>,
    span: Span,
}

/// What the variable of a [`Side`] holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holding {
    /// The runtime's `Side`, for a call that reads a property if its receiver is an operand.
    Property,
    Value,
    Reference,
    /// A reference to a named constant or static.
    Constant,
}

impl Side {
    pub(super) fn new(expr: &Expr, rewriter: &mut Rewriter) -> Self {
        let (expr, cx) = (expr.unbracketed(), rewriter.cx);
        let (source, span, is_constant) = (source::text(expr), expr.span(), expr.is_constant());
        let origin = origin(cx, expr);
        let (holding, value) = match (expr.kind, &expr.operands()[..]) {
            (Kind::Call, &[function, text, value]) if source::text(function) == "label" => {
                let (label, side) = (Some(text.clone()), Self::new(value, rewriter));
                return Self { label, ..side };
            }
            _ if cx.property(expr).is_some() => (Holding::Property, rewriter.dispatch(expr, false)),
            (Kind::Path, _) if is_constant => (Holding::Constant, expr.to_token_stream()),
            _ if origin.is_none() && !expr.is_place() => (Holding::Value, rewriter.plain(expr)),
            _ => (Holding::Reference, rewriter.plain(expr)),
        };
        let needs_mention = holding == Holding::Property && origin.is_some();
        Self {
            variable: cx.variable("side"),
            holding,
            mention: needs_mention.then(|| cx.variable("mention")),
            value,
            origin,
            is_constant,
            source,
            label: None,
            span,
        }
    }

    /// A side that is a whole condition. It borrows nothing, so its temporaries end at once.
    pub(super) fn boolean(expr: &Expr, rewriter: &mut Rewriter) -> Self {
        let mut side = Self::new(expr, rewriter);
        if side.holding == Holding::Reference {
            let value = side.value;
            side.value = hygienic!(match () { () => #value });
            (side.holding, side.origin) = (Holding::Value, None);
        }
        side
    }

    /// Makes a named constant outlive its comparison. Returns the variable that must refer to it,
    /// and the constant.
    pub(super) fn hoist(&mut self, cx: &Context) -> Option<(Ident, TokenStream)> {
        (self.holding == Holding::Constant).then(|| {
            let name = cx.variable("constant");
            let constant = std::mem::replace(&mut self.value, hygienic!(*#name));
            (name, constant)
        })
    }

    /// A span at which errors point to the user's code, while lints know that it is generated.
    pub(super) fn span(&self) -> Span {
        Span::mixed_site().located_at(self.span)
    }

    pub(super) fn is_bare_constant(&self) -> bool {
        self.is_constant && self.label.is_none()
    }

    /// The first value of the variable.
    pub(super) fn evaluate(&self) -> TokenStream {
        let Self { value, source, .. } = self;
        match self.holding {
            Holding::Property => hygienic!(#value.side(#source)),
            Holding::Value => hygienic!(#value),
            Holding::Reference | Holding::Constant => hygienic!(&(#value)),
        }
    }

    /// The user's value, inside the test. There a property's variable refers to its bare value.
    pub(super) fn place(&self) -> TokenStream {
        let mut variable = self.variable.clone();
        variable.set_span(self.span());
        match self.holding {
            Holding::Value => quote!(#variable),
            _ => quote_spanned!(self.span()=> *#variable),
        }
    }

    /// Each variable that a failure reads, and its value. The side's own becomes the runtime's
    /// `Side`, with as much of the value as can be shown.
    pub(super) fn captures(&self, cx: &Context) -> Vec<(&Ident, TokenStream)> {
        let (variable, source, is_constant) = (&self.variable, &self.source, self.is_constant);
        let named = |value| hygienic!(#cx::Side::of_source(#source, #is_constant, #value));
        let side = match self.holding {
            Holding::Property => quote!(#variable),
            Holding::Value => named(quote!(#variable)),
            _ => named(hygienic!(#cx::Dispatch(#variable).copied())),
        };
        let mention = self.mention.iter().map(|name| {
            let operand = hygienic!(#cx::Dispatch(&#variable).operand().copied());
            (name, hygienic!(#cx::Dispatch(#operand).mention()))
        });
        let side = (variable, hygienic!(#cx::Dispatch(#side).printable()));
        mention.chain([side]).collect()
    }

    /// Frees the captured variables from the temporaries that they may borrow.
    pub(super) fn detach(&self, cx: &Context) -> Option<TokenStream> {
        let origin = self.origin.as_ref()?;
        let names: Vec<_> = self.mention.iter().chain([&self.variable]).collect();
        Some(hygienic!(let (#(#names,)*) = (#(#cx::Detach(#names, #cx::#origin).detached(),)*);))
    }

    /// The captured side, under its label.
    pub(super) fn term(&self, cx: &Context) -> TokenStream {
        let variable = &self.variable;
        match self.label.as_ref().map(|label| cx.borrowed_text(label)) {
            Some(label) => hygienic!(&#cx::Labelled(#label, &#variable)),
            None => hygienic!(&#variable),
        }
    }
}

fn origin(cx: &Context, expr: &Expr) -> Option<TokenStream> {
    Some(match cx.property(expr) {
        _ if expr.is_lasting() => return None,
        _ if expr.is_part_of_temporary() => quote!(FromPart),
        Some(_) if expr.operands()[0].is_lasting_receiver() => quote!(FromLastingReceiver),
        _ => quote!(FromUnknown),
    })
}
