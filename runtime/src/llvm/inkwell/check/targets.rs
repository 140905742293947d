//! The CPU and features that each function of a module is compiled for.

use std::format;
use std::vec::Vec;

use inkwell::module::Module;
use inkwell::support::get_llvm_version; // If this is missing, your LLVM is too old: use 18 or later.
use inkwell::targets::TargetMachine;
use inkwell::values::FunctionValue;

use crate::llvm::inkwell::ir::ffi;
use crate::llvm::inkwell::ir::sites::{self, CPU, FEATURES, attribute};
use crate::llvm::{Error, ErrorKind, Target};

const OLDEST_LLVM: u32 = 18;

pub(crate) struct Targets<'ctx> {
    pub(crate) machine: Target,
    /// Each target that some function has, once.
    distinct: Vec<Target>,
    /// Each of the user's functions, with the index of its target.
    functions: Vec<(FunctionValue<'ctx>, usize)>,
}

impl<'ctx> Targets<'ctx> {
    pub(super) fn new(module: &Module<'ctx>, machine: &TargetMachine) -> Result<Self, Error> {
        let machine = machine_target(module, machine)?;
        let (mut distinct, mut functions) = (Vec::<Target>::new(), Vec::new());
        for function in sites::users_functions(module) {
            // The optimizer fills in a missing half from the target machine and the engine does not.
            // So a function with only one half gets the baseline for the other. Otherwise the
            // optimizer would inline calls into it that the engine then compiles wrongly.
            let own = match (attribute(function, CPU), attribute(function, FEATURES)) {
                (None, None) => machine.clone(),
                _ => sites::target(&machine, function),
            };
            let index = distinct.iter().position(|other| *other == own);
            functions.push((function, index.unwrap_or(distinct.len())));
            if index.is_none() {
                distinct.push(own);
            }
        }
        Ok(Self {
            machine,
            distinct,
            functions,
        })
    }

    /// What the code may take for granted wherever it runs: the machine's features, or more if every
    /// function has those.
    pub(super) fn of_module(&self) -> &Target {
        match &self.distinct[..] {
            [only] if only.cpu_features.includes(self.machine.cpu_features) => only,
            _ => &self.machine,
        }
    }

    /// Each of the user's functions, a number that is equal for equal targets, and the target.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (FunctionValue<'ctx>, usize, &Target)> {
        let functions = self.functions.iter();
        functions.map(|&(function, index)| (function, index, &self.distinct[index]))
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
    let triples = [machine.get_triple(), module.get_triple()];
    let [triple, own] = triples.each_ref().map(|it| it.as_str().to_string_lossy());
    let features = ffi::features(machine);
    let target = Target::new(&triple, &machine.get_cpu().to_string_lossy(), &features)?;
    let agrees = |own: Target| (own.arch, own.abi) == (target.arch, target.abi);
    if !own.is_empty() && !Target::new(&own, "", "").is_ok_and(agrees) {
        let message =
            format!("the module is for {own} and the target machine for {triple}: make them agree");
        return Err(Error::new(ErrorKind::Target, message));
    }
    Ok(target)
}
