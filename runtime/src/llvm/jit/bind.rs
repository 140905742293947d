//! Checks a module's vector calls, and tells the engine where they go.

use std::collections::HashSet;
use std::format;
use std::vec::Vec;

use inkwell::execution_engine::ExecutionEngine;
use inkwell::module::Module;
use inkwell::values::FunctionValue;

use super::sites::{self, Site, VectorCallee, VectorNames};
use super::symbols::{Symbols, is_in_process};
use crate::llvm::convention::Mask;
use crate::llvm::target::{Arch, feature_string};
use crate::llvm::{Catalog, Error, ErrorKind};
use crate::vfabi::{CpuFeatures, Isa};

pub(super) fn bind<'ctx>(
    catalog: &Catalog,
    symbols: &Symbols,
    module: &Module<'ctx>,
    engine: &ExecutionEngine<'ctx>,
) -> Result<(), Error> {
    let unsupported = || {
        Error::new(
            ErrorKind::Target,
            "the module is for neither x86-64 nor AArch64: give it this machine's triple",
        )
    };
    let arch = sites::arch(module).ok_or_else(unsupported)?;
    // The vectorizer writes invalid IR for a variant that is declared with the wrong type.
    module.verify().map_err(|complaint| {
        let complaint = complaint.to_string_lossy();
        let message = format!("the module is invalid: {complaint}let `apply` declare its vector functions, and verify it before optimizing");
        Error::new(ErrorKind::Llvm, message)
    })?;
    let names = VectorNames::new(catalog, arch);
    let mut checked = HashSet::new();
    for site in sites::users_functions(module).flat_map(sites::sites) {
        let unseen = checked.insert((site.caller, site.callee));
        if let Some(vector) = unseen
            .then(|| names.get(&sites::name(site.callee)))
            .flatten()
        {
            check_call(arch, site, &vector, module.get_function(&vector.symbol))?;
        }
    }

    // Helpers count here even if no loop calls them: the engine compiles them all.
    let called: HashSet<_> = module
        .get_functions()
        .flat_map(sites::sites)
        .map(|site| site.callee)
        .collect();
    let mut addresses = Vec::new();
    for function in module
        .get_functions()
        .filter(|&function| !sites::is_defined(function))
    {
        let name = sites::name(function);
        let family = catalog
            .families
            .get(&name)
            .filter(|_| !name.starts_with("llvm."));
        if family.is_none_or(|family| family.variants.is_empty()) && names.get(&name).is_none() {
            continue;
        }
        let found_by_engine = || is_in_process(&name);
        let keeps_own_libm = family.is_some_and(|family| family.is_libm) && found_by_engine();
        match symbols
            .defined(&name)
            .or_else(|| symbols.in_libraries(&name).filter(|_| !keeps_own_libm))
        {
            Some(address) => addresses.push((function, address)),
            None if !called.contains(&function) || found_by_engine() => {}
            None => {
                let message = format!(
                    "the module calls `{name}`, which has no address: give it to `add_address`, or its library to `add_library`"
                );
                return Err(Error::new(ErrorKind::MissingSymbol, message));
            }
        }
    }
    for (function, address) in addresses {
        engine.add_global_mapping(&function, address);
    }
    Ok(())
}

fn check_call(
    arch: Arch,
    site: Site<'_>,
    vector: &VectorCallee<'_>,
    callee: Option<FunctionValue<'_>>,
) -> Result<(), Error> {
    let (caller, symbol) = (sites::name(site.caller), &vector.symbol);
    let definition = callee.filter(|&callee| sites::is_defined(callee));
    let needs = vector
        .required
        .map_or("another architecture", feature_string);
    let refuse = |kind, problem: &str| {
        Err(Error::new(
            kind,
            format!("`{caller}` calls `{symbol}`, {problem}"),
        ))
    };

    let host = CpuFeatures::host();
    if !vector.runs_with(host) {
        return refuse(
            ErrorKind::HostFeatures,
            &format!(
                "which needs {needs}, and this CPU cannot run that: make the target machine from the host's features"
            ),
        );
    }
    for function in [Some(site.caller), definition].into_iter().flatten() {
        let (name, features) = (sites::name(function), sites::features(arch, function));
        if !vector.runs_with(features) {
            return refuse(
                ErrorKind::CallerFeatures,
                &format!(
                    "and `{name}` lacks its target features, so results would be wrong: give it {needs}, or stop such calls being inlined into it"
                ),
            );
        }
        if !host.includes(features) {
            return refuse(
                ErrorKind::HostFeatures,
                &format!(
                    "and `{name}` has target features that this CPU cannot run: make the target machine from the host's features"
                ),
            );
        }
    }
    let convention = vector.function.map(|function| &function.convention);
    let takes_llvms_mask = convention.is_some_and(|convention| {
        convention.isa == Isa::Llvm && matches!(convention.mask, Some(Mask::Predicate))
    });
    if takes_llvms_mask && definition.is_none() {
        return refuse(
            ErrorKind::Shape,
            "whose `_LLVM_` mask only a function in the module can take: name its ISA, as in `_ZGVdM4v_f`",
        );
    }
    if vector.function.is_none()
        && definition.is_none()
        && takes_predicate(site.callee)
        && vector.required != Some(Isa::Sve)
    {
        return refuse(
            ErrorKind::Shape,
            "with an `<N x i1>` mask, which it does not take: map it with `add_function`",
        );
    }
    Ok(())
}

fn takes_predicate(callee: FunctionValue<'_>) -> bool {
    callee
        .get_type()
        .print_to_string()
        .to_bytes()
        .ends_with(b" x i1>)")
}
