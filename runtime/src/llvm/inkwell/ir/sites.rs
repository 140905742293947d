//! The calls in a module, and what each one calls.

use std::collections::HashSet;
use std::format;
use std::string::String;
use std::vec::Vec;

use inkwell::attributes::AttributeLoc::Function;
use inkwell::basic_block::BasicBlock;
use inkwell::module::{Linkage, Module};
use inkwell::values::{CallSiteValue, FunctionValue, InstructionOpcode, InstructionValue};

use super::ffi;
pub(crate) use super::ffi::is_helper;
use super::values::Value;
use crate::llvm::libm::builtins_to_hide;
use crate::vfabi::{Abi, CpuFeatures, ValueType};

pub(crate) const CPU: &str = "target-cpu";
pub(crate) const FEATURES: &str = "target-features";
/// Our mark on a function that names another CPU than the machine does, and lists no features.
pub(crate) const OWN_TARGET: &str = "kernel-names-own-target";
pub(crate) const PREFERRED_WIDTH: &str = "prefer-vector-width";
/// Under 512, it lets the backend pass a 512-bit vector in two halves.
pub(crate) const LEGAL_WIDTH: &str = "min-legal-vector-width";

/// A direct call.
#[derive(Clone, Copy)]
pub(crate) struct Site<'ctx> {
    pub(crate) caller: FunctionValue<'ctx>,
    pub(crate) block: BasicBlock<'ctx>,
    pub(crate) call: CallSiteValue<'ctx>,
    pub(crate) callee: FunctionValue<'ctx>,
}

pub(crate) fn name(function: FunctionValue<'_>) -> String {
    function.get_name().to_string_lossy().into()
}

pub(crate) fn is_defined(function: FunctionValue<'_>) -> bool {
    function.get_first_basic_block().is_some()
}

/// Whether the code generator will make code for `function`.
pub(crate) fn is_compiled(function: FunctionValue<'_>) -> bool {
    is_defined(function) && function.get_linkage() != Linkage::AvailableExternally
}

/// The functions that the module defines, without our helpers.
pub(crate) fn users_functions<'ctx>(
    module: &Module<'ctx>,
) -> impl Iterator<Item = FunctionValue<'ctx>> {
    let functions = module.get_functions();
    functions.filter(|&function| is_defined(function) && !is_helper(function))
}

/// The calls in the user's functions and in the helpers that those reach, once for each pair of a
/// caller and a callee.
pub(crate) fn reachable<'ctx>(module: &Module<'ctx>) -> Vec<Site<'ctx>> {
    let mut pending: Vec<_> = users_functions(module).collect();
    pending.reverse();
    let (mut found, mut helpers, mut pairs) = (Vec::new(), HashSet::new(), HashSet::new());
    while let Some(caller) = pending.pop() {
        for site in sites(caller)
            .into_iter()
            .filter(|site| pairs.insert((caller, site.callee)))
        {
            found.push(site);
            if is_helper(site.callee) && helpers.insert(site.callee) {
                pending.push(site.callee);
            }
        }
    }
    found
}

pub(crate) fn sites(caller: FunctionValue<'_>) -> Vec<Site<'_>> {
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

/// The direct calls of `callee`.
pub(crate) fn calls_of(callee: FunctionValue<'_>) -> Vec<Site<'_>> {
    let site = |call| {
        let block = Value::of(call).block()?;
        let caller = block.get_parent()?;
        Some(Site {
            caller,
            block,
            call,
            callee,
        })
    };
    Value::of(callee).calls().filter_map(site).collect()
}

/// The `frem`s whose results are used.
pub(crate) fn frems(
    caller: FunctionValue<'_>,
) -> impl Iterator<Item = (InstructionValue<'_>, ValueType, BasicBlock<'_>)> {
    let all = caller
        .get_basic_block_iter()
        .flat_map(|block| block.get_instructions());
    let is_used = |frem: &InstructionValue<'_>| {
        frem.get_opcode() == InstructionOpcode::FRem && frem.get_first_use().is_some()
    };
    all.filter(is_used)
        .filter_map(|frem| Some((frem, Value::of(frem).float_type()?, frem.get_parent()?)))
}

pub(crate) fn attribute(function: FunctionValue<'_>, key: &str) -> Option<String> {
    let value = function.get_string_attribute(Function, key)?;
    Some(value.get_string_value().to_string_lossy().into())
}

pub(crate) fn set_attribute(function: FunctionValue<'_>, key: &str, value: &str) {
    let context = function.get_type().get_context();
    function.add_attribute(Function, context.create_string_attribute(key, value));
}

/// Whether `apply` has offered variants for `function` in the module that holds `caller`.
pub(crate) fn has_mapped(caller: FunctionValue<'_>, function: &str) -> bool {
    let is_hidden = |name| attribute(caller, &format!("no-builtin-{name}")).is_some();
    builtins_to_hide(function).into_iter().all(is_hidden)
}

/// The module's architecture or, with no triple, this machine's.
pub(crate) fn arch(module: &Module<'_>) -> Option<Abi> {
    let triple = module.get_triple();
    let triple = triple.as_str().to_string_lossy();
    Abi::from_triple(if triple.is_empty() {
        std::env::consts::ARCH
    } else {
        &triple
    })
}

/// What `function` can call when an engine compiles it, which goes by its attributes alone.
pub(crate) fn features(arch: Abi, function: FunctionValue<'_>) -> CpuFeatures {
    arch.features(&attribute(function, FEATURES).unwrap_or_default())
}

impl Site<'_> {
    pub(crate) fn has(&self, key: &str) -> bool {
        self.call.get_string_attribute(Function, key).is_some()
    }
}
