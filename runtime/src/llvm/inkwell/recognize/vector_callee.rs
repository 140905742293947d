//! Recognizes a call of a vector function, and whether its two sides agree on the registers.

use std::format;
use std::string::String;

use inkwell::OptimizationLevel;
use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::support::get_llvm_version;
use inkwell::targets::{CodeModel, FileType, RelocMode, Target, TargetTriple};
use inkwell::values::FunctionValue;

use crate::llvm::emit::ir;
use crate::llvm::helper::{FUNCTION_TAG, VARIANT_TAG};
use crate::llvm::inkwell::ir::ffi;
use crate::llvm::inkwell::ir::sites::{self, CPU, FEATURES, LEGAL_WIDTH, attribute};
use crate::llvm::{Catalog, VectorFunction};
use crate::vfabi::{Abi, CpuFeatures, Isa, Variant};

/// A variant, or a helper that passes its vectors on to one.
pub(crate) struct VectorCallee<'a> {
    /// The function that the program called.
    pub(crate) scalar: String,
    pub(crate) symbol: String,
    /// What its caller needs, also as `target-features`, or `None` if it is for another architecture.
    pub(crate) needs: Option<(CpuFeatures, String)>,
    /// `None` for a variant that the module names and the catalog does not.
    pub(crate) function: Option<&'a VectorFunction>,
    /// Whether it is a helper that repairs the variant's wrong lanes.
    pub(crate) is_repaired: bool,
}

impl<'a> VectorCallee<'a> {
    pub(crate) fn of(catalog: &'a Catalog, arch: Abi, callee: FunctionValue<'_>) -> Option<Self> {
        if sites::is_helper(callee) {
            let symbol = attribute(callee, VARIANT_TAG)?;
            let function = with_symbol(catalog, &symbol);
            let repairs = function.and_then(|function| function.repairs(catalog.is_consistent));
            return Some(Self {
                scalar: attribute(callee, FUNCTION_TAG)?,
                needs: Some((sites::features(arch, callee), attribute(callee, FEATURES)?)),
                function,
                is_repaired: repairs.is_some_and(|repairs| !repairs.is_empty()),
                symbol,
            });
        }
        let symbol = sites::name(callee);
        let function = with_symbol(catalog, &symbol);
        let (scalar, isa) = match function {
            Some(function) => (function.scalar.name.clone(), function.needs(arch)),
            None => {
                let variant = Variant::parse(&symbol).ok()?.hardware()?;
                let isa = Some(variant.isa()).filter(|isa| arch.has(*isa));
                (variant.scalar_name().into(), isa)
            }
        };
        let needs = isa.map(|isa| (CpuFeatures::NONE.with(isa), isa.llvm_features().into()));
        Some(Self {
            scalar,
            symbol,
            needs,
            function,
            is_repaired: false,
        })
    }

    pub(crate) fn runs_with(&self, features: CpuFeatures) -> bool {
        self.needs
            .as_ref()
            .is_some_and(|&(needs, _)| features.includes(needs))
    }

    /// Whether `function` passes vectors as this does.
    pub(crate) fn agrees_with(&self, arch: Abi, function: FunctionValue<'_>) -> bool {
        let is_widest = self
            .needs
            .as_ref()
            .is_some_and(|(needs, _)| needs.runs(Isa::Avx512));
        self.runs_with(sites::features(arch, function)) && !(is_widest && halves_vectors(function))
    }
}

fn with_symbol<'a>(catalog: &'a Catalog, symbol: &str) -> Option<&'a VectorFunction> {
    let same = catalog
        .functions()
        .filter(|function| function.symbol == symbol);
    same.max_by_key(|function| function.layer())
}

/// Whether `function`, for all its AVX-512, passes a 512-bit vector in two registers.
///
/// That depends on tables of CPUs that only LLVM has. So where it may be so, LLVM is made to show.
fn halves_vectors(function: FunctionValue<'_>) -> bool {
    let lists_whole =
        attribute(function, FEATURES).is_some_and(|listed| listed.contains("+evex512"));
    if attribute(function, LEGAL_WIDTH).is_none() && (lists_whole || get_llvm_version().0 >= 22) {
        return false;
    }
    let keys = [
        CPU,
        FEATURES,
        LEGAL_WIDTH,
        sites::PREFERRED_WIDTH,
        "tune-cpu",
    ];
    let copied = keys.map(|key| {
        Some(format!(
            "\"{key}\"={}",
            ir::quoted(&attribute(function, key)?)
        ))
    });
    let probe = format!(
        "define <8 x double> @probe(<8 x double> %a, <8 x double> %b) {} {{ ret <8 x double> %b }}",
        ir::join(copied.iter().flatten(), " ")
    );
    let context = Context::create();
    let uses_zmm = |probe: Module<'_>| {
        let triple = TargetTriple::create("x86_64-unknown-linux-gnu");
        let machine = Target::from_triple(&triple).ok()?;
        let (level, reloc, code) = (
            OptimizationLevel::Default,
            RelocMode::Default,
            CodeModel::Default,
        );
        let machine = machine.create_target_machine(&triple, "", "", level, reloc, code)?;
        let assembly = machine
            .write_to_memory_buffer(&probe, FileType::Assembly)
            .ok()?;
        Some(assembly.as_slice().windows(3).any(|word| word == b"zmm"))
    };
    let probe = ffi::parse(&context.create_module(""), &probe);
    probe.ok().and_then(uses_zmm) != Some(true)
}
