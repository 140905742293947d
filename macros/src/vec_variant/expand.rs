//! Spells a checked call.

use std::ffi::CString;

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use super::Output;
use super::check::IsaCheck;
use super::model::{Call, Lanes, Param, Step, Text, Value};
use crate::tokens::bracket_fragments;

/// The runtime's limit for a symbol that is a constant.
const LONGEST_SYMBOL: usize = 512;
/// The most that any other constant adds: a letter and the digits of a `u64`.
const LONGEST_NUMBER: usize = 21;

/// A name as calls of the runtime's `ConstName`.
struct Spelling<'a> {
    runtime: &'a TokenTree,
    /// Each method, placed where a bad constant is to be reported, and its arguments.
    calls: Vec<(Ident, TokenStream)>,
    /// Text that no call has taken yet. With no calls, it is the whole name.
    text: String,
    capacity: usize,
}

/// `isa_checks` are calls to make once a constant ISA is known.
pub(super) fn expand(call: &Call, isa_checks: Vec<IsaCheck>, output: Output) -> TokenStream {
    let mut name = Spelling {
        runtime: &call.runtime,
        calls: Vec::new(),
        text: "_ZGV".into(),
        // For a NUL.
        capacity: 1,
    };
    match &call.isa {
        Value::Known(isa) => name.text += isa.token,
        Value::Constant(isa) => {
            name.constant("isa", isa, LONGEST_NUMBER, |isa| isa);
            for (method, arguments) in isa_checks {
                name.call(method, isa, arguments);
            }
        }
    }
    match &call.masked {
        Value::Known(masked) => name.text += if *masked { "M" } else { "N" },
        Value::Constant(masked) => name.constant("mask", masked, 1, |masked| masked),
    }
    match &call.lanes {
        Lanes::Fixed(Value::Known(lanes)) => name.text += lanes.base10_digits(),
        Lanes::Fixed(Value::Constant(lanes)) => {
            name.constant("lanes", lanes, LONGEST_NUMBER, |lanes| lanes)
        }
        Lanes::Scalable(_) => name.text += "x",
    }
    for param in &call.params {
        name.param(param, &call.params);
    }
    name.symbol("_", call.name.as_ref(), "");
    name.symbol("(", call.redirect.as_ref(), ")");
    name.finish(output)
}

impl Spelling<'_> {
    fn param(&mut self, param: &Param, all: &[Param]) {
        self.text += &param.kind.to_string();
        match &param.step {
            None => {}
            Some(Step::Fixed(Value::Known(step))) if step.base10_digits() == "1" => {}
            Some(Step::Fixed(Value::Known(step))) => {
                self.text += &step.base10_digits().replace('-', "n")
            }
            Some(Step::Fixed(Value::Constant(step))) => self.integer("step", step, quote!()),
            Some(Step::Arg(Value::Known(position))) => {
                self.text.extend(["s", position.base10_digits()])
            }
            Some(Step::Arg(Value::Constant(position))) => {
                let are_uniform = all.iter().map(|each| each.kind == "u");
                self.integer("step_in", position, quote!(&[#(#are_uniform),*]));
            }
        }
        match &param.align {
            None => {}
            Some(Value::Known(bytes)) => self.text.extend(["a", bytes.base10_digits()]),
            Some(Value::Constant(bytes)) => self.integer("align", bytes, quote!()),
        }
    }

    fn symbol(&mut self, before: &str, symbol: Option<&Value<Text>>, after: &str) {
        let Some(symbol) = symbol else { return };
        self.text += before;
        match symbol {
            Value::Known(text) => self.text += &text.value,
            Value::Constant(text) => self.constant("symbol", text, LONGEST_SYMBOL, |text| text),
        }
        self.text += after;
    }

    /// A constant of any integer type. A `const fn` cannot convert one, so it is cast here.
    fn integer(&mut self, method: &str, value: &TokenStream, more: TokenStream) {
        let runtime = self.runtime;
        self.constant(method, value, LONGEST_NUMBER, |value| {
            quote!({ let __n = #value; #runtime::__private::exact_integer(__n, __n as _) }, #more)
        });
    }

    fn constant(
        &mut self,
        method: &str,
        value: &TokenStream,
        longest: usize,
        arguments: impl FnOnce(TokenStream) -> TokenStream,
    ) {
        self.flush();
        self.call(method, value, arguments(bracket_fragments(value.clone())));
        self.capacity += longest;
    }

    fn call(&mut self, method: &str, blamed: &TokenStream, arguments: TokenStream) {
        let first = blamed.clone().into_iter().next();
        let at = first.map_or_else(Span::call_site, |first| first.span());
        self.calls.push((
            Ident::new(method, self.runtime.span().located_at(at)),
            arguments,
        ));
    }

    fn flush(&mut self) {
        let text = std::mem::take(&mut self.text);
        self.capacity += text.len();
        self.call("text", &TokenStream::new(), quote!(#text));
    }

    fn finish(mut self, output: Output) -> TokenStream {
        if self.calls.is_empty() {
            let literal = match output {
                Output::Str => Literal::string(&self.text),
                Output::CStr => {
                    Literal::c_string(&CString::new(self.text).expect("a NUL was refused"))
                }
            };
            return literal.into_token_stream();
        }
        self.flush();
        let view = match output {
            Output::Str => quote!(as_str),
            Output::CStr => quote!(as_c_str),
        };
        let (mut runtime, capacity) = (self.runtime.clone(), self.capacity);
        let mut name = quote!(#runtime::__private::ConstName::<#capacity>::EMPTY);
        // rustc would place a chained call at the start of the chain.
        for (method, arguments) in self.calls {
            runtime.set_span(method.span());
            name = quote_spanned!(method.span()=> #runtime::__private::ConstName::#method(#name, #arguments));
        }
        quote!(const { const { &#name }.#view() })
    }
}
