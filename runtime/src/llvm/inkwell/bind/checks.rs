//! Refuses a module whose vector calls would give wrong results, or crash on this CPU.

use std::format;
use std::string::String;

use inkwell::module::Module;
use inkwell::values::FunctionValue;

use crate::llvm::inkwell::audit::vector_callee::VectorCallee;
use crate::llvm::inkwell::ir::sites::{self, LEGAL_WIDTH, Site};
use crate::llvm::{Error, ErrorKind, Target};
use crate::vfabi::{CpuFeatures, Isa};

/// Why a vector call is refused, in words that follow "`caller` calls `symbol`, ".
type Fault = (ErrorKind, String);

pub(super) fn call(
    platform: &Target,
    module: &Module<'_>,
    site: Site<'_>,
    vector: &VectorCallee<'_>,
) -> Result<(), Error> {
    let definition = module
        .get_function(&vector.symbol)
        .filter(|&callee| sites::is_defined(callee));
    // A helper's own call of the variant is checked in its turn.
    let is_direct = !sites::is_helper(site.callee);
    let both_sides = || {
        [site.caller]
            .into_iter()
            .chain(definition.filter(|_| is_direct))
    };
    let fault = both_sides()
        .find_map(|function| caller_fault(platform, function, vector))
        .or_else(|| both_sides().find_map(|function| host_fault(platform, function, vector)))
        .or_else(|| mask_fault(site.callee, vector).filter(|_| is_direct && definition.is_none()));
    fault.map_or(Ok(()), |(kind, problem)| {
        let (caller, symbol) = (sites::name(site.caller), &vector.symbol);
        Err(Error::new(
            kind,
            format!("`{caller}` calls `{symbol}`, {problem}"),
        ))
    })
}

fn caller_fault(
    platform: &Target,
    function: FunctionValue<'_>,
    vector: &VectorCallee<'_>,
) -> Option<Fault> {
    let (_, needs) = vector
        .needs
        .as_ref()
        .filter(|_| !vector.agrees_with(platform, function))?;
    let name = sites::name(function);
    let problem = if vector.runs_with(sites::target(platform, function).cpu_features) {
        format!(
            "and `{name}` passes a 512-bit vector in two halves, so results would be wrong: remove \
             its `{LEGAL_WIDTH}` and give it +evex512, as another `apply` does"
        )
    } else {
        format!(
            "and `{name}` lacks its target features, so results would be wrong: give it {needs}, \
             or stop such calls being inlined into it"
        )
    };
    Some((ErrorKind::CallerFeatures, problem))
}

fn host_fault(
    platform: &Target,
    function: FunctionValue<'_>,
    vector: &VectorCallee<'_>,
) -> Option<Fault> {
    let host = CpuFeatures::host();
    let problem = if !vector.runs_with(host) {
        let needs = vector
            .needs
            .as_ref()
            .map_or("another architecture", |(_, needs)| needs);
        format!("which needs {needs}, and this CPU cannot run that")
    } else if !host.includes(sites::target(platform, function).cpu_features) {
        format!(
            "and `{}` has features that this CPU cannot run",
            sites::name(function)
        )
    } else {
        return None;
    };
    let cure = "make the target machine from the host's features";
    Some((ErrorKind::HostFeatures, format!("{problem}: {cure}")))
}

/// Outside the module, only SVE functions take a mask as the vectorizer passes it.
fn mask_fault(callee: FunctionValue<'_>, vector: &VectorCallee<'_>) -> Option<Fault> {
    let of_type = || sites::type_of(callee);
    let problem = match vector.function {
        Some(function) if function.is_masked() && function.passing.isa == Isa::Llvm => {
            "whose `_LLVM_` mask only a function in the module can take: name its ISA, as in `_ZGVdM4v_f`"
        }
        None if of_type().ends_with(" x i1>)") && !of_type().contains("vscale") => {
            "with an `<N x i1>` mask, which it does not take: map it with `add_function`"
        }
        _ => return None,
    };
    Some((ErrorKind::Shape, problem.into()))
}
