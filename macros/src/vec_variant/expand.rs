//! Turns a valid call into a literal, or into calls of the runtime's `ConstName`.

use std::ffi::CString;

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use super::argument::{Text, Value};
use super::ast::{Call, Lanes, Param, Step};
use super::valid::Deferred;
use crate::tokens::bracket_fragments;

/// The runtime's limit for a symbol that is a constant.
const LONGEST_SYMBOL: usize = 512;
/// The most that any other constant adds: a letter and the digits of a `u64`.
const LONGEST_NUMBER: usize = 21;

/// The type of the expansion.
#[derive(Clone, Copy)]
pub(crate) enum Output {
    Str,
    CStr,
}

/// The part of a name that has been written so far.
struct Writer<'a> {
    runtime: &'a TokenTree,
    /// Methods of `ConstName` and their arguments. A method has the span of its constant, for errors.
    calls: Vec<(Ident, TokenStream)>,
    /// The literal text since the last call. If there are no calls, this is the whole name.
    text: String,
    capacity: usize,
}

pub(super) fn expand(call: &Call, deferred: Vec<Deferred<'_>>, output: Output) -> TokenStream {
    let mut name = Writer {
        runtime: &call.runtime,
        calls: Vec::new(),
        text: "_ZGV".into(),
        // For a NUL.
        capacity: 1,
    };
    match &call.isa {
        Value::Known(isa) => name.text += isa.token,
        Value::Constant(isa) => {
            let words = crate::isa::ALL.iter().map(|isa| isa.keyword);
            let hint = lower_case_hint(isa, words, call.runtime.span());
            name.constant("isa", isa, LONGEST_NUMBER, hint);
        }
    }
    match &call.masked {
        Value::Known(masked) => name.text += if *masked { "M" } else { "N" },
        Value::Constant(masked) => {
            let hint = lower_case_hint(masked, ["masked", "unmasked"], call.runtime.span());
            name.constant("mask", masked, 1, hint);
        }
    }
    match &call.lanes {
        Lanes::Fixed(Value::Known(lanes)) => name.text += lanes.base10_digits(),
        Lanes::Fixed(Value::Constant(lanes)) => {
            name.constant("lanes", lanes, LONGEST_NUMBER, |lanes| lanes)
        }
        Lanes::Scalable(_) => name.text += "x",
    }
    for check in deferred {
        name.call(check.method, check.constant, check.arguments);
    }
    for param in &call.params {
        name.param(param, &call.params);
    }
    name.symbol("_", call.name.as_ref(), "");
    name.symbol("(", call.redirect.as_ref(), ")");
    name.finish(output)
}

/// Wraps a constant such as `AVX2`, which may be a typo for the word `avx2`.
///
/// A macro cannot tell whether the user has defined `AVX2`. So it defines a constant `avx2` next to
/// the use. If `AVX2` is undefined, rustc suggests that similar name, which is the cure.
fn lower_case_hint<'a>(
    constant: &TokenStream,
    words: impl IntoIterator<Item = &'a str>,
    macro_span: Span,
) -> impl FnOnce(TokenStream) -> TokenStream {
    let lower_case = constant.to_string().to_lowercase();
    let word = words.into_iter().find(|word| *word == lower_case);
    // With the macro's span, the unused constant raises no lint in the user's crate. rustc would also
    // not suggest a name that is defined at the place of the error.
    let word = word.map(|word| Ident::new(word, macro_span));
    move |value| match word {
        Some(word) => quote_spanned!(macro_span=> { const #word: () = (); #value }),
        None => value,
    }
}

impl Writer<'_> {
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

    /// Adds a constant of any integer type. A `const fn` cannot convert one, so it is cast here.
    fn integer(&mut self, method: &str, value: &TokenStream, more: TokenStream) {
        let runtime = self.runtime;
        // Hygiene does not hide a local from a constant of the same name, hence the prefix.
        let local = Ident::new("__kernel_names_integer", Span::mixed_site());
        self.constant(method, value, LONGEST_NUMBER, |value| {
            quote!({ let #local = #value; #runtime::__private::exact_integer(#local, #local as _) }, #more)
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

    /// Turns the pending text into a call.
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
        // Nest the calls, since rustc reports a panic in a method chain at the start of the chain.
        for (method, arguments) in self.calls {
            runtime.set_span(method.span());
            name = quote_spanned!(method.span()=> #runtime::__private::ConstName::#method(#name, #arguments));
        }
        quote!(const { const { &#name }.#view() })
    }
}
