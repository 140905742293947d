//! The calls in a module, and what each one calls.

use std::collections::HashMap;
use std::format;
use std::string::String;
use std::vec::Vec;

use inkwell::attributes::Attribute;
use inkwell::attributes::AttributeLoc::Function;
use inkwell::basic_block::BasicBlock;
use inkwell::module::Module;
use inkwell::values::{CallSiteValue, FunctionValue};

use super::{Reason, ffi};
use crate::llvm::catalog::Family;
use crate::llvm::target::Arch;
use crate::llvm::{Catalog, VectorFunction, helpers};
use crate::vfabi::{CpuFeatures, Isa, Variant};

pub(super) const CPU: &str = "target-cpu";
pub(super) const FEATURES: &str = "target-features";
const C_CONVENTION: u32 = 0;

/// A direct call.
#[derive(Clone, Copy)]
pub(super) struct Site<'ctx> {
    pub(super) caller: FunctionValue<'ctx>,
    pub(super) block: BasicBlock<'ctx>,
    pub(super) call: CallSiteValue<'ctx>,
    pub(super) callee: FunctionValue<'ctx>,
}

pub(super) fn name(function: FunctionValue<'_>) -> String {
    function.get_name().to_string_lossy().into()
}

pub(super) fn is_defined(function: FunctionValue<'_>) -> bool {
    function.get_first_basic_block().is_some()
}

/// The functions that the module defines, without our helpers.
pub(super) fn users_functions<'ctx>(
    module: &Module<'ctx>,
) -> impl Iterator<Item = FunctionValue<'ctx>> {
    let is_helper = |function: FunctionValue<'_>| {
        function
            .get_name()
            .to_bytes()
            .starts_with(helpers::PREFIX.as_bytes())
    };
    module
        .get_functions()
        .filter(move |&function| is_defined(function) && !is_helper(function))
}

pub(super) fn sites(caller: FunctionValue<'_>) -> Vec<Site<'_>> {
    let in_block = |block| {
        ffi::calls(block).map(move |(call, callee)| Site {
            caller,
            block,
            call,
            callee,
        })
    };
    caller.get_basic_block_iter().flat_map(in_block).collect()
}

pub(super) fn attribute(function: FunctionValue<'_>, key: &str) -> Option<String> {
    let value = function.get_string_attribute(Function, key)?;
    Some(value.get_string_value().to_string_lossy().into())
}

/// The module's architecture or, with no triple, this machine's.
pub(super) fn arch(module: &Module<'_>) -> Option<Arch> {
    let triple = module.get_triple();
    let triple = triple.as_str().to_string_lossy();
    Arch::of(if triple.is_empty() {
        std::env::consts::ARCH
    } else {
        &triple
    })
}

/// What `function` can call when an engine compiles it, which goes by its attributes alone.
pub(super) fn features(arch: Arch, function: FunctionValue<'_>) -> CpuFeatures {
    arch.features(&attribute(function, FEATURES).unwrap_or_default())
}

/// Why no call of `callee` may be mapped.
pub(super) fn callee_obstacle(callee: FunctionValue<'_>, family: &Family) -> Option<Reason> {
    let (result, params) = family.scalar.types_as(&name(callee));
    if family.is_libm && is_defined(callee) {
        Some(Reason::DefinedInModule)
    } else if callee.get_type().print_to_string().to_string() != format!("{result} ({params})") {
        Some(Reason::OtherType)
    } else {
        None
    }
}

impl Site<'_> {
    /// Why this call may not be mapped, whatever it calls.
    pub(super) fn obstacle(&self) -> Option<Reason> {
        let kind = Attribute::get_named_enum_kind_id;
        let on_call = |name| self.call.get_enum_attribute(Function, kind(name)).is_some();
        let on = |function: FunctionValue<'_>, name| {
            function.get_enum_attribute(Function, kind(name)).is_some()
        };
        if on_call("strictfp") || on(self.caller, "strictfp") || on(self.callee, "strictfp") {
            Some(Reason::StrictFp)
        } else if (on_call("nobuiltin") || on(self.callee, "nobuiltin")) && !on_call("builtin") {
            Some(Reason::NoBuiltin)
        } else if !ffi::has_callees_type(self.call, self.callee)
            || self.call.get_call_convention() != C_CONVENTION
        {
            Some(Reason::OtherType)
        } else {
            None
        }
    }
}

/// What a vector call stands for.
pub(super) struct VectorCallee<'a> {
    pub(super) scalar: String,
    pub(super) symbol: String,
    /// What its caller needs, or `None` if it is for another architecture.
    pub(super) required: Option<Isa>,
    /// `None` for a variant that the module names and the catalog does not.
    pub(super) function: Option<&'a VectorFunction>,
}

/// Recognizes vector functions, and the helpers that lead to them, by name.
pub(super) struct VectorNames<'a> {
    arch: Arch,
    known: HashMap<String, &'a VectorFunction>,
}

impl<'a> VectorNames<'a> {
    pub(super) fn new(catalog: &'a Catalog, arch: Arch) -> Self {
        let names = |function: &'a VectorFunction| {
            [
                function.symbol.clone(),
                helpers::shim_name(function),
                helpers::guard_name(function),
            ]
            .map(|name| (name, function))
        };
        Self {
            arch,
            known: catalog.functions().flat_map(names).collect(),
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<VectorCallee<'a>> {
        if let Some(&function) = self.known.get(name) {
            return Some(VectorCallee {
                scalar: function.scalar.name.clone(),
                symbol: function.symbol.clone(),
                required: function.convention.required(self.arch),
                function: Some(function),
            });
        }
        let variant = Variant::parse(name).ok()?.hardware()?;
        Some(VectorCallee {
            scalar: variant.scalar_name().into(),
            symbol: name.into(),
            required: Some(variant.isa()),
            function: None,
        })
    }
}

impl VectorCallee<'_> {
    pub(super) fn runs_with(&self, features: CpuFeatures) -> bool {
        self.required.is_some_and(|isa| features.runs(isa))
    }
}
