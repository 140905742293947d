//! Spells a checked call.

use std::ffi::CString;

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::Output;
use super::model::{Call, Lanes, Param, Step};
use crate::shared::bracket_fragments;

pub(super) fn expand(call: &Call, output: Output) -> TokenStream {
    let head = format!("_ZGV{}{}", call.isa, if call.masked { 'M' } else { 'N' });
    let mut tail: String = call.params.iter().map(token).collect();
    if let Some(name) = &call.name {
        tail += &format!("_{}", name.value);
    }
    if let Some(redirect) = &call.redirect {
        tail += &format!("({})", redirect.value);
    }
    match &call.lanes {
        Lanes::Literal(lanes) => literal(format!("{head}{}{tail}", lanes.base10_digits()), output),
        Lanes::Scalable(_) => literal(format!("{head}x{tail}"), output),
        Lanes::Constant(lanes) => constant(call, &head, lanes, &tail, output),
    }
}

fn token(param: &Param) -> String {
    let step = match &param.step {
        Some(Step::Constant(step)) if step.base10_digits() != "1" => {
            step.base10_digits().replace('-', "n")
        }
        Some(Step::Arg(position)) => format!("s{}", position.base10_digits()),
        _ => String::new(),
    };
    let align = param
        .align
        .as_ref()
        .map(|align| format!("a{}", align.base10_digits()));
    format!("{}{step}{}", param.kind, align.unwrap_or_default())
}

fn literal(name: String, output: Output) -> TokenStream {
    let literal = match output {
        Output::Str => Literal::string(&name),
        Output::CStr => Literal::c_string(&CString::new(name).expect("a NUL was refused")),
    };
    literal.into_token_stream()
}

fn constant(
    call: &Call,
    head: &str,
    lanes: &TokenStream,
    tail: &str,
    output: Output,
) -> TokenStream {
    let at = lanes
        .clone()
        .into_iter()
        .next()
        .map_or_else(Span::call_site, |first| first.span());
    let lanes = bracket_fragments(lanes.clone());
    // The digits of the most lanes, and a NUL.
    let capacity = head.len() + tail.len() + u32::MAX.to_string().len() + 1;
    // Placed at the lanes, so that a bad value is reported there.
    let mut runtime = call.runtime.clone();
    runtime.set_span(runtime.span().located_at(at));
    let at = runtime.span();
    let name =
        quote_spanned!(at=> #runtime::__private::ConstName::<#capacity>::new(#head, #lanes, #tail));
    let view = match output {
        Output::Str => quote!(as_str),
        Output::CStr => quote!(as_c_str),
    };
    quote!(const { const { &#name }.#view() })
}
