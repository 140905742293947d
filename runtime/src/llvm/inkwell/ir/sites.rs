//! The calls in a module, and what each one calls.

use std::collections::HashSet;
use std::format;
use std::string::String;
use std::vec::Vec;

use inkwell::attributes::Attribute;
use inkwell::attributes::AttributeLoc::Function;
use inkwell::basic_block::BasicBlock;
use inkwell::context::ContextRef;
use inkwell::module::{Linkage, Module};
use inkwell::values::{
    CallSiteValue, FunctionValue, GlobalValue, InstructionOpcode, InstructionValue,
};

use super::ffi;
use super::values::Value;
use crate::llvm::Target;
use crate::llvm::emit::VARIANTS;
use crate::llvm::emit::helper::PREFIX;
use crate::vfabi::ValueType;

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

/// Stands between a symbol and its address, in the name that it gets when it is bound.
const AT: &str = ".at.0x";

/// The name of `global`, as it was before it was bound.
pub(crate) fn symbol(global: GlobalValue<'_>) -> String {
    let name = global.get_name().to_string_lossy();
    name.split_once(AT).map_or(&*name, |(name, _)| name).into()
}

/// Puts `address` into the name of `global`. An engine has one address for each name, and two
/// modules may take one symbol from different places.
pub(crate) fn name_by_address(global: GlobalValue<'_>, address: usize) {
    global.set_name(&format!("{}{AT}{address:x}", symbol(global)));
}

pub(crate) fn name(function: FunctionValue<'_>) -> String {
    symbol(function.as_global_value())
}

/// As LLVM prints it.
pub(crate) fn type_of(function: FunctionValue<'_>) -> String {
    function.get_type().print_to_string().to_string()
}

pub(crate) fn is_helper(function: FunctionValue<'_>) -> bool {
    (function.get_name().to_bytes()).starts_with(PREFIX.as_bytes())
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

/// The instructions of `function`.
pub(crate) fn values(function: FunctionValue<'_>) -> impl Iterator<Item = Value<'_>> {
    let blocks = function.get_basic_block_iter();
    blocks.flat_map(|block| block.get_instructions().map(Value::of))
}

/// The `frem`s whose results are used.
pub(crate) fn frems(
    caller: FunctionValue<'_>,
) -> impl Iterator<Item = (InstructionValue<'_>, ValueType)> {
    let is_used = |frem: &Value<'_>| {
        frem.opcode() == Some(InstructionOpcode::FRem) && frem.users().next().is_some()
    };
    (values(caller).filter(is_used)).filter_map(|frem| frem.instruction().zip(frem.float_type()))
}

/// The number of an attribute that is a keyword, such as `noinline`.
pub(crate) fn kind(name: &str) -> u32 {
    Attribute::get_named_enum_kind_id(name)
}

/// That attribute, with no argument.
pub(crate) fn flag(context: &ContextRef<'_>, name: &str) -> Attribute {
    context.create_enum_attribute(kind(name), 0)
}

pub(crate) fn has_attribute(function: FunctionValue<'_>, name: &str) -> bool {
    function.get_enum_attribute(Function, kind(name)).is_some()
}

pub(crate) fn attribute(function: FunctionValue<'_>, key: &str) -> Option<String> {
    let value = function.get_string_attribute(Function, key)?;
    Some(value.get_string_value().to_string_lossy().into())
}

pub(crate) fn set_attribute(function: FunctionValue<'_>, key: &str, value: &str) {
    let context = function.get_type().get_context();
    function.add_attribute(Function, context.create_string_attribute(key, value));
}

/// No vector register survives a call on x86-64, so a loop keeps its vectors on the stack. LLVM
/// aligns that to 16 bytes, where a wider vector may straddle two cache lines, or two pages.
pub(crate) fn align_stack(function: FunctionValue<'_>) {
    set_attribute(function, "stackrealign", "");
}

/// The module's platform or, with no triple, this machine's. It has no CPU or features.
pub(crate) fn platform(module: &Module<'_>) -> Option<Target> {
    let triple = module.get_triple();
    match &*triple.as_str().to_string_lossy() {
        "" => Target::new(std::env::consts::ARCH, "", "").ok(),
        triple => Target::new(triple, "", "").ok(),
    }
}

/// What an engine compiles `function` for, which goes by its attributes alone.
pub(crate) fn target(platform: &Target, function: FunctionValue<'_>) -> Target {
    let features = attribute(function, FEATURES).unwrap_or_default();
    platform.with(attribute(function, CPU), features)
}

impl Site<'_> {
    /// The value of an attribute of the call, or else of its callee.
    pub(crate) fn tag(&self, key: &str) -> Option<String> {
        let own = self.call.get_string_attribute(Function, key);
        let own = own.map(|it| it.get_string_value().to_string_lossy().into());
        own.or_else(|| attribute(self.callee, key))
    }

    pub(crate) fn variants(&self) -> Option<String> {
        self.tag(VARIANTS)
    }
}
