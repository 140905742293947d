//! Keeps `array.map(..)` and `from_fn(..)` in vector code, in the body of a function of arrays.
//!
//! LLVM often does not inline those two functions of `core`. Their closures then run without the ISA's
//! features: narrow, and with a call for each `mul_add`. So the body calls the runtime's equivalents,
//! which are always inlined. A call is replaced only where the syntax shows that it is on an array.

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprCall, ExprClosure, Ident, Item, ItemFn, Local, Pat, PatIdent, Stmt};

use super::hygiene::private;
use crate::declare_simd::ast::{Function, Kind};

pub(in crate::declare_simd) fn inline_closures(item: &mut ItemFn, function: &Function) {
    let mut body = Body {
        runtime: &function.runtime,
        locals: Vec::new(),
        has_from_fn: false,
    };
    for (input, param) in item.sig.inputs.iter_mut().zip(&function.params) {
        if let syn::FnArg::Typed(input) = input {
            body.bind(&mut input.pat, param.kind != Kind::Uniform);
        }
    }
    body.visit_block_mut(&mut item.block);
    if body.has_from_fn {
        let runtime = body.runtime;
        let import =
            quote!(#[allow(unused_imports)] use #runtime::__private::simd::OtherFromFn as _;);
        item.block
            .stmts
            .insert(0, Stmt::Item(Item::Verbatim(import)));
    }
}

struct Body<'a> {
    runtime: &'a TokenStream,
    /// The variables in scope, innermost last, and whether each is known to be an array.
    locals: Vec<(Ident, bool)>,
    has_from_fn: bool,
}

impl Body<'_> {
    fn bind(&mut self, pattern: &mut Pat, is_array: bool) {
        match pattern {
            Pat::Type(typed) => self.bind(&mut typed.pat, is_array),
            Pat::Ident(name) if name.by_ref.is_none() && name.subpat.is_none() => {
                self.locals.push((name.ident.clone(), is_array));
            }
            _ => self.visit_pat_mut(pattern),
        }
    }

    /// Whether the variable is an array, or `None` if `expression` is not a variable.
    fn local(&self, expression: &Expr) -> Option<bool> {
        let Expr::Path(path) = expression else {
            return None;
        };
        let mut locals = self.locals.iter().rev();
        Some(locals.find(|(name, _)| path.path.is_ident(name))?.1)
    }

    fn is_array(&self, expression: &Expr) -> bool {
        match expression {
            Expr::MethodCall(call) => {
                let is_map = call.method == "map" && call.turbofish.is_none();
                is_map && call.args.len() == 1 && self.is_array(&call.receiver)
            }
            Expr::Call(call) => {
                // A capital starts a type's name, and its `lanes` is not ours.
                let is_lanes = matches!(&callee(call)[..], [.., owner, last]
                    if last == "lanes" && !owner.starts_with(char::is_uppercase));
                // The result of a bare `from_fn` may be anything.
                let is_cores = is_from_fn(call) && callee(call).len() > 1;
                is_cores || is_lanes && call.args.iter().any(|it| self.is_array(it))
            }
            _ => self.local(expression) == Some(true),
        }
    }

    /// The argument of `map` or `from_fn`, as a closure that is always inlined if that is possible.
    fn inlined(&self, function: &Expr) -> TokenStream {
        match function {
            Expr::Closure(closure) if closure.attrs.is_empty() => {
                quote!(#[inline(always)] #closure)
            }
            Expr::Path(_) if self.local(function).is_none() => {
                let lane = private("lane");
                quote!(#[inline(always)] |#lane| #function(#lane))
            }
            _ => quote!(#function),
        }
    }
}

impl VisitMut for Body<'_> {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        let is_array = self.is_array(expression);
        visit_mut::visit_expr_mut(self, expression);
        let runtime = self.runtime;
        let support = quote!(#runtime::__private::simd);
        *expression = Expr::Verbatim(match &*expression {
            Expr::MethodCall(call) if is_array && call.attrs.is_empty() => {
                let (array, function) = (&call.receiver, self.inlined(&call.args[0]));
                quote!(#support::map(#array, #function))
            }
            Expr::Call(call) if is_from_fn(call) && call.attrs.is_empty() => {
                let (written, function) = (&call.func, self.inlined(&call.args[0]));
                self.has_from_fn = true;
                quote!(#support::from_fn(#written).kernel_names_call(#function))
            }
            _ => return,
        });
    }

    fn visit_local_mut(&mut self, local: &mut Local) {
        let is_array = (local.init.as_ref()).is_some_and(|init| self.is_array(&init.expr));
        if let Some(init) = &mut local.init {
            self.visit_local_init_mut(init);
        }
        // An attribute may be a `cfg` that removes the statement.
        self.bind(&mut local.pat, is_array && local.attrs.is_empty());
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
        self.locals.push((pattern.ident.clone(), false));
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        let outer = self.locals.len();
        visit_mut::visit_block_mut(self, block);
        self.locals.truncate(outer);
    }

    /// A closure usually works on one lane, where a short inner loop is better unrolled.
    fn visit_expr_closure_mut(&mut self, _: &mut ExprClosure) {}

    fn visit_item_mut(&mut self, _: &mut Item) {}
}

/// The words of the called function's path.
fn callee(call: &ExprCall) -> Vec<String> {
    match &*call.func {
        Expr::Path(path) if path.qself.is_none() => {
            let words = path.path.segments.iter();
            words.map(|word| word.ident.to_string()).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether this looks like `array::from_fn(|lane| ..)`. The runtime checks that it really is.
fn is_from_fn(call: &ExprCall) -> bool {
    let path = callee(call).join("::");
    let takes_one = |argument: &Expr| matches!(argument, Expr::Closure(it) if it.inputs.len() == 1);
    (path == "from_fn" || path.ends_with("array::from_fn"))
        && call.args.len() == 1
        && takes_one(&call.args[0])
}
