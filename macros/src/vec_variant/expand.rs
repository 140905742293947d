//! Turns a valid call into a literal, or into a `Builder` for the compiler to evaluate.

use std::ffi::CString;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::argument::Value;
use super::ast::{Call, Lanes, Param, Step};
use crate::isa;
use crate::tokens::bracket_fragments;

/// The runtime's limit for a symbol that is a constant.
const LONGEST_SYMBOL: usize = 512;
/// The longest start of a name, `_ZGV_LLVM_M4294967295`, with `_()` and a NUL.
const LONGEST_FRAME: usize = 25;
/// The most that a step or an alignment adds: a letter and the digits of a `u64`.
const LONGEST_NUMBER: usize = 21;

/// The type of the expansion.
#[derive(Clone, Copy)]
pub(crate) enum Output {
    Str,
    CStr,
}

pub(super) fn expand(call: &Call, output: Output) -> TokenStream {
    match (text(call), output) {
        (Some(text), Output::Str) => Literal::string(&text).into_token_stream(),
        (Some(text), Output::CStr) => {
            Literal::c_string(&CString::new(text).expect("a NUL was refused")).into_token_stream()
        }
        (None, Output::Str) => call.constant(quote!(as_str)),
        (None, Output::CStr) => call.constant(quote!(as_c_str)),
    }
}

/// The name, unless an argument is a constant.
fn text(call: &Call) -> Option<String> {
    let mask = if call.masked.known? { "M" } else { "N" };
    let mut text = format!("_ZGV{}{mask}", call.isa.known?.token);
    text += &match &call.lanes {
        Lanes::Fixed(lanes) => lanes.known?.to_string(),
        Lanes::Scalable(_) => "x".into(),
    };
    for param in &call.params {
        text += &param.kind.to_string();
        match &param.step {
            Some(Step::Fixed(step)) if step.known? != 1 => {
                text += &step.known?.to_string().replace('-', "n")
            }
            Some(Step::Arg(position)) => text += &format!("s{}", position.known?),
            _ => {}
        }
        if let Some(bytes) = &param.align {
            text += &format!("a{}", bytes.known?);
        }
    }
    if let Some(name) = &call.name {
        text += &format!("_{}", name.known.as_ref()?);
    }
    if let Some(redirect) = &call.redirect {
        text += &format!("({})", redirect.known.as_ref()?);
    }
    Some(text)
}

impl Call {
    /// `view` is the method of `ConstName` that gives the result.
    fn constant(&self, view: TokenStream) -> TokenStream {
        let runtime = &self.runtime;
        let isa = match self
            .isa
            .known
            .map(|isa| Ident::new(isa.variant, Span::call_site()))
        {
            Some(variant) => quote!(#runtime::vfabi::Isa::#variant),
            None => self.with_hint(
                &self.isa.tokens,
                &Vec::from_iter(isa::ALL.iter().map(|isa| isa.keyword)),
            ),
        };
        let masked = match self.masked.known {
            Some(masked) => quote!(#masked),
            None => self.with_hint(&self.masked.tokens, &["masked", "unmasked"]),
        };
        let lanes = match &self.lanes {
            Lanes::Fixed(lanes) => match lanes.known.map(|known| known as u32) {
                Some(known) => quote!(#runtime::vfabi::Lanes::Fixed(#known)),
                None => self.checked(
                    "const_lanes",
                    &lanes.tokens,
                    bracket_fragments(lanes.tokens.clone()),
                ),
            },
            Lanes::Scalable(_) => quote!(#runtime::vfabi::Lanes::Scalable),
        };
        let (mut params, mut capacity) = (TokenStream::new(), LONGEST_FRAME);
        for param in &self.params {
            params.extend(self.param(param));
            capacity += 1 + LONGEST_NUMBER
                * (usize::from(param.step.is_some()) + usize::from(param.align.is_some()));
        }
        let mut builder =
            quote!(#runtime::vfabi::Builder::new(#isa, #lanes, &[#params]).masked(#masked));
        for (method, symbol) in [
            (quote!(name), &self.name),
            (quote!(redirect), &self.redirect),
        ] {
            let Some(Value { known, tokens }) = symbol else {
                continue;
            };
            capacity += known.as_ref().map_or(LONGEST_SYMBOL, String::len);
            let symbol = match known {
                Some(known) => quote!(#known),
                None => self.checked("const_symbol", tokens, bracket_fragments(tokens.clone())),
            };
            builder.extend(quote!(.#method(#symbol)));
        }
        quote!(const { const { &#runtime::__private::ConstName::<#capacity>::new(#builder) }.#view() })
    }

    /// The runtime's `Param`, and a comma.
    fn param(&self, param: &Param) -> TokenStream {
        let runtime = &self.runtime;
        let step = match &param.step {
            Some(Step::Fixed(step)) => self.integer("const_step", step),
            Some(Step::Arg(position)) => self.integer("const_position", position),
            None => quote!(#runtime::vfabi::Step::Constant(1)),
        };
        let start = match &*param.kind.to_string() {
            "v" => quote!(VECTOR),
            "u" => quote!(UNIFORM),
            "s" => quote!(SCALAR),
            "l" => quote!(linear(#step)),
            "R" => quote!(linear_ref(#step)),
            "L" => quote!(linear_val(#step)),
            _ => quote!(linear_uval(#step)),
        };
        match param
            .align
            .as_ref()
            .map(|bytes| self.integer("const_alignment", bytes))
        {
            Some(bytes) => quote!(#runtime::vfabi::Param::#start.aligned(#bytes),),
            None => quote!(#runtime::vfabi::Param::#start,),
        }
    }

    /// Checks a constant of any integer type. A `const fn` cannot convert one, so it is cast here.
    fn integer(&self, function: &str, value: &Value<i128>) -> TokenStream {
        let (runtime, constant) = (&self.runtime, bracket_fragments(value.tokens.clone()));
        // Hygiene does not hide a local from a constant of the same name, hence the prefix.
        let local = Ident::new("__kernel_names_integer", Span::mixed_site());
        let number = match value.known {
            Some(known) => quote!(#known),
            None => {
                quote!({ let #local = #constant; #runtime::__private::exact_integer(#local, #local as _) })
            }
        };
        self.checked(function, &value.tokens, number)
    }

    /// A call of one of the runtime's checks, whose error points at `blamed`.
    fn checked(&self, function: &str, blamed: &TokenStream, argument: TokenStream) -> TokenStream {
        let first = blamed.clone().into_iter().next();
        let mut runtime = self.runtime.clone();
        let span = runtime
            .span()
            .located_at(first.map_or_else(Span::call_site, |it| it.span()));
        runtime.set_span(span);
        let function = Ident::new(function, span);
        quote_spanned!(span=> #runtime::__private::#function(#argument))
    }

    /// Wraps a constant such as `AVX2`, which may be a typo for the word `avx2`.
    ///
    /// A macro cannot tell whether the user has defined `AVX2`. So it defines a constant `avx2` next to
    /// the use. If `AVX2` is undefined, rustc suggests that similar name, which is the cure.
    fn with_hint(&self, constant: &TokenStream, words: &[&str]) -> TokenStream {
        let (value, lower_case) = (
            bracket_fragments(constant.clone()),
            constant.to_string().to_lowercase(),
        );
        if !words.contains(&&*lower_case) {
            return value;
        }
        // With the macro's span, the unused constant raises no lint in the user's crate. rustc would also
        // not suggest a name that is defined at the place of the error.
        let word = Ident::new(&lower_case, self.runtime.span());
        quote_spanned!(word.span()=> { const #word: () = (); #value })
    }
}
