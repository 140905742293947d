//! Checks a function or an `extern` block against its clauses. Out come the `Function`s, and an error
//! for each rule that is broken.

mod params;

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{
    Abi, Attribute, ForeignItem, GenericParam, Ident, ItemFn, ItemForeignMod, Meta, Safety,
    Signature, Type, Visibility, parse_quote,
};

use super::abi::{MOST_VECTOR_BYTES, characteristic_type};
use super::ast::attributes::{Attributes, key};
use super::ast::clauses::Clauses;
use super::ast::{Form, Function, types};
use crate::errors::Errors;
use crate::isa::declarable;

/// Reads a function with a body, and makes it ready to be inlined into its variants.
pub(super) fn definition(
    item: &mut ItemFn,
    clauses: &Clauses,
    errors: &mut Errors,
) -> Option<Function> {
    let signature = &item.sig;
    let mut attributes = Attributes::take(&signature.ident, &mut item.attrs, &[], errors);
    if !item.attrs.iter().any(|each| each.path().is_ident("inline")) {
        // Clippy would blame the user for `inline(always)`.
        item.attrs
            .push(parse_quote!(#[cfg_attr(not(clippy), inline(always))]));
    }
    check_abi(signature.abi.as_ref(), &["C", "Rust"], errors);
    if let Some((word, _)) = &clauses.isas {
        let message = "a definition has a variant for every ISA, as C callers expect: remove `isa`, which is for an `extern` block";
        errors.report(word, message);
    }

    let has_generics = !signature.generics.params.is_empty();
    let form = if has_generics {
        Form::Array
    } else {
        Form::Scalar
    };
    errors.ensure(
        form == Form::Scalar || attributes.export.is_empty(),
        &attributes.export,
        "a function of arrays is exported by a clause: write `#[declare_simd(unsafe(export_name = \"..\"))]`",
    );
    if let Some((clause, symbol)) = &clauses.export {
        errors.ensure(
            form == Form::Array,
            clause,
            "this clause is for a function of arrays: put `#[unsafe(export_name = \"..\")]` or `#[unsafe(no_mangle)]` on the function",
        );
        attributes.rename(symbol, errors);
        // In the user's span, so that `forbid(unsafe_code)` sees it.
        attributes.export = quote_spanned!(clause.span()=> #[#clause]);
    }
    let mut function = function(signature, &item.vis, attributes, form, clauses, errors)?;
    function.calls_libm = calls_libm(item.block.to_token_stream());
    Some(function)
}

/// Looks for `.exp`, `f32::exp` and the like. A wrong answer costs only speed.
fn calls_libm(tokens: TokenStream) -> bool {
    const METHODS: &str = "exp exp2 exp_m1 ln ln_1p log log2 log10 powf cbrt hypot sin cos tan sin_cos \
        asin acos atan atan2 sinh cosh tanh asinh acosh atanh";
    let mut before = String::new();
    tokens.into_iter().any(|token| {
        if let TokenTree::Group(group) = token {
            before.clear();
            return calls_libm(group.stream());
        }
        let word = token.to_string();
        let is_method = [".", "f32::", "f64::"]
            .iter()
            .any(|it| before.ends_with(it));
        before += &word;
        is_method && METHODS.split(' ').any(|method| method == word)
    })
}

/// Reads each function of a block, and takes out the clauses that it has of its own.
pub(super) fn imports(
    block: &mut ItemForeignMod,
    clauses: &Clauses,
    errors: &mut Errors,
) -> Vec<Function> {
    check_abi(Some(&block.abi), &["C"], errors);
    check_not_exported(clauses, errors);
    let mut functions = Vec::new();
    let mut all_params = Vec::new();
    for item in &mut block.items {
        let item = match item {
            ForeignItem::Fn(item) => item,
            ForeignItem::Macro(call) => {
                let message = "`#[declare_simd]` cannot see what this macro declares: have the macro write the whole block";
                errors.report(call, message);
                continue;
            }
            _ => continue,
        };
        let signature = &item.sig;
        let names: Vec<&Ident> = signature.inputs.iter().filter_map(params::name).collect();
        let own = Clauses::parse(take_clauses(&mut item.attrs), errors);
        check_not_exported(&own, errors);
        let clauses = own.or(clauses, |name| names.contains(&name));
        all_params.extend(names.into_iter().cloned());

        let attributes = Attributes::take(&signature.ident, &mut item.attrs, &block.attrs, errors);
        let form = Form::Import;
        functions.push(function(
            signature, &item.vis, attributes, form, &clauses, errors,
        ));
    }
    for listed in &clauses.listed {
        errors.ensure(
            all_params.contains(&listed.name),
            &listed.name,
            "no function in this block has such a parameter: write the name of one",
        );
    }
    functions.into_iter().flatten().collect()
}

fn take_clauses(attributes: &mut Vec<Attribute>) -> TokenStream {
    let is_ours = |attribute: &Attribute| key(&attribute.meta) == "declare_simd";
    let position = attributes.iter().position(is_ours);
    match position.map(|position| attributes.remove(position).meta) {
        Some(Meta::List(list)) => list.tokens,
        Some(Meta::NameValue(pair)) => pair.value.into_token_stream(),
        Some(Meta::Path(_)) | None => TokenStream::new(),
    }
}

fn function(
    signature: &Signature,
    visibility: &Visibility,
    attributes: Attributes,
    form: Form,
    clauses: &Clauses,
    errors: &mut Errors,
) -> Option<Function> {
    if let Some(receiver) = signature.receiver() {
        let message = "a method has no variants: make it a free function";
        errors.report(receiver, message);
        return None;
    }
    check_signature(signature, errors);
    let length = array_length(signature, form, errors)?;
    let params = params::read(signature, length, clauses, errors);
    let result = params::result(signature, length, errors);
    let function = Function {
        name: signature.ident.clone(),
        visibility: visibility.clone(),
        attributes,
        form,
        is_unsafe: match signature.safety {
            Safety::Safe(_) => false,
            Safety::Unsafe(_) => true,
            Safety::Default => form == Form::Import,
        },
        calls_libm: false,
        params: params?,
        result: result?,
        simdlen: clauses.simdlen.as_ref().map(|&(_, lanes)| lanes),
        in_branch: clauses.in_branch,
        isas: (clauses.isas.clone()).map_or_else(|| declarable().collect(), |(_, isas)| isas),
        reductions: (clauses.reductions.clone()).map_or_else(Vec::new, |(_, all)| all),
        runtime: (clauses.runtime.as_ref()).map_or(quote!(::kernel_names), |path| quote!(#path)),
    };
    if let Some((written, lanes)) = &clauses.simdlen {
        let most = MOST_VECTOR_BYTES / characteristic_type(&function).bytes;
        let message = format_args!("GCC makes no variants this long: write at most {most}");
        errors.ensure(*lanes <= most, written, message);
    }
    if let Some((word, _)) = &clauses.reductions {
        let name = &function.name;
        let message = format_args!(
            "`{name}` has no result to reduce: return a number, or remove `reduction`"
        );
        errors.ensure(function.result.is_some(), word, message);
    }
    Some(function)
}

fn check_signature(signature: &Signature, errors: &mut Errors) {
    if let Some(word) = &signature.asyncness {
        errors.report(word, "an `async` function has no variants: remove `async`");
    }
    if let Some(dots) = &signature.variadic {
        let message =
            "a variadic function has no variants: declare it in a block without `#[declare_simd]`";
        errors.report(dots, message);
    }
    if let Some(bounds) = &signature.generics.where_clause {
        errors.report(bounds, "a `where` clause is not supported: remove it");
    }
    errors.ensure(
        !types::is_number(&signature.ident),
        &signature.ident,
        "the function's name becomes a type's too, which would hide this number type: rename it",
    );
}

/// The `N` of a function of arrays, or `Some(None)` for a scalar function.
fn array_length<'a>(
    signature: &'a Signature,
    form: Form,
    errors: &mut Errors,
) -> Option<Option<&'a Ident>> {
    let is_usize =
        |written| matches!(types::bare(written), Type::Path(path) if path.path.is_ident("usize"));
    let mut length = None;
    for generic in &signature.generics.params {
        match generic {
            GenericParam::Const(generic)
                if form == Form::Array && length.is_none() && is_usize(&generic.ty) =>
            {
                length = Some(&generic.ident);
            }
            _ => {
                let message = "a variant has one set of types: remove this, since the only generic parameter allowed is the `const N: usize` of a function of arrays";
                errors.report(generic, message);
                return None;
            }
        }
    }
    Some(length)
}

fn check_abi(abi: Option<&Abi>, allowed: &[&str], errors: &mut Errors) {
    if let Some(name) = abi.and_then(|abi| abi.name.as_ref()) {
        errors.ensure(
            allowed.contains(&name.value().as_str()),
            name,
            "variants follow C's convention, and never unwind: write `extern \"C\"`",
        );
    }
}

fn check_not_exported(clauses: &Clauses, errors: &mut Errors) {
    if let Some((clause, _)) = &clauses.export {
        let message =
            "an import exports nothing: to rename it, put `#[link_name = \"..\"]` on the function";
        errors.report(clause, message);
    }
}
