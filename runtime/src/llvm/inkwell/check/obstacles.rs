//! Why a call must be left as it is.

use std::format;

use inkwell::attributes::AttributeLoc::Function;

use super::Reason;
use crate::llvm::inkwell::ir::ffi;
use crate::llvm::inkwell::ir::sites::{self, Site, has_attribute};

const C_CONVENTION: u32 = 0;

/// Why this call may not be mapped, whatever it calls.
pub(crate) fn of_site(site: Site<'_>) -> Option<Reason> {
    let on_call = |name| (site.call.get_enum_attribute(Function, sites::kind(name))).is_some();
    let on_either = |name| on_call(name) || has_attribute(site.callee, name);
    // `apply` gives a function of the user's both of these, if it has a name of the C library.
    let is_ours = || {
        let key = format!("no-builtin-{}", sites::name(site.callee));
        !on_call("nobuiltin") && sites::attribute(site.callee, &key).is_some()
    };
    if on_either("strictfp") || has_attribute(site.caller, "strictfp") {
        Some(Reason::StrictFp)
    } else if on_either("nobuiltin") && !on_call("builtin") && !is_ours() {
        Some(Reason::NoBuiltin)
    } else if ffi::called_type(site.call) != site.callee.get_type()
        || site.call.get_call_convention() != C_CONVENTION
    {
        Some(Reason::OtherType)
    } else {
        None
    }
}
