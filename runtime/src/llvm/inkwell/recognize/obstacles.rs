//! Why a call must be left as it is.

use std::format;
use std::string::String;

use inkwell::attributes::Attribute;
use inkwell::attributes::AttributeLoc::Function;
use inkwell::values::FunctionValue;

use crate::llvm::inkwell::ir::ffi;
use crate::llvm::inkwell::ir::sites::{self, Site};
use crate::llvm::inkwell::reason::Reason;
use crate::llvm::plan::Callee;

const C_CONVENTION: u32 = 0;

pub(crate) fn has_attribute(function: FunctionValue<'_>, name: &str) -> bool {
    let kind = Attribute::get_named_enum_kind_id(name);
    function.get_enum_attribute(Function, kind).is_some()
}

/// As LLVM prints it.
pub(crate) fn type_of(callee: &Callee<'_>) -> String {
    let (result, params) = callee.types();
    format!("{result} ({params})")
}

pub(crate) fn has_type(function: FunctionValue<'_>, callee: &Callee<'_>) -> bool {
    function.get_type().print_to_string().to_string_lossy() == type_of(callee)
}

/// Why `function` is not the `callee` that its name suggests.
pub(crate) fn of_function(function: FunctionValue<'_>, callee: &Callee<'_>) -> Option<Reason> {
    if callee.family.libm.is_some() && sites::is_defined(function) {
        Some(Reason::DefinedInModule)
    } else if !has_type(function, callee) {
        Some(Reason::OtherType)
    } else {
        None
    }
}

/// Whether a plain call of `function` would be one of `callee` that may be mapped.
pub(crate) fn can_be_called(function: FunctionValue<'_>, callee: &Callee<'_>) -> bool {
    of_function(function, callee).is_none()
        && function.get_call_conventions() == C_CONVENTION
        && !["strictfp", "nobuiltin"]
            .iter()
            .any(|name| has_attribute(function, name))
}

/// Why this call may not be mapped, whatever it calls.
pub(crate) fn of_site(site: Site<'_>) -> Option<Reason> {
    let kind = Attribute::get_named_enum_kind_id;
    let on_call = |name| site.call.get_enum_attribute(Function, kind(name)).is_some();
    let on_either = |name| on_call(name) || has_attribute(site.callee, name);
    if on_either("strictfp") || has_attribute(site.caller, "strictfp") {
        Some(Reason::StrictFp)
    } else if on_either("nobuiltin") && !on_call("builtin") {
        Some(Reason::NoBuiltin)
    } else if ffi::called_type(site.call) != site.callee.get_type()
        || site.call.get_call_convention() != C_CONVENTION
    {
        Some(Reason::OtherType)
    } else {
        None
    }
}
