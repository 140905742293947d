//! Checks a module's vector calls, and tells the engine where they go.

use std::collections::HashSet;
use std::format;
use std::string::String;
use std::vec::Vec;

use inkwell::execution_engine::ExecutionEngine;
use inkwell::module::Module;
use inkwell::values::FunctionValue;

use super::sites::{self, Site, VectorCallee, VectorNames};
use super::symbols::{Symbols, is_in_process};
use crate::llvm::scalar::is_intrinsic;
use crate::llvm::target::{Arch, feature_string};
use crate::llvm::{Catalog, Error, ErrorKind};
use crate::vfabi::{CpuFeatures, Isa};

pub(super) fn bind<'ctx>(
    catalog: &Catalog,
    symbols: &Symbols,
    module: &Module<'ctx>,
    engine: &ExecutionEngine<'ctx>,
) -> Result<(), Error> {
    let Some(arch) = sites::arch(module) else {
        let message = "the module is for neither x86-64 nor AArch64: give it this machine's triple";
        return Err(Error::new(ErrorKind::Target, message));
    };
    // The vectorizer writes invalid IR for a variant that is declared with the wrong type.
    if let Err(complaint) = module.verify() {
        let message = format!(
            "the module is invalid: verify it before optimizing, and let `apply` declare its \
             vector functions\n{}",
            complaint.to_string_lossy().trim_end()
        );
        return Err(Error::new(ErrorKind::Llvm, message));
    }
    let names = VectorNames::new(catalog, arch);
    check_calls(arch, &names, module)?;
    for (function, address) in addresses(catalog, symbols, &names, module)? {
        engine.add_global_mapping(&function, address);
    }
    Ok(())
}

/// The vector and scalar functions that the engine would not find, or would find elsewhere.
fn addresses<'ctx>(
    catalog: &Catalog,
    symbols: &Symbols,
    names: &VectorNames<'_>,
    module: &Module<'ctx>,
) -> Result<Vec<(FunctionValue<'ctx>, usize)>, Error> {
    // Helpers count even if no loop calls them: the engine compiles them all.
    let calls = module.get_functions().flat_map(sites::sites);
    let called: HashSet<_> = calls.map(|site| site.callee).collect();
    let mut addresses = Vec::new();
    for function in module.get_functions() {
        let name = sites::name(function);
        let family = catalog.families.get(&name);
        let is_mapped = family.is_some_and(|family| !family.variants.is_empty());
        let is_ours = is_mapped || names.get(&name).is_some() || symbols.defined(&name).is_some();
        if !is_ours || sites::is_defined(function) || is_intrinsic(&name) {
            continue;
        }
        let in_process = is_in_process(&name);
        let keeps_own_libm = in_process && family.is_some_and(|family| family.is_libm);
        let in_libraries = || symbols.in_libraries(&name).filter(|_| !keeps_own_libm);
        if let Some(address) = symbols.defined(&name).or_else(in_libraries) {
            addresses.push((function, address));
        } else if called.contains(&function) && !in_process {
            let message = format!(
                "the module calls `{name}`, which has no address: give it to `add_address`, or \
                 its library to `add_library`"
            );
            return Err(Error::new(ErrorKind::MissingSymbol, message));
        }
    }
    Ok(addresses)
}

/// Why a vector call is refused, in words that follow "`caller` calls `symbol`, ".
type Fault = (ErrorKind, String);

fn check_calls(arch: Arch, names: &VectorNames<'_>, module: &Module<'_>) -> Result<(), Error> {
    let mut calls: Vec<Site<'_>> = sites::users_functions(module)
        .flat_map(sites::sites)
        .collect();
    let mut seen = HashSet::new();
    calls.retain(|site| seen.insert((site.caller, site.callee)));
    for site in calls {
        let Some(vector) = names.get(&sites::name(site.callee)) else {
            continue;
        };
        let definition = module
            .get_function(&vector.symbol)
            .filter(|&callee| sites::is_defined(callee));
        let mut both_sides = [site.caller].into_iter().chain(definition);
        let fault = both_sides.find_map(|function| features_fault(arch, function, &vector));
        let fault =
            fault.or_else(|| mask_fault(site.callee, &vector).filter(|_| definition.is_none()));
        if let Some((kind, problem)) = fault {
            let (caller, symbol) = (sites::name(site.caller), vector.symbol);
            return Err(Error::new(
                kind,
                format!("`{caller}` calls `{symbol}`, {problem}"),
            ));
        }
    }
    Ok(())
}

fn features_fault(
    arch: Arch,
    function: FunctionValue<'_>,
    vector: &VectorCallee<'_>,
) -> Option<Fault> {
    const USE_HOST: &str = "make the target machine from the host's features";
    let (name, features) = (sites::name(function), sites::features(arch, function));
    let needs = vector
        .required
        .map_or("another architecture", feature_string);
    let host = CpuFeatures::host();
    if !vector.runs_with(host) {
        let problem = format!("which needs {needs}, and this CPU cannot run that: {USE_HOST}");
        Some((ErrorKind::HostFeatures, problem))
    } else if !vector.runs_with(features) {
        let problem = format!(
            "and `{name}` lacks its target features, so results would be wrong: give it {needs}, \
             or stop such calls being inlined into it"
        );
        Some((ErrorKind::CallerFeatures, problem))
    } else if !host.includes(features) {
        let problem = format!("and `{name}` has features that this CPU cannot run: {USE_HOST}");
        Some((ErrorKind::HostFeatures, problem))
    } else {
        None
    }
}

/// Outside the module, only SVE functions take a mask as the vectorizer passes it.
fn mask_fault(callee: FunctionValue<'_>, vector: &VectorCallee<'_>) -> Option<Fault> {
    let problem = match vector.function {
        Some(function) if function.is_masked() && function.convention.isa == Isa::Llvm => {
            "whose `_LLVM_` mask only a function in the module can take: name its ISA, as in `_ZGVdM4v_f`"
        }
        None if takes_predicate(callee) && vector.required != Some(Isa::Sve) => {
            "with an `<N x i1>` mask, which it does not take: map it with `add_function`"
        }
        _ => return None,
    };
    Some((ErrorKind::Shape, problem.into()))
}

fn takes_predicate(callee: FunctionValue<'_>) -> bool {
    let of_type = callee.get_type().print_to_string();
    of_type.to_bytes().ends_with(b" x i1>)")
}
