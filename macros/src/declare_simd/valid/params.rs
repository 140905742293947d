//! Matches a function's parameters with the clauses that list them.

use syn::ext::IdentExt;
use syn::{Expr, FnArg, Ident, Pat, ReturnType, Signature, Type};

use crate::declare_simd::ast::attributes::{key, ungrouped};
use crate::declare_simd::ast::clauses::{Clauses, Listed, WrittenStep};
use crate::declare_simd::ast::types::{Class, Value, bare};
use crate::declare_simd::ast::{Kind, Param, Step, unused_name};
use crate::errors::Errors;

/// The parameter's name, unless it is a pattern.
pub(super) fn name(param: &FnArg) -> Option<&Ident> {
    match param {
        FnArg::Typed(typed) => match &*typed.pat {
            Pat::Ident(binding) => Some(&binding.ident),
            _ => None,
        },
        FnArg::Receiver(_) => None,
    }
}

/// Reads the parameters. `length` is the `N` of a function of arrays.
pub(super) fn read(
    signature: &Signature,
    length: Option<&Ident>,
    clauses: &Clauses,
    errors: &mut Errors,
) -> Option<Vec<Param>> {
    let names: Vec<Option<&Ident>> = signature.inputs.iter().map(name).collect();
    let all_known = check_listed(&names, clauses, errors);
    let listing = |name: Option<&Ident>| (clauses.listed.iter()).find(|it| Some(&it.name) == name);

    let mut params = Vec::new();
    for (input, &name) in signature.inputs.iter().zip(&names) {
        let FnArg::Typed(input) = input else { continue };
        for attribute in input.attrs.iter().filter(|it| key(&it.meta) == "cfg") {
            let message =
                "the variants' names depend on every parameter: put `cfg` on the whole function";
            errors.report(attribute, message);
        }
        let listed = listing(name);
        // After a mistake in the clauses, an unlisted parameter's kind is unknown.
        if listed.is_none() && (clauses.is_incomplete || !all_known) {
            continue;
        }
        let is_uniform = listed.is_some_and(|listed| listed.step.is_none());
        let Some(value) = lane(&input.ty, length, is_uniform, errors) else {
            continue;
        };
        errors.ensure(
            listed.is_some() || value.number().is_some(),
            &input.ty,
            "a vector of pointers is not supported: list this parameter in `uniform(..)` or `linear(..)`",
        );
        let name = name.map_or_else(|| "unnamed".to_owned(), |name| name.unraw().to_string());
        params.push(Param {
            name: unused_name(&name, &params),
            value,
            kind: if is_uniform {
                Kind::Uniform
            } else {
                Kind::Vector
            },
        });
    }
    if params.len() < names.len() {
        return None;
    }
    // A step may name a later parameter, so the linear ones are settled last.
    for (position, &name) in names.iter().enumerate() {
        if let Some(Listed {
            name,
            step: Some(step),
        }) = listing(name)
        {
            check_linear(name, &params[position].value, errors);
            let step = match step {
                WrittenStep::Constant(written, step) => {
                    let (least, most) = steps(&params[position].value);
                    let message = format_args!(
                        "the step is out of range for `{name}`: write one from {least} to {most}, or `uniform({name})` for 0"
                    );
                    errors.ensure(
                        *step != 0 && (least..=most).contains(step),
                        written,
                        message,
                    );
                    Step::Constant(*step)
                }
                WrittenStep::Param(source) => step_source(source, &names, &params, errors),
            };
            params[position].kind = Kind::Linear(step);
        }
    }
    Some(params)
}

/// Reads the result, which is `Some(None)` if there is none.
pub(super) fn result(
    signature: &Signature,
    length: Option<&Ident>,
    errors: &mut Errors,
) -> Option<Option<Value>> {
    let ReturnType::Type(_, written) = &signature.output else {
        return Some(None);
    };
    if matches!(bare(written), Type::Tuple(tuple) if tuple.elems.is_empty()) {
        return Some(None);
    }
    let value = lane(written, length, false, errors)?;
    let message = "a vector of pointers is not supported: return an offset or a `usize`";
    errors.ensure(value.number().is_some(), written, message);
    Some(Some(value))
}

/// Whether every listed name is a parameter's.
fn check_listed(names: &[Option<&Ident>], clauses: &Clauses, errors: &mut Errors) -> bool {
    let mut all_known = true;
    for (index, Listed { name, .. }) in clauses.listed.iter().enumerate() {
        if !names.contains(&Some(name)) {
            all_known = false;
            let known = names.iter().flatten().map(|name| format!("`{name}`"));
            let cure = match known.reduce(|all, next| format!("{all} or {next}")) {
                Some(known) => format!("write {known}"),
                None => "remove it".to_owned(),
            };
            errors.report(name, format_args!("there is no parameter `{name}`: {cure}"));
        } else if clauses.listed[..index].iter().any(|it| it.name == *name) {
            errors.report(name, format_args!("`{name}` is listed twice: remove one"));
        }
    }
    all_known
}

/// The type of one lane. In a function of arrays, all but a uniform parameter are `[T; N]`.
fn lane(
    written: &Type,
    length: Option<&Ident>,
    is_uniform: bool,
    errors: &mut Errors,
) -> Option<Value> {
    let Some(length) = length else {
        return Value::read(written, errors);
    };
    let is_length =
        |written| matches!(ungrouped(written), Expr::Path(path) if path.path.is_ident(length));
    let problem = match (bare(written), is_uniform) {
        (Type::Array(array), false) if is_length(&array.len) => {
            return Value::read(&array.elem, errors);
        }
        (Type::Array(_), true) => {
            "a uniform parameter is one value for all lanes: write the element's type".to_owned()
        }
        (_, true) => return Value::read(written, errors),
        (_, false) => format!(
            "in a function of arrays, only a parameter in `uniform(..)` is one value: write `[T; {length}]`"
        ),
    };
    errors.report(written, problem);
    None
}

fn check_linear(name: &Ident, value: &Value, errors: &mut Errors) {
    errors.ensure(
        (value.number()).is_none_or(|number| number.class != Class::Float),
        name,
        "only an integer or a pointer can be linear: take this float out of `linear(..)`",
    );
    if let (None, Some(pointee)) = (value.step_unit(), value.pointee()) {
        let message = "a variant's name holds a pointer's step in bytes, and this type's size is not known here: point to a number, or to `u8` with the step in bytes";
        errors.report(&pointee.written, message);
    }
}

/// The least and the greatest step that fit the type, and that LLVM reads correctly in a name.
fn steps(value: &Value) -> (i64, i64) {
    let bits = 8 * value.bytes().unwrap_or(4).min(4);
    let most = ((1 << (bits - 1)) - 1) / value.step_unit().unwrap_or(1);
    match value.number() {
        Some(number) if number.class == Class::Unsigned => (1, most),
        _ => (-most, most),
    }
}

fn step_source(
    source: &Ident,
    names: &[Option<&Ident>],
    params: &[Param],
    errors: &mut Errors,
) -> Step {
    let position = names.iter().position(|name| *name == Some(source));
    let is_uniform_integer = |position: usize| {
        let Param { kind, value, .. } = &params[position];
        *kind == Kind::Uniform && value.number().is_some_and(|it| it.class != Class::Float)
    };
    errors.ensure(
        position.is_some_and(is_uniform_integer),
        source,
        "this cannot be a step: write a number, or an integer parameter that is in `uniform(..)`",
    );
    Step::Param(position.unwrap_or(0))
}
