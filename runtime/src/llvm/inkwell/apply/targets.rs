//! The CPU and features that each function of a module is compiled for.

use std::format;
use std::vec::Vec;

use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Module;
use inkwell::support::get_llvm_version; // If this is missing, your LLVM is too old: use 18 or later.
use inkwell::targets::TargetMachine;
use inkwell::values::FunctionValue;

use crate::llvm::inkwell::ir::ffi;
use crate::llvm::inkwell::ir::sites::{self, CPU, FEATURES, LEGAL_WIDTH, OWN_TARGET, attribute};
use crate::llvm::{Error, ErrorKind, Target};
use crate::vfabi::Abi;
use crate::vfabi::Isa;

const OLDEST_LLVM: u32 = 18;

pub(crate) struct Targets<'ctx> {
    pub(super) machine: Target,
    /// Each target that some function has, once.
    distinct: Vec<Target>,
    /// Each of the user's functions, with the index of its target.
    functions: Vec<(FunctionValue<'ctx>, usize)>,
}

impl<'ctx> Targets<'ctx> {
    pub(crate) fn new(module: &Module<'ctx>, machine: &TargetMachine) -> Result<Self, Error> {
        let machine = machine_target(module, machine)?;
        let (mut distinct, mut functions) = (Vec::<Target>::new(), Vec::new());
        for function in sites::users_functions(module) {
            let own = own_target(function, &machine);
            let is_same =
                |other: &Target| (&other.cpu, &other.features) == (&own.cpu, &own.features);
            let index = distinct.iter().position(is_same).unwrap_or(distinct.len());
            distinct.extend((index == distinct.len()).then_some(own));
            functions.push((function, index));
        }
        Ok(Self {
            machine,
            distinct,
            functions,
        })
    }

    /// Each of the user's functions, a number that is equal for equal targets, and the target.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (FunctionValue<'ctx>, usize, &Target)> {
        let functions = self.functions.iter();
        functions.map(|&(function, index)| (function, index, &self.distinct[index]))
    }

    /// Writes each function's target into its attributes, and the machine's into the module.
    pub(crate) fn write(&self, module: &Module<'ctx>, machine: &TargetMachine) {
        if module.get_triple().as_str().is_empty() {
            module.set_triple(&machine.get_triple());
        }
        if ffi::data_layout(module).is_empty() {
            module.set_data_layout(&machine.get_target_data().get_data_layout());
        }
        for (function, _, own) in self.iter() {
            sites::set_attribute(function, CPU, &own.cpu);
            sites::set_attribute(function, FEATURES, &own.whole_register_features());
            let machine = (&self.machine.cpu, &self.machine.features);
            if own.features.is_empty() && (&own.cpu, &own.features) != machine {
                sites::set_attribute(function, OWN_TARGET, "");
            }
            if own.cpu_features.runs(Isa::Avx512) {
                function.remove_string_attribute(Function, LEGAL_WIDTH);
            }
        }
    }
}

fn machine_target(module: &Module<'_>, machine: &TargetMachine) -> Result<Target, Error> {
    let (version, ..) = get_llvm_version();
    if version < OLDEST_LLVM {
        let message = format!(
            "LLVM {version} is too old: choose LLVM {OLDEST_LLVM} or later by inkwell's feature"
        );
        return Err(Error::new(ErrorKind::Llvm, message));
    }
    let (triple, own) = (machine.get_triple(), module.get_triple());
    let (triple, own) = (
        triple.as_str().to_string_lossy(),
        own.as_str().to_string_lossy(),
    );
    let features = ffi::features(machine);
    let target = Target::new(&triple, &machine.get_cpu().to_string_lossy(), &features)?;
    if !own.is_empty() && Abi::from_triple(&own) != Some(target.abi) {
        let message =
            format!("the module is for {own} and the target machine for {triple}: make them agree");
        return Err(Error::new(ErrorKind::Target, message));
    }
    Ok(target)
}

/// The CPU and features that `function` is to have.
///
/// The optimizer fills in a missing half from the target machine and the engine does not, so a
/// function with only one half gets the baseline for the other. Otherwise the optimizer would
/// inline calls into it that the engine then compiles wrongly.
fn own_target(function: FunctionValue<'_>, target: &Target) -> Target {
    match (attribute(function, CPU), attribute(function, FEATURES)) {
        (None, None) => target.clone(),
        (cpu, features) => {
            let cpu = cpu.unwrap_or_else(|| Target::least(target.abi, Isa::Llvm).cpu);
            Target::unchecked(target.abi, cpu, features.unwrap_or_default())
        }
    }
}
