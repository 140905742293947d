//! Keeps `array.map(..)` and `from_fn(..)` in vector code, in the body of a function of arrays.
//!
//! LLVM often does not inline those two functions of `core`. Their closures then run without the ISA's
//! features: narrow, and with a call for each `mul_add`. So each call goes through the runtime, which
//! has equivalents that are always inlined, and leaves any other `map` or `from_fn` as it is.

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprCall, ExprClosure, Ident, Item, ItemFn, PatIdent, parse_quote};

use super::hygiene::private;

pub(in crate::declare_simd) fn inline_closures(item: &mut ItemFn, runtime: &TokenStream) {
    let support = &quote!(#runtime::__private::simd);
    let variables = Vec::new();
    Body { support, variables }.visit_item_fn_mut(item);
    let import = parse_quote!(#[allow(unused_imports)] use #support::{OtherFromFn as _, OtherReceiver as _};);
    item.block.stmts.insert(0, import);
}

struct Body<'a> {
    support: &'a TokenStream,
    /// Every variable so far, whatever its scope.
    variables: Vec<Ident>,
}

impl Body<'_> {
    /// The argument of `map` or `from_fn`, as a closure that is always inlined if that is possible.
    fn inlined(&self, argument: &Expr) -> Expr {
        // A variable or a constant need not be a function.
        let is_function = |name: &Ident| {
            !self.variables.contains(name) && name.to_string().starts_with(char::is_lowercase)
        };
        Expr::Verbatim(match argument {
            Expr::Closure(closure) if closure.attrs.is_empty() => {
                quote!(#[inline(always)] #closure)
            }
            Expr::Path(it)
                if it
                    .path
                    .segments
                    .last()
                    .is_some_and(|it| is_function(&it.ident)) =>
            {
                let lane = private("lane");
                quote!(#[inline(always)] |#lane| #argument(#lane))
            }
            _ => quote!(#argument),
        })
    }
}

impl VisitMut for Body<'_> {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        visit_mut::visit_expr_mut(self, expression);
        let support = self.support;
        match expression {
            Expr::MethodCall(call) if call.method == "map" && call.args.len() == 1 => {
                let receiver = &call.receiver;
                *call.receiver =
                    Expr::Verbatim(quote!(#support::Receiver(#receiver).kernel_names_get()));
                call.args[0] = self.inlined(&call.args[0]);
            }
            Expr::Call(call) if is_from_fn(call) => {
                let written = &call.func;
                *call.func = Expr::Verbatim(quote!(#support::from_fn(#written).kernel_names_call));
                call.args[0] = self.inlined(&call.args[0]);
            }
            _ => {}
        }
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
        self.variables.push(pattern.ident.clone());
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    /// A closure usually works on one lane, where a short inner loop is better unrolled.
    fn visit_expr_closure_mut(&mut self, _: &mut ExprClosure) {}

    /// A nested item is not part of the body.
    fn visit_item_mut(&mut self, _: &mut Item) {}
}

/// Whether this looks like `array::from_fn(|lane| ..)`. The runtime checks that it really is.
fn is_from_fn(call: &ExprCall) -> bool {
    let Expr::Path(callee) = &*call.func else {
        return false;
    };
    let words: Vec<_> = callee
        .path
        .segments
        .iter()
        .map(|it| it.ident.to_string())
        .collect();
    let path = words.join("::");
    (path == "from_fn" || path.ends_with("array::from_fn"))
        && call.args.len() == 1
        && matches!(&call.args[0], Expr::Closure(it) if it.inputs.len() == 1)
}
